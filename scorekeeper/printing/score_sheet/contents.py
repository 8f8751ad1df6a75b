"""What a score sheet says, before it is laid out. Players are identified by their index.

Partners share the columns of the first of them, so the other's cells are never drawn.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils import translation
from django.utils.translation import gettext, pgettext

from games.entries import TOLD_POINTS, Adjust, Depth
from games.events import Event
from games.formatter import EMPTY_SEAT, Formatter, side_name
from games.game import AnyGame
from games.match import DealRecord, Played, places
from games.record import Record
from games.table import Rules, Table
from scorekeeper.matches.display.settlement import Settlement, settlement
from scorekeeper.printing.wording import figure, signed
from scorekeeper.web.i18n import formatter, translate

UNCHECKED = "*"


@dataclass(frozen=True)
class SheetRow:
    """A player has one cell for each of the game's columns, or a single one across them all."""

    label: str
    cells: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    across: bool = False
    merged: bool = False  # two cells: one across all the columns but the last, and the last
    notes: tuple[str, ...] = ()  # below it; a row with no label is only its notes
    about: frozenset[int] = frozenset()  # the players it concerns; empty for everyone


@dataclass(frozen=True)
class SheetContents:
    game: AnyGame
    rules: Rules
    names: tuple[str, ...]  # of the sides; an empty one is written in by hand
    rows: tuple[SheetRow, ...]
    results: tuple[SheetRow, ...]
    next_deal: int | None = 1  # the number of the first empty row, if there are to be any
    status: str = ""
    legend: str = ""
    settlement: Settlement | None = None
    ticks: Mapping[tuple[int, str], int] = field(default_factory=dict)  # by player and message code

    def caption(self, player: int) -> str:
        """What stands over the space for a name that is written in by hand."""
        if self.rules.has_partners:
            return gettext("Seats %(first)s and %(second)s") % {"first": player + 1, "second": player + 3}
        return translate(EMPTY_SEAT(number=player + 1))


def blank(game: AnyGame, rules: Rules, names: Sequence[str]) -> SheetContents:
    stacks = {seat: game.starting_total(rules, seat) for seat, name in enumerate(names) if name}
    return SheetContents(
        game, rules, _side_names(rules, names), _start(game, stacks), _results(game, rules, None)
    )


def filled(record: Record) -> SheetContents:
    game, replay = record.game, record.replay
    table = replay.table
    rows = list(_start(game, {index: player.total for index, player in enumerate(record.table.players)}))
    ticks: Counter[tuple[int, str]] = Counter()
    for played in replay.played:
        if played.shown:
            rows.append(_row(record, played))
        if isinstance(played.step, DealRecord) and not played.step.open:
            seats = played.before.seats
            ticks.update(
                (who, line.message.code)
                for line in played.outcome.lines
                if (who := seats[line.seat]) is not None
            )
    if replay.fault:
        cause = _voice(record, table).say(replay.fault.message)
        rows.append(
            SheetRow(
                "", notes=(gettext("The rest of the match cannot be scored: %(cause)s") % {"cause": cause},)
            )
        )
    unchecked = any(row.label.endswith(UNCHECKED) for row in rows)
    legend = gettext("%(sign)s Unchecked: only the points were entered.") % {"sign": UNCHECKED}
    return SheetContents(
        game,
        table.rules,
        _side_names(table.rules, record.names[: len(table.players)]),
        tuple(rows),
        _results(game, table.rules, table if table.over else None),
        next_deal=None if table.over else table.played + 1,
        status=_status(record, table),
        legend=legend if unchecked else "",
        settlement=settlement(table, record.names) if table.over else None,
        ticks=ticks,
    )


def _side_names(rules: Rules, names: Sequence[str]) -> tuple[str, ...]:
    if not rules.has_partners:
        return tuple(names)
    return tuple(side_name(filter(None, names[side::2])) for side in (0, 1))


def _voice(record: Record, table: Table[Any]) -> Formatter:
    return replace(record.formatter(table), translations=translation)


def _start(game: AnyGame, stacks: Mapping[int, int]) -> tuple[SheetRow, ...]:
    if not game.has_chips:
        return ()
    return (_across(pgettext("chips at the start", "Start"), {who: figure(n) for who, n in stacks.items()}),)


