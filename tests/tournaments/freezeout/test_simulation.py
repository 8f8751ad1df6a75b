"""Whole freezeouts, played at random. The simulation compares its own books with them after each step."""

from collections import Counter
from datetime import date
from fractions import Fraction
from random import Random

import pytest

from games.messages import Refused
from scorekeeper.matches.log import write
from scorekeeper.matches.log.corrections import Undo, last_change
from scorekeeper.matches.log.import_export import export
from scorekeeper.matches.models import Match, Participant
from scorekeeper.players import career
from scorekeeper.seasons.table import season_table
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.freezeout import balancing, buy_ins, eliminations, rebuys, reordering
from scorekeeper.tournaments.freezeout.reordering import When
from scorekeeper.tournaments.money import payments
from scorekeeper.tournaments.money.takings import takings
from scorekeeper.tournaments.money.terms import Item, Terms
from tests.seasons.club import season
from tests.tournaments.evenings import PHONE, do, final_places, url
from tests.tournaments.freezeout import evenings

STACK, REBUY, ADD_ON = 1000, 800, 1500
ENTRY_FEE, RE_ENTRY_FEE, REBUY_FEE, ADD_ON_FEE = 1000, 850, 525, 299
FEES = dict(zip(Item, (ENTRY_FEE, RE_ENTRY_FEE, REBUY_FEE, ADD_ON_FEE), strict=True))


