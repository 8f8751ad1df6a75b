"""How stud's limits rise in a freezeout."""

from games.messages import Text
from games.rising_stakes import ANTE, RisingStakes


class RisingLimits(RisingStakes):
    """The unit is the small bet. A stack starts at 40 big bets, and the evening ends with 12 in play."""

    headings = (
        (ANTE, ("ante",)),
        (Text("stakes.bring_in", "Bring-in"), ("bring_in",)),
        (Text("stakes.bets", "Bets"), ("small_bet", "big_bet")),
    )
    usual_chip = 5
    least_chips = 2  # the bring-in must be less
    opening_units = 80

    def closing_units(self, *, antes: bool) -> int:
        return 24

    def chips_in_unit(self, *, antes: bool) -> float:
        return 8

    def at(self, unit: int, chip: int, *, antes: bool) -> dict[str, int]:
        ante = self.rounded(unit / 8, chip) if unit >= 4 * chip else 0
        bring_in = min(unit - chip, self.rounded(unit / 3.5, chip, above=ante))
        return {"ante": ante, "bring_in": bring_in, "small_bet": unit, "big_bet": 2 * unit}