def _row(record: Record, played: Played) -> SheetRow:
    game, step, before = record.game, played.step, played.before
    if isinstance(step, Event):
        witnessed = step.table_for_names(before, played.after)
        told = _voice(record, witnessed).say(step.describe(game))
        seats = witnessed.side_of(seat) if (seat := getattr(step, "seat", None)) is not None else ()
        about = frozenset(who for each in seats if (who := witnessed.seats[each]) is not None)
        return SheetRow("", notes=(told,), about=about)

    voice = _voice(record, before)
    title = translate(game.deal_title(number=before.played + 1))
    scoring = {*game.dealt_in(before), *(line.seat for line in played.outcome.lines)}
    players = {seat: who for seat, who in enumerate(before.seats) if who is not None and seat in scoring}
    about = frozenset(players.values())
    if step.open:
        sides = [seat for seat, *_ in before.sides if seat in players]
        points = [TOLD_POINTS(side=seat, points=signed(played.outcome.points(seat))) for seat in sides]
        so_far = gettext("%(deal)s is in play, and is not in the totals. So far: %(points)s.")
        note = so_far % {"deal": title, "points": ", ".join(map(voice.say, points))}
        return SheetRow("", notes=(note,), about=about)

    cells = {}
    for seat, player in players.items():
        lines = [line for line in played.outcome.lines if line.seat == seat]
        total = played.after.players[player].total
        cells[player] = tuple(
            figure(column.value(lines, total)) for column in game.sheet(before.rules).columns
        )
    # Typed points fit none of the game's columns, so they span them all.
    merged = not any(any(row[:-1]) for row in cells.values()) and len(game.sheet(before.rules).columns) > 1
    if merged:
        cells = {who: (signed(played.outcome.points(seat)), cells[who][-1]) for seat, who in players.items()}
    adjustments = [entry.describe() for entry in step.entries if isinstance(entry, Adjust)]
    notes = tuple(map(voice.say, (*adjustments, *played.outcome.warnings)))
    if played.outcome.held:
        notes += (gettext("Held for the next deal: %(points)s") % {"points": figure(played.outcome.held)},)
    unchecked = step.depth is Depth.POINTS and game.records_hands
    return SheetRow(title + UNCHECKED * unchecked, cells, merged=merged, notes=notes, about=about)


def _results(game: AnyGame, rules: Rules, final: Table[Any] | None) -> tuple[SheetRow, ...]:
    """The rows of results, left blank for handwriting until the match is over."""
    players = dict(enumerate(final.players if final else ()))
    total = pgettext("chips at the end", "Chips") if game.has_chips else pgettext("of points", "Total")
    rows = [_across(total, {who: figure(player.total) for who, player in players.items()})]
    if game.is_open(rules) and game.has_chips:
        if final is None or not game.records_hands:
            bought = {who: figure(player.bought) for who, player in players.items()}
            rows.append(_across(pgettext("all the chips that a player paid for", "Bought"), bought))
        nets = {who: signed(player.net) for who, player in players.items()}
        rows.append(_across(pgettext("chips won or lost", "Net"), nets))
    elif game.has_chips:
        out = {
            who: translate(game.deal_title(number=p.last_deal)) for who, p in players.items() if not p.total
        }
        rows.append(_across(pgettext("the hand in which a player lost their last chip", "Out in"), out))
    ranks = dict(enumerate(map(str, places(game, final)))) if final else {}
    return (*rows, _across(pgettext("in the ranking", "Place"), ranks))


def _status(record: Record, table: Table[Any]) -> str:
    game, voice, ranked = record.game, formatter(), record.standing(table)
    if table.over:
        winners = [name for place, name, _ in ranked if place == 1]
        if len(winners) == 1 and table.rules.has_partners:
            return gettext("Winners: %(names)s") % {"names": winners[0]}
        if len(winners) == 1:
            return gettext("Winner: %(name)s") % {"name": winners[0]}
        return gettext("Joint winners: %(names)s") % {"names": voice.listed(winners)}
    scores = [
        f"{name}\u00a0{signed(player.net) if game.is_open(table.rules) else figure(player.total)}"
        for _, name, player in ranked
    ]
    return gettext("In play. So far: %(scores)s") % {"scores": ", ".join(scores)}


def _across(label: str, cells: Mapping[int, str]) -> SheetRow:
    return SheetRow(label, {player: (cell,) for player, cell in cells.items()}, across=True)
