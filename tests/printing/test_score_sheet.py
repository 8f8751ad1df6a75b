from collections import Counter
from importlib.resources import files

import pytest
from django.utils.text import capfirst

from games.record import read_record
from games.registry import all_games, find_game
from scorekeeper.printing.document import Document
from scorekeeper.printing.joining import Joining
from scorekeeper.printing.paper import Paper
from scorekeeper.printing.score_sheet import blank, draw_sheet, filled
from scorekeeper.printing.summary import draw_summary
from scorekeeper.printing.wording import rule_lines
from scorekeeper.web.i18n import translate
from tests.printing.reading import drawn, pages, record, typed

GAMES = pytest.mark.parametrize("game", all_games().values(), ids=all_games())
PAPERS = pytest.mark.parametrize("paper", Paper)
NAMES = ["Łucja", "Noël", "Ann", "Bob", "Cleo", "Dan", "Eve", "Flo"]
JOINING = Joining("http://scorer.test/t/secret/", "3CD 79HK", "http://scorer.test")


def printed(*args, **keys):
    return pages(drawn(draw_sheet, filled(record(*args, **keys))))


@GAMES
@PAPERS
def test_a_blank_sheet_is_one_page_for_any_number_of_players(game, paper):
    for players in game.seats:
        rules = game.proposed(players, tournament=False)
        (page,) = pages(drawn(draw_sheet, blank(game, rules, [""] * players), paper=paper))
        sheet = game.sheet(rules)
        last, sides = ("Seats 2 and 4", 2) if rules.has_partners else (f"Seat {players}", players)
        assert last in page
        assert " ".join([translate(column.heading) for column in sheet.columns] * sides) in page
        assert all(rule in page for rule in rule_lines(game, rules))
        assert all(
            f"{capfirst(translate(v.label))} {str(v.points).replace('-', '−')}" in page
            for table in sheet.tables
            for v in table.values
        )


@PAPERS
def test_a_home_tables_sheet_has_ten_players_on_one_page_and_rows_for_top_ups(paper):
    game, names = all_games()["poker"], [f"Player {letter}" for letter in "ABCDEFGHIJ"]
    (page,) = pages(drawn(draw_sheet, blank(game, game.proposed(10, tournament=False), names), paper=paper))
    for text in (" ".join(names), "Top-up Top-up", "Chips Bought Net Place"):
        assert text in page


@pytest.mark.parametrize(
    "game", [game for game in all_games().values() if game.records_hands], ids=lambda game: game.key
)
@PAPERS
def test_a_tournament_sheet_is_one_page_with_a_row_for_each_deal(game, paper):
    for players in game.seats:
        rules, names = game.proposed(players, tournament=True), NAMES[:players]
        options = {"title": "Round 2, table 7", "subtitle": "Cup", "joining": JOINING, "signatures": True}
        (page,) = pages(drawn(draw_sheet, blank(game, rules, names), paper=paper, **options))
        heads = "Łucja & Ann Noël & Bob" if rules.has_partners else " ".join(names)
        for text in (heads, "Round 2, table 7", "3CD 79HK", "http://scorer.test", "Signed"):
            assert text in page
        assert translate(game.deal_title(number=rules.max_deals)) in page
        assert translate(game.deal_title(number=rules.max_deals + 1)) not in page


@GAMES
@PAPERS
def test_the_summary_is_one_page(game, paper):
    rules = game.proposed(game.table_size, tournament=False)
    (page,) = pages(drawn(draw_summary, game, rules, paper=paper))
    for text in (*map(translate, game.summary), *rule_lines(game, rules)):
        assert "".join(text.split()) in "".join(page.split())


def test_a_finished_match():
    late = {"type": "adjust", "seat": 1, "points": -10, "reason": "<i>late"}
    deals = [typed(40, -5, extra=[late]), typed(70, 20)]
    events = [{"after": 1, "type": "rules", "rules": {"target": 100}}]
    (page,) = printed("rummy", NAMES[:2], deals, events=events)
    assert "Winner: Łucja Play to: 100" in page
    assert "Deal 1* +40 40 −15 −15 Noël: adjustment of" in page
    assert "(<i>late) New rules: Play to: 100 Deal 2* +70 110 +20 5 Total 110 5 Place 1 2" in page
    assert "* Unchecked" in page
    assert "Ace: 11" in page


def test_a_running_match_goes_on_in_empty_rows():
    (page,) = printed("rummy", NAMES[:2], [typed(10, 30), typed(7, open=True)])
    assert "In play. So far: Noël 30, Łucja 10" in page
    assert "Deal 2 is in play, and is not in the totals. So far: Łucja: +7, Noël: 0. Deal 2 Deal 3" in page
    assert "Winner" not in page


