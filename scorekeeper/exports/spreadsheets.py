"""Grids as CSV and XLSX. Figures are rounded as on the screen, and are numbers that a spreadsheet can add."""

import csv
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from io import BytesIO, StringIO

from scorekeeper.exports.grids import AmountCell, Cell, Dropped, Grid, PlaceCell
from scorekeeper.web.currencies import CURRENCIES
from scorekeeper.web.numbers import decimal_point, format_points

# What a spreadsheet would read as a formula, or turn into a number, a date or a truth value.
NOT_TEXT = re.compile(
    r"\s*[-=+@＝＋－＠]|([\d\s.,:/%()-]+|[\d.,]+e[-+]?\d+|true|false|vrai|faux|prawda|fałsz)$", re.IGNORECASE
)
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NARROWEST, WIDEST = 8, 50  # in characters


def as_csv(grid: Grid) -> bytes:
    """Excel expects semicolons where the decimal mark is a comma, and a byte order mark for UTF-8.

    LibreOffice splits at commas, semicolons and tabs alike, so every cell is quoted.
    """
    point = decimal_point()
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if point == "," else ",", quoting=csv.QUOTE_ALL)
    writer.writerows([_csv_cell(cell, point) for cell in row] for row in (grid.headings, *grid.rows))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(grids: Sequence[Grid]) -> bytes:
    # openpyxl is slow to import, and the server starts without it.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.properties.creator = "Scorekeeper"
    book.remove(book.worksheets[0])
    for grid in grids:
        sheet = book.create_sheet(grid.title)
        for number, row in enumerate((grid.headings, *grid.rows), 1):
            for column, value in enumerate(row, 1):
                if value is None or value == "":
                    continue
                cell = sheet.cell(number, column)
                if isinstance(value, str):
                    cell.value = NOT_XML.sub("\ufffd", value)
                    cell.data_type = "s"
                    cell.quotePrefix = bool(NOT_TEXT.match(value))  # so that it stays text when edited
                else:
                    cell.value = _number(value)
                    if look := _number_format(value):
                        cell.number_format = look
        for column, heading in enumerate(grid.headings):
            texts = [len(text) for row in grid.rows if isinstance(text := row[column], str)]
            width = min(WIDEST, max(NARROWEST, *texts, min(len(heading), 18)))
            sheet.column_dimensions[get_column_letter(column + 1)].width = width + 3
            head = sheet.cell(1, column + 1)
            head.font = Font(name="Calibri", size=11, bold=True)
            head.alignment = Alignment("left" if texts else "right", "top", wrap_text=True)
        sheet.freeze_panes = "A2"
        sheet.print_title_rows = "1:1"
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _csv_cell(cell: Cell, point: str) -> str:
    match cell:
        case None:
            return ""
        case str():
            return f"'{cell}" if NOT_TEXT.match(cell) else cell
        case Dropped():  # Excel would read round brackets as a minus
            return f"[{_csv_cell(cell.points, point)}]"
    return str(_number(cell)).replace(".", point)


def _number(cell: int | Fraction | PlaceCell | Dropped | AmountCell) -> Decimal:
    if isinstance(cell, AmountCell):
        return Decimal(cell.amount).scaleb(-CURRENCIES[cell.currency].digits)
    figure = (
        cell.number if isinstance(cell, PlaceCell) else cell.points if isinstance(cell, Dropped) else cell
    )
    return Decimal(format_points(figure, point=".").replace("−", "-"))


def _number_format(cell: Cell) -> str:
    if isinstance(cell, AmountCell):
        return f"#,##0.{'0' * CURRENCIES[cell.currency].digits}".rstrip(".")
    if isinstance(cell, Dropped):
        return '"("General")"'
    return '0"="' if isinstance(cell, PlaceCell) and cell.shared else ""
