"""What a pack can hold, and what it holds unless the organiser chooses."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from scorekeeper.printing.document import Document
from scorekeeper.printing.packs import bracket, cards, lists, sheets
from scorekeeper.printing.packs.sittings import Pack
from scorekeeper.printing.summary import draw_summary
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.standings import standings

SPARES, MOST_SPARES = 2, 100


@dataclass(frozen=True)
class Part:
    key: str
    label: str | Promise
    draw: Callable[[Document, Pack], None]
    seated: bool = False  # it needs published seats


def _summary(document: Document, pack: Pack) -> None:
    draw_summary(document, pack.tournament.game, pack.tournament.game_rules)


# In the order in which they are printed, which is the order in which the evening needs them.
PARTS = (
    Part("check_in", _("Check-in list"), lists.draw_check_in),
    Part("by_name", _("Seating by name"), lists.draw_by_name, seated=True),
    Part("by_table", _("Seating by table"), lists.draw_by_table, seated=True),
    Part("player_cards", _("Players’ cards"), cards.draw_player_cards, seated=True),
    Part("table_cards", _("Table cards"), cards.draw_table_cards, seated=True),
    Part("rules", _("The rules in brief"), _summary),
    Part("standings", _("Standings"), lists.draw_standings),
    Part("bracket", _("Bracket"), bracket.draw_bracket, seated=True),
    Part("sheets", _("A score sheet for each table"), sheets.draw_sheets, seated=True),
    Part("spares", _("Spare blank sheets"), sheets.draw_spares),
)
FOR_A_ROUND = ("by_name", "by_table", "sheets", "spares")
FOR_THE_EVENING = ("check_in", "player_cards", "table_cards", "rules", *FOR_A_ROUND)


def available(tournament: Tournament) -> list[Part]:
    published = tournament.rounds.filter(published=True)
    lacking = set() if published.exists() else {part.key for part in PARTS if part.seated}
    if not published.exclude(stage="").exists():
        lacking.add("bracket")
    if not standings(tournament).rows:
        lacking.add("standings")
    return [part for part in PARTS if part.key not in lacking]


def chosen(parts: Sequence[Part], keys: Collection[str]) -> list[Part]:
    return [part for part in parts if part.key in keys]
