"""A game's paper score sheet, as data for whatever draws it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.messages import Message, Text
from games.outcome import Line


@dataclass(frozen=True)
class Column:
    """One of the columns under each side's name."""

    heading: Message
    # Given the player's lines in a deal and their total after it. None leaves the box empty.
    value: Callable[[Sequence[Line], int], int | None]


@dataclass(frozen=True)
class Value:
    """A row in a table of values, with boxes to tick as it is scored."""

    label: Message
    points: int


@dataclass(frozen=True)
class ValueTable:
    heading: Message
    values: tuple[Value, ...]


POINTS = Column(Text("sheet.points", "Points")(), lambda lines, _: sum(line.points for line in lines))
TOTAL = Column(Text("sheet.total", "Total")(), lambda _, total: total)


@dataclass(frozen=True)
class Sheet:
    columns: tuple[Column, ...] = (POINTS, TOTAL)  # the last is the total
    tables: tuple[ValueTable, ...] = ()
    ticked: bool = True  # false where the tables are only for looking values up
    blank_row: Message | None = None  # the label of each row left for handwriting, if not the deal's title
