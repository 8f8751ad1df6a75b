"""The names in a list, with all that the organiser should know before adding them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.limits import MAX_NAME
from games.messages import Message, Text, Unreadable
from scorekeeper.clubs.rosters.files import read_sheets
from scorekeeper.clubs.rosters.headings import heading
from scorekeeper.clubs.rosters.layout import Guess, guess_layout
from scorekeeper.clubs.rosters.names import read_names
from scorekeeper.clubs.rosters.sheet import MAX_NAMES, MAX_ROWS, NOT_A_LIST, TOO_MANY, Layout, Row, Sheet
from scorekeeper.clubs.rosters.words import (
    fold,
    starts_with_given_name,
)

EXAMPLES = 10

NO_NAMES = Text("roster.no_names", "No names were found in the column for names, or below its heading.")
NO_SUCH_PLACE = Text("roster.no_such_place", "The list has no such sheet or column.")
OTHER_SHEETS = Text(
    "roster.other_sheets", "Only the sheet “{sheet}” was read. There may be names in {others} too."
)
ACCENTS = Text(
    "roster.accents",
    "This file does not say how its accents are written, so they were read as {encoding}. "
    "If a name such as “{name}” is wrong, save the list as XLSX or as CSV UTF-8.",
)
DUPLICATES = Text("roster.duplicates", "In the list more than once: {names}.")
QUOTED = Text("roster.quoted", "“{text}”")
MORE = Text("roster.more", "{number} more")


@dataclass(frozen=True)
class Roster:
    sheets: tuple[Sheet, ...]
    sheet: int  # the one that was read
    layout: Layout
    names: tuple[str, ...]  # first name first, in the list's order, with any duplicates
    duplicates: tuple[str, ...]  # once each; case and accents aside
    doubts: tuple[Message, ...]  # all that was guessed, left out or repeated

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.sheets[self.sheet].rows


def read_roster(source: bytes | str) -> Roster:
    """The names in a file or in pasted text, or `Unreadable`."""
    return find_names(read_sheets(source))


def find_names(
    sheets: Sequence[Sheet],
    sheet: int | None = None,
    *,
    columns: Sequence[int] | None = None,
    first_row: int | None = None,
    surname_first: bool | None = None,
) -> Roster:
    """Whatever the caller does not choose is worked out. The choices are those of a `Layout`."""
    if sheet is not None and not 0 <= sheet < len(sheets):
        raise Unreadable(NO_SUCH_PLACE())
    doubts: list[Message] = []
    if sheet is None:
        sheet, doubts = _likeliest(sheets)
    chosen = sheets[sheet]
    if len(chosen.rows) > MAX_ROWS:
        raise Unreadable(TOO_MANY(limit=MAX_NAMES))
    guess = _settle(chosen, columns, first_row, surname_first)
    reading = read_names(chosen.rows, guess.layout)
    if len(reading.names) > MAX_NAMES:
        raise Unreadable(TOO_MANY(limit=MAX_NAMES))
    if not guess.headed and reading.unlike_names > reading.like_names:
        raise Unreadable(NOT_A_LIST())
    if not reading.names:
        raise Unreadable(NO_NAMES())

    doubts += guess.doubts
    if chosen.guessed_encoding and (accented := [name for name in reading.names if not name.isascii()]):
        doubts.append(ACCENTS(encoding=chosen.guessed_encoding, name=accented[0]))
    doubts += [kind(rows=_some(rows), limit=MAX_NAME) for kind, rows in reading.remarks.items()]
    if duplicates := _duplicates(reading.names):
        doubts.append(DUPLICATES(names=_some([QUOTED(text=name) for name in duplicates])))
    return Roster(tuple(sheets), sheet, guess.layout, tuple(reading.names), duplicates, tuple(doubts))


def _settle(
    sheet: Sheet, columns: Sequence[int] | None, first_row: int | None, surname_first: bool | None
) -> Guess:
    guess = guess_layout(sheet)
    if columns:
        if not all(0 <= column < sheet.width for column in columns):
            raise Unreadable(NO_SUCH_PLACE())
        layout = guess.layout if guess else Layout(())
        if layout.columns != tuple(columns):
            layout = Layout(tuple(columns), layout.first_row)
        guess = Guess(layout, headed=True)
    if guess is None:
        raise Unreadable(NO_NAMES() if any(map(heading, sheet.rows[0].cells)) else NOT_A_LIST())
    if first_row is not None:
        guess = replace(guess, layout=replace(guess.layout, first_row=first_row))
    if surname_first not in (None, guess.layout.surname_first):
        guess = replace(guess, layout=replace(guess.layout, surname_first=bool(surname_first)), doubts=())
    return guess


def _likeliest(sheets: Sequence[Sheet]) -> tuple[int, list[Message]]:
    """The first sheet with a heading for names or, failing that, the one with most first names."""
    if len(sheets) == 1:
        return 0, []
    merits = {}
    for index, sheet in enumerate(sheets):
        if (guess := guess_layout(sheet)) and (names := read_names(sheet.rows[:200], guess.layout).names):
            known = sum(map(starts_with_given_name, names))
            merits[index] = (known > 0, guess.headed, 0 if guess.headed else known)
    best = max(merits, key=merits.__getitem__, default=0)
    others = [QUOTED(text=sheets[index].title) for index in merits if index != best]
    return best, [OTHER_SHEETS(sheet=sheets[best].title, others=_some(others))] if others else []


def _duplicates(names: list[str]) -> tuple[str, ...]:
    keys = [fold(name) for name in names]
    counts = Counter(keys)
    return tuple(name for name, key in zip(names, keys, strict=True) if counts.pop(key, 0) > 1)


def _some(examples: list[Message]) -> list[Message]:
    rest = len(examples) - EXAMPLES
    return [*examples[:EXAMPLES], MORE(number=rest)] if rest > 1 else examples
