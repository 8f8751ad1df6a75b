"""Poker on a phone: a home table from its start to who pays whom, and the checker."""

import pytest
from playwright.sync_api import expect

from scorekeeper.clubs.models import Club
from tests.browser.finger import Finger
from tests.browser.photographing import mark_of, on_the_deck, photograph, way
from tests.browser.starting import in_sight
from tests.browser.table import check_page, choose, expect_totals, save_screen, save_task, settle, start_match
from tests.matches.phones import new_match
from tests.photos.pictures import seeing

TEN = ["Ada", "Bartholomew", "Cleo", "Dan", "Eve", "Marie-Françoise", "Gus", "Hana", "Igor", "Joséphine"]


def look(page, name, full_page=False):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        check_page(page)
        save_screen(page, f"poker-{name}-{scheme}", full_page=full_page)


def follow(page, text):
    """Take a link that is in sight."""
    link = page.get_by_role("link", name=text)
    settle(page)
    in_sight(link)
    with page.expect_navigation():
        link.click()
    settle(page)


def pick(page, name):
    page.get_by_role("radio", name=name).check()
    settle(page)


def test_a_home_table_from_its_start_to_who_pays_whom(phone):
    Club.objects.update_or_create(pk=1, defaults={"currency": "EUR"})
    page = phone()
    start_match(page, "poker", ["Anna", "Ben", "Celina"])
    expect(page.locator("#heading")).to_contain_text("Blinds 5/10")
    look(page, "table")

    follow(page, "Top up")
    pick(page, "Ben")
    look(page, "top-up")
    save_task(page)
    follow(page, "New player")
    page.fill("#name", "Denis")
    settle(page)
    save_task(page)
    expect_totals(page, 1000, 2000, 1000, 1000)
    follow(page, "Cash out")
    pick(page, "Celina")
    page.get_by_label("Chips they leave with").fill("1400")
    settle(page)
    save_task(page)
    expect_totals(page, 1000, 2000, 1000)
    look(page, "cashed-out", full_page=True)

    finger = Finger(page)
    choose(page, "Count the stacks")
    finger.type("1500>1100>900")
    expect(page.locator(".pad-status")).to_contain_text("100 less than the 3600 in play")
    finger.type("+100")
    expect(page.locator(".pad-status")).not_to_contain_text("less than")
    finger.press("Save the count")
    expect_totals(page, 1500, 1100, 1000)

    follow(page, "End the match")
    for name, chips in (("Anna", 1875), ("Ben", 725)):
        page.get_by_label(name).fill(str(chips))
        settle(page)
    expect(page.locator("#effect")).to_contain_text("This ends the match.")
    look(page, "end")
    save_task(page, "End the match")
    follow(page, "Work out who pays whom")
    page.get_by_label("are worth").fill("10")
    payments = ["Ben pays Anna €8.75", "Ben pays Celina €4"]
    expect(page.locator(".transfers li")).to_have_text(payments)
    look(page, "worth")
    settle(page)
    save_task(page)
    expect(page.locator("#settlement li")).to_have_text(payments, use_inner_text=True)
    look(page, "settled", full_page=True)


@pytest.mark.parametrize("locale", ["en", "fr", "pl"])
def test_ten_players_start_and_count_their_stacks_without_scrolling(phone, locale):
    page = phone(locale=locale)
    page.goto("/new/?game=poker")
    settle(page)
    for target in (
        *page.locator('[name="game"]').all(),
        page.locator("#name-3"),
        page.locator("#start button"),
    ):
        in_sight(target)
    assert page.locator("#games span").evaluate_all(
        "all => all.every(each => each.scrollWidth <= each.clientWidth)"
    )
    save_screen(page, f"poker-new-{locale}", full_page=False)
    start_match(page, "poker", TEN, stacks=10_000)
    save_screen(page, f"poker-ten-table-{locale}", full_page=False)
    finger = Finger(page)
    finger.radio("mode", "stacks")
    stacks = [12_500, 7500, 9000, 11_000, 10_000, 400, 19_600, 10_025, 9975]
    finger.type(">".join(map(str, stacks)))
    settle(page)
    save_screen(page, f"poker-ten-count-{locale}", full_page=False)
    finger.touch(page.locator("[data-closes]:visible"))
    expect(page.locator("#sheet .deal .cell")).to_have_count(10)
    overflowing = (
        "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.innerText)"
    )
    assert page.locator("#totals .figures, #sheet .deal .cell").evaluate_all(overflowing) == []
    look(page, f"ten-{locale}", full_page=True)
    page.click('[href$="what=leave"]')
    settle(page)
    in_sight(page.locator('[name="chips-leave"]'))
    save_screen(page, f"poker-ten-leave-{locale}", full_page=False)


def test_a_count_is_corrected_on_its_stacks(phone):
    page = phone()
    page.goto(new_match("poker", ("Anna", "Ben"), open_table=True).get_absolute_url())
    choose(page, "Count the stacks")
    finger = Finger(page)
    finger.type("1200")
    settle(page)
    finger.press("Save the count")
    expect_totals(page, 1200, 800)
    page.click("#sheet .deal summary")
    with page.expect_navigation():
        page.get_by_role("link", name="Correct").click()
    expect(page.locator('[name="stack-0"]')).to_have_value("1200")
    settle(page)
    for seat, chips in enumerate((1300, 700)):
        page.fill(f'[name="stack-{seat}"]', str(chips))
    settle(page)
    save_task(page)
    expect_totals(page, 1300, 700)


def test_the_checker_takes_a_tap_for_each_card_and_settles_side_pots(phone):
    page = phone()
    page.goto(new_match("poker", ("Anna", "Ben"), open_table=True).get_absolute_url())
    follow(page, "Who wins?")
    finger, answer = Finger(page), page.locator(".poker-answer")
    for card in "2c 7d 9h Js 3c Ac Ad Kc Kd Qc Qd".split():  # noqa: SIM905
        finger.stroke(card)
    expect(answer).to_contain_text("Hand 1 wins: aces beat kings.")
    expect(page.locator(".poker-hands li")).to_have_count(3)
    settle(page)
    in_sight(page.locator(".poker-hands li").last)
    in_sight(page.locator("#checker .camera"))
    look(page, "checker")

    finger.radio("step", "chips")
    finger.type("50>120>200>80")
    pots = [
        "Main pot 1 200 aces beat kings",
        "Side pot 2 170 kings beat queens",
        "Uncalled bet returned 3 80",
    ]
    expect(page.locator(".poker-pots li")).to_have_text(pots)
    in_sight(page.locator(".poker-pots li").last)
    look(page, "pots")

    finger.radio("variant", "omaha")
    finger.press("Clear")
    for card in "2h 6h 9h Jh Kc Ah As Ad Ac 3h 4h 8c 8d".split():  # noqa: SIM905
        finger.stroke(card)
    expect(answer).to_contain_text("Hand 2 wins: a flush beats a pair.")
    look(page, "omaha")


def test_a_photo_fills_the_checker_with_a_tap_for_each_group(phone, monkeypatch):
    seeing(monkeypatch, "2c 7d 9h Js 3c", "Ac Ad", "Kc Kd")
    (page := phone()).goto("/rules/poker/#checker")
    settle(page)
    photograph(page)
    finger = Finger(page)
    for card in ("9h", "Ac", "Kd"):
        finger.touch(mark_of(page, card))
    expect(page.locator(".photo .pad-status")).to_contain_text("Hand 1 wins")
    look(page, "photo")
    way(page, "Done").tap()
    assert list(on_the_deck(page).values()).count("∗") == 5
