import pytest

from games import referee
from games.entries import Depth
from games.stud import GAME
from tests.games.stud.script import play, points, refused, then, ups

THIRD = ups("4d Qs")
SIXTH = THIRD + "bring_in 0; call 1;" + "check 1; check 0;".join(map(ups, ["5d 2c", "6d 9h", "7d Th"]))
SEVENTH = SIXTH + "check 1; check 0;"
SHOWDOWN = SEVENTH + "check 1; check 0;"


@pytest.mark.parametrize(
    ("script", "last", "code"),
    [
        ("up 0 4d", "up 0 5d", "has_up_card"),
        ("up 0 4d", "up 1 4d", "card_taken"),
        ("up 0 4d", "fold 1", "up_cards_first"),
        (THIRD, "up 0 5d", "betting_first"),
        (THIRD + "bring_in 0; fold 1", "muck 0", "hand_over"),
        (SIXTH, "community Ac", "community_mistimed"),
        (SEVENTH + "check 1", "community Ac", "community_mistimed"),
        (SEVENTH, "muck 0", "betting_first"),
        (SEVENTH + "community Ac", "community Ad", "second_community"),
        (SHOWDOWN, "fold 0", "betting_over"),
        (SHOWDOWN, "up 0 Ac", "betting_over"),
        (SHOWDOWN, "show 0 Ac Ad", "wrong_down_cards"),
        (SHOWDOWN, "show 0 Ac Ad Ac", "card_twice"),
        (SHOWDOWN + "muck 0", "show 0 Ac Ad Ah", "has_mucked"),
        (SEVENTH + "community Ac; check 1; check 0", "show 0 Kc Kd Kh", "wrong_down_cards"),
        (SEVENTH + "community Ac; check 1; check 0", "show 0 Kc Ac", "card_shared"),
        (SHOWDOWN, "paid 0 7", "deal.wrong_depth"),
    ],
)
def test_entries_out_of_place(script, last, code):
    hand = play(script, 90, 90)
    with refused(code):
        then(hand, last)


@pytest.mark.parametrize(
    ("script", "code"),
    [("", "up_cards_first"), (SEVENTH, "betting_first"), (SHOWDOWN + "show 0 Ac Ad Ah", "hands_missing")],
)
def test_closing_too_soon(script, code):
    hand = play(script, 90, 90)
    with refused(code):
        points(hand)


def test_a_shared_card_counts_in_every_hand_but_not_on_a_board():
    hand = play(SEVENTH + "community 4c", 90, 90)
    assert hand.round.turn == 1
    assert points(then(hand, "check 1; check 0; show 1 Qd Kc; show 0 4h Js")) == [7, -7]


def test_all_in_players_get_their_cards_with_no_betting():
    hand = play(THIRD + "bet 0; call 1;" + ups("5d 2c") + ups("6d 9h") + ups("7d Th"), 90, 12)
    assert points(then(hand, "community Ac; show 1 Qd Kc; show 0 3h Js")) == [12, -12]


def test_the_shared_card_comes_before_the_showdown_even_with_no_betting_left():
    hand = play(THIRD + "bet 0; call 1;" + ups("5d 2c") + ups("6d 9h") + ups("7d Th") + "muck 1", 90, 12)
    with refused("community_mistimed"):
        then(hand, "community Ac")


def test_an_adjustment_may_follow_the_last_fold():
    assert points(play(THIRD + "bring_in 0; fold 1; adjust 1 -3", 90, 90)) == [2, -5]


def test_an_open_hand_shows_what_is_paid_so_far():
    outcome = referee.provisional(GAME, play(THIRD + "bet 0", 90, 90))
    assert [outcome.points(0), outcome.points(1)] == [-22, -2]
    assert not referee.provisional(GAME, play("")).lines


def test_dropping_to_cards_keeps_payments_folds_and_cards():
    hand = referee.at_depth(GAME, play(ups("4d Qs 8h") + "bet 0; fold 1; call 2"), Depth.CARDS)
    assert (hand.paid, hand.folded) == ({0: 22, 1: 2, 2: 22}, (1,))
    assert hand.boards == {0: ("4d",), 1: ("Qs",), 2: ("8h",)}
    hand = referee.at_depth(GAME, play(SHOWDOWN + "show 0 Ac Ad Ah", 90, 90), Depth.CARDS)
    assert len(hand.own_cards(0)) == 7
