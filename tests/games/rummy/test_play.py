import random

import pytest

from games import referee
from games.entries import Depth
from games.rummy import GAME
from tests.games.rummy.player import Simulation
from tests.games.rummy.table import VARIANTS, moves, points, refusal, so_far, table

# Ann has taken the 9♣ for a set, and with it the J♦. She also holds four unseen cards.
TAKEN = "draw 0; discard 0 9c; draw 1; discard 1 Jd; draw 0; take 0 9c; meld 0 9c 9d 9h;"
ANN_OUT = TAKEN + "meld 0 6s 7s 8s 9s; discard 0 Jd;"
LAST_TURN = "".join(f"draw {seat}; discard {seat} {rank}c;" for seat, rank in enumerate("6789TJ"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("discard 0 6c", "A turn starts with a draw, and Ann is the next to draw."),
        ("draw 0; discard 0 6c; draw 0", "Bob is the next to draw."),
        ("draw 0; discard 1 6c", "Ann is still playing."),
        ("draw 0; draw 1", "Ann must discard before anyone draws."),
        ("draw 0; discard 0 6c; discard 0 7c", "A turn has one discard, and Ann has made it."),
        ("draw 0; discard 0 6c; take 0 6c; draw 1", "Ann must now meld or lay off 6♣, taken from the row."),
        ("draw 0; take 0 6c", "6♣ is not in the row."),
        ("draw 0; discard 0 6c; draw 1; discard 1 6c", "6♣ is in the row."),
        (TAKEN + "discard 0 9d", "9♦ is already in a meld."),
        (TAKEN + "discard 0 6c; draw 1; discard 1 Jd", "Ann already has J♦ in hand."),
        (TAKEN + "meld 0 6s 7s 8s 9s Ts", "Ann does not hold enough unseen cards to have 6♠ 7♠ 8♠ 9♠ 10♠."),
        (TAKEN + "meld 0 6s 7s 8s 9s; discard 0 Ac", "Ann does not hold enough unseen cards to have A♣."),
        (TAKEN + "hand 1 6h", "The deal is not over: nobody is out, and the last turn is not done."),
        (ANN_OUT + "take 0 Jd", "The deal is over: Ann has no card left."),
        (ANN_OUT + "hand 1 6h", "Bob has 5 cards left."),
        (ANN_OUT + "hand 1 6h 7h 8h Th Jd", "J♦ is in the row."),
    ],
)
def test_the_last_move_is_refused(text, words):
    assert refusal(text, Depth.MOVES) == (text.count(";"), words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("draw 0", "The stock is empty."),
        ("take 5 Tc; hand 0 6d 7d 8d 9d Td", "The deal is not over"),
        ("hand 0 6d 7d 8d 9d Td; meld 5 Ac Ad Ah", "The deal is over: the hands are being entered."),
        ("hand 0 6d 7d 8d 9d Td; hand 1 6d 7h 8h 9h Th", "Ann already has 6♦ in hand."),
        ("take 5 Tc; meld 5 Tc Td Th; hand 5 6d 7d 8d 9d", "Fay must still hold J♣, taken from the row."),
    ],
)
def test_when_the_stock_has_run_out(text, words):
    blamed, said = refusal(LAST_TURN + text, Depth.MOVES, players=6)
    assert (blamed, said[: len(words)]) == (12 + text.count(";"), words)


def test_a_low_ace_stays_low_when_the_deal_drops_to_cards():
    played = moves("draw 0; meld 0 6h 7h 8h; lay_off 0 Ah 6h; lay_off 0 Kh 6h", wrap=True)
    assert so_far(played) == so_far(referee.at_depth(GAME, played, Depth.CARDS)) == [32, 0]


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_real_play_is_accepted_and_scores_the_same_at_cards(rules):
    rng = random.Random(str(rules))
    for _ in range(20):
        at = table(rng.randint(2, 6), **rules)
        played = Simulation(rng, at, patience=rng.choice([0.1, 0.6]))
        deal = referee.enter_all(GAME, GAME.begin(at, Depth.MOVES), played.moves)
        assert points(deal) == points(referee.at_depth(GAME, deal, Depth.CARDS)) == played.points
