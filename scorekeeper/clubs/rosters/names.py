"""Goes down the chosen columns, taking each name as it was typed and marking those that need a look."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from games.limits import MAX_NAME
from games.messages import Text
from scorekeeper.clubs.rosters.headings import Heading, heading, may_be_a_name
from scorekeeper.clubs.rosters.layout import Roles, groups
from scorekeeper.clubs.rosters.sheet import ListRow, ListSheet
from scorekeeper.web.collation import fold

NO_NAME = Text("roster.no_name", "Does not seem to be a name")
TOO_LONG = Text("roster.long_name", "Is too long for a name")
ODD_SIGNS = Text("roster.odd_signs", "Has unusual signs")
HALF_MISSING = Text("roster.half_name", "Has no first name, or no surname")
SHIFTED = Text("roster.more_cells", "May be cut short, as its row has more cells than the headings")
UNSURE_SPLIT = Text("roster.unsure_turn", "Turned round, but the surname may start elsewhere")
UNLIKE = Text("roster.unlike", "May be a title or a remark")
EXTRA = Text("roster.extra", "May have a number or another player beside the name")

BULLET = re.compile(r"(?:[•‣⁃·∙▪●◦\uf0a7\uf0b7] ?|[-–—*+>] |-(?=\w))(?:\[[ xX]?\] )?")
MARKED_NUMBER = re.compile(r"#\d{1,4}\b[.:]? ?|\(?\d{1,4}(?: ?[.):/°]+(?: -)?| [-–—]|\ufe0f?\u20e3) ?")
BARE_NUMBER = re.compile(r"(\d{1,4})(?:- ?| |$)")
TOTAL = re.compile(r"(grand |sub ?)?(totale?|totaal|razem|suma|ogolem|summe|gesamt|celkem)[ \d]*")
TELEPHONE_OR_TWO = re.compile(r"(\d[ .-]?){5}|\w (and|et|i|und|y|e|a|en) \w|,.*,")
USUAL = re.compile(r"(?:[^\W_¹²³¼½¾ªºµ]|[ .,'\u0300-\u036f]|(?<! )-)+(?: \(\d+\))?")
# Phones and word processors put these in place of the apostrophe and the hyphen that were typed.
AS_TYPED = str.maketrans("’‘‐‑–", "''---")


@dataclass(frozen=True)
class ListedName:
    row: int
    name: str
    remark: Text | None = None

    @property
    def taken(self) -> bool:
        return self.remark not in (NO_NAME, TOO_LONG)


def read_names(sheet: ListSheet, top: ListRow | None, roles: Roles) -> list[ListedName]:
    """A line for each name, and for every other row but the headings, in the order of the rows."""
    # Headings that were not understood are shown as left out, in case they are a player after all.
    headings = top.cells if top and any(heading(top.cell(column)) for column in roles) else None
    rows = [row for row in sheet.rows if row.cells != headings]
    found = [line for columns in groups(roles) for line in _down(rows, top, columns, roles[columns[0]])]
    read = {line.row for line in found}
    # Places that are numbered but still free are not worth a remark.
    rest = [row for row in rows if row.number not in read and any(map(str.isalpha, "".join(row.cells)))]
    found += [ListedName(row.number, " ".join(filter(None, row.cells)), NO_NAME) for row in rest]
    return sorted(found, key=lambda line: line.row)


def _down(
    rows: Sequence[ListRow], top: ListRow | None, columns: Sequence[int], role: Heading
) -> Iterator[ListedName]:
    filled = [row for row in rows if any(map(row.cell, columns))]
    typed = [" ".join(filter(None, map(row.cell, columns))) for row in filled]
    markers = _markers(typed, alone=all(len(row.cells) == 1 for row in rows))
    start = next((row.number for row, marker in zip(filled, markers, strict=True) if marker), 0)
    listed = sum(map(bool, markers)) * 2 > len(markers)
    first_row = top.number + 1 if top else start if listed else 0
    numbered = not top and sum(bool(BARE_NUMBER.match(text)) for text in typed) * 2 > max(len(typed), 2)
    for row, text, marker in zip(filled, typed, markers, strict=True):
        if not (name := text.removeprefix(marker).translate(AS_TYPED).strip(" ,;")):
            continue
        remark = None
        if not top and row.number >= first_row and may_be_a_name(name):
            remark = UNLIKE
        elif row.number < first_row or _is_label(row, columns, name):
            remark = NO_NAME
        elif len(name) > MAX_NAME:
            remark = TOO_LONG
        elif not USUAL.fullmatch(name):
            remark = ODD_SIGNS
        elif TELEPHONE_OR_TWO.search(name) or (numbered and not marker and name[0].isdigit()):
            remark = EXTRA
        elif top and len(row.cells) > len(top.cells) > 1:
            remark = SHIFTED
        elif not (row.cell(columns[0]) and (row.cell(columns[-1]) or any(map(row.cell, columns[1:])))):
            remark = HALF_MISSING
        elif (listed and not marker) or (not top and row is filled[0] and _stands_out(filled, typed)):
            remark = UNLIKE
        if role is Heading.LAST_FIRST and remark not in (NO_NAME, TOO_LONG):
            name, sure = _turned(name)
            remark = remark or (None if sure else UNSURE_SPLIT)
        yield ListedName(row.number, name, remark)


def _markers(lines: Sequence[str], *, alone: bool) -> list[str]:
    """The number or bullet before each line. A number is part of the name unless the list is numbered."""
    marked = [MARKED_NUMBER.match(line) for line in lines]
    bare = [BARE_NUMBER.match(line) for line in lines]
    numbers = [int(found[1]) for found in bare if found]
    # With no dot or bracket, only counting tells "4 Ann Lee" from the team "4 Aces".
    if alone and len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)):
        marked = [one or other for one, other in zip(marked, bare, strict=True)]
    if sum(map(bool, marked)) * 2 < len(lines):
        marked = [None] * len(lines)
    found = [number or BULLET.match(line) for number, line in zip(marked, lines, strict=True)]
    return [each[0] if each else "" for each in found]


def _is_label(row: ListRow, columns: Sequence[int], name: str) -> bool:
    """Whether it is a total, a figure, or a heading further down."""
    headings = all(heading(row.cell(column)) for column in columns) and not name[-1].isdigit()
    return bool(headings or TOTAL.fullmatch(fold(name)) or name[-1] == ":" or not any(map(str.isalpha, name)))


def _stands_out(rows: Sequence[ListRow], lines: Sequence[str]) -> bool:
    """Whether the first line has a gap below it, or is one word above whole names."""
    if len(rows) < 3:
        return False
    apart = rows[1].number - rows[0].number > rows[2].number - rows[1].number
    return apart or (" " not in lines[0] and all(" " in line for line in lines[1:]))


def _turned(name: str) -> tuple[str, bool]:
    """First name first, and whether it is sure where the surname ended."""
    if "," in name:
        surname, _, given = name.partition(",")
        return f"{given.strip()} {surname.strip()}", True
    words = name.split()
    capitals = len(list(takewhile(str.isupper, words)))
    marked = 0 < capitals < len(words)
    cut = capitals if marked else len(words) - 1
    return " ".join(words[cut:] + words[:cut]), marked or len(words) < 3
