"""A list in columns, which carries its headings onto each new page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scorekeeper.printing.document import HAIRLINE, PADDING, THICK, Align, Box, Document
from scorekeeper.printing.lettering import BODY, Style, wrap


@dataclass(frozen=True)
class ListColumn:
    heading: str
    share: float = 1  # of the page's width, against the other columns
    align: Align = "left"
    bold: bool = False


def draw_list(
    document: Document,
    columns: Sequence[ListColumn],
    rows: Iterable[Sequence[str]],
    style: Style = BODY,
    row_height: float = 0,
) -> None:
    """A row grows to hold its text. `row_height` is its least, for writing in by hand."""
    shares = sum(column.share for column in columns)
    widths = [document.width * column.share / shares for column in columns]
    styles = [replace(style, bold=column.bold) for column in columns]
    headings = [column.heading for column in columns]
    heading_styles = [replace(style, size=style.size - 1, bold=True)] * len(columns)

    def height_of(cells: Sequence[str], styles: list[Style]) -> float:
        lines = (
            len(wrap(*cell)) for cell in zip(cells, styles, [w - 2 * PADDING for w in widths], strict=True)
        )
        return max(lines) * style.leading + 2 * PADDING

    def draw(cells: Sequence[str], styles: list[Style], height: float, weight: float) -> None:
        x = document.left
        for cell, column, width, cell_style in zip(cells, columns, widths, styles, strict=True):
            document.write(cell, Box(x, document.y, width, height), cell_style, column.align)
            x += width
        document.y += height
        document.line(document.left, document.y, document.width, weight=weight)

    heading_height = height_of(headings, heading_styles)
    for index, row in enumerate(rows):
        height = max(row_height, height_of(row, styles))
        if document.need(height if index else height + heading_height) or not index:
            draw(headings, heading_styles, heading_height, THICK)
        draw(row, styles, height, HAIRLINE)
    document.y += 4
