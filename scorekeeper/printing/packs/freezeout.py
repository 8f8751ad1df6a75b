"""A freezeout on paper: its seats as they are now, a sheet for each table, and its levels."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.matches.models import Match
from scorekeeper.printing.document import THICK, THIN, Box, Document
from scorekeeper.printing.joining import JOINING_WIDTH, QR_SIDE, draw_joining
from scorekeeper.printing.lists import PrintedColumn, draw_list
from scorekeeper.printing.packs.lists import begin
from scorekeeper.printing.packs.sittings import Chair, Pack, PaperTable, Sitting, occasion
from scorekeeper.printing.summary import draw_summary
from scorekeeper.printing.text_fit import BODY, HEADING, SMALL, Style
from scorekeeper.printing.wording import figure, rule_lines
from scorekeeper.tournaments.engine.freezeout.levels import stake_keys
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.freezeout.format import NOT_HOUSE_RULES
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.i18n import translate

ARRIVALS, COUNTS = 4, 4
HEAD, SIGNATURE, TALLEST_ROW = 8, 12, 11


def sittings(tournament: Tournament, rounds: Sequence[str]) -> list[Sitting]:
    """The seats as they are now, since a freezeout has no rounds to choose from."""
    snapshot = Snapshot.of(tournament)
    matches = Match.objects.in_bulk([table.match_id for table in snapshot.tables])
    tables = [
        PaperTable(
            table.number,
            _("Table %(number)s") % {"number": table.number},
            [Chair(seat.name, seat.table, seat.number, seat.chips) for seat in snapshot.at(table)],
            matches.get(table.match_id),
        )
        for table in snapshot.tables
    ]
    return [Sitting("", tables)] if tables else []


def draw_sheets(document: Document, pack: Pack) -> None:
    for table in (table for sitting in pack.sittings for table in sitting.tables):
        _sheet(document, pack, table)


def draw_spares(document: Document, pack: Pack) -> None:
    for _spare in range(pack.spares):
        _sheet(document, pack, PaperTable(0, _("Table ____"), (), None))


def draw_levels(document: Document, pack: Pack) -> None:
    setup = FreezeoutConfig.of(pack.tournament)
    begin(document, pack.tournament, pgettext("of a freezeout", "Levels"))
    document.paragraph(" · ".join(_terms(setup)), after=3)
    game = pack.tournament.game
    labels = {option.key: translate(option.label) for option in game.options}
    keys = [key for key in stake_keys(game) if any(level.stakes[key] for level in setup.levels)]
    amounts = [*(labels[key] for key in keys), _("Minutes")]
    columns = [
        PrintedColumn(pgettext("of a freezeout", "Level"), 1, "centre", bold=True),
        PrintedColumn(_("Starts after"), 1, "right"),
        *(PrintedColumn(heading, 1, "right") for heading in amounts),
    ]
    rows = []
    for stage in setup.stages:
        level, start = setup.levels[stage.number - 1], "{}:{:02}".format(*divmod(stage.start // 60, 60))
        if stage.resting:
            rows.append([pgettext("in a freezeout", "Break"), start, *[""] * len(keys), str(level.rest)])
        else:
            stakes = [*(level.stakes[key] for key in keys), level.minutes]
            rows.append([str(stage.number), start, *map(figure, stakes)])
    draw_list(document, columns, rows, Style(12))
    document.paragraph(_("A new level applies from the next hand. The last goes on until someone has won."))


def draw_rules(document: Document, pack: Pack) -> None:
    draw_summary(document, pack.tournament.game, pack.tournament.game_rules, _in_force(pack.tournament))


def _in_force(tournament: Tournament) -> list[str]:
    """The rules in force, leaving out the stakes, which change with the level."""
    setup = FreezeoutConfig.of(tournament)
    left_out = [*NOT_HOUSE_RULES, *setup.levels[0].stakes]
    return _terms(setup) + rule_lines(tournament.game, tournament.game_rules, left_out)


def _terms(setup: FreezeoutConfig) -> list[str]:
    terms = [_("Starting chips: %(chips)s") % {"chips": figure(setup.stack)}]
    if setup.late_until:
        terms.append(_("Late entry to the end of level %(number)s") % {"number": setup.late_until})
        terms.append(_("Re-entries for each player: %(number)s") % {"number": setup.re_entries})
    if setup.rebuy_chips:
        terms.append(_("Chips for a rebuy: %(chips)s") % {"chips": figure(setup.rebuy_chips)})
    if setup.rebuy_chips and setup.rebuy_limit:
        terms.append(_("Rebuys for each player: %(number)s") % {"number": setup.rebuy_limit})
    if setup.add_on_chips:
        terms.append(_("Chips for the add-on: %(chips)s") % {"chips": figure(setup.add_on_chips)})
    if setup.sells_chips:
        terms.append(_("Chips are on sale to the end of level %(number)s") % {"number": setup.rebuy_until})
    return terms


def _sheet(document: Document, pack: Pack, table: PaperTable) -> None:
    tournament = pack.tournament
    setup = FreezeoutConfig.of(tournament)
    document.begin(f"{table.title} · {occasion(tournament)}")
    top, width = document.y, document.width - (JOINING_WIDTH + 4 if table.match else 0)
    document.title(table.title, width)
    document.paragraph(occasion(tournament), width=width, after=1.5)
    game = translate(tournament.game_title)
    document.paragraph(" · ".join([game, *_in_force(tournament)]), SMALL, width=width)
    if table.match:
        draw_joining(document, pack.joining(table.match), document.left + document.width, top)
        document.y = max(document.y, top + QR_SIDE + 3)

    fixed = 2 * (HEAD + HEADING.leading + 5) + SIGNATURE
    eliminations = max(7, setup.seats - 1)
    row = min(TALLEST_ROW, (document.room - fixed) / (setup.seats + ARRIVALS + eliminations))
    chairs = {chair.seat: (chair.name, figure(chair.figure)) for chair in table.chairs}
    seats = [(str(seat), *chairs.get(seat, ())) for seat in range(1, setup.seats + 1)]
    player, seat = _("Player"), pgettext("its number", "Seat")
    count = (_("Count after level ____"), 2)
    on_sale = ((_("Rebuys"), setup.rebuy_chips), (_("Add-on"), setup.add_on_chips))
    bought = [(heading, 2) for heading, chips in on_sale if chips]
    stacks = [(seat, 1.1), (player, 5), (_("Chips"), 1.8), *bought, *[count] * (COUNTS - len(bought))]
    stacks.append((_("Moved to table"), 1.6))
    _grid(document, _("Stacks"), stacks, [*seats, *[()] * ARRIVALS], row)
    out = [
        (pgettext("of elimination", "Order"), 1.1),
        (_("Who is out"), 5),
        (_("Who took their chips"), 5),
        (pgettext("of day", "Time"), 1.8),
        (_("If two go out in one hand: chips at its start"), 4.6),
    ]
    _grid(document, _("Eliminations"), out, [(str(order),) for order in range(1, eliminations + 1)], row)
    signature = Box(document.left, document.y, document.width, SIGNATURE - 1)
    document.frame(signature, THICK)
    document.write(pgettext("on a score sheet", "Signed"), signature, Style(9, bold=True))


def _grid(
    document: Document,
    title: str,
    columns: Sequence[tuple[str, float]],
    rows: Sequence[Sequence[str]],
    height: float,
) -> None:
    """Draw a grid to be filled in by hand. The second column holds names."""
    document.paragraph(title, HEADING, after=1)
    whole = Box(document.left, document.y, document.width, HEAD + height * len(rows))
    document.shade(Box(whole.x, whole.y, whole.width, HEAD))
    x, unit = whole.x, whole.width / sum(share for _heading, share in columns)
    for index, (heading, share) in enumerate(columns):
        document.line(x, whole.y, down=whole.height, weight=THIN)
        document.write(heading, Box(x, whole.y, share * unit, HEAD), SMALL, "centre")
        for number, row in enumerate(rows):
            box = Box(x, whole.y + HEAD + number * height, share * unit, height)
            document.write("".join(row[index : index + 1]), box, BODY, "left" if index == 1 else "centre")
        x += share * unit
    for number in range(len(rows)):
        document.line(whole.x, whole.y + HEAD + number * height, whole.width)
    document.frame(whole, THICK)
    document.y += whole.height + 4
