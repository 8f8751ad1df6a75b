"""Belote's rules, from entries to points."""

import random

import pytest

from games import referee
from games.belote import GAME
from games.belote.announcements import best_in
from games.belote.entries import Announce, Count, HasBelote, Take, Tally
from games.belote.pack import DECK, worth
from games.belote.rules import BeloteRules
from games.belote.scoring import HELD_OVER, LITIGE
from games.cards import cards
from games.entries import Depth, Points
from games.match import DealRecord, first_table, play, replay
from games.messages import Refused
from tests.games.belote.player import random_deal

HEARTS = Take(0, "h")


def table(**rules):
    return first_table(GAME, BeloteRules(**rules), 4)


def outcome(*entries, **rules):
    return play(GAME, table(**rules), DealRecord(Depth.CARDS, entries)).outcome


def announce(seat, codes):
    return Announce(seat, cards(codes))


@pytest.mark.parametrize(
    ("entries", "points", "held"),
    [
        ([Count(2, 95)], (95, 67), 0),
        ([Count(1, 95)], (0, 162), 0),
        ([Count(3, 252), HasBelote(2)], (20, 252), 0),
        ([Count(0, 71), HasBelote(0)], (20, 91), 71),
        ([Count(0, 91), HasBelote(3)], (0, 91), 91),
        ([Tally(1, cards("9h 9s Js 7h"), last_trick=True)], (136, 26), 0),
        ([announce(2, "8d 9d Td"), Count(0, 71)], (0, 91), 91),
        ([announce(0, "8d 9d Td"), announce(1, "8s 9s Ts"), Count(0, 90)], (90, 72), 0),
        ([announce(0, "Tc Td Th Ts"), announce(1, "Kc Kd Kh Ks"), Count(0, 40)], (140, 122), 0),
        ([announce(0, "7d 8d 9d Td Jd Qd"), announce(1, "9s Ts Js Qs Ks"), Count(0, 140)], (140, 122), 0),
        ([announce(0, "9c 9d 9h 9s"), Count(1, 252)], (0, 402), 0),
    ],
)
def test_a_deal_scores(entries, points, held):
    scored = outcome(HEARTS, *entries, announcements=True)
    assert (tuple(map(scored.points, range(4))), scored.held) == (points * 2, held)


@pytest.mark.parametrize(
    ("entries", "code"),
    [
        ([Take(1)], "belote.taken_already"),
        ([Count(0, 163)], "belote.out_of_range"),
        ([Count(0, -2)], "belote.out_of_range"),
        ([Count(0, 1)], "belote.no_single_point"),
        ([Tally(0, cards("6h"), last_trick=False)], "deck.not_in_deck"),
        ([Tally(0, cards("Jh Jh"), last_trick=False)], "deck.listed_twice"),
        ([announce(0, "Qs Ks Ah")], "belote.no_announcement"),
        ([announce(0, "7s 8s 9s"), announce(1, "9s Ts Js")], "belote.announced_twice"),
        ([announce(0, "7s 8s 9s Ts Js"), announce(0, "Ac Ad Ah As")], "belote.too_many_cards"),
        ([HasBelote(0), announce(2, "Qc Qd Qh Qs")], "belote.belote_elsewhere"),
    ],
)
def test_what_cannot_have_happened_is_refused(entries, code):
    with pytest.raises(Refused) as refusal:
        outcome(HEARTS, *entries, announcements=True)
    assert (refusal.value.message.code, refusal.value.entry) == (code, len(entries))


def test_rounding_comes_after_held_points_are_paid():
    deals = [DealRecord(Depth.CARDS, (HEARTS, Count(0, points))) for points in (81, 84)]
    assert [each.total for each in replay(GAME, table(round=True), deals).table.players] == [170, 160] * 2


def test_typed_points_clear_what_is_held():
    deals = [
        DealRecord(Depth.CARDS, (HEARTS, Count(0, 81))),
        DealRecord(Depth.POINTS, (Points(2, 9), Points(1, 0))),
    ]
    assert [played.after.held for played in replay(GAME, table(), deals).played] == [81, 0]


