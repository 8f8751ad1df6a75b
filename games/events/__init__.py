"""What happens at a table between deals."""

from games.events.any_table import TOLD_RULE, End, KeptDealer, NewDealer, NewRules, Reseat
from games.events.base import NO_SUCH_PLAYER, Event
from games.events.latecomers import FIXED_PLAYERS, TOLD_JOIN, Join, Quit
from games.events.open_table import (
    NO_WORTH_HERE,
    ODD_CHIPS,
    AdjustStack,
    Count,
    Leave,
    NewWorth,
    Sit,
    SitIn,
    SitOut,
    TopUp,
)

__all__ = [
    "EVENTS",
    "FIXED_PLAYERS",
    "NO_SUCH_PLAYER",
    "NO_WORTH_HERE",
    "ODD_CHIPS",
    "TOLD_JOIN",
    "TOLD_RULE",
    "AdjustStack",
    "Count",
    "End",
    "Event",
    "Join",
    "KeptDealer",
    "Leave",
    "NewDealer",
    "NewRules",
    "NewWorth",
    "Quit",
    "Reseat",
    "Sit",
    "SitIn",
    "SitOut",
    "TopUp",
]

EVENTS: tuple[type[Event], ...] = (
    Join,
    Quit,
    Sit,
    Leave,
    SitOut,
    SitIn,
    TopUp,
    Count,
    AdjustStack,
    Reseat,
    NewDealer,
    KeptDealer,
    NewRules,
    NewWorth,
    End,
)
