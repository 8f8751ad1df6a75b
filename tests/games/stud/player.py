"""Plays whole hands of stud from a shuffled deck, keeping its own account of the betting."""

from collections import Counter

from games.cards import deck
from games.entries import Depth, Points
from games.stud.entries import Bet, BringIn, Call, Check, Community, Fold, Muck, Paid, Show, Up


def random_deal(rng, table, depth):
    dealer = Dealer(rng, table)
    dealer.play()
    if depth is Depth.MOVES:
        return tuple(dealer.moves)
    if depth is Depth.CARDS:
        return dealer.summary()
    winner = max(dealer.live, key=dealer.paid.get)
    pot = sum(dealer.paid.values())
    return tuple(Points(seat, pot * (seat == winner) - chips) for seat, chips in dealer.paid.items())


class Dealer:
    def __init__(self, rng, table):
        self.rng, self.rules = rng, table.rules
        self.stacks = {seat: table.total(seat) for seat in table.present if table.total(seat)}
        self.paid = {seat: min(stack, self.rules.ante) for seat, stack in self.stacks.items()}
        self.live = list(self.stacks)
        self.deck = rng.sample(deck(), 52)
        self.down = {seat: [self.deck.pop(), self.deck.pop()] for seat in self.live}
        self.up = {seat: [] for seat in self.live}
        self.moves = []
        self.timidity = rng.choice([0.03, 0.2, 0.4])

    def left(self, seat):
        return self.stacks[seat] - self.paid[seat]

    def play(self):
        for street in range(3, 8):
            if len(self.live) < 2:
                return
            self.deal(street)
            self.bet(street)
        if len(self.live) > 1:
            for seat in self.rng.sample(self.live, len(self.live)):
                self.moves.append(
                    Muck(seat) if self.rng.random() < 0.2 else Show(seat, tuple(self.down[seat]))
                )

    def summary(self):
        entries = [Paid(seat, chips) for seat, chips in self.paid.items()]
        for move in self.moves:
            if isinstance(move, Show):
                entries.append(Show(move.seat, (*self.up[move.seat], *move.cards)))
            elif isinstance(move, Fold | Muck | Community):
                entries.append(move)
        return tuple(entries)

    def deal(self, street):
        if len(self.deck) < len(self.live):
            self.moves.append(Community(self.deck.pop()))
            return
        for seat in self.live:
            card = self.deck.pop()
            (self.down if street == 7 else self.up)[seat].append(card)
            if street < 7:
                self.moves.append(Up(seat, card))

    def starter(self, street):
        if street == 3:
            return min(self.live, key=lambda seat: (self.up[seat][0].height, self.up[seat][0].suit))

        def board(seat):
            counts = Counter(card.height for card in self.up[seat])
            heights = sorted(counts, key=lambda height: (counts[height], height), reverse=True)
            top = max((card.height, card.suit) for card in self.up[seat])
            tie = top if self.rules.board_ties == "suit" else -seat
            return [counts[height] for height in heights], heights, tie

        return max(self.live, key=board)

    def bet(self, street):
        rules, rng = self.rules, self.rng
        size = rules.small_bet if street < 5 else rules.big_bet
        pair = street == 4 and any(self.up[seat][0].rank == self.up[seat][1].rank for seat in self.live)
        first = self.starter(street)
        put, spoken = Counter(), set()
        level = full = wagers = 0
        endless = False
        seat = first - 1
        while len(self.live) > 1:
            able = [other for other in self.live if self.left(other)]
            if all(put[other] == level and (other in spoken or len(able) == 1) for other in able):
                return
            seat = (seat + 1) % 8
            if seat not in able:
                continue
            endless |= not rules.cap_heads_up and len(self.live) == 2 and wagers < rules.max_bets
            opening = street == 3 and level == 0
            reach = put[seat] + self.left(seat)
            may_raise = (endless or wagers < rules.max_bets) and seat not in spoken and len(able) > 1
            spoken.add(seat)
            if rng.random() < self.timidity * (1 if level else 0.1) and not (opening and seat == first):
                self.live.remove(seat)
                self.moves.append(Fold(seat))
                continue
            if may_raise and reach > level and rng.random() < 0.3:
                big = pair and rules.open_pair_big_bet and rng.random() < 0.5
                size = rules.big_bet if big else size
                level = min(reach, full + size)
                if opening and level <= rules.bring_in:
                    level = rules.bring_in
                elif level - full >= size / 2:
                    full, wagers, spoken = level, wagers + 1, {seat}
                self.moves.append(Bet(seat, big))
            elif opening:
                level = rules.bring_in
                self.moves.append(BringIn(seat))
            else:
                self.moves.append(Call(seat) if put[seat] < level else Check(seat))
            self.paid[seat] += min(level, reach) - put[seat]
            put[seat] = min(level, reach)
