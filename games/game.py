"""The base class of all games. To add one, add a package under `games/` that defines `GAME`."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

from games.deal import Deal
from games.entries import Adjust, Depth, Entry, Points
from games.messages import Message, Text
from games.options import Option
from games.outcome import Line, Outcome
from games.pad import Checker, Pad
from games.photos import Expected
from games.rising_stakes import RisingStakes
from games.sheet import Sheet
from games.table import PARTNERED_SEATS, Player, R, Table
from games.tournament import LikelySum, UsualTournament

D = TypeVar("D", bound=Deal[Any])

DEAL_TITLE = Text("deal.title", "Deal {number}")
BEST_DEAL_TITLE = Text("result.best_deal", "Best deal")
NEW_RULES_TITLE = Text("task.change_target", "Change the target")


class Game(Generic[R, D]):
    """The defaults describe a game of typed points in which the highest total wins.

    Callers go through `games.referee`, which makes the checks that all games share and handles
    `points` and `adjust`. So `begin`, `enter`, `provisional` and `close` see only the depths
    `cards` and `moves`, the game's own entries, and a `seat` that is dealt in.
    With partners, a game scores a side's lines to either of its seats, and the referee gives them to both.
    """

    key: ClassVar[str]
    name: ClassVar[Text]
    tagline: ClassVar[Text]  # one line, for choosing a game
    summary: ClassVar[tuple[Text, ...]] = ()  # the rules in a few paragraphs, for print
    order: ClassVar[int] = 100  # its position in the list of games
    seats: ClassVar[range]
    table_size: ClassVar[int] = 4  # in a tournament
    usual_tournament: ClassVar[UsualTournament] = UsualTournament()
    rising_stakes: ClassVar[RisingStakes | None] = None  # if it can be played as a freezeout
    rules_type: type[R]
    options: ClassVar[tuple[Option, ...]]
    entries: ClassVar[tuple[type[Entry], ...]] = ()
    depths: ClassVar[tuple[Depth, ...]] = (Depth.POINTS,)
    pads: ClassVar[Mapping[Depth, Pad[Any]]] = {}  # depth `points` defaults to `PointsPad`
    checker: ClassVar[Checker | None] = None
    deal_title: ClassVar[Text] = DEAL_TITLE
    best_deal_title: ClassVar[Text] = BEST_DEAL_TITLE  # in the result of a match
    new_rules_title: ClassVar[Text] = NEW_RULES_TITLE  # of the form for the rules that may change midway
    has_dealer: ClassVar[bool] = True  # false where it does not matter who deals
    dealer_counts: ClassVar[bool] = True  # false where the same entries score the same whoever deals
    may_pass: ClassVar[bool] = False  # if all pass, the deal is not played and the next player deals
    running_total: ClassVar[bool] = False  # points count towards the target in mid-deal
    has_chips: ClassVar[bool] = False  # totals are stacks
    # False where only the stacks are counted, now and then. A "deal" is then one count, so the game cannot be
    # played for a set number of deals, and its only tournament is a freezeout.
    records_hands: ClassVar[bool] = True
    has_blinds: ClassVar[bool] = False  # a player who must change tables is the one due for the big blind
    takes_latecomers: ClassVar[bool] = False  # players may join and quit between deals

    @property
    def default_depth(self) -> Depth:
        """The depth of a recorded deal that names none."""
        return Depth.CARDS if Depth.CARDS in self.depths else Depth.POINTS

    @property
    def opening_depth(self) -> Depth:
        """The depth that a new table starts on."""
        return self.default_depth

    def title(self, rules: R) -> Message:
        return self.name()

    def stage(self, table: Table[R]) -> Message:
        """How far a match has come, for its heading."""
        return self.deal_title(number=table.played + 1)

    def proposed(self, players: int, *, tournament: bool) -> R:
        """The rules that a new match's form suggests. Imported records use the defaults of `rules_type`."""
        return self.rules_type()

    def sheet(self, rules: R) -> Sheet:
        return Sheet()

    def seat_counts(self, rules: R) -> range:
        """How many can play by these rules."""
        return range(PARTNERED_SEATS, PARTNERED_SEATS + 1) if rules.has_partners else self.seats

    def may_join(self, rules: R) -> bool:
        """Whether players may join and quit a match with these rules."""
        return self.takes_latecomers and not rules.has_partners

    def likely_sum(self, rules: R, deals: int | None) -> LikelySum | None:
        """What the sides' totals should add up to after so many deals, which may be unknown."""
        return None

    def expected(self, rules: R, fields: Collection[str]) -> Expected:
        """What helps to read a photo for the deck that fills these fields, named without their `-SEAT`."""
        return Expected()

    # A deal

    def begin(self, table: Table[R], depth: Depth) -> D:
        raise NotImplementedError

    def enter(self, deal: D, entry: Entry) -> D:
        """The next state, or `Refused`."""
        raise NotImplementedError

    def provisional(self, deal: D) -> Outcome:
        """The score so far, with `deal.lines` in it. It never refuses."""
        return Outcome(deal.lines)

    def close(self, deal: D) -> Outcome:
        """The score, with `deal.lines` in it, or `Refused`."""
        raise NotImplementedError

    def adjust(self, deal: D, line: Line) -> D:
        return replace(deal, lines=(*deal.lines, line))

    def as_cards(self, deal: D) -> tuple[Entry, ...]:
        """Convert an open deal at depth `moves` to entries at depth `cards`, leaving out adjustments."""
        raise NotImplementedError

    def check_points(self, deal: Deal[R], entry: Points) -> None:
        """Raise `Refused` if the typed points are impossible."""

    def check_adjust(self, deal: Deal[R], entry: Adjust) -> None:
        """Raise `Refused` if the adjustment is impossible. Called at every depth."""

    def check_outcome(self, deal: Deal[R], outcome: Outcome) -> None:
        """Raise `Refused` if a deal of any depth cannot close like this."""

    # The match

    def starting_total(self, rules: R, seat: int) -> int:
        return 0

    def smallest_chip(self, rules: R) -> int:
        return 1

    def dealt_in(self, table: Table[R]) -> list[int]:
        return table.present

    def scoring_seats(self, table: Table[R]) -> list[int]:
        """The first seat of each side that is dealt in. A deal of typed points has a number for each."""
        return [seat for seat in self.dealt_in(table) if seat == table.side_of(seat)[0]]

    def is_open(self, rules: R) -> bool:
        """Whether players may come, go, sit out and top up."""
        return False

    def may_settle(self, table: Table[R]) -> bool:
        """Whether the table's chips may be given a worth, so that it ends with who pays whom."""
        return self.has_chips and self.is_open(table.rules) and not table.pooled

    def target(self, rules: R) -> int | None:
        return getattr(rules, "target", None)

    def lowest_wins(self, rules: R) -> bool:
        return False

    def merit(self, rules: R, player: Player) -> tuple[int, ...]:
        """The sort key that ranks the players, highest first."""
        return (-player.total if self.lowest_wins(rules) else player.total,)

    def decided(self, table: Table[R]) -> bool:
        """Whether the totals end the match. A tie for the best means another deal."""
        target = self.target(table.rules)
        players = [table.players[first] for first, *_ in table.side_players if first not in table.withdrawn]
        merits = [self.merit(table.rules, player) for player in players]
        reached = target is not None and any(player.total >= target for player in players)
        return reached and merits.count(max(merits)) == 1


AnyGame = Game[Any, Any]
