"""Arranges the table into melds and lay-offs, and finds what the players must be asked."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from games.cards import Card, in_order
from games.rummy.cover import Cover, Need
from games.rummy.entries import Answer
from games.rummy.layout import Layout
from games.rummy.melds import Meld

# Questions are planned over this many ways of counting the cards. Four aces make sixteen, so only
# lay-offs that score for the owner can make more. Then a question may be spent, but no answer is missed.
PLANNED = 16

Chosen = tuple[int, ...]  # an arrangement, as indexes of possible melds


@dataclass(frozen=True)
class Choice:
    answer: Answer
    meld: Meld  # one in which the card would count so


@dataclass(frozen=True)
class Question:
    card: Card
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Arrangement:
    """It is final only with no misfits, no wrong answer and no question."""

    melds: tuple[Meld, ...]
    misfits: tuple[Card, ...] = ()
    wrong_answer: Answer | None = None
    question: Question | None = None


# A pad, its preview and the scoreboard all ask about the same table.
@lru_cache(maxsize=256)
def arrange(layout: Layout, answers: tuple[Answer, ...] = ()) -> Arrangement:
    search = _Search(layout)
    allowed = search.cover.everything
    chosen = search.find(allowed)
    if chosen is None:
        melds = search.melds_of(search.cover.find_most(search.needs, allowed))
        return Arrangement(melds, in_order(set(layout.layers).difference(*(meld.cards for meld in melds))))
    for answer in answers:
        allowed = search.given(allowed, answer)
        agreeing = search.find(allowed) if answer.card in layout.layers else None
        if agreeing is None:
            return Arrangement(search.melds_of(chosen), wrong_answer=answer)
        chosen = agreeing
    return Arrangement(search.melds_of(chosen), question=search.question(allowed, chosen))


class _Search:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.melds = layout.possible_melds()
        self.cover = Cover(self.melds)
        # Cards that can open a meld come first, so that it is the strays that get the blame.
        opens = frozenset().union(*layout.openings)
        cards = sorted(layout.layers, key=lambda card: (card in layout.loose, card not in opens))
        self.needs: tuple[Need, ...] = (*sorted(set(layout.layers.values())), *cards)
        self.answers = [meld.answers(layout.rules) for meld in self.melds]
        self.melds_by_answer: dict[Card, dict[Answer, int]] = {card: defaultdict(int) for card in cards}
        for index, answers in enumerate(self.answers):
            for answer in answers:
                self.melds_by_answer[answer.card][answer] |= 1 << index

    def find(self, allowed: int) -> Chosen | None:
        return self.cover.find(self.needs, allowed)

    def melds_of(self, chosen: Chosen) -> tuple[Meld, ...]:
        return tuple(self.layout.widened(self.melds[index]) for index in sorted(chosen))

    def given(self, allowed: int, answer: Answer) -> int:
        for other, melds in self.melds_by_answer.get(answer.card, {}).items():
            if other != answer:
                allowed &= ~melds
        return allowed

    def question(self, allowed: int, chosen: Chosen) -> Question | None:
        countings: list[dict[Card, Answer]] = []
        results: list[frozenset[tuple[int, int]]] = []
        for counting in self._countings(allowed, chosen):
            countings.append(counting)
            results.append(self._points(counting))
            if len(countings) >= PLANNED and len(set(results)) > 1:
                break
        if len(set(results)) == 1:
            return None
        card = _best_to_ask(countings, results)
        choices = []
        for answer in sorted(self.melds_by_answer[card], key=lambda answer: (answer.seat, answer.low)):
            if example := self.find(self.given(allowed, answer)):
                choices += [Choice(answer, meld) for meld in self.melds_of(example) if card in meld.cards]
        return Question(card, tuple(choices))

    def _countings(self, allowed: int, chosen: Chosen) -> Iterator[dict[Card, Answer]]:
        """Every way in which the cards can count, once each: others differ from one found at a first card."""
        doubtful = [card for card, answers in self.melds_by_answer.items() if len(answers) > 1]
        found = deque([(allowed, self._counting(chosen), 0)])
        yield found[0][1]
        while found:
            allowed, counting, settled = found.popleft()
            for at, card in enumerate(doubtful[settled:], settled):
                otherwise = allowed & ~self.melds_by_answer[card][counting[card]]
                if other := self.find(otherwise):
                    found.append((otherwise, self._counting(other), at))
                    yield found[-1][1]
                allowed = self.given(allowed, counting[card])

    def _counting(self, chosen: Chosen) -> dict[Card, Answer]:
        return {answer.card: answer for index in chosen for answer in self.answers[index]}

    def _points(self, counting: dict[Card, Answer]) -> frozenset[tuple[int, int]]:
        points: Counter[int] = Counter()
        for card, answer in counting.items():
            points[answer.seat] += self.layout.rules.value(card, low_ace=answer.low)
        return frozenset((+points).items())


def _best_to_ask(countings: Sequence[dict[Card, Answer]], results: Sequence[object]) -> Card:
    """The card that leaves the fewest questions at worst, and then the fewest on average."""
    cards = [card for card in in_order(countings[0]) if len({each[card] for each in countings}) > 1]
    cards.sort(key=lambda card: card.rank != "A")

    def splits(left: tuple[int, ...]) -> dict[tuple[tuple[int, ...], ...], Card]:
        found: dict[tuple[tuple[int, ...], ...], Card] = {}
        for card in cards:
            parts = defaultdict(list)
            for index in left:
                parts[countings[index][card]].append(index)
            if len(parts) > 1:
                found.setdefault(tuple(map(tuple, parts.values())), card)
        return found

    def cost(parts: tuple[tuple[int, ...], ...]) -> tuple[int, int]:
        worst, total = zip(*map(least_cost, parts), strict=True)
        return 1 + max(worst), sum(map(len, parts)) + sum(total)

    @cache
    def least_cost(left: tuple[int, ...]) -> tuple[int, int]:
        return (0, 0) if len({results[index] for index in left}) == 1 else min(map(cost, splits(left)))

    first = splits(tuple(range(len(countings))))
    return first[min(first, key=cost)]
