"""A score that was accepted is never lost or counted twice, and one that was not is never shown as saved."""

from playwright.sync_api import expect

from scorekeeper.matches.models import Match
from tests.browser.table import (
    check_page,
    choose,
    expect_totals,
    press,
    settle,
    start_match,
    tap,
    type_points,
)
from tests.browser.test_table import play
from tests.matches.phones import totals

REQUESTS = "**/t/*/*/**"


def cut_off(page):
    page.route(REQUESTS, lambda route: route.abort())


def reconnect(page):
    page.unroute_all(behavior="ignoreErrors")


def type_offline(page, *points):
    type_points(page, *points, form="#typed")
    page.get_by_role("button", name="Keep and send later").click()


def test_taps_survive_a_lost_connection_and_a_reload(phone):
    page = phone()
    start_match(page, "rummy", ["Anna", "Ben"])
    tap(page, "9h")
    cut_off(page)
    for card in ("Th", "Jh"):
        page.locator(f'input[value="{card}"]').click()
    expect(page.get_by_text("No connection")).to_be_visible()
    reconnect(page)
    page.reload()
    expect(page.locator(".key input:checked")).to_have_count(3)
    expect(page.locator(".connection .on")).to_be_visible()


def test_deals_typed_while_cut_off_wait_in_order_through_a_reload(phone):
    page = phone()
    start_match(page, "rummy", ["Anna", "Ben"])
    choose(page, "Points")
    cut_off(page)
    type_points(page, 10, -5)
    page.get_by_role("button", name="Save deal").click()
    expect(page.locator("#outbox")).to_contain_text("not checked yet")
    type_offline(page, 20, 1)
    type_offline(page, 30, -2)
    expect(page.locator("#typed h2")).to_have_text("Deal 4")
    expect(page.locator("#typed output")).to_have_text(["60", "−6"])
    expect_totals(page, 0, 0)
    page.reload()
    expect(page.locator("#outbox li")).to_have_count(3)
    reconnect(page)
    expect_totals(page, 60, -6)
    expect(page.locator(".deal .tally")).to_have_text(["Anna +30Ben −2", "Anna +20Ben +1", "Anna +10Ben −5"])
    expect(page.locator("#outbox")).to_be_hidden()
    expect(page.locator("#typed")).to_be_hidden()
    play(page, 1, 1)
    expect_totals(page, 61, -5)


def test_a_reply_that_is_lost_after_the_server_saved_counts_once(phone):
    page = phone()
    start_match(page, "rummy", ["Anna", "Ben"])
    choose(page, "Points")
    type_points(page, 10, 20)
    settle(page)
    page.evaluate("""() => {
        const real = window.fetch;
        window.lost = 0;
        window.fetch = async (url, options) => {
            const reply = await real(url, options);
            if (options.body.has("_write") && window.lost++ < 2) throw new TypeError("lost on the way back");
            return reply;
        };
    }""")
    press(page, "Save deal")
    assert page.evaluate("window.lost") == 3
    expect_totals(page, 10, 20)
    assert totals(Match.objects.get()) == [10, 20]


def test_when_another_phone_entered_the_deal_the_player_sees_both_and_chooses(phone):
    anna, ben = phone(), phone()
    ben.goto(start_match(anna, "rummy", ["Anna", "Ben"]))
    cut_off(ben)
    for points in ((11, 21), (3, 4), (5, 6), (7, 8)):
        type_offline(ben, *points)
    for points in ((10, 20), (3, 4), (100, 100)):
        play(anna, *points)
    reconnect(ben)

    expect(ben.locator("#choice")).to_contain_text("Deal 1 has already been saved")
    expect(ben.locator("#choice .score").first).to_contain_text("+10")
    expect(ben.locator('#choice [name="points-0"]')).to_have_value("11")
    ben.get_by_role("button", name="Use mine instead").click()
    expect(ben.locator("#choice")).to_contain_text("Deal 2 has already been saved")
    ben.get_by_role("button", name="Keep what is saved").click()
    ben.get_by_role("button", name="Save mine as “Deal 4”").click()
    for page in (anna, ben):
        expect_totals(page, 11 + 3 + 100 + 5 + 7, 21 + 4 + 100 + 6 + 8)
    check_page(ben)


def test_a_waiting_entry_that_is_refused_can_be_mended(phone):
    page = phone()
    start_match(page, "stud", ["Anna", "Ben"])
    cut_off(page)
    type_offline(page, 30, -20)
    reconnect(page)
    expect(page.locator("#choice")).to_contain_text("This has not been saved")
    type_points(page, 30, -30, form="#choice")
    page.get_by_role("button", name="Try again").click()
    expect_totals(page, 1030, 970)
