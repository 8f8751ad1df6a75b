"""Seven-card stud's implementation of `Game`."""

from games.chips.game import ALL_IN_SUMMARY, RANKS_SUMMARY, ChipGame
from games.chips.pad import ChipsPad
from games.chips.stacks import check_players
from games.entries import Adjust, Depth, Entry
from games.messages import Refused, Text
from games.outcome import Outcome
from games.stud import reckoning, scoring, streets
from games.stud.entries import ENTRIES
from games.stud.hand import Hand, ante_up
from games.stud.limits import RisingLimits
from games.stud.pads.cards import CardsPad
from games.stud.pads.checker import WhoWins
from games.stud.pads.moves import MovesPad
from games.stud.rules import OPTIONS, StudRules
from games.table import Table

HANDS_IN_HALF_AN_HOUR = 12


class Stud(ChipGame[StudRules, Hand]):
    key = "stud"
    name = Text("stud.name", "Seven-card stud")
    tagline = Text("stud.tagline", "Fixed-limit poker for chips, with side pots and showdowns settled.")
    summary = (
        Text(
            "stud.summary.deal",
            "Everyone antes and gets two cards down and one up, then three more up and a last one down. "
            "Each of these five streets has a round of betting.",
        ),
        Text(
            "stud.summary.betting",
            "The lowest up card brings in (aces are high; clubs, then diamonds, hearts and spades). "
            "After that the best up cards start. Bets are small on the first two streets, then big.",
        ),
        RANKS_SUMMARY,
        ALL_IN_SUMMARY,
    )
    order = 6
    seats = range(2, 9)
    table_size = 6
    rising_stakes = RisingLimits()
    rules_type = StudRules
    options = OPTIONS
    entries = ENTRIES
    depths = tuple(Depth)
    pads = {Depth.POINTS: ChipsPad(), Depth.CARDS: CardsPad(), Depth.MOVES: MovesPad()}
    checker = WhoWins()
    deal_title = Text("stud.deal_title", "Hand {number}")

    def proposed(self, players: int, *, tournament: bool) -> StudRules:
        return StudRules(max_deals=HANDS_IN_HALF_AN_HOUR) if tournament else StudRules(open_table=True)

    def begin(self, table: Table[StudRules], depth: Depth) -> Hand:
        return ante_up(table, depth)

    def enter(self, deal: Hand, entry: Entry) -> Hand:
        check_players(deal.table)
        return streets.enter(deal, entry) if deal.depth is Depth.MOVES else reckoning.enter(deal, entry)

    def provisional(self, deal: Hand) -> Outcome:
        if all(isinstance(entry, Adjust) for entry in deal.entries):
            return Outcome(deal.lines)
        try:
            return Outcome(scoring.outcome(deal).lines)
        except Refused:
            return Outcome((*scoring.payments(deal), *deal.lines))

    def close(self, deal: Hand) -> Outcome:
        check_players(deal.table)
        return scoring.outcome(deal)

    def as_cards(self, deal: Hand) -> tuple[Entry, ...]:
        return streets.as_cards(deal)
