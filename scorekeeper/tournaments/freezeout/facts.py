"""The facts about a freezeout that its buttons depend on. See `web.writes`."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from games.messages import Text
from scorekeeper.matches.log.facts import DEAL, PLAYERS
from scorekeeper.matches.models import Step
from scorekeeper.tournaments.entrants import EntrantInfo
from scorekeeper.tournaments.freezeout.buy_ins import to_be_drawn
from scorekeeper.tournaments.freezeout.level_clock import CurrentLevel
from scorekeeper.tournaments.freezeout.models import BuyIn, Departure, FreezeoutTable
from scorekeeper.tournaments.freezeout.rows import FreezeoutRows
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Entrant
from scorekeeper.web.writes import Facts

LEVEL = Text("fact.level", "the level")
STACK = Text("fact.stack", "a stack of chips")
STILL_IN = Text("fact.still_in", "who is out")
BOUGHT = Text("fact.bought", "the chips that a player has bought")


def of_draw(entrants: Mapping[int, Entrant | EntrantInfo]) -> Facts:
    return {PLAYERS: to_be_drawn(entrants)}


def of_level(now: CurrentLevel) -> Facts:
    return {LEVEL: now.stage.index}


def of_next_hand(open_deal: Step, now: CurrentLevel) -> Facts:
    return {DEAL: open_deal.pk, LEVEL: now.level.stakes}


def of_players(departures: Sequence[Departure], entrants: Iterable[int]) -> Facts:
    """Each player's last departure, so that a page from before they went out and came back is stale."""
    last = {left.entrant_id: (left.pk, left.kind, left.corrected) for left in departures}
    return {(STILL_IN, entrant): last.get(entrant) for entrant in entrants}


def of_hand(departures: Sequence[Departure], out: Departure) -> Facts:
    """Everyone who went out in the same hand, since undoing it gives them all their chips back."""
    same_hand = [left.entrant_id for left in departures if left.order == out.order]
    return of_players(departures, filter(None, same_hand))


def of_purchases(buy_ins: Mapping[int, BuyIn], entrants: Iterable[int]) -> Facts:
    """For a rebuy and for taking one back, so that two pages that both show it as due make it once."""
    bought = {entrant: (each.entries, each.rebuys) for entrant, each in buy_ins.items()}
    return {(BOUGHT, entrant): bought.get(entrant) for entrant in entrants}


def of_players_and_purchases(rows: FreezeoutRows | Snapshot, entrants: Collection[int]) -> Facts:
    return {**of_players(rows.departures, entrants), **of_purchases(rows.buy_ins, entrants)}


def of_stacks(table: FreezeoutTable, entrants: Iterable[int]) -> Facts:
    return {(STACK, entrant): table.stack_of(entrant) for entrant in entrants}
