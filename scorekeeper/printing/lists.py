"""A list in columns, which carries its headings onto each new page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf

from scorekeeper.printing.document import HAIRLINE, PADDING, THICK, Align, Box, Document
from scorekeeper.printing.text_fit import BODY, FAINT, Style, fit

LARGEST_HEADING = 8.5
SMALLEST_LETTERS = 9  # in points, for a list that is squeezed onto one page
LOWEST_ROW = 5
FEWEST_CARRIED = 3  # rows on a list's last page


@dataclass(frozen=True)
class PrintedColumn:
    heading: str
    share: float = 1  # of the page's width, against the other columns
    align: Align = "left"
    bold: bool = False
    size: float | None = None  # in points, if not that of the list


@dataclass(frozen=True)
class PrintedRow:
    cells: Sequence[str]
    note: str = ""  # in small letters underneath, from the second column on


def draw_list(
    document: Document,
    columns: Sequence[PrintedColumn],
    rows: Iterable[Sequence[str] | PrintedRow],
    style: Style = BODY,
    spare: Sequence[Sequence[str]] = (),
) -> None:
    """A row grows to hold its text.

    A list that is a little too long for its page gets smaller letters, and a longer one never leaves a row or
    two alone on its last page. The `spare` rows follow as far as there is room, and never begin a page.
    """
    needed = [row if isinstance(row, PrintedRow) else PrintedRow(row) for row in rows]
    layout = _Layout(document, columns, style)
    if len(needed) * LOWEST_ROW < document.room:
        sizes = [style.size, *range(int(style.size) - 1, SMALLEST_LETTERS - 1, -1)]
        tried = (_Layout(document, columns, replace(style, size=size)) for size in sizes)
        layout = next((each for each in tried if each.fits(needed)), layout)
    every = [*needed, *map(PrintedRow, spare)]
    heights = [layout.height(row) for row in every]
    for index, (row, height) in enumerate(zip(every, heights, strict=True)):
        if index >= len(needed) and height > document.room:
            break
        kept_together = sum(heights[index : len(needed)]) if index == len(needed) - FEWEST_CARRIED else height
        if document.need(kept_together + (0 if index else layout.heading_height)) or not index:
            layout.draw_headings()
        layout.draw(row, height)
    document.y += 4


class _Layout:
    """A list's measures, at one size of letters."""

    def __init__(self, document: Document, columns: Sequence[PrintedColumn], style: Style) -> None:
        self.document, self.columns = document, columns
        shares = sum(column.share for column in columns)
        self.widths = [document.width * column.share / shares for column in columns]
        self.note_width = document.width - self.widths[0]
        self.styles = [replace(style, bold=each.bold, size=each.size or style.size) for each in columns]
        self.headings = [column.heading for column in columns]
        self.heading_styles = [replace(style, size=min(style.size - 1, LARGEST_HEADING), bold=True)] * len(
            columns
        )
        self.heading_height = self._cells_height(self.headings, self.heading_styles)

    def fits(self, rows: Sequence[PrintedRow]) -> bool:
        return self.heading_height + sum(map(self.height, rows)) <= self.document.room

    def height(self, row: PrintedRow) -> float:
        return self._cells_height(row.cells, self.styles) + self._note_height(row)

    def draw_headings(self) -> None:
        self._draw_cells(self.headings, self.heading_styles, self.heading_height)
        self._rule(THICK)

    def draw(self, row: PrintedRow, height: float) -> None:
        document, bottom = self.document, self.document.y + height
        self._draw_cells(row.cells, self.styles, height - self._note_height(row))
        top = document.y - PADDING
        note = Box(document.left + self.widths[0], top, self.note_width, bottom - top - PADDING / 2 + 0.01)
        document.write(row.note, note, FAINT)
        document.y = bottom
        self._rule(HAIRLINE)

    def _note_height(self, row: PrintedRow) -> float:
        return _height(row.note, FAINT, self.note_width) + PADDING / 2 if row.note else 0

    def _cells_height(self, cells: Sequence[str], styles: list[Style]) -> float:
        each = zip(cells, styles, self.widths, strict=True)
        heights = (_height(text, style, width) if text else style.leading for text, style, width in each)
        return max(heights) + 2 * PADDING

    def _draw_cells(self, cells: Sequence[str], styles: list[Style], height: float) -> None:
        document, x = self.document, self.document.left
        for cell, column, width, style in zip(cells, self.columns, self.widths, styles, strict=True):
            if cell:  # a season's table is mostly empty cells
                document.write(cell, Box(x, document.y, width, height), style, column.align)
            x += width
        document.y += height

    def _rule(self, weight: float) -> None:
        self.document.line(self.document.left, self.document.y, self.document.width, weight=weight)


def _height(text: str, style: Style, width: float) -> float:
    lines, fitted = fit(text, style, width - 2 * PADDING, inf)
    return len(lines) * fitted.leading
