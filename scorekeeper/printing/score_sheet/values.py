"""A game's tables of values in two columns, with boxes for each player to tick."""

from collections.abc import Mapping, Sequence

from games.narrator import EMPTY_SEAT
from games.sheet import Value, ValueTable
from scorekeeper.printing.document import HAIRLINE, Box, Document
from scorekeeper.printing.lettering import SMALL, Style
from scorekeeper.printing.wording import figure
from scorekeeper.web.wording import say

ROW = 4.6
GAP = 5
POINTS_WIDTH = 9
TICK, TICK_STEP = 2.8, 3.6
TICKS_WIDTH = 36  # for all the players together
SMALL_BOLD = Style(8, bold=True)


def values_height(tables: Sequence[ValueTable]) -> float:
    return max(map(_height, _two_columns(tables))) + 2 if tables else 0


def draw_values(
    document: Document,
    tables: Sequence[ValueTable],
    names: Sequence[str] = (),
    ticks: Mapping[tuple[int, str], int] | None = None,
) -> None:
    height = values_height(tables)
    document.need(height)
    width = (document.width - GAP) / 2
    share = TICKS_WIDTH / len(names) if names else 0
    text_width = width - share * len(names)
    for index, column in enumerate(_two_columns(tables)):
        x, y = document.left + index * (width + GAP), document.y
        for table in column:
            document.shade(Box(x, y, width, ROW))
            document.write(say(table.heading), Box(x, y, text_width, ROW), SMALL_BOLD)
            for player, name in enumerate(names):
                box = Box(x + text_width + player * share, y, share, ROW)
                document.write(_short(name, player, names), box, Style(7), padding=0.4)
            for value in table.values:
                y += ROW
                _value(document, value, Box(x, y, text_width, ROW))
                for player in range(len(names)):
                    box = Box(x + text_width + player * share, y, share, ROW)
                    _ticks(document, box, (ticks or {}).get((player, value.label.code), 0))
                document.line(x, y + ROW, width, weight=HAIRLINE)
            y += ROW
    document.y += height


def _value(document: Document, value: Value, box: Box) -> None:
    label_width = box.width - POINTS_WIDTH
    document.write(say(value.label), Box(box.x, box.y, label_width, ROW), SMALL)
    document.write(
        figure(value.points), Box(box.x + label_width, box.y, POINTS_WIDTH, ROW), SMALL_BOLD, "right"
    )


def _ticks(document: Document, box: Box, count: int) -> None:
    boxes = max(1, int((box.width - 1) / TICK_STEP))
    if count > boxes:
        document.write(f"× {count}", box, SMALL)
        return
    for index in range(boxes):
        x, y = box.x + 0.5 + index * TICK_STEP, box.y + (ROW - TICK) / 2
        document.frame(Box(x, y, TICK, TICK), HAIRLINE)
        if index < count:
            document.line(x, y, TICK, TICK, weight=0.35)
            document.line(x, y + TICK, TICK, -TICK, weight=0.35)


def _short(name: str, player: int, names: Sequence[str]) -> str:
    """The first name, where that is enough to tell the players apart."""
    first = name.partition(" ")[0]
    if first and len(first) <= 14 and sum(other.partition(" ")[0] == first for other in names) == 1:
        return first
    return say(EMPTY_SEAT(number=player + 1))


def _two_columns(tables: Sequence[ValueTable]) -> tuple[Sequence[ValueTable], Sequence[ValueTable]]:
    splits = [(tables[:at], tables[at:]) for at in range(len(tables), -1, -1)]
    return min(splits, key=lambda split: max(map(_height, split)))


def _height(tables: Sequence[ValueTable]) -> float:
    return ROW * sum(len(table.values) + 1 for table in tables)
