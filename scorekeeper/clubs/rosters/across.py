"""Lists that run across the page, turned so that they run down it as others do."""

import re
from dataclasses import replace
from itertools import zip_longest

from scorekeeper.clubs.rosters.headings import Heading, heading, is_heading
from scorekeeper.clubs.rosters.sheet import MAX_COLUMNS, MAX_ROWS, Sheet, gather
from scorekeeper.clubs.rosters.words import (
    ends_with_given_name,
    is_name,
    starts_with_given_name,
    strip_extras,
)

LABEL = re.compile(r"[^:,;\n]{1,40}:")
AND = re.compile(r"(?:^| )(?:and|et|i|oraz|&) ")
FULL_STOP = re.compile(r"(?<=\w{3})\.$")  # but not that of "Jr." or of an initial


def names_in_a_line(text: str, separator: str) -> list[str]:
    """As in "Players: Ann, Bob and Cleo.", but neither "Nowak, Jan" nor a row of headings."""
    text = text.strip()
    if (label := LABEL.match(text)) and is_heading(label[0]):
        text = text[label.end() :]
    cells = [_unpaired(cell.strip()) for cell in text.split(separator, MAX_ROWS + 1) if cell.strip()]
    if len(cells) > 1:
        cells[-1:] = filter(None, AND.split(FULL_STOP.sub("", cells[-1][:200]), 1))
    if any(is_heading(cell[:100]) or not is_name(strip_extras(cell[:100])) for cell in cells[:5]):
        return []
    personal = (
        starts_with_given_name(name) or ends_with_given_name(name) for name in map(strip_extras, cells)
    )
    return cells if len(cells) > 2 or all(personal) else []


def is_wrapped(lines: list[str]) -> bool:
    """Whether they are one line of whole names, which an e-mail has broken after commas."""
    *full, last = [line.strip() for line in lines]
    cells = [cell for line in (*full, last) for cell in line.split(", ")]
    return (
        all(line.endswith(",") and ", " in line for line in full)
        and not last.endswith(",")
        and all(" " in cell for cell in cells)
        and sum(map(starts_with_given_name, cells)) * 2 > len(cells)
    )


def upright(sheet: Sheet) -> Sheet:
    """Headings down the side become headings along the top."""
    top = next((row for row in sheet.rows[:5] if heading(row.filled[0]) not in (None, Heading.OTHER)), None)
    # A row that fills every column may have been cut short.
    if top is None or not 2 < len(top.filled) < MAX_COLUMNS or any(map(is_heading, top.filled[1:])):
        return sheet
    rows = sheet.rows[sheet.rows.index(top) :]
    side = [row.filled[0] for row in rows[1:]]
    labelled = side and all(map(is_heading, side))
    named = sum(map(starts_with_given_name, top.filled)) * 2 >= len(top.filled)
    if len(rows) < MAX_COLUMNS and (labelled or (named and not any(map(starts_with_given_name, side)))):
        return replace(sheet, rows=gather(zip_longest(*(row.cells for row in rows))))
    return sheet


def _unpaired(cell: str) -> str:
    """Without a quotation mark that belongs to the whole line."""
    return cell.strip('"') if cell.count('"') == 1 else cell
