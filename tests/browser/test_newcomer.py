"""An organiser's jobs from the home page, in each language: a concours, a poker night and a season."""

import pytest
from playwright.sync_api import expect

from games.registry import all_games
from scorekeeper.tournaments.models import Tournament
from tests.browser.reader import Reader
from tests.browser.table import expect_totals, settle, type_points
from tests.tournaments.evenings import tables

each_language = pytest.mark.parametrize("language", ["en", "fr", "pl"])
PLAYERS = ["Łada", "Lwowski", "Éloïse", "Zofia", "Benoît", "Małgorzata Dąbrowska", "Ola", "Noël"]


def arrive(laptop, language):
    laptop.goto("/")
    with laptop.expect_navigation():
        laptop.click(f'footer [value="{language}"]')
    return Reader(laptop, language)


def choose_game(page, game):
    page.check(f'[name="game"][value="{game}"]')
    expect(page.locator(f"#rules-{game}")).to_be_attached()
    settle(page)


def fill(page, **fields):
    for name, typed in fields.items():
        page.fill(f"#{name}", str(typed))
        settle(page)


def paste(desk, lines, button):
    desk.page.fill("#pasted", "\n".join(lines))
    desk.go("Continue")
    desk.go(button)


def key_in(desk, *totals):
    """Type the totals of the tables that are still to come, as far as the preview."""
    desk.go("Key in from paper")
    expect(desk.page.locator("#to-come b")).not_to_be_empty()
    desk.page.keyboard.type("".join(f"\n{total}" for total in totals))
    with desk.page.expect_navigation():
        desk.page.keyboard.press("Control+Enter")
    settle(desk.page)


def finish(desk):
    desk.go("Finish the tournament")
    desk.go("Finish")


def test_the_set_up_of_every_game_fits_a_laptops_screen(laptop):
    laptop.set_viewport_size({"width": 1280, "height": 720})
    arrive(laptop, "fr").go("New tournament")
    for game in all_games():
        choose_game(laptop, game)
        assert laptop.evaluate("setup.getBoundingClientRect().bottom + scrollY") < 720, game


@each_language
def test_a_concours(laptop, phone, language):
    desk = arrive(laptop, language)
    desk.go("New tournament")
    choose_game(laptop, "belote")
    fill(laptop, rounds=1)
    laptop.click("#formats summary")
    laptop.click("#more summary")
    desk.look("concours-set-up")
    desk.go("Create, and add players")
    laptop.fill("#pasted", "\n".join(map(" / ".join, zip(PLAYERS[::2], PLAYERS[1::2], strict=True))))
    desk.go("Continue")
    desk.look("concours-names")
    desk.go("Add these pairs")
    desk.go("Fees and prizes")
    fill(laptop, entry=16, **{"words-1": "Jambon"})
    desk.look("concours-fees")
    desk.go("Save")
    desk.go("Desk")
    desk.go("Draw the seats")
    desk.look("concours-draw")
    desk.go("Publish and start")

    desk.go("Pairs")
    desk.look("concours-pairs")
    desk.go("Add pairs")
    paste(desk, ["Tymon / Odile"], "Add these pairs")
    expect(laptop.locator("#now")).to_contain_text("Tymon & Odile")
    desk.look("concours-desk")
    key_in(desk, 1000, 944, 744, 1200)
    desk.look("concours-key-in")
    desk.go("Save")
    finish(desk)
    desk.go("Print or export…")
    desk.look("concours-print")

    player = Reader(phone(locale=language), language)
    player.page.goto(Tournament.objects.get().public_url + "standings/")
    winners = player.page.locator(".standings tbody tr").first
    expect(winners).to_contain_text("1200")
    expect(winners).to_contain_text("Jambon")
    player.look("concours-standings")


