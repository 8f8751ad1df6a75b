"""Lays a score sheet out: its head, the grid, the tables of values and the signatures."""

from dataclasses import replace
from math import ceil

from django.utils.translation import gettext, pgettext

from games.game import AnyGame
from games.table import Rules
from scorekeeper.matches.display.settlement import Settlement
from scorekeeper.printing.document import Box, Document
from scorekeeper.printing.joining import JOINING_WIDTH, QR_SIDE, Joining, draw_joining
from scorekeeper.printing.lists import PrintedColumn, draw_list
from scorekeeper.printing.score_sheet.contents import SheetContents, SheetRow
from scorekeeper.printing.score_sheet.grid import HEADING_HEIGHT, NAME_HEIGHT, SheetGrid
from scorekeeper.printing.score_sheet.values import draw_values, values_height
from scorekeeper.printing.text_fit import BODY, FAINT, SMALL, STRONG
from scorekeeper.printing.wording import rule_lines
from scorekeeper.web.i18n import translate

# The most columns that leave room to write four figures in each.
UPRIGHT_COLUMNS, SIDEWAYS_COLUMNS = 16, 20
LOW_ROW, USUAL_ROW, TALL_ROW = 6.5, 8.5, 16
MAX_EMPTY_ROWS = 100
PRINTED_ROW, RESULT_HEIGHT, SIGNATURE_HEIGHT = 6, 8, 13
DATE_WIDTH = 45


def sheet_title(game: AnyGame, rules: Rules) -> str:
    return gettext("%(game)s score sheet") % {"game": translate(game.title(rules))}


def draw_sheet(
    document: Document,
    contents: SheetContents,
    *,
    title: str = "",
    subtitle: str = "",
    joining: Joining | None = None,
    signatures: bool = False,
) -> None:
    """Unless the match is over, it gets empty rows, so that play can continue on paper."""
    sheet = contents.game.sheet(contents.rules)
    headings = [translate(column.heading) for column in sheet.columns]
    groups = _groups(len(contents.names), len(headings))
    name = sheet_title(contents.game, contents.rules)
    footer = " · ".join(filter(None, (title, subtitle, name)))
    below = values_height(sheet.tables) + 4 + FAINT.leading * bool(contents.legend)
    for players in groups:
        document.begin(footer, landscape=len(groups[0]) * len(headings) > UPRIGHT_COLUMNS)
        _head(document, contents, title or name, subtitle, joining, first=players is groups[0])
        grid = SheetGrid(document, contents, players, headings)
        document.need(NAME_HEIGHT + HEADING_HEIGHT + USUAL_ROW)
        grid.head()
        for row in contents.rows:
            if not row.about or any(player in row.about for player in players):
                grid.row(row, USUAL_ROW if row.across else PRINTED_ROW)
        closing = len(contents.results) * RESULT_HEIGHT + SIGNATURE_HEIGHT * signatures
        _empty_rows(grid, contents, closing + below)
        grid.need(closing)
        grid.underline()
        for row in contents.results:
            grid.row(row, RESULT_HEIGHT)
        if signatures:
            grid.row(SheetRow(pgettext("on a score sheet", "Signed"), across=True), SIGNATURE_HEIGHT)
        grid.underline()
        document.y += 1
        if contents.legend:
            document.paragraph(contents.legend, FAINT, after=0)
        document.y += 3
    if contents.settlement:
        _settlement(document, contents.settlement)
    draw_values(document, sheet.tables, contents.names if sheet.ticked else (), contents.ticks)
    if signatures and document.room > 20:
        notes = Box(document.left, document.y, document.width, document.room - 2)
        document.frame(notes)
        document.write(pgettext("on a score sheet", "Notes"), replace(notes, height=6), SMALL)


def _groups(players: int, columns: int) -> list[range]:
    """Split the players evenly between as many grids as the page's width requires."""
    grids = ceil(players / max(1, SIDEWAYS_COLUMNS // columns))
    size = ceil(players / grids)
    return [range(start, min(start + size, players)) for start in range(0, players, size)]


def _head(
    document: Document,
    contents: SheetContents,
    title: str,
    subtitle: str,
    joining: Joining | None,
    *,
    first: bool,
) -> None:
    top = document.y
    width = document.width - (JOINING_WIDTH + 4 if joining else 0)
    if joining:
        draw_joining(document, joining, document.left + document.width, top)
    elif not (subtitle or contents.status):
        width -= DATE_WIDTH
        date = Box(document.left + width, top + 2, DATE_WIDTH, 5)
        document.write(pgettext("on a score sheet", "Date"), date, FAINT)
        document.line(date.x, date.y + date.height, DATE_WIDTH)
    document.title(title, width)
    if subtitle:
        document.paragraph(subtitle, BODY, width=width, after=1.5)
    if first and contents.status:
        document.paragraph(contents.status, STRONG, width=width, after=1.5)
    if joining:
        document.y = max(document.y, top + QR_SIDE + 3)
    rules = [translate(contents.game.title(contents.rules))] * (
        title != sheet_title(contents.game, contents.rules)
    )
    rules += rule_lines(contents.game, contents.rules)
    # A line breaks between two rules, not inside one.
    document.paragraph("\u00a0· ".join(rule.replace(" ", "\u00a0") for rule in rules), SMALL, after=2.5)


def _empty_rows(grid: SheetGrid, contents: SheetContents, kept_free: float) -> None:
    """Blank rows for the deals that are left, or to the end of the page if there is no limit."""
    if contents.next_deal is None:
        return
    room = grid.document.room - kept_free
    if (last := contents.rules.max_deals) is None:
        count = max(3, int(room / USUAL_ROW))
    else:
        count = max(1, min(last - contents.next_deal + 1, MAX_EMPTY_ROWS))
    height = min(room / count, TALL_ROW) if room / count >= LOW_ROW else USUAL_ROW
    label = contents.game.sheet(contents.rules).blank_row
    for number in range(contents.next_deal, contents.next_deal + count):
        grid.row(SheetRow(translate(label or contents.game.deal_title(number=number))), height)


def _settlement(document: Document, settlement: Settlement) -> None:
    document.need(3 * RESULT_HEIGHT)
    document.paragraph(gettext("Who pays whom"), STRONG, after=1)
    outcome = settlement.fault or ("" if settlement.payments else gettext("Nobody owes anything."))
    document.paragraph(f"{settlement.worth} {outcome}".strip(), BODY, after=1)
    if settlement.payments:
        columns = [PrintedColumn("", 4), PrintedColumn(pgettext("of money", "Amount"), 1, "right", bold=True)]
        draw_list(document, columns, [(payment.words, payment.amount) for payment in settlement.payments])
