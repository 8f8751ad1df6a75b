"""A seeded club. At `times` = 10 every field, match, season and list is ten times as long."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from random import Random

from django.contrib.auth.models import User
from django.db import transaction

from games.entries import Depth, Points
from games.match import DealRecord, first_table, play
from games.record import Record
from games.registry import all_games, find_game
from scorekeeper.backups import automatic
from scorekeeper.clubs.models import HouseRules, Person, SetUp
from scorekeeper.matches.log import create
from scorekeeper.matches.models import Match
from scorekeeper.seasons.models import Season
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.freezeout import rebuys
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money import payments
from scorekeeper.tournaments.rounds import results
from scorekeeper.web.writes import editing
from tests.exports.evenings import club as give_name_and_logo
from tests.games.belote import player as belote
from tests.games.briscan import player as briscan
from tests.games.rummy import player as rummy
from tests.games.rummy51 import player as rummy51
from tests.games.stud import player as stud
from tests.seasons.club import give_places
from tests.tournaments import evenings as rounds
from tests.tournaments.evenings import do
from tests.tournaments.freezeout import evenings as freezeouts
from tests.tournaments.money.evenings import FEES, Item, charge

# The usual sizes.
DEALS, REGULARS, EVENINGS, FIELD, PAIRS, ROUNDS = 12, 80, 48, 28, 20, 4

PLAYERS = {"rummy": rummy, "rummy51": rummy51, "briscan": briscan, "belote": belote, "stud": stud}
FIRST_NAMES = [
    "Agnès",
    "Bartek",
    "Chloé",
    "Dorota",
    "Émile",
    "Fiona",
    "Grzegorz",
    "Hélène",
    "Ian",
    "Józef",
    "Kate",
    "Łucja",
    "Marcel",
    "Nora",
]
SYLLABLES = [
    "ba",
    "ber",
    "cha",
    "dą",
    "fon",
    "gal",
    "jew",
    "kow",
    "lan",
    "mor",
    "nie",
    "pel",
    "ros",
    "sław",
    "tin",
    "vé",
    "wic",
    "ża",
]


@dataclass
class Club:
    rng: Random
    times: int
    regulars: list[Person] = field(default_factory=list)
    matches: dict[str, Match] = field(default_factory=dict)  # by game
    tournaments: dict[str, Tournament] = field(default_factory=dict)

    def fill(self):
        with transaction.atomic():
            give_name_and_logo()
            self.organiser = User.objects.create_user("olga")
            self.helper = User.objects.create_user("hugh")
            names = self.new_names(REGULARS * self.times)
            self.regulars = Person.objects.bulk_create(Person(name=name, regular=True) for name in names)
            self.namesake = Person.objects.create(name=names[0].upper())
            self.matches = {key: self._match(game) for key, game in all_games().items()}
            self.season = self._season()
            self.tournaments = {
                "rotation": self._rotation(),
                "concours": self._concours(),
                "changing partners": self._changing_partners(),
                "knockout": self._knockout(),
                "poker night": self._freezeout("poker", rebuy_chips=5000, add_on_chips=8000),
                "stud freezeout": self._freezeout("stud"),
            }
            model = self.tournaments["rotation"]
            choices = {name: getattr(model, name) for name in ("game_key", "format", "rules", "setup")}
            SetUp.objects.create(name="Thursdays", **choices)
            self.house_rules = HouseRules.objects.create(game_key="rummy", name="Ours", choices={"deck": 52})
        automatic.wait()
        return self

    def new_names(self, count):
        names = {}
        while len(names) < count:
            surname = "".join(self.rng.choices(SYLLABLES, k=3)).capitalize()
            names[f"{self.rng.choice(FIRST_NAMES)} {surname}"] = None
        return list(names)

    def some(self, count):
        """Regulars. The first of them never misses anything."""
        return [self.regulars[0], *self.rng.sample(self.regulars[1:], count - 1)]

    def points(self, seats):
        """They add up to nothing, as chips must."""
        others = [self.rng.randint(-9, 9) for _ in range(seats - 1)]
        return [-sum(others), *others]

    def _match(self, game):
        """A casual match that does not end, with its deals at every depth but typed points."""
        rules = game.rules_type()
        rules = replace(rules, **{"target": None} if hasattr(rules, "target") else {"stacks": 1_000_000})
        table = start = first_table(game, rules, game.table_size, 0)
        deals, depths = [], [depth for depth in game.depths if depth is not Depth.POINTS]
        while len(deals) < DEALS * self.times:
            if depths:
                depth = depths[len(deals) % len(depths)]
                deal = DealRecord(depth, tuple(PLAYERS[game.key].random_deal(self.rng, table, depth)))
            else:
                points = enumerate(self.points(game.table_size))
                deal = DealRecord(Depth.POINTS, tuple(Points(*each) for each in points))
            table = play(game, table, deal).after
            deals.append(deal)
        people = self.some(game.table_size)
        record = Record(game, tuple(person.name for person in people), start, tuple(deals))
        with editing() as edits:
            return create.start(edits, record, people).match

    def _season(self):
        """Of its earlier evenings, only the final places are kept."""
        days = [date.today() - timedelta(weeks=week) for week in range(EVENINGS * self.times, 0, -1)]
        usual = {"game_key": "rummy", "format": "rotation", "rules": {}, "setup": {"table_size": 4}}
        for day in days:
            evening = Tournament.objects.create(name="Thursday", date=day, finished=True, **usual)
            give_places(evening, list(enumerate(self.rng.sample(self.some(FIELD), FIELD), 1)))
        return Season.objects.create(name="Championship", starts=days[0], best=len(days) // 2, listed=True)

    def key_in(self, tournament):
        """Give every unfinished table of the round in play a result."""

        def key(editor):
            for table in rounds.tables(tournament, tournament.round):
                if not table.done:
                    totals = self.rng.sample(range(10, 900), len(table.sides))
                    firsts = [side[0] for side in table.sides]
                    results.key_totals(editor, table, dict(zip(firsts, totals, strict=True)))

        do(tournament, key)

    def _play(self, tournament, played):
        """It is left in the round after those, with two deals at its first table."""
        for _ in range(played):
            rounds.next_round(tournament, self.rng.randrange(1000))
            self.key_in(tournament)
        table = rounds.next_round(tournament, self.rng.randrange(1000))[0]
        for _ in range(2):
            scores = self.rng.sample(range(20, 80), 4)
            rounds.deal(table, *scores[: len(table.match.table.sides)])
        do(tournament, results.adjust, tournament.entrants.earliest("pk"), -1, "Late")
        Tournament.objects.filter(pk=tournament.pk).update(listed=True)
        return tournament

    def _rotation(self):
        return self._play(rounds.create(self.some(FIELD * self.times), rounds=ROUNDS, minutes=40), 2)

    def _concours(self):
        tournament, people = rounds.create_pairs(0, rounds=ROUNDS), self.some(2 * PAIRS * self.times)
        pairs = [registration.Entry(people[at : at + 2], at // 2 + 1) for at in range(0, len(people), 2)]
        do(tournament, registration.enter_all, pairs)
        return self._play(charge(tournament, "EUR", proposed=True), 2)

    def _changing_partners(self):
        return self._play(rounds.create(self.some(FIELD * self.times), "swiss", "belote", rounds=ROUNDS), 2)

    def _knockout(self):
        return self._play(rounds.create(self.some(PAIRS * self.times), "knockout", "briscan"), 1)

    def _freezeout(self, key, **choices):
        """A fifth are out. Where there are rebuys, a fifth have had one, and half have paid their entry."""
        game, people = find_game(key), self.some(FIELD * self.times)
        setup = replace(FreezeoutConfig.usual(game), **choices).with_proposed_levels(game, len(people))
        tournament = freezeouts.create(people, game=key, **vars(replace(setup)))
        entrants = list(tournament.entrants.values_list("pk", flat=True))

        def buy(editor):
            for entrant in self.rng.sample(entrants, len(entrants) // 5):
                rebuys.rebuy(editor, entrant)
            for entrant in self.rng.sample(entrants, len(entrants) // 2):
                payments.set_paid(editor, editor.entrants[entrant], FEES[Item.ENTRY])

        if setup.sells_chips:
            do(charge(tournament, "PLN", proposed=True), buy)
        do(tournament, lifecycle.run_clock, running=True)
        for _ in range(len(people) // 5):
            freezeouts.knock_out(tournament)
        freezeouts.make_moves(tournament)
        for _ in range(2):
            freezeouts.play_hand(tournament, freezeouts.look(tournament).tables[0].number, {})
        while not freezeouts.look(tournament).moves and not freezeouts.look(tournament).open_moves:
            freezeouts.knock_out(tournament, freezeouts.look(tournament).tables[0].number)
        return tournament