@each_language
def test_a_poker_night(laptop, language):
    desk = arrive(laptop, language)
    desk.go("New tournament")
    choose_game(laptop, "poker")
    laptop.click("#more-chips summary")
    fill(laptop, players=3, rebuy_chips=5000)
    desk.look("poker-set-up")
    desk.go("Create, and add players")
    paste(desk, ["Ola", "Noël", "Zofia"], "Add these players")
    desk.go("Fees and prizes")
    fill(laptop, entry=10, rebuy=7)
    laptop.check("#prize-money-proposed")
    settle(laptop)
    desk.go("Save")
    desk.look("poker-takings")
    desk.go("Desk")
    desk.go("Draw the seats")
    desk.go("Start the clock")

    def busts(name, button, then):
        laptop.locator("#tables label", has_text=name).click()
        button.click()
        expect(then).to_be_visible()
        settle(laptop)

    took = laptop.locator("#tables").get_by_role("button", name="Zofia")
    busts("Ola", desk.find("Rebuy"), laptop.locator("#takings", has_text="37"))
    busts("Noël", took, laptop.locator("#out li", has_text="Noël"))
    desk.look("poker-desk")
    tournament = Tournament.objects.get()
    laptop.goto(tournament.public_url + "projector/")
    desk.look("poker-projector")
    laptop.goto(tournament.get_absolute_url())
    settle(laptop)
    busts("Ola", took, laptop.locator("#step", has_text="Zofia"))
    finish(desk)
    desk.go("Final standings")
    expect(laptop.locator('.standings [data-name="Zofia"]')).to_contain_text("37")
    desk.look("poker-standings")


@each_language
def test_a_season_from_one_evening_to_the_next(laptop, phone, language):
    desk = arrive(laptop, language)
    desk.look("home-laptop")
    with laptop.expect_navigation():
        laptop.click('a[href$="/seasons/new/"]')
    laptop.fill("#name", "Liga")
    laptop.select_option("#game", "rummy51")
    desk.look("season-new")
    desk.go("Save")
    desk.go("Start the next evening")
    fill(laptop, name="Remik 7", rounds=1)
    desk.go("Create, and add players")
    paste(desk, PLAYERS, "Add these players")
    desk.go("Draw the seats")
    desk.go("Publish and start")
    desk.go("Start the clock")
    first = Tournament.objects.get()

    player = Reader(phone(locale=language), language)
    player.page.goto(first.public_url)
    player.look("seats")
    order = [name for name in player.page.locator("tbody a").all_inner_texts() if name in PLAYERS[:2]]
    assert order == (["Lwowski", "Łada"] if language == "pl" else ["Łada", "Lwowski"])
    player.page.goto("/")
    player.page.fill("#code", tables(first, 1)[0].match.link.spaced_code)
    player.go("Join")
    player.press("Points")
    for _ in range(4):
        type_points(player.page, 30, 30, 20, 0)
        player.press("Save deal")
    expect_totals(player.page, 120, 120, 80, 0)
    player.look("table-done")
    key_in(desk, 10, 20, 30, 40)
    desk.go("Save")
    finish(desk)
    expect(laptop.locator("#leaders")).to_be_visible()
    desk.look("finished")
    player.page.goto(first.public_url + "standings/")
    expect(player.page.locator(".standings")).to_contain_text("0.5" if language == "en" else "0,5")

    desk.go("Season: %(name)s")
    expect(laptop.locator(".season tbody tr")).to_have_count(8)
    desk.look("season")
    desk.go("Start the next evening")
    desk.go("Create, and add players")
    desk.find("Tick them all", "checkbox").check()
    laptop.get_by_role("checkbox", name="Ola").uncheck()
    expect(laptop.locator("#tick-all")).not_to_be_checked()
    desk.look("last-time")
    desk.go("Continue")
    second = Tournament.objects.exclude(pk=first.pk).get()
    assert (second.name, second.rules, second.setup) == (first.name, first.rules, first.setup)
    assert {member.person.name for member in second.members.all()} == set(PLAYERS) - {"Ola"}
    laptop.goto("/")
    desk.go("The club")
    desk.look("club")
