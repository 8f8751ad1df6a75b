"""The prize list in the reader's language: one source for the screen, the projector, PDFs and exports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scorekeeper.tournaments.engine import prizes as engine
from scorekeeper.tournaments.entrants import numbered
from scorekeeper.tournaments.formats import StandingsRow, format_of
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.takings import in_all, purchases
from scorekeeper.tournaments.money.terms import Purchases, Terms
from scorekeeper.tournaments.projector import COLUMN, Slide, SlideLine, paged
from scorekeeper.tournaments.standings import standings, written_place
from scorekeeper.web.money import format_amount


@dataclass(frozen=True)
class PrizeLine:
    place: str  # such as "1" or "2="
    amount: int
    money: str  # the amount as text, or empty if it is nothing
    words: str
    entrant: int | None = None  # once it is won
    winner: str = ""

    @property
    def text(self) -> str:
        """Such as "£20", "a ham" or "£20 + a ham"."""
        return " + ".join(filter(None, (self.money, self.words)))


@dataclass(frozen=True)
class PrizeList:
    """It is false if there is no prize."""

    currency: str = ""
    lines: tuple[PrizeLine, ...] = ()  # best first: the places that are still open, then those that are won

    def __bool__(self) -> bool:
        return bool(self.lines)

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def total_text(self) -> str:
        """Empty if no prize is money."""
        return format_amount(self.total, self.currency) if self.total else ""

    @cached_property
    def won(self) -> dict[int, PrizeLine]:
        """By entrant."""
        return {line.entrant: line for line in self.lines if line.entrant is not None}

    @property
    def texts(self) -> dict[int, str]:
        """What each winner gets, for `standings.shown`."""
        return {entrant: line.text for entrant, line in self.won.items()}


def prize_list(tournament: Tournament) -> PrizeList:
    """It holds nothing about payments, so anyone may see it."""
    if not tournament.money:
        return PrizeList()
    key = ("prizes", get_language())
    return tournament.cached(key, lambda: prizes_under(Terms.of(tournament), tournament))


def prizes_under(terms: Terms, tournament: Tournament) -> PrizeList:
    is_settled = tournament.finished or format_of(tournament).places_as_it_goes
    return list_prizes(terms, purchases(tournament), standings(tournament).rows if is_settled else ())


def list_prizes(
    terms: Terms, bought: Mapping[int, Purchases], rows: Sequence[StandingsRow] = ()
) -> PrizeList:
    """Only those who have bought an entry can win. Without `rows`, every place is still open."""
    placed = {row.entrant: row for row in rows if row.entrant in bought}
    places = {entrant: row.place for entrant, row in placed.items()}
    field = len(places or bought)
    awards = engine.by_place(terms.prizes_for(field), terms.pool(in_all(bought)), field, terms.coin)
    still_open = field - sum(place is not None for place in places.values())
    won = engine.by_player(awards, places)

    def line(place: str, award: engine.Award, row: StandingsRow | None = None) -> PrizeLine:
        money = format_amount(award.amount, terms.currency) if award.amount else ""
        words = " / ".join(award.words)
        if award.shared:
            words = _("%(prize)s (shared)") % {"prize": words}
        winner = (row.entrant, numbered(row.name, row.number)) if row else (None, "")
        return PrizeLine(place, award.amount, money, words, *winner)

    lines = [line(str(place), award) for place, award in enumerate(awards[:still_open], 1)]
    lines += [line(written_place(row), won[pk], row) for pk, row in placed.items() if pk in won]
    return PrizeList(terms.currency, tuple(each for each in lines if each.text))


def prize_slides(tournament: Tournament, rows: int = COLUMN) -> list[Slide]:
    lines = [
        SlideLine(" · ".join(filter(None, (line.winner, line.words))), line.money, line.place)
        for line in prize_list(tournament).lines
    ]
    return paged(_("Prizes"), lines, rows=rows, wide=any(line.name for line in lines))
