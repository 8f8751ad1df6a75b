"""The sheet, the chart and the result, as the server draws them."""

import re
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise

import pytest

from games.entries import Depth, Points
from games.events import Count, End, Leave, Reseat, Sit
from games.match import DealRecord
from games.record import read_record
from scorekeeper.matches.display.chart import HEIGHT, LABEL, race
from scorekeeper.matches.display.result import best_deal
from scorekeeper.matches.display.sheet import fitted
from scorekeeper.matches.log import write
from scorekeeper.matches.log.import_export import export
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.tags import PlayerTag
from tests.matches.phones import Phone, import_record, new_match, plain, text_of

pytestmark = pytest.mark.django_db

TAGS = {index: PlayerTag(name, name, name, index) for index, name in enumerate("ABCDEFGH")}


def sheet(phone):
    """Its lines of names, deals, events and stacks, from top to bottom."""
    page = phone.client.get(phone.home).text.partition('id="sheet"')[2]
    rows = r'sheet-(?:names|foot)".*?</div>|<summary.*?</summary>|<p class="event".*?</span>'
    return [plain(row.partition(">")[2]) for row in re.findall(rows, page, re.DOTALL)]


def happen(match, *events):
    write.record(match, AddEvents(list(events)))


def test_deals_run_down_the_sheet_with_running_totals_and_penalties():
    phone = Phone(new_match())
    phone.play(30, -5)
    phone.play(12, 40)
    phone.send("adjust/", {"player": 1, "points": -10, "why": "revoke", "deal": phone.deal})
    assert sheet(phone) == [
        "A Anna B Ben",
        "Deal 1 1 Anna +30 30 Ben −5 −5",
        "Deal 2 2 Anna +12 42 Ben +40 35",
        "Deal 3 3 Ben −10 in play Ben: adjustment of −10 (revoke)",
    ]


def test_earlier_scores_move_with_a_player_who_changes_seats():
    phone = Phone(new_match())
    phone.play(30, -5)
    assert sheet(phone)[1] == "Deal 1 1 Anna +30 30 Ben −5 −5"
    happen(phone.match, Reseat((1, 0)))
    assert sheet(phone) == ["B Ben A Anna", "Deal 1 1 Ben −5 −5 Anna +30 30", "New order: Ben and Anna"]


def test_someone_who_left_keeps_a_column_and_the_foot_has_the_chips():
    phone = Phone(new_match("stud", ("Anna", "Ben", "Cleo"), open_table=True))
    phone.play(30, -10, -20)
    happen(phone.match, Leave(0))
    assert sheet(phone) == [
        "B Ben C Cleo A Anna",
        "Hand 1 1 Ben −10 990 Cleo −20 980 Anna +30 1030",
        "Anna leaves",
        "Won or lost in all, and chips now Ben −10 990 Cleo −20 980 Anna +30",
    ]


def test_a_ninth_player_gets_a_new_line_of_names_and_a_colour_of_their_own():
    names = tuple("ABCDEFGHI")
    record = export(new_match("stud", names[:8], open_table=True))
    hand = DealRecord(Depth.POINTS, tuple(Points(seat, {2: 5, 7: -5}.get(seat, 0)) for seat in range(8)))
    steps = (hand, Leave(2), Sit(2, 8, 100), hand)
    phone = Phone(import_record(replace(record, names=names, steps=steps)))
    first_names, first, *_, new_names, _, _, second, _ = sheet(phone)
    assert (first_names, new_names) == ("A A B B C C D D E E F F G G H H", "A A B B I I D D E E F F G G H H")
    assert ("C +5 1005" in first, "I +5 105" in second) == (True, True)
    assert [tag.colour for tag in MatchNames(phone.match).tags] == [*range(9)]


def test_ten_players_have_a_column_each_and_an_eleventh_takes_the_colour_that_is_free():
    names = tuple("ABCDEFGHIJK")
    record = export(new_match("poker", names[:10], open_table=True))
    count = DealRecord(Depth.POINTS, tuple(Points(seat, {2: 5, 9: -5}.get(seat, 0)) for seat in range(10)))
    heading, row, _ = sheet(Phone(import_record(replace(record, steps=(count,)))))
    assert heading.split()[::2] == list(names[:10])
    assert row.endswith("J −5 995")
    later = import_record(replace(record, names=names, steps=(count, Leave(2), Sit(2, 10, 100))))
    assert [tag.colour for tag in MatchNames(later).tags] == [*range(10), 2]


