"""How the blinds rise in a freezeout."""

from games.messages import Text
from games.rising_stakes import ANTE, CHIPS, RisingStakes

ANTES_IN_A_SMALL_BLIND = 4


class RisingBlinds(RisingStakes):
    """The unit is the small blind. A stack starts at 100 big blinds, and the evening ends with 20 in play.

    Antes make each round dearer, so with them it ends with 30.
    """

    headings = ((Text("stakes.blinds", "Blinds"), ("small_blind", "big_blind")), (ANTE, ("ante",)))
    usual_chip = 25
    antes_optional = True
    opening_units = 200
    round_numbers = (10, 15, 20, 25, 30, 40, 50, 60, 75, 80)

    def closing_units(self, *, antes: bool) -> int:
        return 60 if antes else 40

    def chips_in_unit(self, *, antes: bool) -> float:
        return ANTES_IN_A_SMALL_BLIND if antes else 1.7  # which is then rounded up to two

    def at(self, unit: int, chip: int, *, antes: bool) -> dict[str, int]:
        share = unit / ANTES_IN_A_SMALL_BLIND
        ante = self.rounded(share, chip) if antes and share >= chip else 0
        return {"small_blind": unit, "big_blind": 2 * unit, "ante": ante}

    def is_easy(self, amount: int, chip: int) -> bool:
        """A blind is posted in chips of one colour: 75 and 300 are easy, but 60 and 250 are not."""
        fitting = [each for each in CHIPS if each % chip == 0 and 2 * each <= amount and chip in CHIPS]
        return amount % max([chip, *fitting]) == 0
