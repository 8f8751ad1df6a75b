"""How many tables there are, and how many sit at each."""

from collections.abc import Sequence

from games.messages import Message, Plural, Refused, Text
from scorekeeper.tournaments.engine.types import TableLayout

MAX_PLAYERS = 1000
MAX_TABLE_SIZE = 20

TOO_FEW = Text("seating.too_few", "Too few are entered: a table needs at least {least}.")
TOO_MANY = Text("seating.too_many", "A tournament holds at most {most} players. Split it in two.")
BAD_SIZE = Text("seating.bad_size", "Choose a table size from {least} to {most}.")
NO_FULL_TABLE = Text(
    "seating.no_full_table", "A full table needs {size} players. Add players, or allow short tables."
)
BAD_TABLES = Plural(
    "seating.bad_tables",
    "There are players enough for {count} table. Choose that many.",
    "There are players enough for {count} tables. Choose from 1 to {count}.",
)

SUMMARY = Plural("seating.summary", "{count} player: {tables}", "{count} players: {tables}")
PAIRS = Plural("seating.pairs", "{count} pair: {tables}", "{count} pairs: {tables}")
TABLES = Plural("seating.tables", "{number} table of {size}", "{number} tables of {size}")
SHORT_TABLES = Plural("seating.short_tables", "{number} of {size}", "{number} of {size}")
SITTING_OUT = Plural("seating.sitting_out", "{seated}; {count} sits out", "{seated}; {count} sit out")

# Two lists, since other languages inflect "two tables" and "tables of two" differently.
NUMBERS = {
    1: Text("number_of_tables.1", "one"),
    2: Text("number_of_tables.2", "two"),
    3: Text("number_of_tables.3", "three"),
    4: Text("number_of_tables.4", "four"),
    5: Text("number_of_tables.5", "five"),
    6: Text("number_of_tables.6", "six"),
    7: Text("number_of_tables.7", "seven"),
    8: Text("number_of_tables.8", "eight"),
    9: Text("number_of_tables.9", "nine"),
}
SIZES = {
    2: Text("table_of.2", "two"),
    3: Text("table_of.3", "three"),
    4: Text("table_of.4", "four"),
    5: Text("table_of.5", "five"),
    6: Text("table_of.6", "six"),
    7: Text("table_of.7", "seven"),
    8: Text("table_of.8", "eight"),
    9: Text("table_of.9", "nine"),
    10: Text("table_of.10", "ten"),
}


def table_sizes(players: int, layout: TableLayout) -> tuple[int, ...]:
    """The size of each table, largest first. Whoever is left over sits out."""
    if layout.changing_partners:
        layout = TableLayout(4, min_seats=4, tables=layout.tables, full_tables=True)
    size, least = layout.table_size, max(2, layout.min_seats)
    most = layout.max_seats or MAX_TABLE_SIZE
    if not least <= size <= most:
        raise Refused(BAD_SIZE(least=least, most=most))
    if players < least:
        raise Refused(TOO_FEW(least=least))
    if players > MAX_PLAYERS:
        raise Refused(TOO_MANY(most=MAX_PLAYERS))
    if layout.full_tables and players < size:
        raise Refused(NO_FULL_TABLE(size=size))

    if layout.tables is not None:
        possible = players // (size if layout.full_tables else least)
        if not 1 <= layout.tables <= possible:
            raise Refused(BAD_TABLES(count=possible))
        room = layout.tables * (size if layout.full_tables else layout.max_seats or size)
        return _evenly(min(players, room), layout.tables)

    tables = -(-players // size)
    if layout.full_tables or players // tables < least:
        return (size,) * (players // size)
    return _evenly(players, tables)


def full_table(sizes: Sequence[int], layout: TableLayout, before: int | None = None) -> int:
    """The table size that a round's place points are scaled to. `before` is that of the previous round.

    It is the layout's table size, unless `sizes` show that the round was drawn with a different one.
    """
    largest = max(2, *sizes)
    if layout.tables:  # the scale holds as players come and go, unless the table size has been raised
        return max(before or largest, min(layout.table_size, largest))
    fewer_would_do = len(sizes) > -(-sum(sizes) // layout.table_size)
    return largest if fewer_would_do else max(layout.table_size, largest)


def describe(players: int, layout: TableLayout) -> Message:
    """Describe the tables, as in "23 players: five tables of four and one of three"."""
    sizes = table_sizes(players, layout)
    parts = []
    for text, size in zip((TABLES, SHORT_TABLES), dict.fromkeys(sizes), strict=False):
        count = sizes.count(size)
        parts.append(text(count=count, number=_spelt(count, NUMBERS), size=_spelt(size, SIZES)))
    seated = SUMMARY(count=players, tables=parts)
    rest = players - sum(sizes)
    return SITTING_OUT(seated=seated, count=rest) if rest else seated


def describe_pairs(pairs: int, layout: TableLayout) -> Message:
    """The same where each entrant is a fixed pair, as in "31 pairs: 15 tables of four; 1 sits out"."""
    count = len(table_sizes(pairs, layout))
    seated = PAIRS(count=pairs, tables=TABLES(count=count, number=_spelt(count, NUMBERS), size=SIZES[4]()))
    return SITTING_OUT(seated=seated, count=pairs - 2 * count) if pairs > 2 * count else seated


def _evenly(players: int, tables: int) -> tuple[int, ...]:
    size, larger = divmod(players, tables)
    return (size + 1,) * larger + (size,) * (tables - larger)


def _spelt(number: int, words: dict[int, Text]) -> Message | int:
    return words[number]() if number in words else number
