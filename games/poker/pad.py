"""The pad of a table that records no hands. It opens on what players do there, with a count one tap away."""

from games.chips.pad import ChipsPad, in_play
from games.chips.rules import ChipRules
from games.deal import Deal
from games.form_input import Fields, Incomplete, Taps
from games.messages import Text
from games.pad import Batch

IN_PLAY = Text("poker.pad.in_play", "Chips in play: {chips}. The stacks need counting only at the end.")


class CountPad(ChipsPad):
    def fields(self, deal: Deal[ChipRules]) -> Fields:
        """A count that is being corrected opens on its stacks."""
        return {**super().fields(deal), **({"mode": ["stacks"]} if deal.begun else {})}

    def read(self, deal: Deal[ChipRules], taps: Taps) -> Batch:
        if taps.text("mode") == "table" or not (taps or deal.begun):
            raise Incomplete(IN_PLAY(chips=in_play(deal)))
        return super().read(deal, taps or Taps({"mode": ["stacks"]}))
