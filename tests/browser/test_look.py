"""The table's head, its menu and its sheet, at the sizes that they are made for."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import check_page, choose, expect_totals, press
from tests.matches.phones import Phone, new_match

NAMES = ("Aleksandra", "Aleksander", "Margaret", "Bob", "Wojciech Nowak", "Éloïse", "Hannah", "Mo")
SPILLING = """() => [...document.querySelectorAll("#totals .name, #totals .figures, .deal .cell")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.innerText)"""


def head(page):
    return page.locator(".table-head").bounding_box()["height"]


@pytest.mark.parametrize(("players", "height"), [(2, 104), (4, 104), (6, 128), (8, 128)])
def test_the_head_keeps_its_height_and_every_figure_fits(phone, players, height):
    scorer = Phone(new_match("other", NAMES[:players], target=500_000))
    page = phone(color_scheme="dark" if players == 6 else "light")
    page.goto(scorer.home)
    assert head(page) == height
    scorer.play(*[-1234] * players)
    scorer.play(*[126_234] * players)
    scorer.send("adjust/", {"player": 1, "points": -10, "why": "revoke", "deal": scorer.deal})
    expect(page.locator("#open-deal")).to_contain_text("revoke")
    assert head(page) == height
    assert page.evaluate(SPILLING) == []
    told_apart = NAMES[:2] if players == 2 else ["Alek…dra", "Alek…der"]
    expect(page.locator("#totals .name")).to_contain_text(list(told_apart))
    check_page(page, f"sheet-of-{players}")


def test_a_sheet_for_ten_names_each_figure_in_type_that_can_be_read(phone):
    scorer = Phone(new_match("poker", [*NAMES, "Igor", "Zoé"], stacks=12_500))
    (page := phone()).goto(scorer.home)
    choose(page, "Count the stacks")
    for seat, chips in enumerate([25_000, 0, *[12_500] * 8]):
        page.fill(f'[name="stack-{seat}"]', str(chips))
    press(page, "Save the count")
    expect(page.locator(".deal .cell").last).to_have_text("Zoé 0 12,500")
    sizes = "parts => parts.map(part => [parseFloat(getComputedStyle(part).fontSize), part.offsetWidth])"
    for size, width in page.locator(".deal .cell > *").evaluate_all(sizes):
        assert (size >= 12, width > 1) == (True, True)
    assert page.evaluate(SPILLING.replace("#totals .name, ", "")) == []
    check_page(page, "sheet-of-10")


def test_two_players_have_room_for_their_whole_names(phone):
    (page := phone()).goto(Phone(new_match("other", ["Bartłomiej", "Marie-Françoise"])).home)
    for names in ("#totals .name", ".sheet-names bdi"):
        expect(page.locator(names)).to_have_text(["Bartłomiej", "Marie"])
    assert page.evaluate(SPILLING) == []


def test_a_tapped_score_shows_its_lines_and_stays_open_as_play_goes_on(phone):
    scorer, page = Phone(new_match()), phone()
    first = scorer.play(30, -5)
    page.goto(scorer.home)
    page.locator(".deal .cell").last.tap()
    scorer.play(1, 2)
    expect_totals(page, 31, -3)
    expect(page.locator(".deal[open] .score")).to_contain_text(["Anna+30", "Ben−5"])
    page.get_by_role("link", name="Correct").click()
    page.wait_for_url(f"**/correct/{first}/")


def test_the_menu_follows_the_match_and_closes_by_a_tap_outside_or_by_escape(phone):
    scorer, page = Phone(new_match(target=100)), phone()
    page.goto(scorer.home)
    button, history = page.locator("#menu > summary"), page.get_by_role("link", name="History")
    expect(history).to_be_hidden()
    button.tap()
    expect(page.get_by_role("link", name="End the match")).to_be_visible()
    check_page(page, "menu")
    scorer.play(120, 0)
    expect(page.get_by_role("link", name="End the match")).to_have_count(0)
    expect(history).to_be_visible()
    page.touchscreen.tap(10, 600)
    expect(history).to_be_hidden()

    button.press("Enter")
    history.focus()
    page.keyboard.press("Escape")
    expect(history).to_be_hidden()
    expect(button).to_be_focused()


def test_a_wide_screen_has_the_sheet_beside_the_pad(laptop):
    scorer = Phone(new_match())
    scorer.play(30, -5)
    laptop.goto(scorer.home)
    pad, sheet = (laptop.locator(part).bounding_box() for part in ("#pad", "#sheet"))
    assert pad["x"] + pad["width"] < sheet["x"]
    assert pad["y"] == sheet["y"]
    check_page(laptop, "wide")


@pytest.mark.parametrize("game", ["rummy", "briscan", "stud"])
def test_the_rules_have_daggers_only_for_those_who_ask(phone, game):
    page = phone()
    page.goto(f"/rules/{game}/")
    assert "†" not in page.inner_text("main")
    page.get_by_text("Show where tradition is silent").click()
    assert "†" in page.inner_text(".prose")
