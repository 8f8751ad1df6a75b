"""A poker freezeout with fees and prizes: the desk, the tables' phones and the projector."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from scorekeeper.cli.demo.tournaments import NAMES
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.freezeout import balancing, buy_ins
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.money import payments
from scorekeeper.tournaments.money.terms import Item, Terms
from tests.browser.finger import Finger
from tests.browser.knocking_out import caught_up, say_out, still_in, tap_through
from tests.browser.table import check_page, choose, press, save_screen, settle
from tests.browser.test_bad_wifi import cut_off, reconnect
from tests.browser.test_freezeout import check_slide, click
from tests.tournaments.evenings import do, url
from tests.tournaments.freezeout import evenings
from tests.tournaments.freezeout.evenings import POKER, REBUYS, at_minute, level, look, table

TERMS = Terms(
    "EUR",
    {Item.ENTRY: 12_550, Item.REBUY: 5000},
    prizes=(*(Prize(share=share) for share in (3500, 2500, 1700, 1300, 1000)), Prize(words="a smoked ham")),
)
HIGH_BLINDS = (
    level(POKER, 100_000, 200_000, 25_000, 25, 60),
    level(POKER, 150_000, 300_000, 50_000, 25, 60, rest=10),
    level(POKER, 200_000, 400_000, 50_000, 100, 60),
)
CUT_OFF = """(slide) => [slide, ...slide.querySelectorAll("[data-fit]")]
    .filter((box) => box.scrollWidth > box.clientWidth
        || (box.matches(".slide, [data-fit=lines]") && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.textContent)"""


def poker_night(players=20, **choices):
    tournament = evenings.create(NAMES[:players], game="poker", **REBUYS | choices)
    do(tournament, payments.set_terms, TERMS)
    return tournament


def open_projector(phone, tournament, width=1024, height=768, **options):
    projector = phone(viewport={"width": width, "height": height}, has_touch=False, **options)
    projector.clock.install()
    projector.goto(f"{tournament.public_url}projector/")
    settle(projector)
    return projector


def size_of(locator):
    return locator.evaluate("(it) => parseFloat(getComputedStyle(it).fontSize)")


def in_sight(page, selector):
    """All of it shows without scrolling."""
    expect(page.locator(selector).first).to_be_visible()
    assert page.evaluate("scrollY") == 0
    for each in page.locator(selector).all():
        expect(each).to_be_in_viewport(ratio=1)


def pick(laptop, name):
    (box := laptop.locator(".knock-out").get_by_role("checkbox", name=name)).check()
    expect(box).to_be_visible()


def press_in_place(button):
    """It must be saved, and the page must stay."""
    page = button.page
    page.evaluate("window.stayed = true")
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        button.click()
    assert answer.value.status == 204
    settle(page)
    assert page.evaluate("window.stayed")


def knock_out_at_desk(laptop, loser, winner):
    pick(laptop, loser)
    press_in_place(laptop.get_by_role("button", name=f"{winner} took the chips"))
    expect(laptop.locator("#out li").first).to_contain_text(loser)


def names_at(tournament, number):
    return [seat.name for seat in look(tournament).at(table(tournament, number))]


def set_up(laptop):
    laptop.goto("/desk/new/")
    choose(laptop, "Poker")
    laptop.click("#more-chips summary")
    for field, typed in {
        "players": 20,
        "stack": 10_000,
        "rebuy_chips": 10_000,
        "add_on_chips": 15_000,
    }.items():
        laptop.fill(f"#{field}", str(typed))
        settle(laptop)
    click(laptop, "Create, and add players")
    tournament = Tournament.objects.get()
    do(tournament, registration.enter, NAMES[:20])
    laptop.goto(url("fees", tournament))
    settle(laptop)
    laptop.select_option("#currency", "GBP")
    settle(laptop)
    for label, fee in {"Entry": "10", "Rebuy": "5", "Add-on": "5"}.items():
        laptop.get_by_label(label, exact=True).fill(fee)
        settle(laptop)
    laptop.check("#prize-money-proposed")
    expect(laptop.locator("#preview")).to_contain_text("£90")
    settle(laptop)
    click(laptop, "Save")
    return tournament


def check_in(laptop, tournament):
    """Everyone pays but the first, who is only here."""
    laptop.goto(url("players", tournament))
    settle(laptop)
    for button in [f"Here : {NAMES[0]}", *(f"Paid : {name}" for name in NAMES[1:20])]:
        laptop.get_by_role("button", name=button).click()
        expect(laptop.get_by_role("button", name=button)).to_have_attribute("aria-pressed", "true")
    check_page(laptop, "poker-night-check-in")


def test_twenty_players_from_check_in_to_the_prize_list(laptop, phone):
    check_in(laptop, tournament := set_up(laptop))
    projector = open_projector(phone, tournament)
    press(projector, "Hold")
    board = projector.locator(".slide", has=projector.locator(".slide-level"))
    expect(board).to_contain_text("Starting chips10,000")
    laptop.goto(tournament.get_absolute_url())
    click(laptop, "Draw the seats")
    check_slide(projector, "Seats", "poker-night-seats")
    click(laptop, "Start the clock")
    expect(board).to_be_visible()
    expect(laptop.locator("#takings")).to_contain_text("Taken: £190 · Still owed: £10")
    one, two = phone(), phone()
    for number, page in enumerate((one, two), start=1):
        page.goto(table(tournament, number).match.get_absolute_url())
    check_page(one, "poker-night-table")
    first, second = names_at(tournament, 1), names_at(tournament, 2)

    # A knock-out at the desk, which is undone there, a rebuy from each side, and the add-on.
    knock_out_at_desk(laptop, first[0], first[1])
    expect(one.locator("#just-out")).to_contain_text(f"{first[0]} is out, in place 20.")
    press_in_place(laptop.locator("#table-1").get_by_role("button", name="Undo"))
    expect(laptop.locator("#tables h2")).to_contain_text("20 players left")
    pick(laptop, first[0])
    check_page(laptop, "poker-night-desk-picked")
    press_in_place(laptop.get_by_role("button", name="Rebuy"))
    expect(laptop.locator("#table-1 li").first).to_contain_text("1 rebuy")
    tap_through(two, second[0], "Rebuy, and play on")
    expect(two.locator("#toast")).to_contain_text(f"{second[0]} has a rebuy of 10,000.")
    laptop.click("#add-on summary")
    press(laptop, "Tick everyone")
    for name in NAMES[:2]:
        laptop.locator("#add-on").get_by_label(name).uncheck()
    check_page(laptop, "poker-night-add-on")
    click(laptop, "Give the add-on")
    now = look(tournament)
    assert (now.rebuys, now.add_ons, now.in_play) == (2, 18, 22 * 10_000 + 18 * 15_000)
    expect(board).to_contain_text("Average stack24,500")

    # Two go out at table 2, so the next big blind leaves table 1.
    for loser, winner in ((second[1], second[2]), (second[3], "Nobody knows")):
        say_out(two, loser, winner)
    assert [out.by for out in look(tournament).out] == ["", second[2]]
    expect(board.locator(".call")).to_contain_text("from table 1 to table 2")
    check_slide(projector, "Level 1", "poker-night-projector-move")
    expect(one.locator("#big-blind")).to_be_visible()
    check_page(one, "poker-night-big-blind")
    for button in (first[5], "Undo", first[4]):  # the first is a slip
        one.locator("#big-blind, #just-moved").get_by_role("button", name=button, exact=True).click()
        caught_up(one)
    expect(one.locator("#just-moved")).to_contain_text(f"{first[4]}: Table 2, seat")
    assert names_at(tournament, 1) == [name for name in first if name != first[4]]
    expect(two.locator("#who-is-out")).to_contain_text(first[4])

    # The same again, answered at the desk.
    for loser in first[:2]:
        knock_out_at_desk(laptop, loser, first[2])
    asked = laptop.locator("form", has_text="Who is the big blind next at table 2?")
    expect(asked).to_be_visible()
    check_page(laptop, "poker-night-desk")
    press_in_place(asked.get_by_role("button", name=second[5]))
    expect(laptop.locator("#table-1")).to_contain_text(second[5])

    for number in (1, 2) * 3:
        knock_out_at_desk(laptop, *names_at(tournament, number)[:2])
    check_slide(projector, "The final table", "poker-night-final-table")
    expect(one.locator("#final li")).to_have_count(10)
    check_page(one, "poker-night-final-table-phone")
    press(one, "Everyone has moved")
    caught_up(one)
    winner, *others = names_at(tournament, 1)
    for loser in reversed(others):
        say_out(one, loser, winner)
    expect(one.locator(".won")).to_have_text(f"{winner} wins")

    # 20 entries of £10, and 2 rebuys and 18 add-ons of £5, shared as 45, 27, 17 and 11 per cent.
    won = list(zip([winner, *others], ["£135", "£81", "£51", "£33"], strict=False))
    expect(laptop.locator("#step h2")).to_have_text(f"{winner} wins")
    click(laptop, "Finish the tournament", "link")
    with laptop.expect_navigation():
        laptop.locator("#save button").click()
    check_page(laptop, "poker-night-finished")
    expect(projector.locator(".slide-winners")).to_have_text(winner)
    expect(projector.locator(".slide-won li")).to_have_text(
        [f"{place}{name}{prize}" for place, (name, prize) in enumerate(won, start=1)]
    )
    check_slide(projector, "The winner", "poker-night-winner")
    two.goto(f"{tournament.public_url}standings/")
    expect(two.locator("tbody tr")).to_have_count(20)
    for place, (name, prize) in enumerate(won):
        expect(two.locator("tbody tr").nth(place)).to_contain_text(name)
        expect(two.locator("tbody tr").nth(place)).to_contain_text(prize)
    check_page(two, "poker-night-standings")
    for page in (projector, two):
        expect(page.locator("body")).not_to_contain_text("owed")
        expect(page.locator("body")).not_to_contain_text("Paid")


@pytest.mark.parametrize(
    ("width", "height", "locale"),
    [(1024, 768, "en"), (1024, 768, "fr"), (1024, 768, "pl"), (1920, 1080, "fr")],
)
def test_the_projector_keeps_the_longest_blinds_large_all_evening(phone, width, height, locale):
    tournament = poker_night(21, drawn=False, levels=HIGH_BLINDS, stack=5_000_000, late_until=1)
    projector = open_projector(phone, tournament, width, height, locale=locale)
    shown, unit = projector.locator(".slide:visible"), height / 100

    def check(state, *, clock=0, blinds=0):
        """Every page of the projector, with the least sizes in hundredths of the screen's height."""
        projector.reload()
        settle(projector)
        projector.keyboard.press("Space")
        for number in range(projector.locator(".slide").count()):
            save_screen(projector, f"projector-{width}-{locale}-{state}-{number}")
            assert shown.evaluate(CUT_OFF) == []
            if clock:
                on_board = shown.locator(".slide-level").count()
                figures = shown.locator(".slide-stakes p:last-child, .slide-banner > b")
                assert size_of(shown.locator(".clock b").first) >= unit * (clock if on_board else 7)
                assert size_of(figures) >= unit * (blinds if on_board else 7)
            projector.keyboard.press("ArrowRight")

    check("before")
    do(tournament, buy_ins.draw)
    check("seats")
    do(tournament, lifecycle.run_clock, running=True)
    check("playing", clock=26, blinds=11)
    evenings.knock_out(tournament, 3)
    check("breaking", clock=20, blinds=11)
    do(tournament, balancing.confirm, [move.id for move in look(tournament).moves])
    for _ in range(2):
        evenings.knock_out(tournament, 2)
    do(tournament, lifecycle.run_clock, running=False)
    check("paused", clock=20, blinds=11)
    evenings.make_moves(tournament)
    at_minute(tournament, 121)
    do(tournament, lifecycle.run_clock, running=True)
    check("break", clock=18, blinds=11)
    at_minute(tournament, 131)
    while look(tournament).left > 10:
        evenings.knock_out(tournament)
    check("final", clock=20, blinds=11)
    at_minute(tournament, 200)
    check("overtime")
    evenings.play_out(tournament)
    check("won")


def test_the_clock_stays_during_a_level_and_pages_turn_in_a_break(phone):
    tournament = poker_night()
    do(tournament, lifecycle.run_clock, running=True)
    projector = open_projector(phone, tournament)
    title = projector.locator(".slide:visible h2")
    for _ in range(3):
        projector.clock.fast_forward(8100)
        assert title.inner_text() == "Level 1"
    projector.keyboard.press("Space")
    projector.keyboard.press("ArrowRight")
    expect(title).to_have_text("Seats")
    projector.keyboard.press("Space")
    projector.clock.fast_forward(8100)
    assert title.inner_text() == "Level 1"

    at_minute(tournament, 21)
    expect(projector.locator(".slide h2").first).to_have_text("Break")
    expect(title).to_have_text("Seats")


@pytest.mark.parametrize("locale", ["en", "fr", "pl"])
def test_a_table_of_ten_needs_no_scroll(phone, locale):
    tournament = poker_night(levels=tuple(replace(each, minutes=20) for each in HIGH_BLINDS))
    page = phone(locale=locale, color_scheme="dark" if locale == "pl" else "light")

    def check(name, selector, number=1):
        if number:
            page.goto(table(tournament, number).match.get_absolute_url())
        check_page(page)
        save_screen(page, f"poker-table-{name}-{locale}", full_page=False)
        in_sight(page, selector)

    usual = ".table-clock, #who-is-out, #tools"
    check("ten", usual)
    still_in(page).first.click()
    check("who-took", "#asking button:visible", number=None)
    evenings.knock_out(tournament, 2)
    check("just-out", f"{usual}, #just-out", 2)
    evenings.knock_out(tournament, 2)
    check("awaited", f"{usual}, #just-out, .notice.warning:visible", 2)
    check("big-blind", ".table-clock, #big-blind, #tools")


def test_a_tables_clock_runs_on_through_an_outage_and_the_page_catches_up(phone):
    tournament, page = poker_night(), phone()
    do(tournament, lifecycle.run_clock, running=True)
    page.goto(table(tournament, 1).match.get_absolute_url())
    settle(page)
    cut_off(page)
    expect(page.get_by_text("No connection")).to_be_visible()
    clock = page.locator(".table-clock .clock b")
    expect(clock).not_to_have_text(clock.inner_text())
    evenings.knock_out(tournament, 1)
    reconnect(page)
    expect(still_in(page)).to_have_count(9)


def test_the_desk_keeps_a_half_made_knock_out_through_news_and_an_outage(laptop):
    tournament = poker_night()
    laptop.goto(tournament.get_absolute_url())
    settle(laptop)
    loser, winner, *_ = names_at(tournament, 1)
    laptop.click("#add-on summary")
    laptop.locator("#add-on").get_by_label(winner).check()
    pick(laptop, loser)
    laptop.keyboard.press("Enter")
    took = laptop.get_by_role("button", name=f"{winner} took the chips")
    place = took.bounding_box()
    for _ in range(2):
        evenings.knock_out(tournament, 2)
    expect(laptop.locator("#moves")).to_contain_text("Who is the big blind next")
    assert took.bounding_box() == place
    expect(laptop.locator("#add-on").get_by_label(winner)).to_be_checked()

    laptop.route("**/freezeout/out/*", lambda route: route.abort(), times=1)
    took.click()
    expect(laptop.locator("#toast")).to_contain_text("No answer came.")
    settle(laptop)
    took.dblclick()
    expect(laptop.locator("#tables h2")).to_contain_text("17 players left")
    assert (look(tournament).out[0].name, look(tournament).out[0].by) == (loser, winner)
    expect(laptop.locator(".knock-out.picked")).to_have_count(0)


def test_a_knock_out_and_a_rebuy_take_two_clicks_each_and_no_scroll_on_a_laptop(laptop):
    tournament = poker_night()
    do(tournament, lifecycle.run_clock, running=True)
    laptop.goto(tournament.get_absolute_url())
    settle(laptop)
    laptop.evaluate("window.stayed = true")
    finger, card = Finger(laptop), laptop.locator("#table-1")
    finger.touch(card.get_by_role("checkbox").last)
    finger.touch(card.get_by_role("button", name="took the chips").first)
    expect(card).to_contain_text("is out, in place 20")
    finger.touch(card.get_by_role("button", name="Undo"))
    expect(card.get_by_role("checkbox")).to_have_count(10)
    finger.touch(card.get_by_role("checkbox").last)
    finger.touch(card.get_by_role("button", name="Rebuy", exact=True))
    expect(card.locator("li").last).to_contain_text("1 rebuy")
    assert laptop.evaluate("window.stayed")

    laptop.set_viewport_size({"width": 360, "height": 640})
    laptop.emulate_media(color_scheme="dark")
    pick(laptop, names_at(tournament, 1)[0])
    check_page(laptop, "poker-night-desk-phone")
