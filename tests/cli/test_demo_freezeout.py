from scorekeeper.cli.demo import freezeout
from scorekeeper.tournaments.freezeout import timing
from scorekeeper.tournaments.freezeout.overview import Overview
from scorekeeper.tournaments.models import Tournament


def test_the_demo_has_a_freezeout_in_progress(organiser):
    assert [organiser.get(path).status_code for _, path in freezeout.fill()] == [200] * 2

    tournament = Tournament.objects.get()
    overview, now = Overview.of(tournament), timing.now(tournament)
    assert (now.number, now.running) == (3, True)
    assert [table.records for table in overview.tables] == [True, False, False]
    assert (overview.entries, overview.difference) == (22, 0)
    assert overview.out
    assert overview.moves