def test_a_tie():
    (page,) = printed("rummy", NAMES[:3], [typed(10, 10, 3)], events=[{"after": 1, "type": "end"}])
    assert "Joint winners: Łucja and Noël" in page
    assert "Place 1 1 3" in page


def test_a_column_stays_with_its_player_when_seats_change():
    events = [{"after": 1, "type": "reseat", "order": [1, 0]}]
    (page,) = printed("rummy", NAMES[:2], [typed(10, 1), typed(2, 20)], events=events)
    assert "Deal 2* +20 30 +2 3" in page


def test_many_deals_carry_the_names_onto_each_page():
    sheets = printed("rummy", NAMES[:2], [typed(5, 1)] * 100, rules={"target": 500})
    assert len(sheets) == 3
    assert all("Łucja Noël Laid In hand Total" in page for page in sheets)
    assert all(f"Deal {n}* +5 {5 * n} +1 {n}" in " ".join(sheets) for n in range(1, 101))


def test_an_open_table_with_more_players_than_a_page_is_wide():
    newcomers = ["Gus", "Hal", "Ivy", "Joy"]
    events = [{"after": 1, "type": "leave", "seat": seat} for seat in range(4)]
    events += [
        {"after": 1, "type": "sit", "seat": seat, "player": 8 + seat, "chips": 50} for seat in range(4)
    ]
    events += [{"after": 2, "type": "end"}]
    deals = [typed(7, *[-1] * 7), typed(14, *[-2] * 7)]
    rules = {"open_table": True, "stacks": 100}
    first, second = printed("stud", NAMES, deals, rules=rules, newcomers=newcomers, events=events)
    assert "Winner: Gus" in first
    assert "Łucja leaves" in first
    assert "Net +7 −1 −1 −1 −3 −3" in first
    assert "Eve Flo Gus Hal Ivy Joy" in second
    assert "Gus sits down with 50" in second
    assert "Chips 97 97 64 48 48 48 Net −3 −3 +14 −2 −2 −2" in second


def test_eliminations():
    deals = [typed(100, -100, 0), {"depth": "points", "entries": typed(100, 0, -100)["entries"][::2]}]
    (page,) = printed("stud", NAMES[:3], deals, rules={"stacks": 100})
    assert "Start 100 100 100" in page
    assert "Chips 300 0 0 Out in Hand 1 Hand 2 Place 1 3 2" in page


def test_values_scored_in_closed_deals_are_ticked():
    game = find_game("briscan")
    sample = read_record((files("games.briscan") / "sample.json").read_bytes())
    points = {v.label.code: v.points for table in game.sheet(sample.table.rules).tables for v in table.values}
    closed = [played.outcome for played in sample.replay.played if not getattr(played.step, "open", True)]
    scored = [(line.seat, line.message.code) for outcome in closed for line in outcome.lines]
    expected = Counter(tick for tick in scored if tick[1] in points)
    assert expected
    assert {tick: count for tick, count in filled(sample).ticks.items() if tick[1] in points} == expected


def test_house_values_are_printed():
    game = find_game("briscan")
    rules = record("briscan", NAMES[:2], [], rules={"values": {"marriage": 25}}).table.rules
    (page,) = pages(drawn(draw_sheet, blank(game, rules, NAMES[:2])))
    assert "Marriage 25" in page


def test_sheets_in_one_document_keep_their_own_values_and_names():
    game, document = find_game("briscan"), Document("Pack")
    for names, marriage in ((NAMES[:2], 20), (NAMES[2:4], 20), (NAMES[4:6], 25)):
        rules = record("briscan", names, [], rules={"values": {"marriage": marriage}}).table.rules
        draw_sheet(document, blank(game, rules, names))
    first, second, third = pages(document.finish())
    assert "Marriage 20" in first
    assert "Marriage 20" in second
    assert "Marriage 25" in third
    assert "Łucja" not in second


def test_stacks_that_differ_by_seat_are_among_the_rules():
    (page,) = printed("stud", NAMES[:3], [], rules={"stacks": [30, 90, 200]})
    assert "Starting chips: 30, 90 and 200" in page


def test_partners_share_their_columns_and_held_points_are_noted():
    sample = read_record((files("games.belote") / "sample.json").read_bytes())
    (page,) = pages(drawn(draw_sheet, filled(sample)))
    assert "So far: Raymond & Yvonne 602, Josette & Lucien 307" in page.replace("\xa0", " ")
    assert "Josette & Lucien Raymond & Yvonne Tricks Extras Points Total Tricks Extras Points Total" in page
    assert "Deal 2 41 41 145 121 40 161 219 Lucien deals next" in page
    assert "Held for the next deal: 81" in page
