"""Finds the columns that hold the names: by their headings or, failing that, by what is in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.messages import Message, Text
from scorekeeper.clubs.rosters.headings import Heading, heading
from scorekeeper.clubs.rosters.sheet import Layout, Row, Sheet, column_letter
from scorekeeper.clubs.rosters.words import (
    ends_with_given_name,
    is_caption,
    is_name,
    starts_with_given_name,
    strip_extras,
    turn_if_marked,
)

TOP_ROWS = 30  # where headings are looked for
SAMPLE_ROWS = 200

NO_HEADING = Text(
    "roster.no_heading", "No heading says which column holds the names. Column {column} was taken."
)
WHICH_WAY = Text(
    "roster.which_way",
    "There are no headings. Column {first} was taken as first names, and {last} as surnames.",
)
RIVAL_COLUMNS = Text(
    "roster.rival_columns", "There may be more names in columns that were not read: {columns}."
)
HALF_NAMES = Text(
    "roster.half_names", "Only “{heading}” was found, so each name may be missing its other half."
)
TURNED = Text(
    "roster.turned", "The surnames seem to come first, as in “{name}”, so the names were turned round."
)
NOT_TURNED = Text(
    "roster.not_turned",
    "The heading puts surnames first, but names like “{name}” do not. They were left as they are.",
)

WEIGHTS = {Heading.OTHER: 0, Heading.PERSON: 1}
WHOLE = (Heading.FIRST_LAST, Heading.LAST_FIRST, Heading.NAME, Heading.PERSON)


@dataclass(frozen=True)
class Guess:
    layout: Layout
    doubts: tuple[Message, ...] = ()
    headed: bool = False


@dataclass(frozen=True)
class _Column:
    index: int
    cells: list[str]  # those that could be names
    rows: int

    @property
    def given(self) -> float:
        return sum(map(starts_with_given_name, self.cells)) / self.rows

    @property
    def variety(self) -> float:
        return len(set(self.cells)) / self.rows

    @property
    def whole(self) -> bool:
        """Whether most of its cells have both halves of a name, which "Anna Maria" has not."""
        spaced = [cell for cell in self.cells if " " in cell]
        doubles = sum(starts_with_given_name(cell) and ends_with_given_name(cell) for cell in spaced)
        return (len(spaced) - doubles) * 2 > len(self.cells)

    @property
    def personal(self) -> float:
        either_end = sum(starts_with_given_name(cell) or ends_with_given_name(cell) for cell in self.cells)
        return either_end / self.rows


def guess_layout(sheet: Sheet) -> Guess | None:
    top = _heading_row(sheet.rows)
    below = [row for row in sheet.rows if top is None or row.number > top.number][:SAMPLE_ROWS]
    kinds = {index: kind for index, cell in enumerate(top.cells if top else ()) if (kind := heading(cell))}
    # A lone "Players" or "Name" above several columns does not say which is which.
    lone = top and len(top.filled) == 1 and sum(len(row.filled) > 1 for row in below) * 2 > len(below)
    if top and not lone and (guess := _by_headings(top, kinds, below)):
        return guess
    others = {index for index, kind in kinds.items() if kind is Heading.OTHER and not lone}
    if guess := _by_contents(sheet, below, others):
        first_row = max(guess.layout.first_row, top.number + 1 if top else 1)
        return replace(guess, layout=replace(guess.layout, first_row=first_row))
    return None


def _heading_row(rows: Sequence[Row]) -> Row | None:
    """The row that says most about names. A title or a row of group names above it says less."""
    best, best_score = None, (0, 0)
    for index, row in enumerate(rows[:TOP_ROWS]):
        unknown = [cell for cell in row.filled if not heading(cell)]
        if any(starts_with_given_name(strip_extras(cell)) and not is_caption(cell) for cell in unknown):
            # A player's row, in which "Member" or "Paid" is a value.
            continue
        nearby = [other for other in rows[max(index - 1, 0) : index + 3] if other.cells != row.cells]
        kinds = [
            kind
            for column, cell in enumerate(row.cells)
            if (kind := heading(cell)) and not _is_value(cell, column, nearby)
        ]
        weight = max((WEIGHTS.get(kind, 2) for kind in kinds), default=0)
        # Among names, "Paye" or "Rank" is somebody's surname.
        if weight == 0 and index > 0 and len(kinds) < 2:
            continue
        # "Name" may span "First" and "Last" in the row below it.
        spanned = index > 0 and best is rows[index - 1] and {Heading.FIRST, Heading.LAST} <= set(kinds)
        if (score := (weight, len(kinds))) > best_score or spanned:
            best, best_score = row, max(score, best_score)
    return best


def _is_value(cell: str, column: int, nearby: Sequence[Row]) -> bool:
    """Whether a word such as "Member" is repeated down its column."""
    return heading(cell) in WEIGHTS and any(
        len(row.filled) > 1 and row.cell(column) == cell for row in nearby
    )


def _by_headings(top: Row, kinds: dict[int, Heading], below: list[Row]) -> Guess | None:
    def under(*wanted: Heading) -> list[int]:
        return [index for kind in wanted for index in kinds if kinds[index] is kind]

    first, last, name = under(Heading.FIRST), under(Heading.LAST), under(Heading.NAME)
    if first and not last:
        last = name if name and not _contains(below, name[0], first[0]) else []
    elif last and not first:
        first = name if name and not _contains(below, name[0], last[0]) else []
    if first and last:
        layout = Layout((first[0], last[0]), top.number + 1)
        return Guess(layout, _rivals(first[1:] + last[1:]), headed=True)

    # "Player" may stand over membership numbers.
    whole = [
        index for index in under(*WHOLE) if kinds[index] is not Heading.PERSON or _column(below, index).cells
    ]
    if not (found := whole or first or last):
        return None
    column = _column(below, found[0])
    guess = _one_column(column, top.number + 1, kinds[column.index] is Heading.LAST_FIRST)
    doubts = _rivals([index for index in found[1:] if _column(below, index).cells])
    if column.cells and not column.whole:
        # A heading that is merged over two columns leaves the second without one.
        beside = _column(below, column.index + 1)
        if whole and not top.cell(beside.index) and _is_other_half(beside):
            turned = kinds[column.index] is Heading.LAST_FIRST
            return replace(_two_columns(column, beside, top.number + 1, turned), headed=True)
        unheaded = [_column(below, index) for index in range(len(top.cells) + 1) if index not in kinds]
        if not whole or any(
            other.given > 0.3 or (column.given > 0.3 and _varied(other)) for other in unheaded
        ):
            doubts += (HALF_NAMES(heading=top.cell(column.index)),)
    return Guess(guess.layout, guess.doubts + doubts, headed=True)


def _by_contents(sheet: Sheet, rows: list[Row], others: set[int]) -> Guess | None:
    if not rows:
        return None
    # Titles and totals fill fewer cells than players do.
    wide = [row for row in rows if len(row.filled) > 1]
    body = wide if len(wide) * 2 > len(rows) else rows
    columns = [_column(body, index) for index in range(sheet.width) if index not in others]
    columns = [column for column in columns if len(column.cells) * 2 >= len(body)]
    varied = [column for column in columns if _varied(column)] or columns
    if not varied:
        return None
    first_row = next(row.number for row in rows if row is body[0] or starts_with_given_name(row.filled[0]))
    best = max(varied, key=lambda column: (column.personal, column.whole))
    if body is wide and not best.personal and all(map(str.islower, best.cells)):
        return None  # a table of things, or prose cut at its commas
    if len(columns) == 1:
        guess = _one_column(best, first_row, False)
        unsure = body is wide and best.personal < 0.3
        return replace(guess, doubts=guess.doubts + (NO_HEADING(column=column_letter(best.index)),) * unsure)

    beside = [column for column in columns if abs(column.index - best.index) == 1]
    if best.whole or not beside:
        guess = _one_column(best, first_row, False)
        rivals = [column.index for column in varied if column is not best and column.personal > 0.3]
        doubts = (NO_HEADING(column=column_letter(best.index)), *_rivals(rivals), *guess.doubts)
        return replace(guess, doubts=doubts)
    left, right = sorted((best, max(beside, key=lambda column: column.variety)), key=lambda c: c.index)
    guess = _two_columns(left, right, first_row, sheet.surname_comma)
    if guess.layout.columns[0] == right.index and sheet.surname_comma and len(columns) == 2:
        return Guess(guess.layout)
    return guess


def _two_columns(left: _Column, right: _Column, first_row: int, likely_surname_first: bool) -> Guess:
    surname_left = right.given > left.given or (right.given == left.given and likely_surname_first)
    first, last = (right.index, left.index) if surname_left else (left.index, right.index)
    doubt = WHICH_WAY(first=column_letter(first), last=column_letter(last))
    return Guess(Layout((first, last), first_row), (doubt,))


def _is_other_half(column: _Column) -> bool:
    return _varied(column) and not column.whole and not all(map(str.islower, column.cells))


def _one_column(column: _Column, first_row: int, headed_surname_first: bool) -> Guess:
    plain = [cell for cell in column.cells if " " in cell and turn_if_marked(cell) is None]
    forwards = [cell for cell in plain if starts_with_given_name(cell) and not ends_with_given_name(cell)]
    backwards = [cell for cell in plain if ends_with_given_name(cell) and not starts_with_given_name(cell)]
    layout = Layout((column.index,), first_row, headed_surname_first)
    if headed_surname_first and _prevails(forwards, backwards, plain):
        return Guess(replace(layout, surname_first=False), (NOT_TURNED(name=forwards[0]),))
    if not headed_surname_first and _prevails(backwards, forwards, plain):
        return Guess(replace(layout, surname_first=True), (TURNED(name=backwards[0]),))
    return Guess(layout)


def _prevails(these: list[str], those: list[str], among: list[str]) -> bool:
    return len(these) >= max(2, len(among) / 2, 5 * len(those))


def _column(rows: Sequence[Row], index: int) -> _Column:
    cells = [strip_extras(row.cell(index)) for row in rows if row.cell(index)]
    return _Column(index, [cell for cell in cells if is_name(cell)], len(rows) or 1)


def _varied(column: _Column) -> bool:
    """Unlike a column of clubs, or of "yes" and "no"."""
    return column.variety > 0.5


def _contains(rows: Sequence[Row], whole: int, half: int) -> bool:
    """Whether one column repeats another within it, as a full name does a surname."""
    pairs = [(row.cell(whole).casefold(), row.cell(half).casefold()) for row in rows if row.cell(half)]
    return sum(part in name and " " in name for name, part in pairs) * 2 > len(pairs)


def _rivals(columns: list[int]) -> tuple[Message, ...]:
    return (RIVAL_COLUMNS(columns=[column_letter(index) for index in columns]),) if columns else ()
