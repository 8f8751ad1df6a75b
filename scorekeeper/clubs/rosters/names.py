"""Goes down the chosen columns, taking the names and noting every row that is left out or looks odd."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.limits import MAX_NAME
from games.messages import Message, Text
from scorekeeper.clubs.rosters.headings import Heading, heading
from scorekeeper.clubs.rosters.sheet import Layout, Row
from scorekeeper.clubs.rosters.words import (
    GARBLED,
    MARKER,
    ends_with_given_name,
    is_caption,
    is_name,
    is_total,
    is_usual,
    starts_with_given_name,
    strip_extras,
    turn,
    turn_if_marked,
)

LEFT_OUT = Text("roster.left_out", "Left out, because they do not seem to be names: {rows}.")
TOO_LONG = Text("roster.too_long", "Left out, because a name has {limit} characters at most: {rows}.")
HALF_MISSING = Text("roster.half_missing", "A first name or a surname is missing: {rows}.")
UNUSUAL = Text("roster.unusual", "Check that these are names: {rows}.")
LOST_ACCENTS = Text(
    "roster.lost_accents",
    "Accents were spoilt when this list was saved: {rows}. Save the original as XLSX or as CSV UTF-8.",
)
UNSURE_SPLIT = Text("roster.unsure_split", "Check where the surname starts: {rows}.")
UNSURE_ORDER = Text("roster.unsure_order", "The surname may come first in these: {rows}.")
SHIFTED = Text(
    "roster.shifted", "These rows have more cells than the headings, so a name may be split: {rows}."
)
IN_ROW = Text("roster.in_row", "“{text}” (row {number})")


@dataclass
class Reading:
    names: list[str] = field(default_factory=list)
    remarks: dict[Text, list[Message]] = field(default_factory=dict)
    like_names: int = 0
    unlike_names: int = 0

    def remark(self, kind: Text, row: Row, text: str = "") -> None:
        text = text or " ".join(row.filled)
        shown = text if len(text) <= MAX_NAME else text[:30] + "…"
        self.remarks.setdefault(kind, []).append(IN_ROW(text=shown, number=row.number))


def read_names(rows: Sequence[Row], layout: Layout) -> Reading:
    reading = Reading()
    body = [row for row in rows if row.number >= layout.first_row]
    above = rows[: len(rows) - len(body)]
    for row in above:
        if any(map(starts_with_given_name, _parts(row, layout))):
            reading.remark(LEFT_OUT, row)
    titles = {row.cells for row in above}
    listed = _listed(body)
    overlong = {row.number for row in body if above and len(row.cells) > len(above[-1].cells)}
    for row in body:
        parts = _parts(row, layout)
        name = " ".join(parts)
        only_numbered = len(row.filled) == 1 and row.filled[0].rstrip(".)").isdigit()
        if only_numbered or row.cells in titles:  # a line that nobody filled in, or the top of a new page
            continue
        stranger = not starts_with_given_name(name)
        first = stranger and not above and row is body[0] and len(body) > 2
        if len(name) > MAX_NAME:
            reading.unlike_names += 1
            reading.remark(TOO_LONG, row, name)
        elif _is_furniture(row, parts) or (stranger and _is_chatter(row, name, listed)):
            reading.remark(LEFT_OUT, row)
        elif first and _has_digit(name) and not _has_digit("".join(_parts(body[1], layout))):
            reading.remark(LEFT_OUT, row)  # a title with a date
        else:
            _take(reading, row, parts, layout, suspect=first and _stands_apart(body, layout))
            if row.number in overlong and len(overlong) * 2 <= len(body):
                reading.remark(SHIFTED, row)
    return reading


def _parts(row: Row, layout: Layout) -> list[str]:
    return [part for column in layout.columns if (part := strip_extras(row.cell(column)))]


def _listed(body: list[Row]) -> range:
    """The rows of the list proper: where most lines are numbered, from the first of those to the last."""
    marked = [row for row in body if len(row.cells) == 1 and MARKER.match(row.cells[0])]
    rows = marked if len(marked) * 2 > len(body) else body
    return range(rows[0].number, rows[-1].number + 1) if rows else range(0)


def _is_chatter(row: Row, name: str, listed: range) -> bool:
    """Below the list, a full name is more likely a latecomer who took no number."""
    return row.number < listed.start or (row.number >= listed.stop and not (" " in name and is_usual(name)))


def _is_furniture(row: Row, parts: list[str]) -> bool:
    name = " ".join(parts)
    return (
        not any(map(str.isalpha, name))
        or is_caption(name)
        or is_total(row.filled[0])
        or all(heading(part) not in (None, Heading.OTHER) for part in parts)
    )


def _stands_apart(body: list[Row], layout: Layout) -> bool:
    """Whether the first line has a gap below it, or is one word above full names, as a title might."""
    first, second, third = body[:3]
    spaced = [" " in " ".join(_parts(row, layout)) for row in body[:3]]
    return second.number - first.number > third.number - second.number or spaced == [False, True, True]


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _take(reading: Reading, row: Row, parts: list[str], layout: Layout, *, suspect: bool) -> None:
    name = " ".join(parts) if len(parts) > 1 else _first_name_first(reading, row, parts[0], layout)
    if len(parts) == 1 < len(layout.columns):
        reading.remark(HALF_MISSING, row, name)
    plausible = is_name(name)
    reading.like_names += plausible
    reading.unlike_names += not plausible
    if GARBLED.search(name):
        reading.remark(LOST_ACCENTS, row, name)
    elif suspect or not (plausible and is_usual(name)):
        reading.remark(UNUSUAL, row, name)
    reading.names.append(name)


def _first_name_first(reading: Reading, row: Row, name: str, layout: Layout) -> str:
    if turned := turn_if_marked(name):
        return turned
    if layout.surname_first:
        if name.count(" ") > 1 and not ends_with_given_name(name):
            reading.remark(UNSURE_SPLIT, row, turn(name))
        return turn(name)
    if name.count(" ") == 1 and ends_with_given_name(name) and not starts_with_given_name(name):
        reading.remark(UNSURE_ORDER, row, name)
    return name
