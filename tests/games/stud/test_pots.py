from dataclasses import replace

from games import referee
from games.entries import Depth
from games.stud import GAME
from games.stud.pots import pots_so_far
from tests.games.stud.script import lines, play, points, say, table, then, ups

ACES, KINGS, TWOS = "Ac Ad 7h 5s 3c", "Kc Kd 7d 5h 3d", "2c 2d 7s 5c 3h"


def test_each_pot_goes_to_the_best_hand_that_paid_for_it():
    script = (
        f"paid 0 10; paid 1 60; paid 2 60; paid 3 22; fold 3; show 0 {ACES}; show 1 {KINGS}; show 2 {TWOS}"
    )
    hand = play(script, 10, 90, 90, 90, depth="cards")
    assert lines(hand, 0) == [
        (-10, "All in"),
        (0, "Pair of aces, seven kicker"),
        (40, "Main pot: aces beat kings"),
    ]
    assert lines(hand, 1)[-1] == (112, "Side pot: kings beat twos")
    assert lines(hand, 3) == [(-22, "Paid in, then folded")]


def test_an_uncalled_bet_goes_back_and_is_no_pot():
    hand = play(f"paid 0 10; paid 1 60; paid 2 22; fold 2; show 0 {ACES}; muck 1", 10, 90, 90, depth="cards")
    assert lines(hand, 1) == [
        (-60, "Paid in"),
        (38, "Uncalled bet returned"),
        (0, "Mucked"),
        (24, "Side pot: the others folded"),
    ]


def test_a_side_pot_that_everyone_mucked_goes_to_the_last_of_them():
    hand = play("paid 0 10; paid 1 60; paid 2 60; muck 2; muck 1", 10, 90, 90, depth="cards")
    assert points(hand) == [20, 40, -60]
    assert lines(hand, 1)[-1] == (100, "Side pot: the last to muck keeps it")


def test_odd_chips_go_one_each_by_the_highest_card_and_an_ace_is_high_in_a_wheel():
    shows = "show 0 Ac 2c 3c 4c 5s; show 1 Ah 2d 3d 4d 5d; show 2 Ad 2h 3h 4h 5h"
    hand = play(f"fold 3; {shows}", 90, 90, 90, 90, depth="cards")
    assert points(hand) == [0, 1, 1, -2]
    assert lines(hand, 1)[-2:] == [
        (2, "Pot of 8, split: the best five cards are equal"),
        (1, "Pot: odd chip, for the higher card or suit"),
    ]


def test_the_odd_chip_looks_at_the_best_five_only_and_past_a_shared_card():
    shows = "community As; show 0 Kc 9c 9d 7c 3s; show 1 Kd 9h 9s 7d 2c"
    assert points(play(f"paid 0 9; paid 1 9; paid 2 7; fold 2; {shows}", depth="cards")) == [3, 4, -7]


def test_each_pot_is_split_by_itself():
    shows = "show 1 Kc 9c 9d 7c 3s; show 2 Kd 9h 9s 7d 3c"
    script = f"paid 0 5; paid 1 9; paid 2 9; paid 3 8; paid 4 5; muck 0; fold 3; fold 4; fold 5; {shows}"
    hand = play(script, 5, *[90] * 5, depth="cards")
    assert points(hand)[1:3] == [13 + 5 - 9, 14 + 6 - 9]


def test_less_than_a_chip_is_left_over_after_the_smallest_chip_is_raised():
    before = table(30, 170, 100)
    rules = replace(before.rules, chip=25, ante=25, bring_in=25, small_bet=50, big_bet=100)
    hand = referee.begin(GAME, replace(before, rules=rules), Depth.CARDS)
    script = "paid 0 30; paid 1 30; paid 2 30; muck 0; show 1 Kc 9c 9d 7c 3s; show 2 Kd 9h 9s 7d 3c"
    assert points(then(hand, script)) == [-30, 40 - 30, 50 - 30]


def test_a_bet_still_to_be_called_makes_no_side_pot_but_an_all_in_does():
    def pots(*stacks):
        hand = play(ups("4d Qs 8h") + "bet 0; call 1", *stacks)
        return [(say(pot.name), pot.chips, pot.seats) for pot in pots_so_far(hand)]

    assert pots(90, 90, 90) == [("Pot", 46, (0, 1, 2))]
    assert pots(90, 10, 90) == [("Main pot", 22, (0, 1, 2)), ("Side pot", 12, (0, 2))]
