import re
import subprocess
import sys
from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from games.registry import all_games
from scorekeeper.printing.document import Document
from scorekeeper.tournaments.rounds import attendance, draws
from tests.exports import evenings
from tests.exports.evenings import NAMES
from tests.printing.reading import pages
from tests.tournaments.evenings import create, create_pairs, do, next_round, play_round, tables
from tests.tournaments.freezeout import evenings as stud

pytestmark = pytest.mark.django_db


def fetch(browser, tournament, **query):
    return browser.get(reverse("printing:pack", args=[tournament.pk]), query)


def printed(browser, tournament, **query):
    response = fetch(browser, tournament, **query)
    assert response["Content-Type"] == "application/pdf"
    return pages(response.content)


def squeezed(text):
    return "".join(text.split())


def names_at(table):
    people = dict(table.round.tournament.entrants.values_list("pk", "members__person__name"))
    return [people[entrant] for entrant in table.present]


@pytest.fixture
def qr_codes(monkeypatch):
    drawn, draw = [], Document.qr
    monkeypatch.setattr(
        Document, "qr", lambda self, url, *place: (drawn.append(url), draw(self, url, *place))
    )
    return drawn


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", all_games())
def test_each_table_gets_one_page_with_its_own_names_and_codes(organiser, qr_codes, game, paper):
    evenings.club()
    tournament = create(NAMES[:8], game=game, rounds=2)
    seated = next_round(tournament)
    sheets = printed(organiser, tournament, round=1, part="sheets", paper=paper)
    for table, sheet, url in zip(seated, sheets, qr_codes, strict=True):
        assert f"Round 1, table {table.number}" in sheet
        names = names_at(table)
        heads = (" & ".join(names[seat] for seat in side) for side in table.match.table.sides)
        assert squeezed("".join(heads)) in squeezed(sheet)
        assert table.match.link.spaced_code in sheet
        assert "If that fails" in sheet
        assert "Signed" in sheet
        assert url == f"http://testserver{table.match.get_absolute_url()}"


def test_one_click_gives_the_seating_the_sheets_and_spares(organiser):
    tournament = create(NAMES, rounds=3)
    next_round(tournament)
    link = re.search(r'href="([^"]+)">Print: Round 1', organiser.get(tournament.get_absolute_url()).text)
    by_name, by_table, *sheets = pages(organiser.get(link[1]).content)
    assert by_name.startswith("Seating by name")
    assert by_table.startswith("Seating by table")
    assert [re.search(r"Round \S+, table \S+", sheet)[0] for sheet in sheets] == [
        *(f"Round 1, table {number}" for number in (1, 2, 3)),
        *["Round ____, table ____"] * 2,
    ]
    assert not any(code in sheets[-1] for code in evenings.secrets())


def test_the_whole_rotation_has_every_part_and_the_club_on_every_page(organiser):
    evenings.club()
    tournament = create(NAMES, rounds=3)
    next_round(tournament)
    content = fetch(organiser, tournament, round="all").content
    text = " ".join(pages(content))
    for part in ("Check-in list", "Seating by name", "Players’ cards", "Table cards", "the rules in brief"):
        assert part in text
    for table in (table for number in (1, 2, 3) for table in tables(tournament, number)):
        assert text.count(table.match.link.spaced_code) == 2  # its card and its sheet
    for page in PdfReader(BytesIO(content)).pages:
        assert "Klub Karciany „Żołądź”" in page.extract_text()
        assert len(page.images) == 1


def test_lists_and_players_cards_give_each_seat_and_no_code(organiser):
    tournament = create(NAMES, rounds=3, full_tables=True)
    next_round(tournament)
    seats = {name: ["Sits out"] * 3 for name in NAMES}
    for round in range(3):
        for table in tables(tournament, round + 1):
            for seat, name in enumerate(names_at(table), 1):
                seats[name][round] = f"{table.number} ({seat})"
    by_name, by_table, cards = (
        squeezed("".join(printed(organiser, tournament, part=part)))
        for part in ("by_name", "by_table", "player_cards")
    )
    for name, own in seats.items():
        assert squeezed(name + "".join(own)) in by_name
        rounds = "".join(f"Round{number}{re.sub(r'[ ()]', '', seat)}" for number, seat in enumerate(own, 1))
        assert cards.partition(squeezed(name))[2].partition("Score")[2].startswith(rounds)
    for table in tables(tournament, 2):
        chairs = "".join(f"{seat}{name}" for seat, name in enumerate(names_at(table), 1))
        assert squeezed(f"Round 2, table {table.number}{chairs}") in by_table
    assert not any(code in by_name + by_table + cards for code in evenings.secrets())


