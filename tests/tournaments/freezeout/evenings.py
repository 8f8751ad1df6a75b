"""Sets freezeouts up and plays them through the same services as the desk and the phones."""

import html
import re
from collections import defaultdict
from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl

from django.urls import reverse

from games.cards import Card
from games.decoding import plain
from games.entries import Depth, Points
from games.match import DealRecord
from games.registry import find_game
from games.stud.entries import Up
from scorekeeper.matches.log import write
from scorekeeper.matches.log.corrections import Correct
from scorekeeper.matches.log.deal_commands import EnterDeal, Misdeal
from scorekeeper.tournaments import clock, lifecycle, registration
from scorekeeper.tournaments.engine.freezeout.levels import Level, stake_keys
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.freezeout import balancing, buy_ins, chip_counts, eliminations
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.web.writes import editing
from tests.access.pages import Page
from tests.tournaments.evenings import PHONE, do

STUD, POKER = find_game("stud"), find_game("poker")


def level(game, *figures, rest=0):
    """The game's stakes in their order, the smallest chip, and the minutes."""
    *stakes, minutes = figures
    return Level(dict(zip(stake_keys(game), stakes, strict=True)), minutes, rest)


LEVELS = (
    level(STUD, 2, 5, 20, 40, 1, 10),
    level(STUD, 5, 10, 30, 60, 1, 10, rest=5),
    level(STUD, 10, 15, 50, 100, 5, 10),
    level(STUD, 20, 30, 100, 200, 5, 10),
)
BLINDS = (
    level(POKER, 5, 10, 0, 1, 10),
    level(POKER, 10, 20, 0, 1, 10, rest=5),
    level(POKER, 25, 50, 5, 5, 10),
    level(POKER, 50, 100, 10, 5, 10),
)
REBUYS = {"rebuy_chips": 800, "rebuy_limit": 2, "add_on_chips": 1500, "rebuy_until": 2}


def create(players, *, game="stud", drawn=True, **choices):
    """`players` is a number, or names."""
    played, levels = find_game(game), {"stud": LEVELS, "poker": BLINDS}[game]
    usual = replace(FreezeoutConfig.usual(played), levels=levels, stack=1000, chip=1, late_until=2)
    setup = replace(usual, **choices)
    rules, name = plain(setup.table_rules(played.rules_type())), f"{game.title()} night"
    with editing() as edits:
        tournament = lifecycle.create(
            edits, name=name, game_key=game, format="freezeout", rules=rules, setup=setup.plain()
        )
    names = [f"Player {number:03}" for number in range(players)] if isinstance(players, int) else players
    do(tournament, registration.enter, names)
    if drawn:
        do(tournament, buy_ins.draw, Random(1))
    return tournament


def look(tournament):
    tournament.refresh_from_db()
    return Snapshot(tournament)


def table(tournament, number):
    return tournament.freezeout_tables.select_related("match__link").get(number=number)


def sizes(tournament):
    return [len(table.players) for table in look(tournament).tables]


def entrant(tournament, pk):
    return tournament.entrants.get(pk=pk)


def at_minute(tournament, minutes):
    """Time passes, and the server's timer notices."""
    do(tournament, lambda editor: clock.set_elapsed(editor.tournament, 60 * minutes))
    do(tournament, format_of(tournament).after_time_passed)


def elimination(tournament, entrant):
    """Its id, for someone who is out."""
    return look(tournament).exits[entrant].pk


def undo(tournament, entrant):
    do(tournament, eliminations.undo, elimination(tournament, entrant))


def _points(state, changes):
    seats = [seat for seat in state.present if state.total(seat)]
    return DealRecord(Depth.POINTS, tuple(Points(seat, changes.get(seat, 0)) for seat in seats))


def play_hand(tournament, number, changes):
    """A phone enters what was won and lost, by seat. Gives the hand's id."""
    match = table(tournament, number).match
    hand = match.open_deal().pk
    write.record(match, EnterDeal(_points(match.table, changes)), PHONE)
    return hand


def correct(tournament, number, hand, changes):
    match = table(tournament, number).match
    before = match.steps.get(pk=hand).played(match.game).before
    write.record(match, Correct(hand, _points(before, changes)), PHONE)


def begin_hand(tournament, number):
    """Enter an up card, which leaves the table in the middle of a hand."""
    match = table(tournament, number).match
    seat = match.game.dealt_in(match.table)[0]
    content = DealRecord(Depth.MOVES, (Up(seat, Card("2c")),), open=True)
    write.record(match, Correct(match.open_deal().pk, content), PHONE)


def throw_in(tournament, number):
    write.record(table(tournament, number).match, Misdeal(), PHONE)


def deal_now(tournament, number):
    do(tournament, lambda editor: Floor.of(editor).deal_now(Floor.of(editor).tables[number - 1]))


def knock_out(tournament, number=None):
    """The first player at a table loses all to the last, by the two taps. Gives who is out."""
    at = table(tournament, number) if number else max(look(tournament).tables, key=lambda at: len(at.players))
    do(tournament, eliminations.knock_out, at, [at.players[:1]], at.players[-1], PHONE)
    return at.players[0]


def tap_out(tournament, loser, winner):
    at = table(tournament, look(tournament).seated[loser].table)
    do(tournament, eliminations.knock_out, at, [[loser]], winner, PHONE)


def count(tournament, number, stacks):
    do(tournament, chip_counts.count, table(tournament, number), stacks, PHONE)


def stacks(tournament):
    """By entrant. They must add up to the chips in play."""
    now = look(tournament)
    assert now.difference == 0
    return {seat.entrant: seat.chips for seat in now.seats}


def make_moves(tournament):
    if moves := look(tournament).moves:
        do(tournament, balancing.confirm, [move.id for move in moves])
    while due := look(tournament).open_moves:
        do(tournament, balancing.send, due[0].id, due[0].choices[0].entrant)


def play_out(tournament):
    make_moves(tournament)
    while look(tournament).left > 1:
        knock_out(tournament)
        make_moves(tournament)


def desk_url(name, tournament, *args):
    return reverse(f"freezeout:{name}", args=[tournament.pk, *args])


def table_url(name, at, *args):
    return reverse(f"freezeout:{name}", args=[at.match.link.token, *args])


class Button:
    """The first form on a page whose address holds `part`, as it is now. It can be pressed much later."""

    def __init__(self, client, page, part):
        form = next(form for form in Page(client.get(page).text).forms if part in form.address)
        self.client, self.address, self.fields = client, form.address, defaultdict(list)
        for control in form.controls:
            self.fields[control.name] += control.chosen

    def press(self, **more):
        return self.client.post(self.address, self.fields | more, follow=True)


def press(client, page, part):
    return Button(client, page, part).press()


def save_as_played_before(phone, fields, refused):
    """Take that way on from the conflict screen of a typed hand. Gives whether it was saved."""
    way = re.search(r'value="([^"]*)"[^>]*>Save mine as played before', refused.json()["choice"])[1]
    return phone.enter("points", fields | dict(parse_qsl(html.unescape(way)))).json()["saved"]
