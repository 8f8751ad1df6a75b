from scorekeeper.cli.demo import freezeout, holdem
from scorekeeper.tournaments.freezeout import level_clock
from scorekeeper.tournaments.freezeout.snapshot import Snapshot
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money.prizes import prize_list
from scorekeeper.tournaments.money.takings import takings


def test_the_demo_has_a_freezeout_in_progress(organiser):
    assert [organiser.get(path).status_code for _, path in freezeout.fill()] == [200] * 2

    tournament = Tournament.objects.get()
    snapshot, now = Snapshot.of(tournament), level_clock.now(tournament)
    assert (now.number, now.running) == (3, True)
    assert [table.records for table in snapshot.tables] == [True, False, False]
    assert (snapshot.entries, snapshot.difference) == (22, 0)
    assert snapshot.out
    assert snapshot.moves


def test_the_demo_has_a_holdem_night_with_prizes(organiser):
    assert [organiser.get(path).status_code for _, path in holdem.fill()] == [200] * 3

    tournament = Tournament.objects.get()
    snapshot, now = Snapshot.of(tournament), level_clock.now(tournament)
    assert (now.number, now.running, now.rebuys_open) == (3, True, True)
    assert (snapshot.left, snapshot.rebuys, snapshot.difference) == (17, 3, 0)
    assert [line.text for line in prize_list(tournament).lines] == ["€108", "€64", "€43", "a ham"]
    assert takings(tournament).owing
