import pytest

from tests.games.stud.script import play, points, refused, then


@pytest.mark.parametrize(
    ("script", "last", "code"),
    [
        ("paid 0 2", "paid 0 9", "paid_twice"),
        ("", "paid 0 1", "below_ante"),
        ("", "paid 0 91", "over_stack"),
        ("fold 0", "muck 0", "has_folded"),
        ("muck 0", "fold 0", "has_mucked"),
        ("show 0 2c 3c 4c 5c 7d", "muck 0", "has_shown"),
        ("fold 0; fold 1", "fold 2", "last_cannot_fold"),
        ("show 0 2c 3c 4c 5c 7d", "community As", "community_after_show"),
        ("", "show 0 2c 3c 4c 5c", "wrong_hand_size"),
        ("community As", "show 0 2c 3c 4c 5c 6c 7c 8c", "wrong_hand_size"),
        ("", "check 0", "deal.wrong_depth"),
    ],
)
def test_refused_entries(script, last, code):
    hand = play(script, 90, 90, 90, depth="cards")
    with refused(code):
        then(hand, last)


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("paid 0 22; fold 0; fold 1", "folded_on_top"),
        ("paid 0 22; paid 1 7; muck 1; fold 2", "unmatched"),
        ("fold 2", "hands_missing"),
    ],
)
def test_refused_at_close(script, code):
    hand = play(script, depth="cards")
    with refused(code):
        points(hand)


def test_a_stack_below_the_ante_pays_what_it_has():
    assert points(play("paid 0 1; muck 1; muck 2", 1, 90, 90, depth="cards")) == [2, -2, 0]


def test_a_fold_may_follow_when_only_a_mucker_is_left():
    assert points(play("muck 0; fold 1; fold 2", depth="cards")) == [4, -2, -2]


def test_up_cards_are_part_of_the_hand_that_is_shown():
    hand = play("board 0 Ac Ad; board 1 Kc; fold 2", depth="cards")
    assert points(then(hand, "show 0 2c 3d 7h; show 1 Kd 4c 5d 9s")) == [4, -2, -2]
    for script, code in [
        ("show 0 2c 3d 4h 5s 6c 7d", "wrong_hand_size"),
        ("board 0 2c", "late_board"),
        ("board 2 Kc", "card_taken"),
    ]:
        with refused(code):
            then(hand, script)