def test_a_long_list_repeats_its_headings_and_follows_the_readers_alphabet(organiser):
    names = ["Łukasz", "Lzy", "Marta", *(f"Player {number:03}" for number in range(90))]
    tournament = create(names, rounds=1)
    next_round(tournament)
    assert all("Player Table Seat" in page for page in printed(organiser, tournament, part="by_name"))
    organiser.cookies["django_language"] = "pl"
    listed = printed(organiser, tournament, part="by_name")
    assert len(listed) > 2
    assert re.findall(r"Łukasz|Lzy|Marta|Player \d+", " ".join(listed)) == ["Lzy", "Łukasz", *names[2:]]


def test_many_rounds_are_shared_out_between_lists_and_cards(organiser):
    tournament = create(4, "rotation", table_size=2, rounds=26)
    next_round(tournament)
    for part, times in (("by_name", 1), ("player_cards", 4), ("table_cards", 2)):
        text = " ".join(printed(organiser, tournament, part=part))
        assert len(re.findall(r"Round (?:1|9|26)\b", text)) == 3 * times


def test_a_table_in_mid_match_is_filled_in(organiser):
    sheets = printed(organiser, evenings.rotation(), round=2, part="sheets")
    assert "Joint winners" in sheets[0]
    assert "In play. So far" in sheets[1]
    assert "+30" in sheets[1]


def test_a_walkover_gets_no_sheet_and_an_absent_player_no_seat(organiser):
    tournament = create(4, table_size=2, rounds=1)
    empty, full = next_round(tournament)
    absent = names_at(empty)[0]
    do(tournament, attendance.withdraw, empty.seats[:1], 1)
    text = " ".join(printed(organiser, tournament, round="all"))
    assert full.match.link.spaced_code in text
    assert empty.match.link.spaced_code not in text
    assert absent not in text


def test_the_bracket_shows_every_table_however_large_the_field(organiser):
    tournament = create(40, "knockout", table_size=2)
    played = [table for _ in range(3) for table in play_round(tournament)]
    text = squeezed("".join(printed(organiser, tournament, part="bracket")))
    for table in played:
        lines = "".join(f"{name}{score}" for name, score in zip(names_at(table), table.scores, strict=True))
        assert squeezed(f"Round {table.round.number}, table {table.number}{lines}") in text


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_freezeouts_tables_get_a_sheet_for_stacks_and_eliminations(organiser, qr_codes, paper):
    evenings.club()
    tournament = evenings.freezeout()
    snapshot = stud.look(tournament)
    *sheets, spare = printed(organiser, tournament, part=["sheets", "spares"], spares=1, paper=paper)
    for table, sheet, url in zip(snapshot.tables, sheets, qr_codes, strict=True):
        seats = snapshot.at(table)
        assert squeezed("".join(seat.name for seat in seats)) in squeezed(sheet)
        assert f"Chips {' '.join(str(seat.chips) for seat in seats)} " in sheet
        assert table.match.link.spaced_code in sheet
        assert url.endswith(table.match.get_absolute_url())
    assert all("Eliminations" in sheet and "Signed" in sheet for sheet in (*sheets, spare))


def test_a_freezeouts_pack_has_its_levels_and_breaks(organiser):
    tournament = stud.create(NAMES)
    link = re.search(
        r'href="([^"]+)">Print the whole pack', organiser.get(tournament.get_absolute_url()).text
    )
    text = " ".join(pages(organiser.get(link[1]).content))
    assert "1 0:00 2 5 20 40 1 10 2 0:10 5 10 30 60 1 10 Break 0:20 5 3 0:25 10 15 50 100 5 10" in text
    for seat in stud.look(tournament).seats:
        assert squeezed(f"{seat.name}{seat.table}{seat.number}") in squeezed(text)
    assert "Levels" in printed(organiser, stud.create(4, drawn=False), part="levels")[0]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_poker_nights_pack_has_blinds_ten_seats_and_what_is_on_sale(organiser, paper):
    tournament = evenings.poker_night()
    (levels,) = printed(organiser, tournament, part="levels", paper=paper)
    assert "1 0:00 5 10 0 1 10 2 0:10 10 20 0 1 10 Break 0:20 5 3 0:25 25 50 5 5 10" in levels
    assert "Chips for a rebuy: 800" in levels
    full, _short = printed(organiser, tournament, part="sheets", paper=paper)
    assert "Seat 1 2 3 4 5 6 7 8 9 10 Player" in full
    assert "Rebuys" in full


