"""From the home page through a club evening, in each language."""

import pytest
from playwright.sync_api import expect

from scorekeeper.tournaments.models import Tournament
from tests.browser.reader import Reader
from tests.browser.table import expect_totals, type_points
from tests.tournaments.evenings import tables

each_language = pytest.mark.parametrize("language", ["en", "fr", "pl"])
PLAYERS = ["Łada", "Lwowski", "Éloïse", "Zofia", "Benoît", "Małgorzata Dąbrowska", "Ola", "Noël"]


@each_language
def test_a_club_evening(laptop, phone, language):
    desk = Reader(laptop, language)
    laptop.goto("/")
    with laptop.expect_navigation():
        laptop.click(f'footer [value="{language}"]')
    desk.look("home-laptop")
    desk.go("New tournament")
    laptop.fill("#name", "Remik 7")
    laptop.fill("#rounds", "1")
    desk.look("set-up")
    desk.go("Create, and add players")
    laptop.fill("#pasted", "\n".join(PLAYERS))
    desk.look("enter")
    desk.go("Continue")
    desk.look("names")
    desk.go("Add these players")
    desk.go("Draw the seats")
    desk.look("draw")
    desk.go("Publish and start")
    desk.go("Start the clock")
    desk.look("desk")
    tournament = Tournament.objects.get()
    first = tables(tournament, 1)[0]

    player = Reader(phone(locale=language), language)
    player.page.goto(tournament.public_url)
    player.look("seats")
    order = [name for name in player.page.locator("tbody a").all_inner_texts() if name in PLAYERS[:2]]
    assert order == (["Lwowski", "Łada"] if language == "pl" else ["Łada", "Lwowski"])
    player.page.goto("/")
    player.page.fill("#code", first.match.link.spaced_code)
    player.go("Join")
    player.press("Points")
    for _ in range(4):
        type_points(player.page, 30, 30, 20, -10)
        player.press("Save deal")
    expect_totals(player.page, 120, 120, 80, -40)
    player.look("table-done")

    desk.go("Key in from paper")
    expect(laptop.locator("#to-come b")).not_to_be_empty()
    laptop.keyboard.type("\n10\n20\n30\n40")
    with laptop.expect_navigation():
        laptop.keyboard.press("Control+Enter")
    desk.look("key-in")
    desk.go("Save")
    desk.go("Finish the tournament")
    desk.go("Finish")
    desk.look("finished")
    desk.go("Print or export…")
    desk.look("print")

    player.page.goto(tournament.public_url + "standings/")
    expect(player.page.locator(".standings")).to_contain_text("2.5" if language == "en" else "2,5")
    player.look("standings")
    laptop.goto(tournament.public_url + "projector/")
    desk.look("projector")
    laptop.goto("/")
    desk.go("The club")
    desk.look("club")
