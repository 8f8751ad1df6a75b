"""Seeded evenings in every format, with people coming and going, run by pressing the desk's next step."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from games.messages import Refused
from scorekeeper.clubs.models import Person
from scorekeeper.exports.tournament_file import reading
from scorekeeper.exports.tournament_file.building import build
from scorekeeper.exports.tournament_file.writing import dump
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.engine import Pairing
from scorekeeper.tournaments.rounds import attendance, draws, swaps
from scorekeeper.tournaments.rounds.config import Partners
from scorekeeper.tournaments.rounds.display import next_action
from scorekeeper.tournaments.rounds.replacing import replace_partner
from scorekeeper.tournaments.rounds.schedule import Schedule
from tests.tournaments.evenings import (
    create,
    create_pairs,
    do,
    key,
    next_round,
    pair,
    play_round,
    rows,
    tables,
    url,
)

pytestmark = pytest.mark.django_db

SEEDS = [10]


def start(format, rng, players=None):
    pairs = "robin" in format or rng.random() < 0.4
    length = {} if format == Pairing.KNOCKOUT else {"rounds": 3, "finals": rng.choice([None, 4])}
    return create(players or rng.randint(7, 13), format.value, "briscan" if pairs else "rummy", **length)


def start_with_partners(format, partners, rng):
    length = {} if format == Pairing.KNOCKOUT else {"rounds": 3}
    if partners is Partners.CHANGING:
        return create(rng.randint(9, 14), format.value, "belote", **length)
    finals = {"finals": rng.choice([None, 4])} if length else {}
    return create_pairs(rng.randint(6, 9), format.value, third_place=True, **length, **finals)


def change_a_partner(tournament, rng):
    """For someone new, someone who was replaced, or someone of another pair, who may not be free."""
    schedule = Schedule(tournament)
    withdrawn = schedule.people(schedule.players.keys() - schedule.playing)
    known = Person.objects.filter(**{"pk__in": withdrawn} if withdrawn else {}).order_by("pk")
    new, first = rng.choice(["Late", rng.choice(known)]), rng.randint(1, tournament.round + 1)
    with suppress(Refused):
        do(tournament, replace_partner, rng.choice(sorted(schedule.players)), rng.randrange(2), new, first)


def upset(tournament, rng):
    schedule = Schedule(tournament)
    pairs, changing = (schedule.setup.partners is each for each in (Partners.FIXED, Partners.CHANGING))
    if pairs and rng.random() < 0.7:
        change_a_partner(tournament, rng)
    everyone, first = sorted(schedule.players), tournament.round + rng.randrange(2)
    match rng.randrange(5):
        case 0 if len(schedule.playing) > 5:
            do(tournament, attendance.withdraw, [rng.choice(everyone)], first)
        case 1:
            do(tournament, attendance.bring_back, min(set(everyone) - schedule.playing, default=0), first)
        case 2 if pairs:
            do(tournament, registration.enter_all, [pair(len(everyone) + 1)])
        case 2:
            do(tournament, registration.enter, ["Late"])
        case 3 if schedule.current:
            table = rng.choice(schedule.tables(schedule.current))
            one, other = rng.choice(table.seats), rng.choice(sorted(schedule.everyone_in(schedule.current)))
            if one != other and not {one, other} & set(schedule.current.absent):
                follow = rng.random() < 0.5 and not changing
                do(tournament, swaps.swap, tournament.round, one, other, scores_follow=follow)


def take_the_next_step(tournament, rng):
    """Whether there was one before the finish."""
    schedule = Schedule(tournament)
    begun = bool(schedule.current) and any(table.begun for table in schedule.tables(schedule.current))
    address, number = next_action.next_action(schedule, begun=begun).buttons[0].url, tournament.round
    match address.split("/")[-2]:
        case "finish":
            return False
        case "key-in":
            table = rng.choice([table for table in tables(tournament, number) if not table.done])
            key(table, *rng.sample(range(10, 10_000), len(table.sides)))
        case "latecomers":
            try:
                do(tournament, attendance.fill_gaps)
            except Refused:
                do(tournament, attendance.redraw, number + 1)
        case "redraw":
            do(tournament, attendance.redraw, int(address.split("/")[-3]))
        case "draw":
            do(tournament, draws.draw, number + 1, seed=rng.randrange(99))
        case "start":
            do(tournament, draws.start, number + 1)
        case _ if draws.has_other_players(schedule):
            do(tournament, draws.draw, schedule.drafts[0].number, again=True, seed=rng.randrange(99))
        case _:
            assert address == url("round", tournament, schedule.drafts[0].number)
            do(tournament, draws.publish)
    tournament.refresh_from_db()
    return True


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("format", "partners"),
    [(pairing, partners) for pairing, partners in product(Pairing, Partners) if partners.suits(pairing)],
)
@pytest.mark.slow
def test_each_player_is_in_one_place_each_round_whatever_happens(
    organiser, monkeypatch, format, partners, seed
):
    rng = Random(f"{format} {seed}")
    monkeypatch.setattr(draws.secrets, "randbits", rng.getrandbits)
    tournament = (
        start(format, rng) if partners is Partners.NONE else start_with_partners(format, partners, rng)
    )
    for _ in range(200):
        if not take_the_next_step(tournament, rng):
            break
        if rng.random() < 0.35:
            upset(tournament, rng)
        schedule = Schedule(tournament)
        for round in schedule.rounds:
            placed = [*round.byes, *(entrant for table in schedule.tables(round) for entrant in table.seats)]
            assert len(placed) == len(set(placed))
    else:
        pytest.fail("the evening never ended")

    schedule = Schedule(tournament)
    for round in schedule.published:
        for table in tables(tournament, round.number):
            assert table.done
            if table.is_played:
                due = [who for each in table.present for who in schedule.entrants[each].people(round.number)]
                assert {each.person for each in table.match.participants.all()} == set(due)
    do(tournament, lifecycle.set_finished, finished=True)
    saved, copy = dump(tournament), dump(build(reading.load(dump(tournament)), {}, "request"))
    for player in (*saved["players"], *copy["players"]):
        del player["withdrawal_order"]  # an import closes its gaps, and the file also lists the order itself
    assert copy == saved
    places = sorted(tournament.entrants.exclude(place=None).values_list("place", flat=True))
    assert places
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    for page in (url("desk", tournament), url("public", tournament), url("projector", tournament)):
        assert organiser.get(page).status_code == 200
    for entrant in tournament.entrants.all():
        assert organiser.get(url("player", tournament, entrant.pk)).status_code == 200


@pytest.mark.parametrize("format", [format for format in Pairing if format != Pairing.KNOCKOUT])
def test_everyone_is_placed_and_byes_are_fair(format):
    tournament = create(5, format.value, "briscan", rounds=5)
    everyone, byes = sorted(tournament.entrants.values_list("pk", flat=True)), Counter()
    for number in range(1, 6):
        seated = [entrant for table in play_round(tournament) for entrant in table.seats]
        resting = tournament.rounds.get(number=number).byes
        assert sorted(seated + resting) == everyone
        byes.update(resting)
        assert max(byes.values()) == 1


@pytest.mark.parametrize("format", Pairing)
def test_standings_do_not_depend_on_the_order_in_which_results_are_entered(format):
    def played(order):
        tournament = start(format, Random(format.value), players=9)
        for _ in range(2):
            seated = next_round(tournament)
            for table in seated[::order]:
                key(table, *Random(table.number).sample(range(10, 300), len(table.present)))
        return [(row.name, row.place, row.figures) for row in rows(tournament).values()]

    assert played(1) == played(-1)
