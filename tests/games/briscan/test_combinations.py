import pytest

from games import referee
from games.briscan import GAME
from games.briscan.entries import TurnUp
from games.cards import Card
from games.decoding import decode_rules, plain
from games.entries import Adjust
from games.messages import Unreadable
from tests.games.briscan.table import begin, declare, enter, points, refusal, say, tally

RUN = "AKQJT987"
SEQUENCES = {3: (60, 50, 40, 40, 20, 10), 4: (100, 80, 60, 40, 30), 5: (200, 150, 100, 50)}


@pytest.mark.parametrize(("suit", "factor"), [("c", 1), ("d", 2)])
@pytest.mark.parametrize("length", SEQUENCES)
def test_every_sequence_has_its_value_and_doubles_in_trumps(length, suit, factor):
    for top, value in enumerate(SEQUENCES[length]):
        codes = " ".join(rank + suit for rank in RUN[top : top + length])
        assert points(enter(begin("cards"), declare(1, "sequence", codes))) == [0, factor * value]


@pytest.mark.parametrize(
    ("kind", "codes", "value"),
    [
        ("four", "Ac Ad Ah As", 150),
        ("four", "Tc Td Th Ts", 100),
        ("four", "Kc Kd Kh Ks", 80),
        ("four", "Qc Qd Qh Qs", 60),
        ("four", "Jc Jd Jh Js", 40),
        ("marriage", "Qc Kc", 20),
        ("marriage", "Kd Qd", 40),
        ("courts", "Jc Jd Qh Qs Kc", 20),
        ("blanks", "Ac Td 9h 8s 7c", 10),
        ("trump_ace", "Ad", 30),
        ("five_trumps", "Ad Qd Td 8d 7d", 30),
    ],
)
def test_values_and_repeats(kind, codes, value):
    deal = enter(begin("cards"), declare(0, kind, codes))
    assert points(deal) == [value, 0]
    assert "count" in refusal(deal, declare(0, kind, codes))


@pytest.mark.parametrize(
    ("kind", "codes", "why"),
    [
        ("sequence", "Kc Qc", "three to five"),
        ("sequence", "Kc Qc Jc Tc 9c 8c", "three to five"),
        ("sequence", "Kc Qc Tc", "in a row"),
        ("sequence", "Kc Qc Jh", "one suit"),
        ("sequence", "Kc Qc Jc Jc", "listed twice"),
        ("sequence", "", "needs its cards"),
        ("four", "8c 8d 8h 8s", "aces, tens"),
        ("four", "Ac Ad Ah As Kc", "aces, tens"),
        ("marriage", "Kc Qc Jc", "king and queen"),
        ("courts", "Jc Jd Qh Qs", "five kings"),
        ("blanks", "Jc Td 9h 8s 7c", "no king"),
        ("blanks", "2c Td 9h 8s 7c", "not in the deck"),
        ("trump_ace", "Ad Kd", "not the ace"),
        ("five_trumps", "Ac Qc Tc 8c 7c", "not five trumps"),
    ],
)
def test_cards_that_are_not_what_they_are_declared_as(kind, codes, why):
    assert why in refusal(begin("cards"), declare(0, kind, codes))


def test_a_card_counts_in_one_sequence_only():
    first, second = declare(0, "sequence", "Ac Kc Qc"), declare(0, "sequence", "Qc Jc Tc")
    assert refusal(begin("cards"), first, second) == "Q♣ has already counted in a sequence."


def test_five_other_trumps_are_still_a_second_five_trumps():
    first, second = declare(0, "five_trumps", "Ad Kd Qd Jd Td"), declare(0, "five_trumps", "Jd Td 9d 8d 7d")
    assert "already counted" in refusal(begin("cards"), first, second)


def test_courts_count_again_only_with_a_card_new_to_all_earlier_showings():
    deal = enter(
        begin("cards"), declare(0, "courts", "Jc Jd Jh Js Qc"), declare(0, "courts", "Jc Jd Jh Js Kc")
    )
    assert "need a card" in refusal(deal, declare(0, "courts", "Jc Jd Jh Qc Kc"))
    assert points(enter(deal, declare(1, "courts", "Qd Qh Qs Kd Kh"))) == [30, 20]


def test_house_values_are_doubled_too_and_the_match_keeps_every_value():
    rules = decode_rules(GAME, {"values": {"quart_Q": 7}}, 2)
    assert len(plain(rules)["values"]) == 32
    deal = begin("cards", values=rules.values)
    assert points(enter(deal, declare(0, "sequence", "Qd Jd Td 9d"))) == [14, 0]


@pytest.mark.parametrize("values", [{"quint_T": 1}, {"marriage": -1}, {"marriage": "20"}, [], None])
def test_bad_house_values(values):
    with pytest.raises(Unreadable):
        decode_rules(GAME, {"values": values}, 2)


@pytest.mark.parametrize("depth", ["cards", "moves"])
def test_the_turn_up(depth):
    assert [points(begin(depth, rank + "s"))[1] for rank in RUN] == [20] * 5 + [0] * 3
    assert "already turned up" in refusal(begin(depth), TurnUp(Card("8s")))
    assert "not in the deck" in refusal(begin(depth, None), TurnUp(Card("6s")))
    assert points(enter(begin(depth, None), Adjust(0, 5, "misdeal"), TurnUp(Card("Ks")))) == [5, 20]


def test_each_players_best_declaration_is_a_highlight():
    entries = declare(1, "marriage", "Kd Qd"), declare(1, "sequence", "Kd Qd Jd"), tally()
    (best,) = referee.close(GAME, enter(begin("cards"), *entries)).highlights
    assert (best.seat, best.strength, say(best.message)) == (1, 100, "Tierce to the king, doubled in trumps")
