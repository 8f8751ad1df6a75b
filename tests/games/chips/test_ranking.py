import random
from collections import Counter
from itertools import combinations

import pytest
from pokerkit import StandardHighHand

from games.cards import cards, deck
from games.chips.naming import decider, hand_name
from games.chips.ranking import Category, best_of, precedence, value_of
from tests.games.stud.script import say


def test_every_five_card_hand_gives_the_known_counts():
    values = Counter(map(value_of, combinations(sorted(deck(), key=precedence), 5)))
    counts = [sum(n for value, n in values.items() if value.category is kind) for kind in reversed(Category)]
    assert counts == [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]
    assert len({value.strength for value in values}) == len(values) == 7462
    assert sorted(values, key=lambda value: value.strength) == sorted(values)


@pytest.mark.parametrize("lowest", ["2", "9"], ids=["whole deck", "short deck, for rare hands and ties"])
def test_showdowns_agree_with_pokerkit(lowest):
    rng = random.Random(4)
    for _ in range(400):
        dealt = rng.sample(deck(lowest), 21)
        hands = [dealt[start : start + 7] for start in (0, 7, 14)]
        ours = [best_of(hand) for hand in hands]
        theirs = [StandardHighHand.from_game("".join(hand)) for hand in hands]
        assert [StandardHighHand("".join(best.five)) for best in ours] == theirs
        for a, b in combinations(range(3), 2):
            assert (ours[a].value < ours[b].value) == (theirs[a] < theirs[b])
            assert (ours[a].value == ours[b].value) == (theirs[a] == theirs[b])


@pytest.mark.parametrize(
    ("held", "five", "name"),
    [
        ("Ts Js Qs Ks As 9s 2d", "As Ks Qs Js Ts", "Royal flush"),
        ("Ad 2d 3d 4d 5d 6c Kd", "5d 4d 3d 2d Ad", "Straight flush, five high"),
        ("7c 7d 7h 7s Jc Js 2d", "7s 7h 7d 7c Js", "Four of a kind, sevens"),
        ("4c 4d 4s 8c 8d 8h Ah", "8h 8d 8c 4s 4d", "Full house, eights over fours"),
        ("2c 5c 7c 9c Jc Qc Qd", "Qc Jc 9c 7c 5c", "Flush, queen high"),
        ("6c 7d 8c 8s 9h Tc 8h", "Tc 9h 8s 7d 6c", "Straight, ten high"),
        ("3c 3d 3h Ks 9d", "3h 3d 3c Ks 9d", "Three of a kind, threes"),
        ("9c 9d Kc Kh As 4c 4d", "Kh Kc 9d 9c As", "Two pair, kings and nines, ace kicker"),
        ("6c 6d Qs Ts 3h 2d", "6d 6c Qs Ts 3h", "Pair of sixes, queen kicker"),
        ("Kc Ad 2h 3s 4c", "Ad Kc 4c 3s 2h", "High card, ace"),
    ],
)
def test_the_best_five_and_their_name(held, five, name):
    best = best_of(cards(held))
    assert best.five == cards(five)
    assert say(hand_name(best.value)) == name


@pytest.mark.parametrize(
    ("better", "worse", "why"),
    [
        ("2c 5c 7c 9c Jc", "3c 3d 3h Ks 9d", "a flush beats three of a kind"),
        ("Jc Jd 2h 3s 4c", "8c 8d Ah Ks Qc", "jacks beat eights"),
        ("Jc Jd 5h 5s 4c", "Jh Js 3h 3s Ac", "the second pair decides, fives against threes"),
        ("Jc Jd Jh 5s 5c", "Jc Jd Jh 3s 3c", "the pair decides, fives against threes"),
        ("Jc Jd Ah 9s 4c", "Jh Js Ad 8s 7c", "the kicker decides, nine against eight"),
        ("2c 3d 4h 5s 6c", "Ac 2d 3h 4s 5c", "the top card decides, six against five"),
        ("Kc 9c 7c 4c 3c", "Kd 9d 7d 4d 2d", "the first card that differs decides, three against two"),
        ("Kc 9c 7c 4c 3c", "Ks 9s 7s 4s 3s", "the best five cards are equal"),
    ],
)
def test_what_decided_it(better, worse, why):
    assert say(decider(value_of(cards(better)), value_of(cards(worse)))) == why
