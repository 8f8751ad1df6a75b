"""The interface of a tournament format. Registration, the clock, the log and page layouts are shared."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Protocol

from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from games.game import AnyGame
from games.messages import Text
from games.options import Option
from games.table import Rules
from scorekeeper.matches.hosts import Host
from scorekeeper.tournaments.clock import ClockReading
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.money.terms import Item, Purchases
from scorekeeper.tournaments.projector import Slide
from scorekeeper.web.forms import EditForm
from scorekeeper.web.writes import Facts

if TYPE_CHECKING:
    from scorekeeper.tournaments.editor import TournamentEditor


@dataclass(frozen=True)
class StandingsRow:
    entrant: int
    name: str
    place: int | None  # none for someone whose place is still open
    shared: bool = False
    figures: tuple[Fraction | int | None, ...] = ()  # one for each column
    notes: tuple[str, ...] = ()  # such as penalties, or the tie-break that separates it from the row above
    won: bool = False  # a knockout or its finals
    number: int | None = None  # a pair's
    reached: str = ""  # in a word or two, how far they got in a knockout, which then decides their place
    by_round: tuple[Fraction | int | None, ...] = ()  # what the latest rounds added to the first figure


@dataclass(frozen=True)
class Standings:
    """In the reader's language. The first column is the one that a phone and the projector show."""

    columns: tuple[str, ...] = ()
    rows: tuple[StandingsRow, ...] = ()  # best first, and empty until there is something to rank
    caption: str = ""  # such as "After round 3"
    warnings: tuple[str, ...] = ()  # why a result that was entered does not count
    rounds: tuple[str, ...] = ()  # the headings of `StandingsRow.by_round`
    footnote: str = ""  # what decides the places, if the figures do not
    cut_short: bool = False  # whoever is first only leads, and is not announced as the winner

    @property
    def of_pairs(self) -> bool:
        return any(row.number for row in self.rows[:1])

    @property
    def winners(self) -> list[str]:
        """The names to announce."""
        return [row.name for row in self.rows if row.place == 1 and not self.cut_short]


@dataclass(frozen=True)
class Proposal:
    """The set-up form, as far as it is filled in."""

    game: AnyGame
    players: int  # people, entered or expected
    sent: QueryDict  # empty until the form is touched
    model: Tournament | None  # the one that is being changed or copied, if its format is of this kind
    begun: bool = False


class FormatForm(EditForm):
    """A format's part of the set-up form. It must render whatever was typed."""

    template: str
    table_edited = False  # it has a table, such as the levels, which is saved whole if any cell is edited

    def proposed_rules(self) -> Rules:
        raise NotImplementedError

    def fitted(self, rules: Rules) -> Rules:
        """The rules, with any that its own choices decide."""
        return rules

    def check_choices(self) -> None:
        """Raise `Refused` if something was chosen that is not on offer."""

    def read(self, rules: Rules) -> dict[str, Any]:
        """What to store as `Tournament.setup`, or `Refused`."""
        raise NotImplementedError

    def explain(self) -> list[str]:
        """What the choices mean for so many players, or `Refused` with what would work."""
        raise NotImplementedError

    def facts(self) -> Facts:
        """The facts about its saved table, such as the levels, which an edited one would replace."""
        return {}

    def without_table(self) -> QueryDict:
        """What was sent, less the edits to the table."""
        return self.data


class Pages(Protocol):
    """A module that renders a format's pages as HTML, again whenever the tournament's topic changes."""

    def desk(self, request: HttpRequest, tournament: Tournament) -> str:
        """The body of the desk, which is also rendered again when the activity topic changes."""

    def desk_entrant(self, request: HttpRequest, tournament: Tournament, entrant: Entrant) -> str:
        """What the organiser can do about one player, besides renaming them and striking them off."""

    def seating(self, tournament: Tournament) -> str:
        """The public's first page. One copy serves everyone, so it holds no clock, link or code."""

    def player(self, tournament: Tournament, entrant: Entrant) -> str:
        """One player's public page: the results behind their figures."""

    def slides(self, tournament: Tournament) -> list[Slide]:
        """The projector's pages. One copy serves everyone."""


