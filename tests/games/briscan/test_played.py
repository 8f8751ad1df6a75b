import pytest

from games import referee
from games.briscan import GAME
from games.briscan.entries import Exchange, Play
from games.cards import Card
from games.entries import Adjust, Depth
from tests.games.briscan.table import ELEVEN, begin, declare, enter, play, points, refusal, warnings

TEN = ELEVEN[: -len(" Kc Qc")]
LAST_FIVE = "Ad 9d Td 8d Kd 7d Qd Jd 8c 7c"


@pytest.mark.parametrize(
    ("trick", "winner"), [("Ks Ts", 1), ("Ts Ks", 0), ("7s Ah", 0), ("As 7d", 1), ("7d As", 0), ("Jd 8d", 0)]
)
def test_who_takes_a_trick_and_leads(trick, winner):
    assert play(begin("moves"), trick).turn == winner


def test_a_whole_deal_and_then_nothing_but_adjustments():
    deal = play(begin("moves"), f"{ELEVEN} {LAST_FIVE}")
    assert points(deal) == [120 + 20 + 10, 10]
    assert warnings(deal, closing=True) == []
    assert refusal(deal, declare(0, "trump_ace", "Ad")) == "All 16 tricks have been played."
    assert points(enter(deal, Adjust(1, 3, "agreed"))) == [150, 13]


def test_a_player_who_has_led_holds_four_until_the_draw():
    blanks = declare(0, "blanks", "7c 8c 9c Tc Ac")
    assert refusal(play(begin("moves"), "As"), blanks) == "Anne holds only 4 cards just now."
    assert points(enter(play(begin("moves"), "As 7s"), blanks)) == [21, 0]


def test_a_hand_that_was_shown_has_no_other_card_until_the_draw():
    deal = enter(begin("moves"), declare(0, "blanks", "7c 8c 9c Tc Ac"))
    assert "no room for K♠" in refusal(deal, Play(0, Card("Ks")))
    assert "no room for 7♦" in refusal(deal, Exchange(0))
    assert refusal(play(deal, "Ac"), Play(1, Card("Tc"))) == "Anne holds 10♣."
    assert play(deal, "Ac 7s Ks").lead == "Ks"


def test_the_loser_of_trick_eleven_takes_the_face_up_card():
    assert "face up" in refusal(play(begin("moves"), TEN), Play(0, Card("9d")))
    deal = play(begin("moves"), ELEVEN)
    assert points(deal) == [90, 10]
    assert refusal(deal, Play(0, Card("9d"))) == "Bruno holds 9♦."


def test_the_exchange_is_open_to_each_player_until_they_play_to_trick_eleven():
    assert enter(play(begin("moves"), f"{TEN}"), Exchange(0)).face_up == "7d"
    deal = play(begin("moves"), f"{TEN} Kc")
    assert "before playing to trick 11" in refusal(deal, Exchange(0))
    assert play(enter(deal, Exchange(1)), "Qc").hands[1].known == {"7d", "9d"}
    assert "before playing to trick 11" in refusal(play(deal, "Qc"), Exchange(1))


def test_a_seven_that_lies_face_up_cannot_be_exchanged():
    assert "face up" in refusal(begin("moves", "7d"), Exchange(0))
    assert "face up" in refusal(begin("moves"), Exchange(0), Exchange(1))


def test_five_trumps_wait_for_the_end_of_trick_eleven():
    five = declare(1, "five_trumps", "Ad Kd Qd 8d 7d")
    assert "stock is gone" in refusal(play(begin("moves"), f"{TEN} Kc"), five)
    assert "no room" in refusal(play(begin("moves"), ELEVEN), five)
    assert points(enter(play(begin("moves"), ELEVEN), declare(1, "five_trumps", "Ad Kd Qd 9d 7d"))) == [
        90,
        40,
    ]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("8d 7c", ["Trick 12: Bruno had to follow suit, and held 9♦."]),
        ("8d 7d", ["Trick 12: Bruno had to beat 8♦, and held 9♦."]),
        ("8c 7d", []),
        ("8c 7d 7c", ["Trick 12: Bruno had to follow suit, and held 7♣."]),
        ("Kd Qd", []),
        ("Kd Qd Jd Td", ["Trick 12: Bruno had to beat K♦, and held 10♦."]),
        ("8c 7c", []),
    ],
)
def test_a_revoke_is_a_warning_once_a_card_proves_it(cards, expected):
    assert warnings(play(begin("moves"), f"{ELEVEN} {cards}")) == expected


