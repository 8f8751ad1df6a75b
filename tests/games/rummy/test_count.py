from pathlib import Path

import pytest

from games import referee, rummy
from games.cards import cards
from games.entries import Adjust, Points
from games.outcome import Line
from games.record import read_record
from games.rummy import GAME
from tests.games.rummy.table import deal, points, refusal, say, so_far

TABLE = "meld 0 7d 8d 9d; meld 1 Kc Kh Ks; lay_off 1 Ad 6d; lay_off 0 6d 9d; hand 1 Qs; hand 0 Tc"


def test_lay_offs_wait_for_their_place():
    assert points(deal(TABLE)) == [20, 21]
    assert points(deal(TABLE, lay_off_scores="owner")) == [21, 20]


def test_an_ace_goes_on_last_unless_the_king_was_put_on_it():
    table = "meld 0 6s 7s 8s 9s Ts Js Qs; hand 0; hand 1 6c; lay_off 0 As 6s;"
    assert points(deal(table + "lay_off 0 Ks Qs"))[0] == 81
    assert points(deal(table + "lay_off 0 Ks As"))[0] == 71


@pytest.mark.parametrize(
    ("text", "blamed", "words"),
    [
        ("laid 0 Jd; hand 1 Jd", 1, "Ann has already laid J♦."),
        ("hand 1 Jd; lay_off 0 Jd Td", 1, "Bob already has J♦ in hand."),
        ("laid 0 Jd Jd", 0, "J♦ is listed twice."),
        ("lay_off 0 6d 5d", 0, "5♦ is not in the deck, which goes from 6 to ace."),
        ("hand 1; hand 0", 1, "Only one player can go out, and Bob already has an empty hand."),
        ("hand 1 6c; hand 1 7c", 1, "The hand is already entered for Bob."),
        ("answer 0 Ad; answer 1 Ad low", 1, "There is already an answer for A♦."),
        ("meld 0 7d 8d 9d; hand 0", None, "Cards are still missing for Bob."),
        (
            "meld 0 7d 8d 9d; lay_off 0 Ad 7d; lay_off 0 Qd 7d",
            1,
            "A♦ cannot be laid off on 7♦ 8♦ 9♦: that would be no meld.",
        ),
        ("meld 0 7d 8d 9d; lay_off 0 Td Jd", 1, "10♦ cannot be laid off on J♦, which is in no meld."),
        ("lay_off 1 Td 9d; meld 0 7d 8d 9d", 0, "Bob cannot lay off 10♦ without having made a meld."),
        ("laid 0 7d 8d 9d; lay_off 1 Td 9d", 1, "Bob cannot lay off 10♦ without having made a meld."),
        (
            "laid 0 7d 8d 9d; lay_off 0 Td 9d; lay_off 0 Kd 9d; lay_off 0 6c 9d; hand 0; hand 1 6s",
            2,
            "K♦ cannot be laid off on any meld that has 9♦.",
        ),
    ],
)
def test_refusals(text, blamed, words):
    assert refusal(text) == (blamed, words)


def test_too_few_cards_are_counted_by_who_laid_them():
    text = "meld 0 7d 8d 9d; meld 1 Kc Kh Ks; lay_off 1 6d 9d; hand 1 Qs; hand 0 Tc"
    warnings = referee.close(GAME, deal(text, lay_off_scores="owner")).warnings
    assert [say(warning)[:20] for warning in warnings] == ["Ann has only 4 cards"]


def test_an_unfinished_table_counts_what_has_no_place_yet():
    assert so_far(deal("laid 0 Ad 6d 7d Ks; lay_off 1 9c Tc")) == [24, 9]


def test_lines_highlights_and_the_sheet():
    finished = referee.enter(GAME, deal(TABLE + "; meld 0 Jc Jd Jh"), Adjust(0, 5, "Misdeal"))
    outcome = referee.close(GAME, finished)
    assert [(say(line.message), line.points) for line in outcome.lines if line.seat == 1] == [
        ("Set of kings", 30),
        ("Laid off, ace low", 1),
        ("Left in hand", -10),
    ]
    assert {each.seat: each.cards for each in outcome.highlights} == {
        0: cards("Jc Jd Jh"),
        1: cards("Kc Kh Ks"),
    }
    columns = GAME.sheet(finished.table.rules).columns
    lines = [line for line in outcome.lines if line.seat == 0]
    assert [column.value(lines, 155) for column in columns] == [60, -10, 155]
    assert [column.value([Line(0, 9, Points(0, 9).describe())], 9) for column in columns] == [None, None, 9]


def test_the_sample_is_a_match_in_progress_at_every_depth():
    record = read_record(Path(rummy.__file__).with_name("sample.json").read_bytes())
    result = record.replay
    assert {step.depth for step in record.steps} == set(GAME.depths)
    assert not result.table.over
    assert not any(played.outcome.warnings for played in result.played)