class Format(Host, ABC):
    """A way of running a tournament. It is also the host of its tables' matches."""

    key: str
    label: Text
    hint: Text
    pages: Pages
    pooled = False  # whether players and chips move between its tables, so that no table has a winner
    places_as_it_goes = False  # whether a place, with its prize, is won before the tournament is finished

    # Setting up

    def suits(self, game: AnyGame) -> bool:
        return True

    def options(self, game: AnyGame) -> Sequence[Option]:
        """The game's rules that the form offers."""
        return game.options

    @abstractmethod
    def setup_form(self, proposal: Proposal) -> FormatForm: ...

    def set_up_again(self, editor: "TournamentEditor", before: Tournament) -> None:
        """Apply a change to the set-up or the rules, or raise `Refused`."""

    @abstractmethod
    def load(self, editor: "TournamentEditor") -> object:
        """The format's own rows, tracked by the editor's edits. The editor keeps this as its `state`."""

    # The players

    @abstractmethod
    def has_begun(self, tournament: Tournament) -> bool:
        """Whether seats have been given out. From then on the game and the format are fixed."""

    def of_pairs(self, tournament: Tournament) -> bool:
        """Whether each entrant is a fixed pair."""
        return False

    def admit(self, editor: "TournamentEditor", entrants: Sequence[Entrant]) -> None:
        """Called after these players are entered. Raise `Refused` if entry has closed."""

    def seats_given(self, tournament: Tournament, entrants: Sequence[int]) -> list[str]:
        """Where `admit` has seated these players, as a sentence for each."""
        return []

    @abstractmethod
    def release(self, editor: "TournamentEditor", entrant: Entrant) -> None:
        """Called before a player is removed from the list. Raise `Refused` if they have a seat."""

    # Fees

    def on_sale(self, tournament: Tournament) -> Sequence[Item]:
        """What there can be a fee for."""
        return [Item.ENTRY]

    @abstractmethod
    def purchases(self, tournament: Tournament) -> Mapping[int, Purchases]:
        """What each entrant is charged for. Those who never took part, and are not expected, are left out."""

    # Results

    @abstractmethod
    def standings(self, tournament: Tournament) -> Standings:
        """Work out the standings. Callers use `standings.standings`, which caches them."""

    @abstractmethod
    def edited_standings(self, editor: "TournamentEditor") -> Standings:
        """The standings as they would be if the edits were saved."""

    def unedited_standings(self, tournament: Tournament) -> Standings | None:
        """What a preview compares `edited_standings` with, if the public's standings leave figures out."""
        return None

    @abstractmethod
    def decided(self, editor: "TournamentEditor") -> object:
        """The ids of those who have won or are out for good. A save must match its preview in this."""

    @abstractmethod
    def set_finished(self, editor: "TournamentEditor") -> None:
        """`tournament.finished` has changed: lock or unlock the tables, or raise `Refused`."""

    def loose_ends(self, editor: "TournamentEditor") -> list[str]:
        """What the organiser should know before finishing."""
        return []

    def knockouts(self, tournaments: QuerySet[Tournament]) -> Mapping[int, int]:
        """How many players each entrant has put out, in those of the tournaments that have this format."""
        return {}

    @abstractmethod
    def tables(self) -> QuerySet[Any]:
        """Its tables in all tournaments, each with a `match` and its `tournament_pk` and `date`."""

    @abstractmethod
    def match_ids(self, tournament: Tournament, *, in_play: bool = False) -> list[int]:
        """All its matches, or those whose phones show the clock."""

    # The clock

    def clock_reading(self, tournament: Tournament) -> ClockReading | None:
        """The clock as it reads now. No queries."""
        return None

    def add_time(self, tournament: Tournament, seconds: int) -> None:
        """Add time to the clock, or take it off if `seconds` is negative."""
        tournament.clock_extra += seconds

    def after_clock_set(self, editor: "TournamentEditor") -> None:
        """Called after the organiser has changed the time that is left."""

    def clock_phase(self, tournament: Tournament) -> object:
        """A value that changes whenever time alone changes the pages. Called each second: no queries."""
        reading = self.clock_reading(tournament)
        return bool(reading and reading.up)

    def after_time_passed(self, editor: "TournamentEditor") -> None:
        """The timer calls this when `clock_phase` has changed, and when the server starts."""


# By `Tournament.format`, in the order of the form. An app adds its own when it is ready.
FORMATS: dict[str, Format] = {}


def format_of(tournament: Tournament) -> Format:
    return FORMATS[tournament.format]


def entrant_heading(tournament: Tournament) -> str:
    """What stands above a column of entrants."""
    return _("Pair") if format_of(tournament).of_pairs(tournament) else _("Player")
