"""Sorts cards into the groups that they lie in: a meld, a hand or a pile."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from .corners import USUAL_DIAGONAL, Card
from .joining import Numbers, join
from .sighting import SURE

# From an index to its own corner of the card, in spans.
_MARGIN = 0.7 + 1.45j


@dataclass(frozen=True)
class Outline:
    """Where a card must lie, covered or not. `right` is one span along its top, and `half` is in spans."""

    centre: complex
    right: complex
    half: complex

    def reach(self, direction: complex) -> float:
        """How far it extends from its centre in a direction, given with length 1."""
        along = self.right * direction.conjugate()
        return abs(along.real) * self.half.real + abs(along.imag) * self.half.imag

    def gap_to(self, other: "Outline") -> float:
        """The room between two cards, in spans. It is negative if they overlap."""
        directions = [each.right / abs(each.right) * turn for each in (self, other) for turn in (1, 1j)]
        way = other.centre - self.centre
        gaps = (abs((way / along).real) - self.reach(along) - other.reach(along) for along in directions)
        return max(gaps) / abs(self.right)

    def is_beside(self, other: "Outline") -> bool:
        """Whether the two are next to each other in a neat row."""
        way, turn = (other.centre - self.centre) / self.right, other.right / self.right
        return abs(turn.imag) < 0.25 and abs(way.imag) < 1.5 and self.gap_to(other) < 0.6 * self.half.real


def group_cards(cards: Sequence[Card]) -> list[list[Card]]:
    """Cards that overlap are a group, and so are single cards in a row. All come in reading order."""
    diagonal = _diagonal(cards)
    outlines = [_outline(card, diagonal) for card in cards]
    # What may be no card at all must not tie two groups together, so it goes with one neighbour only.
    solid = [number for number, card in enumerate(cards) if card.chances.sum() >= SURE]
    pairs = list(combinations(solid, 2))
    for faint in sorted(set(range(len(cards))) - set(solid)) if solid else []:
        pairs.append((faint, min(solid, key=lambda number: outlines[faint].gap_to(outlines[number]))))
    overlapping = [(a, b) for a, b in pairs if outlines[a].gap_to(outlines[b]) < -0.3]
    covered = {number for pair in overlapping for number in pair}
    in_a_row = [(a, b) for a, b in pairs if not covered & {a, b} and outlines[a].is_beside(outlines[b])]

    groups = join(len(cards), overlapping + in_a_row)
    groups.sort(key=lambda group: min(outlines[number].centre.imag for number in group))
    return [[cards[number] for number in _along(group, outlines)] for group in groups]


def _diagonal(cards: Sequence[Card]) -> complex:
    """This deck's proportions, measured on the cards that show opposite corners."""
    ways = [_own_diagonal(card) for card in cards]
    known = [way for way in ways if way is not None] or [USUAL_DIAGONAL]
    return complex(median(abs(way.real) for way in known), median(way.imag for way in known))


def _own_diagonal(card: Card) -> complex | None:
    ways = (other.spot.seen_from(card.indices[0].spot) for other in card.indices[1:])
    return next((way for way in ways if way.imag > 1.5 and abs(way.real) > 0.3 * way.imag), None)


def _outline(card: Card, diagonal: complex) -> Outline:
    index = card.indices[0]
    way = _own_diagonal(card) or (diagonal if index.on_the_left > 0.5 else -diagonal.conjugate())
    right = index.spot.up * 1j
    return Outline(index.spot.centre + right * way / 2, right, complex(abs(way.real), way.imag) / 2 + _MARGIN)


def _along(group: Numbers, outlines: Sequence[Outline]) -> list[int]:
    """Left to right, or top to bottom if the group is taller than it is wide."""
    across, down = ({n: getattr(outlines[n].centre, axis) for n in group} for axis in ("real", "imag"))
    places = max(across, down, key=lambda places: max(places.values()) - min(places.values()))
    return sorted(group, key=places.__getitem__)
