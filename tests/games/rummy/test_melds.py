from itertools import combinations

import pytest

from games.cards import cards
from games.form_input import Taps
from games.formatter import Formatter
from games.rummy import GAME
from games.rummy.melds import shapes
from games.rummy.rules import RummyRules
from tests.games.rummy.player import is_meld


@pytest.mark.parametrize("deck", [36, 52])
@pytest.mark.parametrize("wrap", [False, True])
def test_the_melds_of_a_suit_and_of_a_rank_are_those_of_the_rules(deck, wrap):
    rules = RummyRules(deck=deck, wrap=wrap)
    for family in ([card for card in rules.cards if card.suit == "d"], cards("Ac Ad Ah As Kc")):
        for size in range(len(family) + 1):
            for some in combinations(family, size):
                assert (frozenset(some) in shapes(rules)) == is_meld(rules, some), some


def checked(codes, **rules):
    shown = GAME.checker.explain(RummyRules(**rules), Taps({"cards": codes.split()}))
    if "line" in shown:
        return Formatter().say(shown["line"].message), shown["line"].points
    return Formatter().say(shown["why_not"])


def test_the_checker_names_a_meld_and_its_worth():
    assert checked("7d Ad 6d") == ("Run A♦ to 7♦, ace low", 14)
    assert checked("Ac Ad Ah", ace=15) == ("Set of aces", 45)
    assert checked("2d Kd Ad", deck=52, wrap=True) == ("Run K♦ to 2♦", 23)
    assert checked("6c 7c 8c 9c Tc Jc Qc Kc Ac") == ("Run 6♣ to A♣", 81)


@pytest.mark.parametrize(
    ("codes", "why"),
    [
        ("6d Kd Ad", "K♦ A♦ 6♦ is no meld: an ace can start or end a run, but not be in the middle."),
        ("9c Tc Qc", "9♣ 10♣ Q♣ is no meld: a run cannot have a gap."),
        ("9c Tc Jd", "9♣ 10♣ J♦ is no meld: a set has one rank, and a run has one suit."),
        ("4c 4d 4s", "4♣ is not in the deck, which goes from 6 to ace."),
    ],
)
def test_the_checker_says_why_cards_are_no_meld(codes, why):
    assert checked(codes) == why


def test_the_example_uses_the_tables_values():
    assert GAME.checker.show(RummyRules(court=5, ace=15))["example_points"] == 29 - 22
