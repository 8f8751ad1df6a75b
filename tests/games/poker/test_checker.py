"""Who wins a hold'em or Omaha showdown, and what."""

import random
import warnings

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem, PotLimitOmahaHoldem
from pokerkit.state import BettingStructure

from games.cards import deck
from games.form_input import Taps
from games.formatter import Formatter
from games.poker import GAME
from games.poker.rules import PokerRules

say = Formatter().say
WHOLE_SHARES = 2520  # every number of winners up to ten divides it
BY_ITSELF = [
    each
    for each in Automation
    if each not in (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
]


class NoLimitOmaha(PotLimitOmahaHoldem):
    betting_structure = BettingStructure.NO_LIMIT


def check(board, *hands, paid=(), variant="holdem", chip=1):
    fields = {"variant": [variant], "board": board.split()}
    fields |= {f"hand-{seat}": hand.split() for seat, hand in enumerate(hands)}
    fields |= {f"paid-{seat}": [str(chips)] for seat, chips in enumerate(paid)}
    return GAME.checker.explain(PokerRules(chip=chip), Taps(fields))


def pots(answer):
    return [
        (say(award.pot.name), {share.seat: share.chips for share in award.shares}, say(award.why))
        for award in answer["awards"]
    ]


def test_each_best_hand_is_named_and_the_winner_is_told_why():
    answer = check("Ah 4d 7c 7s 2h", "As Qd", "Ac Jd", "Kc Kd")
    assert say(answer["verdict"]) == "Hand 1 wins: the kicker decides, queen against jack."
    assert say(answer["hands"][2].name) == "Two pair, kings and sevens, ace kicker"


def test_the_board_can_play_for_everyone():
    answer = check("Ah Kd Qc Js Th", "2s 3d", "9c 9d")
    assert say(answer["verdict"]) == "Hands 1 and 2 split the pot: the best five cards are equal."


def test_an_omaha_hand_is_exactly_two_of_its_own_and_three_of_the_board():
    answer = check("2h 6h 9h Jh Kc", "Ah As Ad Ac", "3h 4h 8c 8d", "Qs 5d 5c 3s", variant="omaha")
    names = [say(hand.name) for hand in answer["hands"]]
    assert names == ["Pair of aces, king kicker", "Flush, jack high", "Pair of fives, king kicker"]


def test_side_pots_count_what_the_folded_put_in_and_return_what_nobody_called():
    answer = check("2c 7d 9h Js 3c", "Ac Ad", "Kc Kd", "", "Qc Qd", paid=(50, 120, 80, 200))
    assert pots(answer) == [
        ("Main pot", {0: 200}, "aces beat kings"),
        ("Side pot", {1: 170}, "kings beat queens"),
    ]
    assert answer["returned"] == {3: 80}


def test_a_hand_with_no_amount_called_the_largest():
    answer = check("2c 7d 9h Js 3c", "Ac Ad", "Kc Kd", "Qc Qd", paid=(50, 120))
    assert answer["winners"] == {0: 150, 1: 140}


@pytest.mark.parametrize(("chip", "folded", "shares"), [(1, 2, [101, 101, 100]), (25, 25, [125, 100, 100])])
def test_odd_chips_go_singly_from_the_dealers_left(chip, folded, shares):
    answer = check("Ah Kd Qc Js Th", "2c 3c", "2d 3d", "2s 3s", paid=(100, 100, 100, folded), chip=chip)
    assert list(answer["winners"].items()) == list(enumerate(shares))


@pytest.mark.parametrize(
    ("cards", "paid", "told"),
    [
        (["Ah Kd Qc", "2c 3c", "2d 3d"], (), "Tap the five cards of the board"),
        (["Ah Kd Qc Js Th 9h", "2c 3c", "2d 3d"], (), "The board has five cards, not 6."),
        (["Ah Kd Qc Js Th", "2c 3c"], (), "Tap two hands or more"),
        (["Ah Kd Qc Js Th", "2c 3c", "2d 3d 4d 5d"], (), "Hand 2 needs 2 cards, and has 4."),
        (["Ah Kd Qc Js Th", "2c Ah", "2d 3d"], (), "A♥ is in two places."),
        (["Ah Kd Qc Js Th", "2c 3c", "2d 3d"], (10, -5), "Hand 2 cannot have put in -5."),
        (["Ah Kd Qc Js Th", "2c 3c", "2d 3d"], (0, 5), "Hand 1 cannot have put in 0."),
        (["Ah Kd Qc Js Th", "2c 3c", "2d 3d"], (10, 10, 11), "Hand 3 has no cards, so it folded."),
        (["Ah Kd Qc Js Th", "2c 3c", "2d 3d"], ("ten",), "“ten” is not a whole number."),
    ],
)
def test_a_showdown_that_cannot_be_settled_says_why_and_names_no_winner(cards, paid, told):
    answer = check(*cards, paid=paid)
    assert say(answer["verdict"]).startswith(told)
    assert "winners" not in answer


def played_by_pokerkit(rng, variant, unit):
    """A hand of random bets in multiples of `unit`: its cards, what each put in, and each one's result."""
    players, size = rng.randint(2, 10), 4 if variant == "omaha" else 2
    # A short pack makes for more ties and close hands.
    pack = list(deck(rng.choice("28") if players * size <= 23 else "2"))
    rng.shuffle(pack)
    holes, board = [[pack.pop() for _ in range(size)] for _ in range(players)], pack[:5]
    stacks = [unit * rng.randint(3, 40) for _ in range(players)]
    kind = NoLimitOmaha if variant == "omaha" else NoLimitTexasHoldem
    state = kind.create_state(
        BY_ITSELF, True, 0, (unit, 2 * unit), 2 * unit, stacks, players, mode=Mode.TOURNAMENT
    )
    paid, folded, to_come = [0] * players, set(), iter(board)
    for hole in holes:
        state.deal_hole("".join(hole))
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
        elif state.can_deal_board():
            state.deal_board("".join(next(to_come) for _ in range(state.board_dealing_count)))
        elif rng.random() < 0.2 and state.can_fold():
            folded.add(state.fold().player_index)
        elif rng.random() < 0.3 and state.can_complete_bet_or_raise_to():
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(rng.choice([least, most]))
        else:
            state.check_or_call()
    on_street = [0] * players
    for done in state.operations:
        match type(done).__name__:
            case "BlindOrStraddlePosting" | "CheckingOrCalling":
                on_street[done.player_index] += done.amount
            case "CompletionBettingOrRaisingTo":
                on_street[done.player_index] = done.amount
            case "BetCollection":
                paid, on_street = list(map(sum, zip(paid, on_street, strict=True))), [0] * players
    hands = ["" if seat in folded else " ".join(hole) for seat, hole in enumerate(holes)]
    return " ".join(board), hands, paid, list(state.payoffs)


@pytest.mark.parametrize("variant", ["holdem", "omaha"])
@pytest.mark.parametrize("showdowns", [40, pytest.param(2000, marks=pytest.mark.slow)])
def test_winners_and_chips_agree_with_pokerkit(variant, showdowns):
    """The bets leave no odd chips, since pokerkit gives them all to one winner."""
    rng, checked, side_pots, splits, returns = random.Random(showdowns), 0, 0, 0, 0
    while checked < showdowns:
        with warnings.catch_warnings(action="ignore"):  # that the cards are not from its own pack
            board, hands, paid, payoffs = played_by_pokerkit(rng, variant, WHOLE_SHARES)
        if sum(map(bool, hands)) < 2:
            continue
        answer = check(board, *hands, paid=paid, variant=variant)
        taken = [
            answer["winners"].get(seat, 0) + answer["returned"].get(seat, 0) for seat in range(len(paid))
        ]
        assert [won - put for won, put in zip(taken, paid, strict=True)] == payoffs, (board, hands, paid)
        checked += 1
        side_pots += len(answer["awards"]) > 1
        splits += any(len(award.shares) > 1 for award in answer["awards"])
        returns += bool(answer["returned"])
    assert min(side_pots, splits, returns) > 0