def test_a_discard_is_a_revoke_with_a_trump_in_hand_but_not_while_the_stock_lasts():
    deal = play(begin("moves"), f"{TEN.replace('7h', '7c')} Kc Qc 8c 7h")
    assert warnings(deal) == ["Trick 12: Bruno had to follow suit or else trump, and held 9♦."]


def test_a_later_declaration_proves_a_revoke():
    deal = enter(play(begin("moves"), f"{ELEVEN} Td Jd"), declare(1, "trump_ace", "Ad"))
    assert warnings(deal) == ["Trick 12: Bruno had to beat 10♦, and held A♦."]


def test_the_trick_counts_before_the_last_stock_card():
    deal = play(begin("moves", totals=(510, 599)), ELEVEN)
    assert (points(deal), deal.win.seat, warnings(deal, closing=True)) == ([90, 0], 0, [])


def test_the_last_five_count_before_most_tricks():
    assert points(play(begin("moves", totals=(470, 0)), f"{ELEVEN} {LAST_FIVE}")) == [140, 10]


def test_the_turn_up_can_win():
    assert begin("moves", "Ks", totals=(0, 580)).win.seat == 1


def test_level_at_the_target_decides_nothing_until_someone_is_ahead():
    deal = play(begin("moves", totals=(600, 600)), "8s 7s")
    assert deal.win is None
    assert enter(deal, Adjust(0, -1, "agreed")).win.seat == 1


def test_entries_after_the_win_are_checked_but_not_counted():
    deal = enter(begin("moves", totals=(590, 590)), Adjust(1, 10, "agreed"))
    assert "Anne plays next" in refusal(deal, Play(1, Card("As")))
    later = enter(deal, declare(0, "trump_ace", "Ad"), Adjust(0, 50, "agreed"))
    assert points(later) == [0, 10]
    assert "Bruno reached the target first" in warnings(later)[0]
    assert referee.close(GAME, later).highlights == ()


def test_no_target_no_win():
    assert points(play(begin("moves", totals=(599, 0), target=None), ELEVEN)) == [90, 10]


def test_stopping_early_warns_only_at_close():
    deal = play(begin("moves"), "As 7s Ks")
    assert warnings(deal) == []
    assert "stopped before" in warnings(deal, closing=True)[0]


def test_a_win_in_mid_deal_drops_to_cards_as_a_claim():
    deal = play(enter(begin("moves", totals=(570, 0)), declare(0, "marriage", "Kc Qc")), "Js Qs 7h Ah Kc 7c")
    dropped = referee.at_depth(GAME, deal, Depth.CARDS)
    assert points(dropped) == points(deal) == [31, 5]
    assert warnings(dropped, closing=True) == []


@pytest.mark.parametrize(
    ("totals", "cards"),
    [((510, 599), ELEVEN), *(((total, 0), f"{ELEVEN} {LAST_FIVE}") for total in (480, 460, 450))],
    ids=["last stock card", "last trick", "last five", "most tricks"],
)
def test_dropping_to_cards_does_not_revive_a_bonus_that_the_win_cut_off(totals, cards):
    deal = play(begin("moves", totals=totals), cards)
    assert points(referee.at_depth(GAME, deal, Depth.CARDS)) == points(deal)


@pytest.mark.parametrize(
    ("total", "cards"), [(585, "As 7s"), (445, f"{ELEVEN} {LAST_FIVE}")], ids=["a claim", "a tally"]
)
def test_an_adjustment_after_the_win_counts_at_no_depth(total, cards):
    won = play(enter(begin("moves", totals=(total, 0)), Adjust(0, 5, "Bonus")), cards)
    deal = enter(won, Adjust(0, -50, "Penalty"), Adjust(0, 5, "Bonus"))
    assert points(referee.at_depth(GAME, deal, Depth.CARDS)) == points(deal) == points(won)
    typed = referee.at_depth(GAME, deal, Depth.POINTS)
    assert [known + adjusted for known, adjusted in zip(typed.known, points(typed), strict=True)] == points(
        won
    )
