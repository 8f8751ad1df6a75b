"""Tournaments with everything awkward in them, for paper and files."""

from datetime import date, timedelta
from fractions import Fraction
from io import BytesIO
from random import Random
from unittest.mock import patch

from PIL import Image, ImageDraw

from scorekeeper.clubs.models import Club, Person
from scorekeeper.matches.models import Match
from scorekeeper.seasons.models import Season
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.freezeout import buy_ins, chip_counts, eliminations, floor, rebuys
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds import attendance, draws, results
from tests.seasons.club import give_places
from tests.tournaments.evenings import PHONE, create, deal, do, key, next_round, play_round
from tests.tournaments.freezeout import evenings as stud

NAMES = [
    "Małgorzata Świętosława Brzęczyszczykiewicz-Żółtowska",
    "Marie-Ségolène de La Rochefoucauld-d’Estissac",
    "Łukasz Ćwikliński",
    "Zoé Lœuillet",
    "Émile Noël",
    "Żaneta Źdźbło",
    "=SUM(A1:A9)",
    '<b>Bob</b> & "Co"; Ltd, too',
    "-Dash",
    "Anna Nowak",
    "François Ça",
]


def entrant(tournament, name):
    return tournament.entrants.get(members__person__name=name)


def club(name="Klub Karciany „Żołądź”"):
    image, file = Image.new("RGBA", (240, 160)), BytesIO()
    ImageDraw.Draw(image).ellipse((0, 0, 239, 159), "darkred")
    image.save(file, "PNG")
    Club.objects.update_or_create(pk=1, defaults={"name": name, "logo": file.getvalue(), "logo_stamp": "a"})


def tied():
    """One round of threes, in which the first two of every table are level."""
    tournament = create(NAMES, table_size=3, full_tables=True, rounds=2)
    for table, last in zip(next_round(tournament), (-20, -20, 41), strict=True):
        key(table, 100, 100, last)
    do(tournament, results.adjust, entrant(tournament, "Anna Nowak"), Fraction(-1, 4), "+late")
    tournament.refresh_from_db()
    return tournament


def rotation(game="rummy"):
    """In its second round of four: a penalty, a withdrawal, a latecomer, and one table in mid-match."""
    tournament = create(
        NAMES, game=game, table_size=4, rounds=4, minutes=30, place_points={"4": ("4", "5/2", "2", "1")}
    )
    play_round(tournament)
    do(tournament, results.adjust, entrant(tournament, NAMES[0]), Fraction(-3, 2), "Téléphone à table")
    do(tournament, attendance.withdraw, [entrant(tournament, "-Dash").pk], 2)
    do(tournament, registration.enter, ["Late Comer"])
    do(tournament, attendance.fill_gaps)
    do(tournament, draws.pin, entrant(tournament, NAMES[1]), 1)
    first, second, _third = next_round(tournament)
    key(first, *(90, 90, 40, 10)[: len(first.present)])
    deal(second, *(30, -10, 5, 0)[: len(second.present)])
    tournament.refresh_from_db()
    return tournament


def swiss_with_finals():
    """Pairs, with byes and a walkover, played to the end."""
    tournament = create(NAMES, "swiss", "briscan", table_size=2, rounds=2, finals=4)
    play_round(tournament)
    absent, *others = next_round(tournament)
    do(tournament, attendance.withdraw, absent.seats[:1], 2)
    for table in others:
        key(table, 600, 100 + table.number)
    play_round(tournament)
    play_round(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    return tournament


def knockout():
    """A tie settled by the organiser, and the next round still a draft."""
    tournament = create(NAMES, "knockout", table_size=4)
    for table in next_round(tournament):
        key(table, *(90, 50, 50, 10)[: len(table.present)])
        table.refresh_from_db()
        do(tournament, results.break_tie, table, table.present[2:3])
    do(tournament, draws.draw, 2, seed=0)
    return tournament


def not_begun():
    return create(NAMES[:5], "round_robin", "stud", table_size=2)


@patch.object(floor, "Random", lambda stamp: Random(0))
def freezeout():
    """A re-entry, a late entry struck off, someone gone home, a write-off, a move due and a hand begun."""
    tournament = stud.create([*NAMES, "Ola", "Jan", "Ewa", "Luc", "Léa"])
    do(tournament, registration.enter, ["Struck Off"])  # who opens a third table, alone
    struck = entrant(tournament, "Struck Off")
    do(tournament, buy_ins.cancel, struck)
    do(tournament, registration.remove_entrant, struck)
    stud.play_hand(tournament, 1, {0: 120, 1: -120})
    do(tournament, buy_ins.buy_in, [stud.entrant(tournament, stud.knock_out(tournament, 2))])
    stud.at_minute(tournament, 12)
    do(tournament, eliminations.retire, stud.entrant(tournament, stud.table(tournament, 1).players[3]))
    for _ in range(2):
        stud.knock_out(tournament, 1)
    stud.make_moves(tournament)
    counted = stud.table(tournament, 2)
    do(tournament, chip_counts.count, counted, {counted.players[0]: 990}, PHONE)
    do(tournament, chip_counts.write_off)
    for _ in range(2):
        stud.knock_out(tournament, 1)
    stud.begin_hand(tournament, 2)
    assert stud.look(tournament).moves
    return tournament


@patch.object(floor, "Random", lambda stamp: Random(0))
def poker_night():
    """Rebuys with chips and without, add-ons, and a move that waits for the big blind."""
    tournament = stud.create([*NAMES, *map(str, range(20 - len(NAMES)))], game="poker", **stud.REBUYS)
    first = stud.table(tournament, 1).players
    do(tournament, rebuys.rebuy, first[9])
    do(tournament, rebuys.rebuy, stud.knock_out(tournament, 1))
    do(tournament, rebuys.add_on, first[5:])
    for _ in range(2):
        stud.knock_out(tournament, 2)
    assert stud.look(tournament).open_moves
    return tournament


@patch.object(floor, "Random", lambda stamp: Random(0))
def finished_freezeout():
    """Two go out in one hand with the same stack, and share a place."""
    tournament = stud.create(NAMES[:10])
    first = stud.table(tournament, 1)
    do(tournament, eliminations.knock_out, first, [first.players[:2]], first.players[2], PHONE)
    stud.play_out(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    return tournament


def secrets():
    """Whatever lets someone write at a table."""
    return [
        secret
        for match in Match.objects.all()
        for secret in (match.link.token, match.link.code, match.link.spaced_code)
    ]


def season(evenings, best=None):
    """The first two players share a place on every evening, and the last misses the first evening."""
    people = Person.objects.bulk_create(Person(name=name, regular=True) for name in NAMES)
    rng, start = Random(0), date(2025, 9, 5)
    for week in range(evenings):
        tournament = Tournament.objects.create(
            name=f"Soirée n° {week + 1}",
            date=start + timedelta(weeks=week),
            game_key="rummy",
            format="rotation",
            rules={},
            setup={"table_size": 4},
            finished=True,
        )
        others = people[2:] if week else people[2:-1]
        placed = [(1, people[0]), (1, people[1]), *enumerate(rng.sample(others, len(others)), 3)]
        give_places(tournament, placed)
    return Season.objects.create(name="Saison d’hiver", starts=start, best=best)


def third_place():
    tournament = create(NAMES[:4], "knockout", "briscan", third_place=True)
    play_round(tournament), play_round(tournament)
    return tournament
