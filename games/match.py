"""Replays a match: deals and table events in order, from the first table to the last."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from games import referee
from games.entries import Depth, Entry
from games.events import Event, KeptDealer, NewDealer, NewWorth
from games.game import AnyGame
from games.messages import Message, Refused, Text
from games.outcome import Outcome
from games.table import Player, Rules, Table

WRONG_COUNT = Text("match.wrong_count", "{game} is for {least} to {most} players, not {players}.")
WRONG_EXACT_COUNT = Text("match.wrong_exact_count", "{game} is for {exactly} players, not {players}.")
PARTNERS_ARE_FOUR = Text("match.partners_are_four", "With partners there must be 4 players, not {players}.")
AFTER_THE_END = Text("match.after_the_end", "The match was already over, so this deal does not count.")


@dataclass(frozen=True)
class DealRecord:
    """A deal as it was entered."""

    depth: Depth
    entries: tuple[Entry, ...] = ()
    open: bool = False

    @property
    def blank(self) -> bool:
        """Whether the deal is open and has no entries yet."""
        return self.open and not self.entries


Step = DealRecord | Event


@dataclass(frozen=True)
class Played:
    """A step with the table before and after it.

    An open deal's outcome is provisional, and leaves the table as it was.
    """

    step: Step
    before: Table[Any]
    after: Table[Any]
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def shown(self) -> bool:
        """Whether the step has a row on the scoreboard. A new dealer has one only if chosen out of turn."""
        if isinstance(self.step, NewDealer):
            return self.before.dealer != self.after.dealer and not isinstance(self.step, KeptDealer)
        return not isinstance(self.step, NewWorth)  # the settlement shows it


@dataclass(frozen=True)
class Fault:
    message: Message
    deal: int | None = None
    entry: int | None = None


@dataclass(frozen=True)
class Replay:
    """The valid steps of a match, and the fault in the first invalid one, if there is any."""

    table: Table[Any]
    played: tuple[Played, ...]
    fault: Fault | None = None


def check_players(game: AnyGame, players: int) -> None:
    if players in game.seats:
        return
    if len(game.seats) == 1:
        raise Refused(WRONG_EXACT_COUNT(game=game.name(), exactly=game.seats[0], players=players))
    raise Refused(WRONG_COUNT(game=game.name(), least=game.seats[0], most=game.seats[-1], players=players))


def first_table(game: AnyGame, rules: Rules, players: int, dealer: int | None = None) -> Table[Any]:
    if not (players == 1 and game.is_open(rules)):  # the first to arrive may wait alone
        check_players(game, players)
    if rules.has_partners and players not in game.seat_counts(rules):
        raise Refused(PARTNERS_ARE_FOUR(players=players))
    rules.check(players)
    totals = [game.starting_total(rules, seat) for seat in range(players)]
    table = Table(
        rules=rules,
        players=tuple(Player(total=total, bought=total) for total in totals),
        seats=tuple(range(players)),
        dealer=players - 1 if dealer is None else dealer,
    )
    referee.check_taken(table, table.dealer)
    return table


def play(game: AnyGame, table: Table[Any], step: Step) -> Played:
    """Apply one deal or event to the table, or raise `Refused`."""
    if isinstance(step, Event):
        after = step.apply(game, table)
        if table.over and game.takes_latecomers and not _is_over(game, after):
            # Play goes on, so those who joined or quit after the old end have now done so in the match.
            after = replace(after, withdrawn=frozenset(range(len(after.players))).difference(after.seats))
        return Played(step, table, replace(after, over=_is_over(game, after)))
    deal = referee.enter_all(game, referee.begin(game, table, step.depth), step.entries)
    outcome = referee.provisional(game, deal) if step.open else referee.close(game, deal)
    if table.over:
        outcome = Outcome(warnings=(AFTER_THE_END(), *outcome.warnings))
    return Played(step, table, table if step.open else next_table(game, table, outcome), outcome)


def replay(game: AnyGame, table: Table[Any], steps: Iterable[Step]) -> Replay:
    played: list[Played] = []
    for step in steps:
        try:
            played.append(play(game, table, step))
        except Refused as refusal:
            deal = table.played if isinstance(step, DealRecord) else None
            return Replay(table, tuple(played), Fault(refusal.message, deal, refusal.entry))
        table = played[-1].after
    return Replay(table, tuple(played))


def next_table(game: AnyGame, table: Table[Any], outcome: Outcome) -> Table[Any]:
    """The table that the next deal starts from."""
    after = replace(table, played=table.played + 1, dealer=table.left_of(table.dealer))
    if table.over:
        return after
    after = replace(after, held=outcome.held)
    if game.is_open(table.rules):
        adjusted = sum(line.points for line in outcome.lines if line.message.code == referee.ADJUSTED.code)
        after = replace(after, adjusted=table.adjusted + adjusted)
    dealt_in = game.dealt_in(table)
    for seat, player in enumerate(table.seats):
        points, total = outcome.points(seat), table.total(seat)
        if player is not None and (points or seat in dealt_in):
            after = after.with_player(
                player, total=total + points, last_deal=after.played, total_before=total
            )
    return replace(after, over=_is_over(game, after))


def dealer_of(game: AnyGame, table: Table[Any], deal: DealRecord) -> int:
    """The deal's dealer: the seat whose turn it is, unless the moves are valid only with another."""
    for dealer in dict.fromkeys([table.dealer, *table.taken]) if deal.depth is Depth.MOVES else ():
        with suppress(Refused):
            referee.enter_all(
                game, referee.begin(game, replace(table, dealer=dealer), deal.depth), deal.entries
            )
            return dealer
    return table.dealer


def places(game: AnyGame, table: Table[Any]) -> list[int]:
    """Each player's place, which is their side's. Ties share one and the next is skipped: 1, 2, 2, 4.

    Those who have withdrawn come after all the others.
    """
    merits = [
        (index not in table.withdrawn, game.merit(table.rules, player))
        for index, player in enumerate(table.players)
    ]
    return [1 + sum(merits[first] > merit for first, *_ in table.side_players) for merit in merits]


def _is_over(game: AnyGame, table: Table[Any]) -> bool:
    last_deal = table.rules.max_deals is not None and table.played >= table.rules.max_deals
    return table.ended or last_deal or (table.played > 0 and game.decided(table))
