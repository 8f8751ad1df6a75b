"""Finds the row of headings, and what each column holds."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from scorekeeper.clubs.rosters.headings import Heading, heading, may_be_a_name
from scorekeeper.clubs.rosters.sheet import ListRow, ListSheet

# The columns to read, each with one of `PARTS` or of `WHOLES`.
Roles: TypeAlias = Mapping[int, Heading]

PARTS = (Heading.FIRST, Heading.MIDDLE, Heading.LAST)
WHOLES = (Heading.WHOLE, Heading.LAST_FIRST)
VAGUE = (Heading.PERSON, Heading.TEAM, Heading.OTHER)  # these may be values too, as "Member" is

TOP_ROWS, SAMPLE_ROWS = 30, 200  # in which headings are looked for, and by which a column is judged


def heading_row(sheet: ListSheet) -> ListRow | None:
    """The row that says most about names, as opposed to a title or a row of group names."""
    top = sheet.rows[:TOP_ROWS]

    def score(row: ListRow) -> tuple[int, int]:
        others = [other for other in top if other.cells != row.cells and len(other.cells) >= len(row.cells)]
        found = [
            kind
            for column, cell in enumerate(row.cells)
            if (kind := heading(cell))
            and not (kind in VAGUE and any(heading(other.cell(column)) is kind for other in others))
        ]
        # Further down, or in a list of one column, a lone "Paye" or "Last" is somebody's name.
        lone = len(found) == 1 and any(map(may_be_a_name, row.cells))
        if (lone and sheet.width == 1) or ((lone or found == [Heading.OTHER]) and row is not top[0]):
            return 0, 0
        return sum(kind not in VAGUE for kind in found), len(found)

    if any(score(best := max(top, key=score))):
        return best
    # Headings in another language show by standing over numbers.
    numbers = [c for c in range(sheet.width) if all(row.cell(c).rstrip(".").isdigit() for row in top[1:])]
    return top[0] if len(top) > 2 and any(top[0].cell(c)[:1].isalpha() for c in numbers) else None


def find_roles(sheet: ListSheet, top: ListRow | None) -> tuple[Roles, bool]:
    """The columns of the names, and whether that is sure. If not, they are only a proposal."""
    rows = [row for row in sheet.rows if top is None or row.number > top.number][:SAMPLE_ROWS]
    texts = {c: cells for c in range(sheet.width) if (cells := _texts(rows, c))}
    kinds = {column: heading(top.cell(column)) if top else None for column in texts}
    # Columns with no known heading, but for those that are mostly empty or hold ticks such as "x".
    full = [column for column in texts if len(texts[column]) * 2 >= max(map(len, texts.values()))]
    unknown = [column for column in full if kinds[column] is None and max(map(len, texts[column])) > 1]

    def under(*wanted: Heading) -> list[int]:
        return [column for column in texts if kinds[column] in wanted]

    def one_word(column: int) -> bool:
        return sum(" " not in cell for cell in texts[column]) * 2 > len(texts[column])

    parts = {column: kind for column, kind in kinds.items() if kind in PARTS}
    first, last = under(Heading.FIRST), under(Heading.LAST)
    if first and last:
        return parts, True
    named = under(*WHOLES) or under(Heading.NAME) or under(Heading.PERSON)
    if named and (half := first or last) and not under(*WHOLES) and not _repeats(rows, named[0], half[0]):
        return parts | dict.fromkeys(named, Heading.LAST if first else Heading.FIRST), True
    if not (named := named or first or last or under(Heading.TEAM) or unknown[:1]):
        return {}, False
    column, kind = named[0], kinds[named[0]]
    # The other half of a name may be under a heading that is missing or was not understood.
    rest = [c for c in (*unknown, *named) if c != column and not all(map(str.islower, texts[c]))]
    beside = [c for c in rest if abs(c - column) == 1] or [c for c in rest if len(set(texts[c])) > 1]
    # In the wrong encoding, "Prénom" reads "Pr‚nom" or "PrŽnom", and "Nom" beside it may head "Le Gall".
    spoilt = [c for c in rest if top and re.search(r"[a-z]([^\w\0-\x7f’]|Ž)", top.cell(c)) and one_word(c)]
    if other := beside if one_word(column) else spoilt if kind is Heading.NAME else []:
        given, surname = sorted((column, other[0]), key=lambda c: ((c in last) - (c in first), c))
        return parts | {given: Heading.FIRST, surname: Heading.LAST}, False
    roles = {c: Heading.LAST_FIRST if kinds[c] is Heading.LAST_FIRST else Heading.WHOLE for c in named}
    return roles, not set(unknown) - {column} if kind in (None, Heading.TEAM, *PARTS) else True


def groups(roles: Roles) -> list[tuple[int, ...]]:
    """For each player in a row, the columns that make the name, first name first."""
    parts = [[column for column, role in roles.items() if role is part] for part in PARTS]
    # Lists may stand side by side, but a Spanish name has two surnames to one first name.
    count = max(min(len(parts[0]), len(parts[-1])), 1)
    joined = [
        tuple(c for part in parts for c in part[n * len(part) // count : (n + 1) * len(part) // count])
        for n in range(count)
    ]
    return sorted([*filter(None, joined), *((column,) for column, role in roles.items() if role in WHOLES)])


def _texts(rows: Sequence[ListRow], column: int) -> list[str]:
    """A column's cells, if they are mostly words and not numbers or e-mail addresses."""
    filled = [cell for row in rows if (cell := row.cell(column))]
    words = [cell for cell in filled if any(map(str.isalpha, cell)) and ("@" not in cell[1:] or " " in cell)]
    return words if len(words) * 2 >= len(filled) else []


def _repeats(rows: Sequence[ListRow], whole: int, half: int) -> bool:
    """Whether one column has another within it, as a full name has a surname."""
    pairs = [(row.cell(whole).casefold(), row.cell(half).casefold()) for row in rows if row.cell(half)]
    return sum(part in name and " " in name for name, part in pairs) * 2 > len(pairs)
