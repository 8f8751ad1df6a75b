"""The lists for the wall and the door."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scorekeeper.printing.document import Document
from scorekeeper.printing.lists import PrintedColumn, PrintedRow, draw_list
from scorekeeper.printing.packs.boxes import boxes_height, draw_boxes
from scorekeeper.printing.packs.sittings import Chair, Pack, Sitting, occasion
from scorekeeper.printing.text_fit import SMALL, Style
from scorekeeper.printing.wording import figure
from scorekeeper.tournaments import standings
from scorekeeper.tournaments.entrants import alphabetical, numbered, players
from scorekeeper.tournaments.formats import entrant_heading, format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.prizes import prize_list
from scorekeeper.tournaments.money.terms import Terms

ROUNDS_ACROSS = 8
LATECOMERS = 6
UNTICKED, TICKED = "☐", "☑"


def begin(document: Document, tournament: Tournament, title: str, *more: str) -> None:
    subtitle = " · ".join(filter(None, (*more, occasion(tournament))))
    document.begin(f"{title} · {subtitle}")
    document.title(title)
    document.paragraph(subtitle, after=4)


def draw_by_name(document: Document, pack: Pack) -> None:
    for start in range(0, len(pack.sittings), ROUNDS_ACROSS):
        sittings = pack.sittings[start : start + ROUNDS_ACROSS]
        if len(sittings) == 1:
            begin(document, pack.tournament, _("Seating by name"), sittings[0].title)
            _one_round(document, sittings[0], pack.names)
        else:
            begin(document, pack.tournament, _("Seating by name"))
            _many_rounds(document, sittings, pack.names)


def draw_by_table(document: Document, pack: Pack) -> None:
    """Draw the seating by table. A round starts a new page unless all of it fits on the current one."""
    for sitting in pack.sittings:
        if sitting is pack.sittings[0] or boxes_height(sitting) + 6 > document.room:
            begin(document, pack.tournament, _("Seating by table"))
        else:
            document.y += 6
        draw_boxes(document, sitting)


def draw_check_in(document: Document, pack: Pack) -> None:
    entered = [player for player in alphabetical(players(pack.tournament).values()) if not player.withdrawn]
    count = ngettext("%(count)s player", "%(count)s players", len(entered)) % {"count": len(entered)}
    if format_of(pack.tournament).of_pairs(pack.tournament):
        count = ngettext("%(count)s pair", "%(count)s pairs", len(entered)) % {"count": len(entered)}
    begin(document, pack.tournament, _("Check-in list"), count)
    # The list lies at the door for all to see, so it never says who has paid already.
    paid = [UNTICKED] if Terms.of(pack.tournament).fees else []
    columns = [
        PrintedColumn(pgettext("the player has arrived", "Here"), 1, "centre", size=15),
        *(PrintedColumn(pgettext("a fee", "Paid"), 1.3, "centre", size=15) for _box in paid),
        PrintedColumn(entrant_heading(pack.tournament), 6),
        PrintedColumn(pgettext("on a score sheet", "Notes"), 4),
    ]
    rows = [
        (TICKED if player.checked_in else UNTICKED, *paid, numbered(player.name, player.number), "")
        for player in entered
    ]
    draw_list(document, columns, rows, Style(11), spare=[(UNTICKED, *paid, "", "")] * LATECOMERS)


def draw_standings(document: Document, pack: Pack) -> None:
    table, prizes = standings.standings(pack.tournament), prize_list(pack.tournament)
    begin(document, pack.tournament, _("Standings"), table.caption)
    if not table.rows:
        document.paragraph(_("There are no results yet."))
    if table.footnote:
        document.paragraph(table.footnote, SMALL)
    columns = [
        PrintedColumn(pgettext("standings", "Place"), 1.3, "centre", bold=True),
        PrintedColumn(entrant_heading(pack.tournament), 7),
        *(PrintedColumn(heading, 2, "right", bold=not index) for index, heading in enumerate(table.columns)),
        *([PrintedColumn(_("Prize"), 3.5, "right", bold=True)] if prizes.won else []),
    ]
    rows = [
        PrintedRow(
            [shown.place, numbered(shown.row.name, shown.row.number), *shown.figures]
            + ([shown.prize] if prizes.won else []),
            " · ".join(shown.row.notes),
        )
        for shown in standings.shown(table, prizes=prizes.texts)
    ]
    draw_list(document, columns, rows, Style(11))
    to_be_won = [columns[0], PrintedColumn(_("Prizes to be won"), sum(each.share for each in columns[1:]))]
    open_places = [(line.place, line.text) for line in prizes.lines if line.entrant is None]
    draw_list(document, to_be_won, open_places, Style(11))


def where(chair: Chair | None) -> tuple[str, str]:
    """The table and the seat, as cells of a list."""
    if chair is None:
        return "–", ""
    return (_("Sits out"), "") if chair.table is None else (str(chair.table), figure(chair.seat))


def _one_round(document: Document, sitting: Sitting, names: Sequence[str]) -> None:
    columns = [
        PrintedColumn(_("Player"), 5),
        PrintedColumn(pgettext("its number", "Table"), 1.3, "centre", bold=True),
        PrintedColumn(pgettext("its number", "Seat"), 1, "centre"),
    ]
    rows = [(name, *where(sitting.chairs[name])) for name in names if name in sitting.chairs]
    draw_list(document, columns, rows, Style(13))


def _many_rounds(document: Document, sittings: Sequence[Sitting], names: Sequence[str]) -> None:
    document.paragraph(_("The table, and in brackets the seat."), SMALL)
    columns = [
        PrintedColumn(_("Player"), 4),
        *(PrintedColumn(s.title, 1, "centre", bold=True) for s in sittings),
    ]

    def cell(chair: Chair | None) -> str:
        table, seat = where(chair)
        return f"{table} ({seat})" if seat else table

    rows = [(name, *(cell(sitting.chairs.get(name)) for sitting in sittings)) for name in names]
    draw_list(document, columns, rows, Style(11 if len(sittings) < 6 else 10))
