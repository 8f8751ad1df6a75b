"""Belote's implementation of `Game`."""

from collections.abc import Collection

from games.belote import scoring
from games.belote.announcements import is_announcement
from games.belote.cards_pad import CardsPad
from games.belote.checker import CardsChecker
from games.belote.deal import NOBODY_TOOK, BeloteDeal
from games.belote.entries import Announce, Count, HasBelote, Take, Tally
from games.belote.pack import ALL_TRICKS, BELOTE, CAPOT, DECK
from games.belote.rules import OPTIONS, BeloteRules
from games.belote.sheet import sheet
from games.entries import Depth, Entry
from games.game import Game
from games.messages import Refused, Text
from games.outcome import Outcome
from games.photos import Expected
from games.sheet import Sheet
from games.table import Table
from games.tournament import LikelySum, UsualTournament

NOT_COUNTED = Text("belote.not_counted", "The tricks are not counted yet.")


class Belote(Game[BeloteRules, BeloteDeal]):
    key = "belote"
    name = Text("belote.name", "Belote")
    tagline = Text("belote.tagline", "Take, and outscore the other side. Two against two.")
    summary = (
        Text(
            "belote.summary.play",
            "Partners sit opposite. One player takes, which sets trumps, and their side must then score more "
            "than the other. The eight tricks come to 162, with 10 for the last, or to 252 for a side that "
            "wins them all (capot). The king and queen of trumps in one hand (belote) always score 20.",
        ),
        Text(
            "belote.summary.score",
            "If the takers have more, each side scores what it has. If they have less (dedans), the "
            "defenders score all the tricks and the announcements. If the sides are level (litige), the "
            "takers’ points are held for the side that wins the next deal.",
        ),
    )
    order = 4
    seats = range(4, 5)
    usual_tournament = UsualTournament(by_standings=True, rounds=4, by_totals=True)
    rules_type = BeloteRules
    options = OPTIONS
    entries = (Take, HasBelote, Announce, Count, Tally)
    depths = (Depth.POINTS, Depth.CARDS)
    pads = {Depth.CARDS: CardsPad()}
    checker = CardsChecker()
    dealer_counts = False
    may_pass = True

    def proposed(self, players: int, *, tournament: bool) -> BeloteRules:
        return BeloteRules(target=None, max_deals=12) if tournament else BeloteRules()

    def sheet(self, rules: BeloteRules) -> Sheet:
        return sheet(rules)

    def expected(self, rules: BeloteRules, fields: Collection[str]) -> Expected:
        return Expected(DECK, is_announcement) if "announced" in fields else Expected(DECK)

    def likely_sum(self, rules: BeloteRules, deals: int | None) -> LikelySum | None:
        if not deals:
            return None
        # Room for one deal with a capot and a belote, and for a generous share of both in the rest.
        extra = CAPOT - ALL_TRICKS + BELOTE + 30 * deals
        if rules.announcements:
            extra += 200 + 40 * deals
        least = 160 if rules.round else ALL_TRICKS
        return LikelySum(ALL_TRICKS * deals, least * deals, ALL_TRICKS * deals + extra)

    def begin(self, table: Table[BeloteRules], depth: Depth) -> BeloteDeal:
        return BeloteDeal(table=table, depth=depth)

    def enter(self, deal: BeloteDeal, entry: Entry) -> BeloteDeal:
        return deal.enter(entry)

    def provisional(self, deal: BeloteDeal) -> Outcome:
        return scoring.outcome(deal)

    def close(self, deal: BeloteDeal) -> Outcome:
        if not deal.count:
            raise Refused(NOT_COUNTED() if deal.take else NOBODY_TOOK())
        return scoring.outcome(deal)