def test_a_freezeouts_rules_are_its_house_rules_and_not_the_first_levels_stakes(organiser):
    for page in printed(organiser, stud.create(4), part=["rules", "sheets"]):
        assert "Bets and raises in a round: 4" in page
        assert "Starting chips: 1000" in page
        assert not re.search("Open table|Small bet:", page)


@pytest.mark.parametrize("players", [23, 26])
def test_blank_lines_for_latecomers_never_take_a_page_of_their_own(organiser, players):
    assert len(printed(organiser, create(players), part="check_in", paper="a4")) == 1


def test_a_draft_is_never_printed(organiser):
    tournament = create(8)
    do(tournament, draws.draw, 1)
    assert fetch(organiser, tournament, round=1).status_code == 404
    text = " ".join(printed(organiser, tournament, round="all"))
    assert "Check-in list" in text
    assert "Round 1" not in text


def test_strangers_get_no_pack(client):
    tournament = create(8)
    next_round(tournament)
    for name in ("pack", "desk"):
        assert client.get(reverse(f"printing:{name}", args=[tournament.pk])).url.startswith(
            "/organiser/sign-in/"
        )


def test_ticking_nothing_says_so_and_bad_numbers_are_refused(organiser):
    tournament = create(8)
    next_round(tournament)
    for query in ({"part": ""}, {"round": "", "part": "sheets"}, {"part": "spares", "spares": "0"}):
        response = fetch(organiser, tournament, **query)
        assert "There is nothing to print" in organiser.get(response.url).text
    assert len(printed(organiser, tournament, part="spares", spares="05")) == 5
    for spares in ("-1", "101", "many", "9" * 5000):
        assert fetch(organiser, tournament, spares=spares).status_code == 400


def test_the_page_warns_of_a_name_that_cannot_be_printed(organiser):
    tournament = create(["李明", "Zoé", "Ola"])
    assert "will show as [?]: 李明<" in organiser.get(reverse("printing:desk", args=[tournament.pk])).text
    assert "Please write them in by hand" in printed(organiser, tournament, part="check_in")[0]


def test_the_page_says_where_the_qr_codes_lead_unless_that_cannot_change(organiser, settings):
    address = reverse("printing:desk", args=[create(4).pk])
    assert "The QR codes lead to http://" in organiser.get(address).text
    settings.PUBLIC_URL = "https://scorer.test"
    assert "The QR codes lead to" not in organiser.get(address).content.decode()


def test_the_server_starts_without_the_libraries_for_paper_and_files():
    script = (
        "import django, sys; django.setup(); import scorekeeper.urls; "
        "print(sorted({'reportlab', 'openpyxl', 'python_calamine', 'chardet'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_standings_for_24_fit_one_page_and_no_list_leaves_a_row_alone(organiser):
    def on_each_page(count):
        tournament = create(count, rounds=1)
        play_round(tournament)
        return [page.count("Player 0") for page in printed(organiser, tournament, part="standings")]

    assert on_each_page(24) == [24]
    assert on_each_page(52)[-1] >= 3


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("by_name", "South 3"),
        ("by_table", "No. 3 South 3"),
        ("table_cards", "No. 3 South 3"),
        ("sheets", "South 3"),
        ("check_in", "No. 3 North 3 & South 3"),
        ("standings", "No. 3 North 3 & South 3"),
        ("bracket", "No. 3 North 3 & South 3"),
    ],
)
def test_pairs_are_printed_with_their_numbers_and_members(organiser, part, expected):
    tournament = create_pairs(4, "knockout")
    play_round(tournament)
    assert squeezed(expected) in squeezed("".join(printed(organiser, tournament, part=part, round=1)))