@pytest.mark.parametrize(
    ("number", "room", "shown"),
    [
        (12_500, 6, "12,500"),
        (12_500, 5, "12500"),
        (-12_600, 5, "−13k"),
        (125_400, 5, "125k"),
        (999_999, 5, "1000k"),
        (1_254_000, 5, "1.25M"),
        (-(10**9), 5, "−1G"),
    ],
)
def test_a_figure_is_rounded_only_if_its_column_is_too_narrow(number, room, shown):
    assert fitted(number, room) == shown


def test_a_deal_whose_totals_are_rounded_has_them_in_full_among_its_lines():
    phone = Phone(new_match("other", tuple("ABCDEFGH")))
    phone.play(125_400, *[0] * 7)
    assert sheet(phone)[1].startswith("Deal 1 1 A +125k 125k B 0 0")
    assert "New totals: A 125,400 B 0" in text_of(phone.client.get(phone.home))


@pytest.mark.parametrize(
    ("rules", "points", "tie"),
    [
        ({}, (120, 120, 0), "Anna and Ben are tied at 120"),
        ({}, (99, 99, 0), None),
        ({"wins": "lowest"}, (120, 7, 7), "Ben and Cleo are tied at 7"),
        ({"max_deals": 1}, (120, 120, 0), None),
    ],
)
def test_a_tie_at_the_target_is_announced_while_play_goes_on(rules, points, tie):
    phone = Phone(new_match("other", ("Anna", "Ben", "Cleo"), target=100, **rules))
    phone.play(*points)
    text = text_of(phone.client.get(phone.home))
    assert ("A tie: one more deal" in text) is bool(tie)
    assert (tie in text) if tie else ("are tied" not in text)


def test_the_result_has_the_margin_the_places_and_the_best_deal():
    phone = Phone(import_record(read_record((files("games.rummy") / "sample.json").read_bytes())))
    happen(phone.match, End())
    assert (
        "Zosia wins by 17 points 1 Z Zosia 204 2 M Marek 187 3 P Paweł 155 4 H Halina 74 Rematch "
        "Best deal P Paweł Deal 2 +105 Set of aces A A A"
    ) in text_of(phone.client.get(phone.home))


def test_the_best_deal_is_the_lowest_where_the_lowest_wins():
    phone = Phone(new_match("other", wins="lowest"))
    phone.play(26, 3)
    phone.play(-4, 9)
    best = best_deal(MatchNames(phone.match))
    assert (best.tag.name, best.points, best.title.params["number"]) == ("Anna", -4, 2)


def test_counting_a_stack_is_no_deal():
    phone = Phone(new_match("stud", open_table=True))
    happen(phone.match, Count(0, 1500), Count(1, 500))
    assert best_deal(MatchNames(phone.look().match)) is None
    phone.play(-30, 30)
    best = best_deal(MatchNames(phone.match))
    assert (best.tag.name, best.points) == ("Ben", 30)


def test_the_record_is_under_history_and_not_on_the_table():
    phone = Phone(new_match())
    phone.play(500, 0)
    assert "record.json" not in phone.client.get(phone.home).text
    assert f"{phone.match.public_url}record.json" in phone.client.get(phone.home + "history/").text


def test_the_chart_spans_from_the_lowest_total_to_the_target():
    chart = race({0: TAGS[0], 1: TAGS[1]}, [[50, -100], [100, 0]], 100)
    assert [series.points for series in chart.series] == ["46,90 168,50 290,10", "46,90 168,170 290,90"]
    assert len(race({0: TAGS[0]}, [[deal] for deal in range(500)], None).series[0].points.split()) == 61


@pytest.mark.parametrize("total", [0, 50, 100])
def test_the_initials_of_level_players_do_not_cover_each_other(total):
    labels = sorted(series.label for series in race(TAGS, [[total] * 8], 100).series)
    assert all(lower - upper >= LABEL for upper, lower in pairwise(labels))
    assert LABEL / 2 <= labels[0] < labels[-1] <= HEIGHT - LABEL / 2