def test_the_taker_has_the_take_and_both_partners_the_capot():
    feats = outcome(Take(3, "h"), announce(1, "7s 8s 9s"), Count(1, 252), announcements=True).highlights
    assert {(feat.seat, feat.title.code.removeprefix("belote.best_"), feat.strength) for feat in feats} == {
        (3, "take", 272),
        (1, "capot", 272),
        (3, "capot", 272),
        (1, "announcement", 20),
    }


@pytest.mark.parametrize(
    ("hand", "made"),
    [
        ("Jc Jd Jh Js 8h 9h Th", ["Jc Jd Jh Js", "8h 9h Th"]),
        ("Qc Qd Qh Qs Kh Ah", ["Qc Qd Qh Qs"]),
        ("7c 8c 9c Tc Jc Qc", ["7c 8c 9c Tc Jc Qc"]),
        ("7c 8c Ac Kd", []),
    ],
)
def test_a_hand_is_split_into_the_announcements_that_make_the_most_of_it(hand, made):
    assert [each.cards for each in best_in(cards(hand))] == list(map(cards, made))


def test_the_cards_are_worth_152_whatever_is_trumps():
    assert {worth(DECK, suit) for suit in "cdhs"} == {152}


@pytest.mark.parametrize("announcements", [False, True])
def test_every_deal_has_162_or_252_in_tricks_and_every_held_point_is_paid_once(announcements):
    rng, now = random.Random(announcements), table(target=None, announcements=announcements)
    made = withheld = paid = in_a_row = capots = 0
    for _ in range(1500):
        *entries, count = random_deal(rng, now, Depth.CARDS)
        # Litiges are rare, so every fifth deal gets the count that makes one if nothing else scores.
        entries.append(Count(count.seat, 81) if rng.random() < 0.2 else count)
        deal = referee.enter_all(GAME, referee.begin(GAME, now, Depth.CARDS), entries)
        assert sum(deal.tricks) == (252 if 252 in deal.tricks else 162)
        assert min(deal.tricks) >= 0

        played = play(GAME, now, DealRecord(Depth.CARDS, tuple(entries)))
        lines = [line for line in played.outcome.lines if line.seat in (0, 1)]
        announced = sum(line.points for line in lines if len(line.cards) > 2)
        is_litige = lines[0].message.code == LITIGE.code
        if is_litige:  # the takers' announcements are held too, so they have no line
            announced += lines[0].message.params["held"] - deal.tricks[deal.take.seat % 2]
            withheld += lines[0].message.params["held"]
        made += sum(deal.tricks) + 20 * (deal.belote is not None) + announced
        paid += sum(line.points for line in lines if line.message.code == HELD_OVER.code)
        in_a_row += bool(is_litige and now.held)
        capots += 252 in deal.tricks

        now = played.after
        assert bool(now.held) == is_litige
        assert paid + now.held == withheld
        assert now.total(0) + now.total(1) + now.held == made
    assert in_a_row > 5
    assert capots > 5


@pytest.mark.parametrize("announcements", [False, True])
def test_honest_rounds_are_likely_and_a_lost_or_added_digit_is_not(announcements):
    rng, rules = random.Random(0), {"target": None, "announcements": announcements}
    likely, sums = GAME.likely_sum(BeloteRules(**rules), 12), []
    for _ in range(100):
        deals = [DealRecord(Depth.CARDS, random_deal(rng, table(**rules), Depth.CARDS)) for _ in range(12)]
        end = replay(GAME, table(**rules), deals).table
        sums.append(end.total(0) + end.total(1))
    assert sum(each in likely for each in sums) >= 97
    assert likely.about == 1944
    assert 1100 + 94 not in likely
    assert 1100 + 9440 not in likely
    assert GAME.likely_sum(BeloteRules(), None) is None
