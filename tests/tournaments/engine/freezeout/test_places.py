from scorekeeper.tournaments.engine.freezeout.places import Exit, places

EXITS = {1: Exit(1, 900), 2: Exit(2, 100), 3: Exit(2, 300), 4: Exit(2, 100)}


def test_later_is_better_and_within_a_hand_the_larger_stack():
    assert list(places({5: 50}, EXITS).items()) == [(5, 1), (3, 2), (2, 3), (4, 3), (1, 5)]


def test_those_still_in_are_placed_only_when_play_is_stopped():
    assert places({5: 10, 6: 40}, EXITS) == {6: None, 5: None, 3: 3, 2: 4, 4: 4, 1: 6}
    assert places({5: 10, 6: 40, 7: 10}, {}, stopped=True) == {6: 1, 5: 2, 7: 2}
