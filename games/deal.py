"""A deal in progress."""

from dataclasses import dataclass
from typing import Generic

from games.entries import Adjust, Depth, Entry
from games.outcome import Line
from games.table import R, Table


@dataclass(frozen=True, kw_only=True)
class Deal(Generic[R]):
    """A game extends this with what it must remember. `games.referee` keeps `entries` up to date."""

    table: Table[R]  # as the deal began
    depth: Depth
    entries: tuple[Entry, ...] = ()  # those accepted so far
    lines: tuple[Line, ...] = ()  # the points that have already fallen, adjustments included
    # At depth `points`, for a deal that began deeper: what each seat was known to have scored.
    known: tuple[int, ...] = ()

    @property
    def begun(self) -> bool:
        """An adjustment can be made before any card is dealt."""
        return any(not isinstance(entry, Adjust) for entry in self.entries)
