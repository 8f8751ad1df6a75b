"""A table between two deals: its rules, who sits where, and the totals."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from games.limits import Positive

# The seats of the two sides in a game with partners.
PARTNERSHIPS = ((0, 2), (1, 3))
PARTNERED_SEATS = 4


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The base class of each game's rules. Its fields are the keys of `rules` in the match record."""

    # Rules that a file names only if they are set, so that a release that lacks them can read the rest.
    added_later: ClassVar[tuple[str, ...]] = ()

    max_deals: Positive | None = None

    @property
    def has_partners(self) -> bool:
        """Whether four play as two sides, with partners opposite each other."""
        return False

    def check(self, seats: int | None) -> None:
        """Raise `Refused` if these rules contradict each other.

        `seats` is the number that start the match, and None when rules change in the middle of one.
        """


R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class Player:
    """Someone who sits, or once sat, at the table."""

    total: int = 0  # points, or the stack of chips
    bought: int = 0  # the part of the total that was brought to the table, not won at it
    last_deal: int = 0  # the number, from 1, of the last deal that they played or scored in
    total_before: int = 0  # their total as that deal began

    @property
    def net(self) -> int:
        return self.total - self.bought


@dataclass(frozen=True)
class Worth:
    """So many chips are worth this amount, which is in the smallest unit of the currency."""

    chips: int
    amount: int
    currency: str


@dataclass(frozen=True)
class Table(Generic[R]):
    """The state of a match between deals.

    Totals belong to players, not to seats. A player is identified by their index in `players`.
    A side is one seat, or two partners. Each partner has the whole of the side's total.
    """

    rules: R
    players: tuple[Player, ...]
    seats: tuple[int | None, ...]  # the player in each seat
    dealer: int  # a seat
    away: frozenset[int] = frozenset()  # players who keep their seat but sit out
    withdrawn: frozenset[int] = frozenset()  # players who cannot win, since they quit or came after the end
    played: int = 0  # closed deals
    over: bool = False
    ended: bool = False  # ended by the players, not by the score
    adjusted: int = 0  # at an open table, the chips that penalties and bonuses have added in all
    pooled: bool = False  # one of several open tables that share their chips, as in a freezeout
    held: int = 0  # points that wait for the winner of a later deal
    worth: Worth | None = None  # of an open table's chips, if its players have given one

    @property
    def surplus(self) -> int:
        """At an open table, how much more the stacks on record come to than there are chips.

        Counting one stack after unrecorded hands leaves a surplus, until the others are counted too.
        Pooled tables have none, since their chips are checked all together.
        """
        return 0 if self.pooled else sum(player.net for player in self.players) - self.adjusted

    @property
    def taken(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player is not None]

    @property
    def present(self) -> list[int]:
        """The seats of those who are not sitting out."""
        return [seat for seat in self.taken if self.seats[seat] not in self.away]

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The seats of each side."""
        return list(PARTNERSHIPS) if self.rules.has_partners else [(seat,) for seat in self.taken]

    @property
    def side_players(self) -> list[tuple[int, ...]]:
        """The players of each side, including those who have left, in the order of their arrival."""
        # Partners never change, and the first players are numbered by the seats that they started in.
        return list(PARTNERSHIPS) if self.rules.has_partners else [(i,) for i in range(len(self.players))]

    def side_of(self, seat: int) -> tuple[int, ...]:
        """The seats that share this one's score, itself included."""
        return PARTNERSHIPS[seat % 2] if self.rules.has_partners else (seat,)

    def total(self, seat: int) -> int:
        player = self.seats[seat]
        return 0 if player is None else self.players[player].total

    def left_of(self, seat: int) -> int:
        """The next seat clockwise whose player is present."""
        return min(self.present, key=lambda other: (other - seat - 1) % len(self.seats), default=seat)

    def with_player(self, player: int, **changes: Any) -> Self:
        players = list(self.players)
        players[player] = replace(players[player], **changes)
        return replace(self, players=tuple(players))
