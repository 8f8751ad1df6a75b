"""Whole freezeouts, played at random. The simulation compares its own books with them after each step."""

from collections import Counter
from random import Random

import pytest

from games.messages import Refused
from scorekeeper.matches import recording
from scorekeeper.matches.mending import Undo, last_change
from scorekeeper.matches.models import Match, Participant
from scorekeeper.matches.records import export
from scorekeeper.tournaments import entry, running
from scorekeeper.tournaments.freezeout import entering, knockouts, moving
from scorekeeper.tournaments.standings import final_places
from tests.tournaments.evenings import PHONE, do
from tests.tournaments.freezeout import evenings

STACK = 1000


class Simulation:
    def __init__(self, players, seed):
        self.rng = Random(seed)
        self.tournament = evenings.create(players, re_entries=2)
        self.people = dict(self.tournament.entrants.values_list("person", "pk"))
        self.stacks = dict.fromkeys(self.people.values(), STACK)  # of those who are in
        self.exits = {}  # when each went out, and what they had at the start of that hand
        self.entries = Counter(self.people.values())
        self.done = Counter()
        self.time = 0
        self.check()

    def check(self):
        self.now = now = evenings.look(self.tournament)
        logs = self.seats_in_the_logs()
        assert sorted(entrant for entrant, *_ in logs) == sorted(self.stacks), "each player has one seat"
        assert {entrant: chips for entrant, _, _, chips in logs} == self.stacks
        assert logs == {(seat.entrant, seat.table, seat.number, seat.chips) for seat in now.seats}
        assert now.counted == now.in_play == sum(self.stacks.values()) == self.entries.total() * STACK

        after_moves = {entrant: (table, seat) for entrant, table, seat, _ in logs}
        after_moves |= {move.who.entrant: (move.table, move.seat) for move in now.moves}
        assert len(set(after_moves.values())) == len(after_moves)
        sizes = Counter(table for table, _ in after_moves.values()).values()
        assert max(sizes) - min(sizes) <= 1
        assert len(sizes) == -(-len(self.stacks) // 8)

        places = dict.fromkeys(self.stacks, 1 if len(self.stacks) == 1 else None)
        for entrant, exit in self.exits.items():
            places[entrant] = 1 + len(self.stacks) + sum(other > exit for other in self.exits.values())
        assert now.places == places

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
        """Even tables record their hands, and odd ones say who went out."""
        winner, *losers = self.rng.sample(table.players, min(len(table.players), self.rng.choice([2, 2, 3])))
        before = dict(self.stacks), dict(self.exits)
        if table.number % 2:
            do(self.tournament, knockouts.knock_out, table, [[loser] for loser in losers], winner, PHONE)
            self.lose(losers, winner, {loser: -rank for rank, loser in enumerate(losers)})
        else:
            changes = {table.seats.index(loser): -self.stacks[loser] for loser in losers}
            changes[table.seats.index(winner)] = -sum(changes.values())
            evenings.play_hand(self.tournament, table.number, changes)
            self.lose(losers, winner, before[0])
        self.did("double elimination" if len(losers) > 1 else "elimination")

        if not self.done["undo"] or self.rng.random() < self.chance:
            match = evenings.table(self.tournament, table.number).match
            if self.rng.random() < 0.5:
                recording.record(match, Undo(last_change(match).pk), PHONE)
            else:
                do(self.tournament, knockouts.undo, evenings.entrant(self.tournament, losers[0]))
            self.stacks, self.exits = before
            self.did("undo")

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
            do(self.tournament, moving.confirm, some)
            with pytest.raises(Refused):
                do(self.tournament, moving.confirm, some)
            targets = {move.table for move in self.now.moves}
            self.did("move")
            for number in targets:
                evenings.deal_now(self.tournament, number)

    def re_enter(self):
        if may := [entrant for entrant in self.exits if self.entries[entrant] < 3]:
            entrant = self.rng.choice(may)
            do(self.tournament, entering.buy_in, [evenings.entrant(self.tournament, entrant)])
            del self.exits[entrant]
            self.join(entrant, "re-entry")

    def enter_late(self):
        (entrant,) = do(self.tournament, entry.enter, [f"Latecomer {len(self.people)}"])
        self.people[entrant.person_id] = entrant.pk
        self.join(entrant.pk, "late entry")

    def join(self, entrant, what):
        self.stacks[entrant] = STACK
        self.entries[entrant] += 1
        self.did(what)
        evenings.deal_now(self.tournament, self.now.seated[entrant].table)

    def play(self, chance):
        self.chance = chance
        self.enter_late()
        while len(self.stacks) > 1:
            tables = [table for table in self.now.tables if len(table.players) > 1]
            sources = {move.who.table for move in self.now.moves}
            untried = sources and not self.done["correction after a move"]
            if tables and (untried or self.rng.random() < chance):
                self.hand_then_correction(max(tables, key=lambda table: table.number in sources))
            elif tables:
                self.eliminate(self.rng.choice(tables))
            if self.done["re-entry"] < 8 and self.rng.random() < chance:
                self.re_enter()
            # Moves often wait, so that other tables lose players meanwhile.
            if self.done["correction after a move"] and self.rng.random() < 0.6:
                self.move()


@pytest.mark.parametrize(("players", "chance"), [(9, 0.3), (23, 0.2), (200, 0.05)])
def test_a_freezeout_is_played_to_the_end(db, players, chance):
    simulation = Simulation(players, seed=1)
    simulation.play(chance)
    assert simulation.done.keys() >= {
        "re-entry",
        "undo",
        "double elimination",
        "move",
        "correction after a move",
    }

    do(simulation.tournament, running.set_finished, finished=True)
    places = {
        simulation.people[person]: place for person, place in final_places(simulation.tournament).items()
    }
    assert places == simulation.now.places
    assert len(places) == players + 1
    for match in Match.objects.all():
        replay = export(match).replay
        assert (replay.fault, replay.table) == (None, match.table)
