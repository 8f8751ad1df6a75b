"""The hooks by which a tournament controls its tables' matches, without `matches` importing it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest

from games.events import Event
from games.table import Table
from scorekeeper.matches.models import Change, Match, Step
from scorekeeper.web.writes import Facts

if TYPE_CHECKING:
    from scorekeeper.matches.log.editor import LogEditor


@dataclass(frozen=True)
class Screen:
    title: str
    html: str


class Host:
    """The defaults suit a casual match. Methods that take an editor must not write to the database."""

    def events_before_deal(self, editor: "LogEditor", table: Table[Any]) -> Sequence[Event]:
        """The events to add after a deal that has just closed, such as new stakes or the end."""
        return ()

    def follow(self, editor: "LogEditor", change: Change | None) -> None:
        """Update the tournament after a change to the match, or raise `Refused`. None means a rescore."""

    def facts(self, editor: "LogEditor") -> Facts:
        """What a correction at this table depends on elsewhere, such as who has gone on to the final."""
        return {}

    def watch(self, editor: "LogEditor") -> Callable[[], str]:
        """Call it before a change, and call its result afterwards for HTML on how the standings changed."""
        return lambda: ""

    def unplayed_deals(self, editor: "LogEditor") -> Sequence[Step]:
        """The deals that were stored only to move chips, and so give nobody a personal best."""
        return ()

    def names(self, match: Match) -> Mapping[int, str]:
        """The tournament's name for each person id, which tells apart namesakes at different tables."""
        return {}

    def panel(self, request: HttpRequest, match: Match, *, player: bool) -> str:
        """HTML for the top of the scoreboard. Phones fetch it again when the match's topic changes.

        Whatever follows `<!--below-->` goes under the pad, which has room above it for one `.host-line`.
        """
        return ""

    def screen(self, request: HttpRequest, match: Match, *, player: bool) -> Screen | None:
        """What a table shows in place of its scoreboard and its pad, if it keeps no score."""
        return None


# By `Match.host`. An app adds its own when Django starts.
HOSTS: dict[str, Host] = {"": Host()}
