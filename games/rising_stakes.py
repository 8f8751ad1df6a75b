"""What a game tells a freezeout about how its stakes rise."""

from abc import ABC, abstractmethod
from typing import ClassVar

from games.messages import Text

# The values of the chips in a usual set.
CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000)

ANTE = Text("stakes.ante", "Ante")


class RisingStakes(ABC):
    """All of a level's stakes follow from one of them, its *unit*, such as the small blind."""

    # The keys of the rules that rise, grouped and headed as they are announced: "Blinds 25 / 50".
    headings: ClassVar[tuple[tuple[Text, tuple[str, ...]], ...]]
    usual_chip: ClassVar[int]  # the smallest at the start
    antes_optional: ClassVar[bool] = False  # whether the organiser is asked if antes are wanted
    least_chips: ClassVar[int] = 1  # in a unit
    opening_units: ClassVar[int]  # in a starting stack
    round_numbers: ClassVar[tuple[int, ...]] = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)

    @abstractmethod
    def closing_units(self, *, antes: bool) -> int:
        """How many units are in play when the last hand is usually dealt."""

    @abstractmethod
    def chips_in_unit(self, *, antes: bool) -> float:
        """A chip can be the smallest in play once the unit is worth so many of it."""

    @abstractmethod
    def at(self, unit: int, chip: int, *, antes: bool) -> dict[str, int]:
        """The stakes that go with this unit, by their keys. None is more than two units."""

    def is_easy(self, amount: int, chip: int) -> bool:
        """Whether players would be asked for this round number."""
        return amount % chip == 0

    def rounded(self, amount: float, chip: int, above: int = 0) -> int:
        """The nearest amount that is easy to say and to pay: a round number, or a handful of chips."""
        powers = range(len(str(int(max(amount, above, chip)))) + 2)
        step = 1 if chip in CHIPS else chip
        easy: set[int] = {step * digits * 10**power for digits in self.round_numbers for power in powers}
        easy |= {chip * handful for handful in ((1, 2, 3, 4, 6, 8) if chip < 5 else (1, 2, 3))}
        easy.add(5 * step)
        payable = sorted(number for number in easy if number > above and self.is_easy(number, chip))
        return min(payable, key=lambda number: abs(number - amount))
