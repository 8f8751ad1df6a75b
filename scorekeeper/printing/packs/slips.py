"""Slips to cut out: a small sheet on which a table writes its deals and totals, and which it hands in."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scorekeeper.printing.document import HAIRLINE, THICK, THIN, Box, Document
from scorekeeper.printing.packs.sittings import Pack, PaperTable, occasion
from scorekeeper.printing.text_fit import FAINT, SMALL, Style
from scorekeeper.web.i18n import translate

GRIDS = {2: (2, 1), 4: (2, 2)}  # by slips to a page: how many across and down
INSET, QR_SIDE, CODE_HEIGHT = 4, 19, 4
HEAD, NAMES, TOTAL, SIGNED = 25, 13, 10, 9
LOW_ROW, USUAL_ROW, TALL_ROW = 4.8, 6, 14
LABEL_WIDTH = 14


def draw_slips(document: Document, pack: Pack) -> None:
    """Two to a page lie side by side on a page turned sideways, so that every slip is upright."""
    across, down = GRIDS[pack.slips]
    tables = pack.tables
    for start in range(0, len(tables), pack.slips):
        document.begin(f"{_('Slips')} · {occasion(pack.tournament)}", landscape=across > down)
        width, height = document.width / across, document.room / down
        for index, table in enumerate(tables[start : start + pack.slips]):
            row, column = divmod(index, across)
            _slip(
                document,
                pack,
                table,
                Box(document.left + column * width, document.y + row * height, width, height),
            )


def _slip(document: Document, pack: Pack, table: PaperTable, edge: Box) -> None:
    document.cut(edge)
    box = Box(edge.x + INSET, edge.y + INSET, edge.width - 2 * INSET, edge.height - 2 * INSET)
    _head(document, pack, table, box)
    names = [side.label for side in table.sides]
    y = box.y + HEAD

    def row(
        label: str, height: float, weight: float, style: Style = SMALL, cells: Sequence[str] = ()
    ) -> None:
        nonlocal y
        width = (box.width - LABEL_WIDTH) / len(names)
        document.frame(Box(box.x, y, box.width, height), weight)
        document.write(label, Box(box.x, y, LABEL_WIDTH, height), style, "centre")
        for column in range(len(names)):
            cell = Box(box.x + LABEL_WIDTH + column * width, y, width, height)
            document.line(cell.x, y, down=height)
            document.write(cells[column] if cells else "", cell, Style(10, bold=True), "centre")
        y += height

    row("", NAMES, THIN, cells=names)
    room = box.height - HEAD - NAMES - TOTAL - SIGNED
    deals = pack.tournament.game_rules.max_deals or int(room / USUAL_ROW)
    if room / deals < LOW_ROW:  # too many to number: the table notes them as it likes
        row("", room, HAIRLINE)
    else:
        for number in range(1, deals + 1):
            row(str(number), min(room / deals, TALL_ROW), HAIRLINE)
    total = pack.tournament.game.sheet(pack.tournament.game_rules).columns[-1]
    row(translate(total.heading), TOTAL, THICK, Style(9, bold=True))
    row(pgettext("on a score sheet", "Signed"), SIGNED, THIN)


def _head(document: Document, pack: Pack, table: PaperTable, box: Box) -> None:
    assert table.match
    joining, right = pack.joining(table.match), box.x + box.width - QR_SIDE
    document.qr(joining.url, right, box.y, QR_SIDE)
    code = Box(right - 3, box.y + QR_SIDE + 1.5, QR_SIDE + 3, CODE_HEIGHT)
    document.write(joining.code, code, Style(9, bold=True), "right", padding=0)
    text = Box(box.x, box.y, box.width - QR_SIDE - 4, 11)
    document.write(table.title, text, Style(15, bold=True), padding=0)
    document.write(occasion(pack.tournament), replace(text, y=box.y + 11, height=7), SMALL, padding=0)
    hint = _("Fill it in and hand it in, or scan to keep score on a phone.")
    document.write(hint, replace(text, y=box.y + 18, height=6.5), FAINT, padding=0)
