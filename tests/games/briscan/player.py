"""Plays whole deals from a shuffled deck, knowing both hands and using none of the engine's rules."""

from collections import Counter
from dataclasses import dataclass, field

from games.briscan.entries import Declare, Exchange, Kind, LastStock, Play, Tally, TurnUp
from games.cards import Card
from games.entries import Depth

WORTH = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
POWER = "ATKQJ987"
RUN = "AKQJT987"


@dataclass
class Story:
    """One deal, as it would be entered at each depth."""

    moves: list = field(default_factory=list)
    cards: list = field(default_factory=list)
    card_points: list = field(default_factory=lambda: [0, 0])

    def both(self, entry):
        self.moves.append(entry)
        self.cards.append(entry)


def random_deal(rng, table, depth):
    story = random_story(rng, table.dealer)
    return tuple(story.moves if depth is Depth.MOVES else story.cards)


def random_story(rng, dealer):
    stock = [Card(rank + suit) for suit in "cdhs" for rank in RUN]
    rng.shuffle(stock)
    hands = [[stock.pop() for _ in range(5)] for _ in range(2)]
    trumps, seven = stock[0].suit, Card("7" + stock[0].suit)
    story, piles, winners, declared = Story(), [[], []], [], []
    story.both(TurnUp(stock[0]))
    leader = 1 - dealer

    def between_plays(may_exchange):
        for seat in rng.sample(range(2), 2):
            if seat in may_exchange and stock and seven in hands[seat] and rng.random() < 0.4:
                hands[seat][hands[seat].index(seven)], stock[0] = stock[0], seven
                story.moves.append(Exchange(seat))
            for entry in _holdings(seat, hands[seat], trumps, stock):
                if _is_new(entry, declared) and rng.random() < 0.7:
                    declared.append(entry)
                    story.both(entry)

    def play(seat, allowed):
        # Keeping trumps and high cards back lets the rarer combinations come up.
        eagerness = [(1 if card.rank in WORTH else 4) * (1 if card.suit == trumps else 8) for card in allowed]
        card = rng.choices(allowed, eagerness)[0]
        hands[seat].remove(card)
        story.moves.append(Play(seat, card))
        return card

    for number in range(1, 17):
        second = 1 - leader
        between_plays({leader, second})
        lead = play(leader, hands[leader])
        between_plays({second} if number == 11 else {leader, second})
        reply = play(second, hands[second] if stock else _lawful(hands[second], lead, trumps))
        takes = _higher(reply, lead) if reply.suit == lead.suit else reply.suit == trumps
        leader = second if takes else leader
        winners.append(leader)
        piles[leader] += [lead, reply]
        if stock:
            hands[leader].append(stock.pop())
            hands[1 - leader].append(stock.pop())
        if number == 11 and rng.random() < 0.5:
            story.cards.append(LastStock(1 - leader))

    seat = rng.randrange(2)
    listed = tuple(card for card in piles[seat] if card.rank in WORTH or rng.random() < 0.2)
    last_five = winners[-1] if len(set(winners[-5:])) == 1 else None
    story.cards.append(Tally(seat, listed, winners.count(seat), 1 - winners[10], last_five))
    story.card_points = [sum(WORTH.get(card.rank, 0) for card in pile) for pile in piles]
    return story


def _higher(card, than):
    return POWER.index(card.rank) < POWER.index(than.rank)


def _lawful(hand, lead, trumps):
    same = [card for card in hand if card.suit == lead.suit]
    higher = [card for card in same if _higher(card, lead)]
    return higher or same or [card for card in hand if card.suit == trumps] or hand


def _holdings(seat, hand, trumps, stock):
    def held(kind, codes):
        return [Declare(seat, kind, tuple(map(Card, codes)))] if set(codes) <= set(hand) else []

    found = held(Kind.TRUMP_ACE, ["A" + trumps])
    for suit in "cdhs":
        found += held(Kind.MARRIAGE, ["K" + suit, "Q" + suit])
        for length in (5, 4, 3):
            for top in range(9 - length):
                found += held(Kind.SEQUENCE, [rank + suit for rank in RUN[top : top + length]])
    for rank in WORTH:
        found += held(Kind.FOUR, [rank + suit for suit in "cdhs"])
    if len(hand) == 5:
        courts = sum(card.rank in "KQJ" for card in hand)
        if courts in (0, 5):
            found += held(Kind.COURTS if courts else Kind.BLANKS, hand)
        if not stock and Counter(card.suit for card in hand)[trumps] == 5:
            found += held(Kind.FIVE_TRUMPS, hand)
    return found


def _is_new(entry, declared):
    alike = [each for each in declared if each.kind is entry.kind]
    if entry.kind in (Kind.COURTS, Kind.BLANKS):
        return bool(
            set(entry.cards) - {card for each in alike if each.seat == entry.seat for card in each.cards}
        )
    return not set(entry.cards) & {card for each in alike for card in each.cards}
