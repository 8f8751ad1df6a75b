import random
from dataclasses import replace
from importlib.resources import files

import pytest

from games import referee
from games.decoding import decode_rules
from games.entries import Depth
from games.events import Leave, NewRules, Sit, SitOut, TopUp
from games.house_rules import rules_in_force
from games.match import DealRecord, places, replay
from games.match import play as play_step
from games.record import read_record
from games.stud import GAME
from tests.games.stud.player import Dealer, random_deal
from tests.games.stud.script import entries, play, points, refused, say, table


def typed(script):
    return DealRecord(Depth.POINTS, entries(script))


def random_table(rng):
    chip = rng.choice([1, 1, 5])
    return table(
        *(chip * rng.choice([1, 3, 9, 14, 33, 70, 400]) for _ in range(rng.randint(2, 8))),
        chip=chip,
        ante=chip * rng.choice([0, 2]),
        bring_in=chip * rng.choice([1, 5, 12]),
        small_bet=chip * rng.choice([15, 20]),
        big_bet=chip * 40,
        max_bets=rng.choice([1, 3, 4]),
        cap_heads_up=rng.random() < 0.5,
        open_pair_big_bet=rng.random() < 0.5,
        board_ties=rng.choice(["position", "suit"]),
    )


@pytest.mark.parametrize("seed", range(4))
def test_chips_are_never_made_or_lost(seed):
    rng = random.Random(seed)
    bigger_chip = NewRules({"chip": 25, "ante": 25, "bring_in": 25, "small_bet": 50, "big_bet": 100})
    for _ in range(25):
        now = random_table(rng)
        in_play = sum(player.total for player in now.players)
        while not now.over and now.played < 8:
            if rng.random() < 0.1:
                now = play_step(GAME, now, bigger_chip).after
            depth = rng.choice(list(Depth))
            now = play_step(GAME, now, DealRecord(depth, random_deal(rng, now, depth))).after
            stacks = [player.total for player in now.players]
            assert sum(stacks) == in_play
            assert min(stacks) >= 0
            assert now.rules.chip == 25 or not any(stack % now.rules.chip for stack in stacks)


def test_moves_agree_with_another_account_of_the_betting_and_with_depth_cards():
    rng = random.Random(7)
    for _ in range(200):
        start = random_table(rng)
        dealer = Dealer(rng, start)
        dealer.play()
        hand = referee.enter_all(GAME, referee.begin(GAME, start, Depth.MOVES), dealer.moves)
        assert hand.paid == dealer.paid
        assert points(referee.at_depth(GAME, hand, Depth.CARDS)) == points(hand)
        for seat, won in enumerate(points(hand)):
            assert won <= sum(min(chips, hand.paid[seat]) for chips in hand.paid.values()) - hand.paid[seat]
        cut = dealer.moves[: rng.randrange(len(dealer.moves))]
        midway = referee.enter_all(GAME, referee.begin(GAME, start, Depth.MOVES), cut)
        assert referee.at_depth(GAME, midway, Depth.CARDS).paid == midway.paid


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ({"bring_in": 25}, "bring_in_too_big"),
        ({"big_bet": 19}, "small_bet_too_big"),
        ({"stacks": [10, 10, 10]}, "wrong_stacks"),
        ({"chip": 5}, "not_in_chips"),
        ({"chip": 5, "ante": 0, "stacks": [100, 101]}, "not_in_chips"),
        ({"stacks": [10, 0]}, "record.bad_value"),
        ({"board_ties": "age"}, "record.bad_value"),
    ],
)
def test_rules_that_cannot_be(rules, code):
    with refused(code):
        decode_rules(GAME, rules, 2)


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("points 0 -95", "over_stack"),
        ("adjust 0 50; points 0 -95", "over_stack"),
        ("points 0 3", "not_in_chips"),
        ("adjust 0 3", "not_in_chips"),
        ("points 0 10; points 1 -5; adjust 1 -5", "chips_over"),
        ("points 0 5; points 1 -10", "chips_missing"),
        ("points 0 90; points 1 -90; adjust 1 -5", "below_zero"),
    ],
)
def test_typed_chips_that_cannot_be(script, code):
    with refused(code):
        points(play(script, 90, 90, depth="points", chip=5, ante=5))


def test_players_without_chips_are_placed_by_when_they_lost_them():
    first = typed("points 0 -80; points 1 0; points 2 0; points 3 80")
    second = typed("points 1 -20; points 2 -30; points 3 50")
    end = replay(GAME, table(80, 20, 30, 50), [first, second]).table
    assert (end.over, places(GAME, end)) == (True, [4, 3, 2, 1])


def test_an_adjustment_deals_a_player_back_in():
    steps = [typed("points 0 -9; points 1 9; points 2 0"), typed("adjust 0 5; points 1 0; points 2 0")]
    assert GAME.dealt_in(replay(GAME, table(9, 9, 9), steps[:1]).table) == [1, 2]
    assert GAME.dealt_in(replay(GAME, table(9, 9, 9), steps).table) == [0, 1, 2]


def test_a_hand_after_the_end_is_kept_with_a_warning():
    result = replay(GAME, table(9, 9), [typed("points 0 -9; points 1 9"), typed("points 1 0")])
    assert result.fault is None
    assert result.played[1].outcome.warnings


def test_an_open_table_goes_on_and_places_go_by_net_result():
    steps = [typed("points 0 -50; points 1 50"), TopUp(0, 500), Leave(1), Sit(1, 2, 70)]
    end = replay(GAME, table(50, 50, open_table=True), steps).table
    assert (end.over, end.total(1), places(GAME, end)) == (False, 70, [3, 1, 2])


@pytest.mark.parametrize("depth", Depth)
def test_a_hand_at_an_open_table_needs_two_players(depth):
    script = "points 0 0" if depth is Depth.POINTS else ""
    result = replay(GAME, table(50, 50, open_table=True), [SitOut(1), DealRecord(depth, entries(script))])
    assert result.fault.message.code == "stud.needs_two"


def test_a_casual_match_is_open_and_a_tournament_round_has_an_end():
    assert GAME.is_open(GAME.proposed(4, tournament=False))
    assert GAME.proposed(4, tournament=True) == replace(GAME.rules_type(), max_deals=12)


def test_highlights():
    script = "paid 0 40; paid 1 40; fold 2; show 0 2c 2d 2h 5s 5c; show 1 Ac Ad 7h 6s 3c"
    feats = referee.close(GAME, play(script, depth="cards")).highlights
    assert [(feat.seat, say(feat.message)) for feat in feats] == [
        (0, "Full house, twos over fives"),
        (1, "Pair of aces, seven kicker"),
        (0, "82 in one hand"),
    ]
    assert feats[0].strength > feats[1].strength


def test_the_sample_has_a_side_pot_a_leaver_and_a_newcomer():
    record = read_record((files("games.stud") / "sample.json").read_bytes())
    result = record.replay
    told = [say(line.message) for played in result.played for line in played.outcome.lines]
    assert any(text.startswith("Side pot") for text in told)
    assert {Leave, Sit} <= set(map(type, record.steps))
    assert record.steps[-1].open


def test_a_stack_for_each_seat_is_listed_among_the_rules():
    label, value = rules_in_force(GAME, table(30, 90, 200).rules)[0]
    assert (say(label), say(value)) == ("Starting chips", "30, 90 and 200")
