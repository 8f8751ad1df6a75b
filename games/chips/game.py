"""The base class of the games whose totals are stacks of chips."""

from dataclasses import replace

from games.chips import stacks
from games.chips.rules import C
from games.deal import Deal
from games.entries import Adjust, Depth, Points
from games.game import D, Game
from games.messages import Refused, Text
from games.outcome import Outcome
from games.sheet import POINTS, TOTAL, Sheet
from games.table import Player, Table

BELOW_ZERO = Text("stud.below_zero", "The adjustment takes more than {seat} has: it would leave {chips}.")
WON_OR_LOST = Text("stud.sheet.won_or_lost", "Won or lost")
STACK = Text("stud.sheet.stack", "Stack")
BIGGEST_WIN = Text("result.biggest_win", "Biggest win")
CHANGE_STAKES = Text("task.change_stakes", "Change the stakes")
RANKS_SUMMARY = Text(
    "stud.summary.ranks",
    "The best five cards win. From the top: straight flush, four of a kind, full house, flush, "
    "straight, three of a kind, two pair, pair, high card. Equal hands split the pot.",
)
ALL_IN_SUMMARY = Text(
    "stud.summary.all_in",
    "A player who is all in wins from each other player no more than they paid themselves. "
    "The rest is a side pot.",
)


class ChipGame(Game[C, D]):
    """Played to the last chip, or at an open table, where places go by what each has won or lost."""

    best_deal_title = BIGGEST_WIN
    new_rules_title = CHANGE_STAKES
    has_dealer = False
    has_chips = True

    @property
    def opening_depth(self) -> Depth:
        """The chips keep the score, so it is enough to count them."""
        return Depth.POINTS

    def sheet(self, rules: C) -> Sheet:
        return Sheet(columns=(replace(POINTS, heading=WON_OR_LOST()), replace(TOTAL, heading=STACK())))

    def check_points(self, deal: Deal[C], entry: Points) -> None:
        stacks.check_players(deal.table)
        stacks.check_within_stack(deal.table, entry.seat, -entry.points)
        stacks.check_payable(deal.table, entry.points)

    def check_adjust(self, deal: Deal[C], entry: Adjust) -> None:
        stacks.check_payable(deal.table, entry.points)

    def check_outcome(self, deal: Deal[C], outcome: Outcome) -> None:
        stacks.check_players(deal.table)
        stacks.check_balanced(
            deal.table, sum(entry.points for entry in deal.entries if isinstance(entry, Points))
        )
        for seat in deal.table.taken:
            if (left := deal.table.total(seat) + outcome.points(seat)) < 0:
                raise Refused(BELOW_ZERO(seat=seat, chips=left))

    def starting_total(self, rules: C, seat: int) -> int:
        return rules.stack(seat)

    def smallest_chip(self, rules: C) -> int:
        return rules.chip

    def dealt_in(self, table: Table[C]) -> list[int]:
        return stacks.dealt_in(table)

    def is_open(self, rules: C) -> bool:
        return rules.open_table

    def merit(self, rules: C, player: Player) -> tuple[int, ...]:
        if rules.open_table:
            return (player.net,)
        return (player.total,) if player.total else (0, player.last_deal, player.total_before)

    def decided(self, table: Table[C]) -> bool:
        return not table.rules.open_table and len(stacks.dealt_in(table)) < 2