class Simulation:
    def __init__(self, players, seed, game="stud", seats=8, *, sells=False):
        self.rng, self.seats, self.sells, self.has_blinds = Random(seed), seats, sells, game == "poker"
        on_sale = evenings.REBUYS if sells else {}
        self.tournament = evenings.create(players, game=game, seats=seats, re_entries=2, **on_sale)
        do(self.tournament, payments.set_terms, Terms("EUR", FEES))
        self.people = dict(self.tournament.entrants.values_list("members__person", "pk"))
        self.stacks = dict.fromkeys(self.people.values(), STACK)  # of those who are in
        self.exits = {}  # when each went out, and what they had at the start of that hand
        self.entries = Counter(self.people.values())
        self.rebuys, self.add_ons, self.paid = Counter(), Counter(), Counter()
        self.done = Counter()
        self.time = 0
        self.taken_home = 0
        self.check()

    def check(self):
        self.now = now = evenings.look(self.tournament)
        logs = self.seats_in_the_logs()
        assert sorted(entrant for entrant, *_ in logs) == sorted(self.stacks), "each player has one seat"
        assert {entrant: chips for entrant, _, _, chips in logs} == self.stacks
        assert logs == {(seat.entrant, seat.table, seat.number, seat.chips) for seat in now.seats}
        assert now.counted == now.in_play == sum(self.stacks.values()) == self.in_play
        assert (now.winner and now.winner.entrant) == (
            next(iter(self.stacks)) if len(self.stacks) == 1 else None
        )

        after_moves = {entrant: (table, seat) for entrant, table, seat, _ in logs}
        after_moves |= {move.who.entrant: (move.table, move.seat) for move in now.moves}
        chairs = [*after_moves.values(), *((due.table, due.seat) for due in now.open_moves)]
        assert len(set(chairs)) == len(chairs)
        assert max(seat for _, seat in chairs) <= self.seats
        sizes = (
            Counter(table for table, _ in chairs) - Counter(due.source for due in now.open_moves)
        ).values()
        assert max(sizes) - min(sizes) <= 1
        assert len(sizes) == -(-len(self.stacks) // self.seats)
        assert all(move.reason != "balance" for move in now.moves) if self.has_blinds else not now.open_moves

        places = dict.fromkeys(self.stacks, 1 if len(self.stacks) == 1 else None)
        for entrant, exit in self.exits.items():
            places[entrant] = 1 + len(self.stacks) + sum(other > exit for other in self.exits.values())
        assert now.places == places
        self.check_takings()

    def check_takings(self):
        due = {
            entrant: ENTRY_FEE
            + RE_ENTRY_FEE * (entries - 1)
            + REBUY_FEE * self.rebuys[entrant]
            + ADD_ON_FEE * self.add_ons[entrant]
            for entrant, entries in self.entries.items()
        }
        found = takings(self.tournament)
        assert {entrant: account.due for entrant, account in found.accounts.items()} == due
        assert (found.due, found.paid) == (sum(due.values()), self.paid.total())
        assert found.owed == (Counter(due) - self.paid).total()
        assert found.overpaid == (self.paid - Counter(due)).total()

    def pay_up(self, entrant):
        """The "paid" tick, which makes their payments up to what is due."""
        if owes := takings(self.tournament).accounts[entrant].owes:
            self.paid[entrant] += owes
            total = self.paid[entrant]
            do(self.tournament, lambda editor: payments.set_paid(editor, editor.entrant(entrant), total))
            self.did("payment")

    @property
    def in_play(self):
        bought = self.entries.total() * STACK + self.rebuys.total() * REBUY + self.add_ons.total() * ADD_ON
        return bought - self.taken_home

    def entrant(self, pk):
        return evenings.entrant(self.tournament, pk)

    def seats_in_the_logs(self):
        numbers = {table.match_id: table.number for table in self.now.all_tables}
        rows = Participant.objects.values_list("match", "index", "person")
        who = {(match, index): self.people[person] for match, index, person in rows}
        return {
            (who[match, player], numbers[match], seat + 1, state["players"][player]["total"])
            for match, state in Match.objects.values_list("pk", "now")
            for seat, player in enumerate(state["seats"])
            if player is not None
        }

    def did(self, what):
        self.done[what] += 1
        self.check()

    def lose(self, losers, winner, started_with):
        self.time += 1
        for loser in losers:
            self.exits[loser] = self.time, started_with[loser]
            self.stacks[winner] += self.stacks.pop(loser)

    def eliminate(self, table):
        """In stud, even tables record their hands. The others say who went out."""
        tells = self.has_blinds or table.number % 2
        winner, *losers = self.rng.sample(table.players, min(len(table.players), self.rng.choice([2, 2, 3])))
        before = dict(self.stacks), dict(self.exits)
        if tells:
            do(self.tournament, eliminations.knock_out, table, [[loser] for loser in losers], winner, PHONE)
            self.lose(losers, winner, {loser: -rank for rank, loser in enumerate(losers)})
        else:
            changes = {table.seats.index(loser): -self.stacks[loser] for loser in losers}
            changes[table.seats.index(winner)] = -sum(changes.values())
            evenings.play_hand(self.tournament, table.number, changes)
            self.lose(losers, winner, before[0])
        self.did("double elimination" if len(losers) > 1 else "elimination")

        if len(self.stacks) > 1 and tells and self.rng.random() < self.chance:
            self.count_then_undo(table, winner, losers[0], before)
        elif not self.done["undo"] or self.rng.random() < self.chance:
            match = evenings.table(self.tournament, table.number).match
            if self.rng.random() < 0.5:
                write.record(match, Undo(last_change(match).pk), PHONE)
            else:
                evenings.undo(self.tournament, losers[0])
            self.stacks, self.exits = before
            self.did("undo")
        elif self.sells and self.rng.random() < self.chance:
            self.rebuy(losers[0])

    def rebuy(self, entrant):
        """For someone who has just gone out, or who still has chips. Some are entered by mistake."""
        if self.rebuys[entrant] == 2:
            with pytest.raises(Refused):
                do(self.tournament, rebuys.rebuy, entrant)
            return
        before, was_out = (dict(self.stacks), dict(self.exits)), self.exits.pop(entrant, None)
        do(self.tournament, rebuys.rebuy, entrant)
        self.rebuys[entrant] += 1
        self.stacks[entrant] = self.stacks.get(entrant, 0) + REBUY
        self.did("rebuy after going out" if was_out else "rebuy")
        evenings.deal_now(self.tournament, self.now.seated[entrant].table)
        if self.rng.random() < 0.5:
            self.pay_up(entrant)
        if self.rng.random() < 0.3:
            do(self.tournament, rebuys.take_back_rebuy, entrant)
            self.rebuys[entrant] -= 1
            self.stacks, self.exits = before
            self.did("out again" if was_out else "rebuy taken back")

    def add_on(self):
        asked = self.rng.sample(list(self.stacks), self.rng.randint(1, -(-len(self.stacks) // 3)))
        if takers := [entrant for entrant in asked if not self.add_ons[entrant]]:
            do(self.tournament, rebuys.add_on, asked)
            for entrant in takers:
                self.add_ons[entrant] += 1
                self.stacks[entrant] += ADD_ON
            self.did("add-on")

    def take_add_on_back(self):
        """At any time after, as long as the player has the chips."""
        if may := [entrant for entrant in +self.add_ons if self.stacks.get(entrant, 0) > ADD_ON]:
            do(self.tournament, rebuys.take_back_add_on, entrant := self.rng.choice(may))
            self.add_ons[entrant] -= 1
            self.stacks[entrant] -= ADD_ON
            self.did("add-on taken back")

    def buy_chips(self):
        self.rebuy(self.rng.choice(list(self.stacks)))
        self.take_add_on_back()
        self.add_on()

    def count(self, table):
        """Chips have changed hands at a table that records none."""
        loser, winner = self.rng.sample(table.players, 2)
        self.pay(loser, winner, self.rng.randrange(self.stacks[loser]))
        evenings.count(self.tournament, table.number, {each: self.stacks[each] for each in table.players})
        self.did("count")

    def count_then_undo(self, table, winner, loser, before):
        """The count finds that the winner has lost a few chips since."""
        others = [player for player in table.players if player in self.stacks and player != winner]
        if not others or before[0][winner] <= 7:
            return
        self.pay(winner, others[0], 7)
        counted = {player: self.stacks[player] for player in (winner, others[0])}
        evenings.count(self.tournament, table.number, counted)
        self.did("count")
        evenings.undo(self.tournament, loser)
        self.stacks, self.exits = before
        self.pay(winner, others[0], 7)
        self.did("undo after a count")

    def go_home(self):
        entrant = self.rng.choice(list(self.stacks))
        do(self.tournament, eliminations.retire, self.entrant(entrant))
        self.time += 1
        self.exits[entrant] = self.time, 0
        self.taken_home += self.stacks.pop(entrant)
        self.did("going home")

    def someone_else(self):
        wrong = self.rng.choice(list(self.exits))
        others = [entrant for entrant in self.exits if entrant != wrong]
        right = self.rng.choice(self.rng.choice([list(self.stacks), others]) or list(self.stacks))
        went_home = self.now.exits[wrong].kind == "retired"
        home_with = self.now.exits[wrong].chips
        do(self.tournament, reordering.someone_else, self.now.exits[wrong].pk, right)
        if right in self.exits:
            self.exits[wrong], self.exits[right] = self.exits[right], self.exits[wrong]
            self.did("changed places")
            return
        self.exits[right], self.stacks[wrong] = self.exits.pop(wrong), self.stacks.pop(right)
        self.taken_home += (self.stacks[wrong] - home_with) * went_home
        # Only the total is known: one other stack may make up for the difference between the two.
        found = {seat.entrant: seat.chips for seat in evenings.look(self.tournament).seats}
        assert found.keys() == self.stacks.keys()
        assert sum(found[entrant] != self.stacks[entrant] for entrant in found if entrant != wrong) <= 1
        self.stacks = found
        self.did("someone else")

    def earlier_or_later(self):
        moved, other = self.rng.sample(list(self.exits), 2)
        when = self.rng.choice(list(When))
        do(self.tournament, reordering.move, self.now.exits[moved].pk, when, other)
        time, stack = self.exits[other]
        # Each nudge is smaller than all before it, so it passes nobody else.
        nudge = Fraction(1, 2 ** (self.done["earlier or later"] + 1))
        self.exits[moved] = time, stack + {When.BEFORE: -nudge, When.AFTER: nudge, When.LEVEL: 0}[when]
        self.did("earlier or later")

    def put_order_right(self):
        if self.exits:
            self.someone_else()
        if len(self.exits) > 1:
            self.earlier_or_later()

    def hand_then_correction(self, table):
        """Whatever moves are due come in between, so the correction may be to a stack that has gone."""
        movers = [move.who.entrant for move in self.now.moves if move.who.table == table.number]
        loser = (movers or table.players)[0]
        winner = next(player for player in table.players if player != loser)
        if self.stacks[loser] <= 30:
            return
        seats = table.seats.index(winner), table.seats.index(loser)
        hand = evenings.play_hand(self.tournament, table.number, dict(zip(seats, (10, -10), strict=True)))
        self.pay(loser, winner, 10)
        self.did("hand")
        self.move()
        evenings.correct(self.tournament, table.number, hand, dict(zip(seats, (30, -30), strict=True)))
        self.pay(loser, winner, 20)
        self.did("correction after a move" if movers else "correction")

    def pay(self, loser, winner, chips):
        self.stacks[loser] -= chips
        self.stacks[winner] += chips

    def move(self):
        if moves := [move.id for move in self.now.moves]:
            some = moves if self.rng.random() < 0.7 else self.rng.sample(moves, 1)
            do(self.tournament, balancing.confirm, some)
            with pytest.raises(Refused):
                do(self.tournament, balancing.confirm, some)
            targets = {move.table for move in self.now.moves}
            self.did("move")
            for number in targets:
                evenings.deal_now(self.tournament, number)
        if waiting := self.now.open_moves:
            due = self.rng.choice(waiting)
            mover = self.rng.choice(due.choices).entrant
            do(self.tournament, balancing.send, due.id, mover)
            with pytest.raises(Refused):
                do(self.tournament, balancing.send, due.id, self.rng.choice(due.choices).entrant)
            self.did("big blind")
            assert (self.now.seated[mover].table, self.now.seated[mover].number) == (due.table, due.seat)

    def re_enter(self):
        if may := [entrant for entrant in self.exits if self.entries[entrant] < 3]:
            entrant = self.rng.choice(may)
            do(self.tournament, buy_ins.buy_in, [evenings.entrant(self.tournament, entrant)])
            del self.exits[entrant]
            self.join(entrant, "re-entry")

    def enter_late(self):
        (entrant,) = do(self.tournament, registration.enter, [f"Latecomer {len(self.people)}"])
        self.people[entrant.person.pk] = entrant.pk
        self.join(entrant.pk, "late entry")

    def join(self, entrant, what):
        self.stacks[entrant] = STACK
        self.entries[entrant] += 1
        self.did(what)
        evenings.deal_now(self.tournament, self.now.seated[entrant].table)

    def play(self, chance, until=1, going_home=0.02):
        self.chance = chance
        self.enter_late()
        while len(self.stacks) > until:
            tables = [table for table in self.now.tables if len(table.players) > 1]
            sources = {move.who.table for move in self.now.moves}
            untried = sources and not (self.has_blinds or self.done["correction after a move"])
            if tables and self.has_blinds and self.rng.random() < chance:
                self.count(self.rng.choice(tables))
            elif tables and not self.has_blinds and (untried or self.rng.random() < chance):
                self.hand_then_correction(max(tables, key=lambda table: table.number in sources))
            elif self.rng.random() < going_home:
                self.go_home()
            elif tables:
                self.eliminate(self.rng.choice(tables))
            if self.done["re-entry"] < 8 and self.rng.random() < chance:
                self.re_enter()
            if self.rng.random() < chance:
                self.put_order_right()
            if self.sells and self.rng.random() < chance:
                self.buy_chips()
            # Moves often wait, so that other tables lose players meanwhile.
            may_move = self.has_blinds or self.done["correction after a move"] or not tables
            if may_move and self.rng.random() < 0.6:
                self.move()


@pytest.mark.parametrize(("players", "chance"), [(9, 0.4), (23, 0.2), (200, 0.05)])
@pytest.mark.slow
def test_a_freezeout_is_played_to_the_end(db, players, chance):
    simulation = Simulation(players, seed=1)
    simulation.play(chance)
    assert simulation.done.keys() >= {
        "re-entry",
        "undo",
        "double elimination",
        "move",
        "correction after a move",
        "earlier or later",
    }
    finish(simulation, players)


@pytest.mark.parametrize(
    ("game", "players", "seats", "chance"),
    [("poker", 24, 10, 0.35), ("poker", 20, 6, 0.3), ("poker", 100, 9, 0.1), ("stud", 18, 8, 0.3)],
)
@pytest.mark.slow
def test_chips_and_takings_add_up_with_rebuys_and_add_ons(db, game, players, seats, chance):
    simulation = Simulation(players, 1, game, seats, sells=True)
    simulation.play(chance)
    bought = {"re-entry", "rebuy", "rebuy after going out", "add-on", "rebuy taken back", "add-on taken back"}
    assert simulation.done.keys() >= bought | {
        "payment",
        "undo",
        "move",
        "big blind" if game == "poker" else "hand",
    }
    finish(simulation, players)


def finish(simulation, players):
    do(simulation.tournament, lifecycle.set_finished, finished=True)
    places = {
        simulation.people[person]: place for person, place in final_places(simulation.tournament).items()
    }
    assert places == simulation.now.places
    assert len(places) == players + 1
    for match in Match.objects.all():
        replay = export(match).replay
        assert (replay.fault, replay.table) == (None, match.table)


@pytest.mark.slow
def test_the_chips_add_up_through_every_kind_of_correction(db):
    simulation = Simulation(12, seed=2)
    simulation.play(0.45, until=3, going_home=0.1)
    assert simulation.done.keys() >= {"undo after a count", "someone else", "changed places", "re-entry"}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_nobody_is_called_a_winner_who_is_not_one(db, organiser, seed):
    """Some evenings are finished early, and in some nearly everyone goes home."""
    simulation = Simulation(4 + seed % 3, seed)
    tournament = simulation.tournament
    simulation.play(0.15, until=3 if seed % 2 else 1, going_home=0.9 if seed % 4 > 1 else 0.1)
    if len(simulation.stacks) == 1:
        with pytest.raises(Refused):
            do(tournament, buy_ins.cancel, simulation.entrant(next(iter(simulation.stacks))))
    simulation.put_order_right()
    do(tournament, lifecycle.set_finished, finished=True)

    stacks = simulation.stacks
    leaders = {entrant for entrant in stacks if stacks[entrant] == max(stacks.values())}
    first = {row.person for row in season_table(season(starts=date(2000, 1, 1))).rows if row.place == 1}
    assert {simulation.people[person] for person in first} == leaders
    won = {each.pk for each in tournament.entrants.all() if career.results(each.person)[0].won}
    assert won == (leaders if len(leaders) == 1 else set())
    for page in ("projector", "desk"):
        assert ("The winner" in organiser.get(url(page, tournament)).text) == (len(stacks) == 1)
