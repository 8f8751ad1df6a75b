import pytest

from tests.games.stud.script import play, points, refused, say, then, ups

THIRD = ups("4d Qs 8h")  # Ada brings in
CALLED = THIRD + "bring_in 0; call 1; call 2;"
FOURTH = CALLED + ups("6c Th 3s")  # Ben starts, and each has paid 7
PAIRED = CALLED + ups("4s Th 3s")  # Ada starts


def test_aces_are_high_and_suits_break_ties_for_the_bring_in():
    hand = play(ups("Ac 5h 5d"))
    assert (hand.round.turn, say(hand.round.why)) == (2, "5♦ is lowest")


@pytest.mark.parametrize(
    ("script", "last", "code"),
    [
        (THIRD, "bring_in 1", "out_of_turn"),
        (THIRD, "fold 0", "must_bring_in"),
        (THIRD, "check 0", "must_bring_in"),
        (THIRD + "bring_in 0", "bring_in 1", "late_bring_in"),
        (THIRD + "bring_in 0", "check 1", "cannot_check"),
        (FOURTH, "bring_in 1", "late_bring_in"),
        (FOURTH, "call 1", "nothing_to_call"),
        (FOURTH + "bet 1; bet 2; bet 0; bet 1", "bet 2", "capped"),
        (PAIRED, "bet 0 big", "no_big_bet"),
    ],
)
def test_illegal_actions(script, last, code):
    hand = play(script)
    with refused(code):
        then(hand, last)


def test_calling_the_bring_in_ends_the_round():
    hand = play(CALLED)
    assert (hand.street, hand.round) == (4, None)


def test_a_fold_facing_no_bet_is_accepted():
    assert points(play(FOURTH + "fold 1; fold 2")) == [14, -7, -7]


def test_wagers_are_big_from_fifth_street():
    hand = play(FOURTH + "bet 1; call 2; call 0;" + ups("2c 2d 2h") + "bet 1; bet 2")
    assert hand.paid == {0: 27, 1: 67, 2: 107}


def test_the_bring_in_passes_on_from_an_all_in_player_and_again_with_a_fold():
    hand = play(ups("4d Qs 8h 9c"), 2, 90, 90, 90)
    assert say(hand.round.why) == "4♦ is lowest, but Ada is all in"
    with refused("must_open"):
        then(hand, "check 1")
    assert then(hand, "fold 1; bring_in 2").paid[2] == 7


def test_no_round_starts_when_only_the_lowest_card_has_chips():
    assert play(THIRD, 90, 2, 1).street == 4


def test_an_all_in_best_board_passes_the_start_clockwise():
    assert play(FOURTH, 90, 7, 90).round.turn == 2


def test_the_last_player_with_chips_must_still_answer_a_short_bring_in():
    hand = play(ups("4d Qs") + "bring_in 0", 3, 90)
    assert then(hand, "call 1").paid == {0: 3, 1: 7}
    with refused("nobody_to_raise"):
        then(hand, "bet 1")


def test_an_opening_bet_within_the_bring_in_is_a_bring_in_even_at_half_a_bet():
    hand = play(THIRD + "bet 0", 14, 90, 90, bring_in=15)
    assert (hand.round.high, hand.round.wagers) == (15, 0)
    assert then(hand, "bet 1").paid[1] == 22


def test_on_later_streets_a_tiny_bet_is_called_as_it_is():
    assert play(FOURTH + "bet 1; call 2", 90, 10, 90).paid[2] == 10


def test_a_short_completion_does_not_reopen_for_the_bring_in():
    hand = play(THIRD + "bring_in 0; bet 1", 90, 11, 90)
    assert then(hand, "bet 2; bet 0").paid == {0: 42, 1: 11, 2: 22}
    with refused("not_reopened"):
        then(hand, "call 2; bet 0")


def test_half_a_bet_is_a_full_wager_and_the_next_raise_goes_a_bet_beyond_it():
    hand = play(FOURTH + "check 1; bet 2; call 0; bet 1", 90, 90, 17)
    assert (hand.round.high, hand.round.wagers) == (30, 2)


def test_a_checker_may_not_raise_less_than_half_a_bet():
    hand = play(FOURTH + "check 1; bet 2; call 0", 90, 90, 16)
    with refused("not_reopened"):
        then(hand, "bet 1")


def test_short_all_ins_add_up_to_a_full_wager():
    hand = play(ups("4d Qs 8h 9c") + "bet 0; bet 1; bet 2; call 3; bet 0", 200, 27, 33, 200)
    assert (hand.round.high, hand.round.wagers) == (51, 3)


def test_a_raise_needs_chips_beyond_the_call():
    hand = play(THIRD + "bet 0", 90, 22, 90)
    with refused("too_short"):
        then(hand, "bet 1")


def test_the_limit_lifts_only_if_two_are_left_before_it_is_reached():
    lifted = play(THIRD + "bet 0; bet 1; bet 2; fold 0; bet 1; bet 2; bet 1", cap_heads_up=False)
    assert lifted.round.high == 120
    capped = play(THIRD + "bet 0; bet 1; bet 2; bet 0; fold 1", cap_heads_up=False)
    with refused("capped"):
        then(capped, "bet 2")


def test_an_all_in_player_is_still_in_so_the_limit_holds():
    hand = play(THIRD + "bet 0; call 1; bet 2; bet 0; bet 2", 900, 10, 900, cap_heads_up=False)
    with refused("capped"):
        then(hand, "bet 0")


def test_the_big_bet_outlives_the_pair_that_allowed_it_but_not_the_street():
    hand = play(PAIRED + "fold 0; bet 1 big; bet 2; call 1", open_pair_big_bet=True)
    assert hand.paid[1] == 87
    with refused("no_big_bet"):
        then(hand, "up 1 Qd; up 2 2c; bet 1 big")


def test_the_big_bet_needs_a_pair():
    hand = play(FOURTH, open_pair_big_bet=True)
    with refused("no_big_bet"):
        then(hand, "bet 1 big")


@pytest.mark.parametrize(("ties", "starter"), [("position", 1), ("suit", 2)])
def test_equal_boards(ties, starter):
    hand = play(ups("4d Js 8c") + "bring_in 0; call 1; call 2;" + ups("6c 8d Jh"), board_ties=ties)
    assert hand.round.turn == 1
    hand = play(ups("4d Jd 8c") + "bring_in 0; call 1; call 2;" + ups("6c 8s Jh"), board_ties=ties)
    assert hand.round.turn == starter
