"""Seven-card stud on a phone, at each depth."""

from statistics import median

import pytest
from playwright.sync_api import expect

from games.entries import Depth
from games.match import DealRecord
from games.record import Record
from games.stud import GAME
from tests.browser.dealing import stud
from tests.browser.dealing.sitting import Sitting
from tests.browser.finger import Finger
from tests.browser.table import (
    check_page,
    choose,
    expect_totals,
    hold_back_requests,
    marked,
    press,
    save_screen,
    save_task,
    settle,
    start_match,
    tap,
    type_points,
)
from tests.games.stud.script import entries, table, ups
from tests.matches.phones import Phone, import_record, new_match
from tests.tournaments.freezeout import evenings

EIGHT = ["Ada", "Bartholomew", "Cleo", "Dan", "Eve", "Marie-Françoise", "Gus", "Hana"]


def look(page, name):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        check_page(page)
        save_screen(page, f"stud-{name}-{scheme}", full_page=False)


def set_network(finger, latency=0, offline=False):
    limits = {"latency": latency, "offline": offline, "downloadThroughput": -1, "uploadThroughput": -1}
    finger.screen.send("Network.enable")
    finger.screen.send("Network.emulateNetworkConditions", limits)


def stay(finger, *seats):
    for seat in seats:
        finger.touch(finger.page.locator(f'[name="stayed"][value="{seat}"]'))


def save(finger):
    finger.touch(finger.page.locator("[data-closes]:visible"))
    finger.page.wait_for_timeout(700)  # a second tap so soon would be taken for a slip


def act(page, *labels):
    for label in labels:
        page.locator(".stud-actions").get_by_role("button", name=label).click()
        settle(page)


def tick(page, *labels):
    for label in labels:
        page.get_by_role("checkbox", name=label, exact=True).click()
        settle(page)


def test_a_hand_played_move_by_move_to_a_showdown_with_a_side_pot(phone):
    page = phone()
    start_match(page, "stud", ["Ada", "Ben", "Cleo"], stacks=200)
    choose(page, "Won or lost")
    type_points(page, 170, -170, 5)
    expect(page.locator(".pad-status")).to_contain_text("5 chips too many")
    look(page, "points")
    type_points(page, 170, -170, 0)
    press(page, "Save the hand")
    expect_totals(page, 370, 30, 200)

    choose(page, "Moves")
    tap(page, "Qs")
    expect(page.locator(".stud-prompt")).to_have_text("Up card for Ben")
    look(page, "deal")
    tap(page, "9d")
    tap(page, "2c")
    expect(page.locator("#pad")).to_contain_text("2♣ is lowest")
    expect(page.locator(".stud-actions button")).to_have_text(["Bring in 5", "Complete to 20"])
    look(page, "bring-in")
    act(page, "Bring in 5", "Complete to 20", "Raise to 28", "Call 23", "Call 8")
    for card in ["Qd", "9h", "7c"]:
        tap(page, card)
    press(page, "Bet 20")
    expect(page.locator(".stud-street")).to_contain_text("Main pot · 90")
    look(page, "betting")
    press(page, "Call 20")
    for street in (["3s", "4h", "8c"], ["6d", "Kh", "Jd"]):
        for card in street:
            tap(page, card)
        act(page, "Check", "Check")
    act(page, "Check", "Check")

    for down_cards in ("Ah 3d 2s", "9s Ks 5c", "Js 7d Ad"):
        tap(page, down_cards)
    main, side = page.locator(".stud-pots li:visible").all()
    expect(main).to_contain_text("Main pot · 90 Ben 90 a full house beats two pair")
    expect(side).to_contain_text("Side pot · 40 Ada 40 queens beat jacks")
    expect(page.locator('[data-slot="hand-0"]:visible')).to_have_text(
        "Two pair, queens and threes, ace kicker"
    )
    expect(page.locator(".pad-status")).to_contain_text("Won: Ben 90, Ada 40")
    look(page, "showdown")
    press(page, "Save the hand")
    expect_totals(page, 360, 90, 150)
    page.locator(".deal summary").last.click()
    expect(page.locator(".deal").last).to_contain_text("Side pot: queens beat jacks")
    look(page, "closed")


def test_eight_players_at_depth_cards_and_dropping_to_it(phone):
    page = phone()
    start_match(page, "stud", EIGHT)
    choose(page, "Cards")
    tick(page, "Cleo")
    page.fill('[name="paid-0"]', "7")
    look(page, "folded")
    press(page, "Save the hand")
    expect_totals(page, 993, 998, 1019, *[998] * 5)

    choose(page, "Moves")
    for card in ["3c", "Ks", "Kd", "9c", "Th", "5d", "6s", "Jd"]:
        tap(page, card)
    act(page, "Bring in 5", "Call 5", "Complete to 20", "Call 20", "Fold")
    look(page, "eight")
    choose(page, "Cards")
    tick(page, "Ada", "Marie-Françoise", "Gus", "Hana")
    expect(page.locator('[name="paid-0"]')).to_have_value("7")
    page.fill('[name="called"]', "62")
    look(page, "paid")
    choose(page, "Showdown")
    tick(page, "Mucks: Dan")
    choose(page, "Shared card")
    tap(page, "As")
    tap(page, "Kc 8d 7d 4h 2h")  # the up cards are in already
    tap(page, "Kh 8c 7c")
    page.reload()
    expect(page.locator(".stud-pots:visible")).to_contain_text("Bartholomew 101 with the odd chip")
    look(page, "split")
    press(page, "Save the hand")
    expect_totals(page, 986, 1037, 1057, 936, *[996] * 4)

    page.locator(".deal summary").last.click()
    page.get_by_role("link", name="Correct").first.click()
    settle(page)
    page.fill('[name="called"]', "42")
    look(page, "correct")
    choose(page, "Showdown")
    save_task(page, "Save the hand")
    expect_totals(page, 986, 1027, 1047, 956, *[996] * 4)

    choose(page, "Points")
    for seat in range(7):
        page.fill(f'[name="stack-{seat}"]', "1100")
    expect(page.locator('[name="stack-7"] + output')).to_have_text("300")
    look(page, "count")
    press(page, "Save the hand")
    expect(page.locator("#totals .total").last).to_have_text("300")


def test_stacks_are_counted_after_a_player_has_left_and_a_slip_is_queried(phone):
    page = phone()
    table = start_match(page, "stud", ["Ada", "Ben", "Cleo"])
    page.goto(table + "seats/")
    choose(page, "Leave")
    choose(page, "Ben 1000")
    page.fill('[name="chips-leave"]', "1200")
    save_task(page)
    page.fill('[name="stack-0"]', "900")
    expect(page.locator('[name="stack-2"] + output')).to_have_text("900")
    press(page, "Save the hand")
    expect_totals(page, 900, 900)

    page.goto(table + "end/")
    page.fill('[name="stack-0"]', "9000")
    press(page, "End the match")
    expect(page.locator("#effect")).to_contain_text("8100 more than the 1800 in play")
    look(page, "slip")
    page.fill('[name="stack-0"]', "890")
    expect(page.locator("#effect")).to_contain_text("10 less")
    page.get_by_label("We have checked").check()
    look(page, "confirmed")
    save_task(page, "End the match")
    expect(page.locator(".result")).to_contain_text("Ben wins")


def open_at(page, start, script):
    """A table in the middle of a hand at depth `moves`."""
    names = tuple(EIGHT[: len(start.players)])
    record = Record(GAME, names, start, (DealRecord(Depth.MOVES, entries(script), open=True),))
    match = import_record(record)
    page.goto(match.get_absolute_url())
    settle(page)


def test_eight_players_all_in_with_a_shared_card(phone):
    page = phone()
    streets = [
        "2c 3c 4c 5c 6c 7c 8c 9c",
        "2d 3d 4d 5d 6d 7d 8d 9d",
        "Tc Jc Qc Kc Td Jd Qd Kd",
        "Th Jh Qh Kh Ts Js Qs Ks",
    ]
    calls = "".join(f"call {seat};" for seat in range(1, 8))
    open_at(
        page,
        table(22, 8, 8, 15, 15, 22, 22, 90),
        ups(streets[0]) + "bet 0;" + calls + "".join(map(ups, streets[1:])),
    )
    tick(page, "The deck ran short: tap a shared card")
    look(page, "sharing")
    tap(page, "As")
    tick(page, *(f"Mucks: {name}" for name in EIGHT[3:]))
    for down_cards in ("2h 9s", "3h Ah", "8s 7s"):
        tap(page, down_cards)
    expect(page.locator(".stud-pot:visible")).to_have_text(
        ["Main pot · 64", "Side pot 1 · 42", "Side pot 2 · 28"]
    )
    look(page, "all-in")
    press(page, "Save the hand")
    expect_totals(page, 70, 64, 0, 0, 0, 0, 0, 68)


def test_a_hand_that_all_but_one_fold(phone):
    page = phone()
    open_at(page, table(), ups("4d Qs 8h") + "bring_in 0; bet 1; fold 2")
    act(page, "Fold")
    expect(page.locator(".stud-pots:visible")).to_contain_text("Uncalled bet returned Bartholomew 15")
    look(page, "won")
    press(page, "Save the hand")
    expect_totals(page, 993, 1009, 998)
    page.locator(".deal summary").last.click()
    page.get_by_role("link", name="Correct").first.click()
    look(page, "correct-moves")


def test_the_rules_page_says_who_wins(phone):
    page = phone()
    page.goto("/rules/stud/")
    tap(page, "Kh Ks 9c 9d Ah 4s 2d")
    tap(page, "Kc Kd 9h 9s Jc")
    expect(page.locator("#checker [role=status]")).to_have_text(
        "Hand 1 wins: the kicker decides, ace against jack."
    )
    expect(page.locator(".stud-winner .card.faded")).to_have_count(2)
    look(page, "rules")
    press(page, "Clear the cards")
    assert not marked(page)


def test_a_table_settles_a_showdown_and_finds_its_way_back(phone):
    page = phone()
    address = start_match(page, "stud", ["Ada", "Ben"])
    Finger(page).touch(page.get_by_role("link", name="Settle a showdown"))
    expect(page.get_by_role("heading", name="Who wins?")).to_be_in_viewport()
    page.get_by_role("link", name="Back to the table").first.click()
    expect(page).to_have_url(address)


def test_a_hand_for_six_is_within_its_budget(phone):
    sitting = Sitting(phone(), stud, seed=1)
    actions = [sitting.enter() for _ in range(5)]
    sitting.finish()
    sitting.check()
    assert median(actions) <= 26


def test_on_slow_wifi_the_brush_hands_over_at_once_and_used_moves_are_dead(phone):
    page = phone()
    calls = "bet 0; call 1; call 2;"
    streets = ups("4d Qs 8h") + calls + ups("5d 2c 3c") + ups("6d 9h 3h") + ups("Kc Th Js")
    open_at(page, table(22, 22, 22), streets)
    set_network(finger := Finger(page), latency=1500)
    for card in ["Ac", "Ad", "2s", "Qd", "Qh", "7c", "4s", "5s", "9d"]:
        finger.stroke(card)
    hold_back_requests(page)
    save(finger)
    assert (
        page.locator(".ahead [data-depth=moves] .primary").evaluate("it => getComputedStyle(it).opacity")
        < "1"
    )
    page.evaluate("release()")
    expect_totals(page, 0, 66, 0)


def test_counts_queue_with_no_connection_and_the_mode_lasts(phone):
    page = phone()
    start_match(page, "stud", ["Ada", "Ben", "Cleo"])
    set_network(finger := Finger(page), offline=True)
    for keys in ("1200>900", "500+200>1400", "1500>1500"):
        finger.type(keys)
        save(finger)
    finger.radio("mode", "points")
    for keys in ("30>-30", "-100>100"):
        finger.type(keys)
        save(finger)
    set_network(finger)
    expect_totals(page, 1430, 1570, 0)
    expect(page.get_by_role("radio", name="Won or lost")).to_be_checked()


def test_a_doubtful_count_is_asked_about_after_saving(phone):
    match, page = new_match("stud", EIGHT[:3], open_table=True), phone()
    Phone(match).send("seats/", {"what": "leave", "player": 1, "chips-leave": 1200})
    page.goto(match.get_absolute_url())
    (finger := Finger(page)).type("900>1100")
    save(finger)
    expect(page.locator("#choice")).to_contain_text("200 more than the 1800 in play")
    press(page, "We have checked")
    expect_totals(page, 900, 1100)


@pytest.mark.parametrize(
    ("change", "stacks"),
    [
        ({"what": "leave", "player": 2, "chips-leave": 1000}, [1064, 938]),
        ({"what": "sit", "name": "Dan", "seat": 3, "chips-sit": 500}, [1064, 938, 998, 500]),
    ],
)
def test_a_hand_being_tapped_outlasts_a_change_of_seats(phone, change, stacks):
    match, page = new_match("stud", EIGHT[:3], open_table=True), phone()
    page.goto(match.get_absolute_url())
    choose(page, "Cards")
    stay(finger := Finger(page), 0, 1)
    finger.type(62)
    finger.radio("step", "showdown")
    finger.stroke("9s", "Ks")
    assert Phone(match).send("seats/", change).json()["saved"]
    expect(page.locator('[data-note="reseated"]')).to_be_visible()
    assert marked(page) == {"9s", "Ts", "Js", "Qs", "Ks"}
    tick(page, "Mucks: Bartholomew")
    save(finger)
    expect(page.locator("#choice")).to_be_visible()
    look(page, "reseated")
    press(page, "Save mine as played before")
    expect_totals(page, *stacks)


@pytest.mark.parametrize("locale", ["en", "fr", "pl"])
def test_eight_at_a_freezeout_need_no_scroll(phone, locale):
    tournament, page = evenings.create(EIGHT), phone(locale=locale)
    page.goto(f"{evenings.table(tournament, 1).match.get_absolute_url()}?hands")
    settle(page)
    expect(page.locator(".host-line [role=timer]")).to_be_in_viewport()
    (finger := Finger(page)).type("1100>900>1000>1000>1000>1000>1000")
    settle(page)
    save_screen(page, f"stud-freezeout-count-{locale}", full_page=False)
    save(finger)
    finger.radio("_depth", "cards")
    stay(finger, 0, 1)
    finger.type("100>20")
    settle(page)
    save_screen(page, f"stud-freezeout-paid-{locale}", full_page=False)
    finger.radio("step", "showdown")
    finger.stroke("7s", "Ks")
    finger.stroke("2c", "8c")
    check_page(page)
    save_screen(page, f"stud-freezeout-shown-{locale}", full_page=False)
    save(finger)
    settle(page)
    assert evenings.table(tournament, 1).stacks[1:3] == [800, 980]
    finger.touch(page.locator(".host-line"))
    expect(page.locator("#host")).to_be_in_viewport()


def test_a_hand_is_entered_by_keyboard_alone(phone):
    page = phone(has_touch=False)
    start_match(page, "stud", ["Ada", "Ben", "Cleo"])
    choose(page, "Cards")

    def tab_to(selector, then="Space", key="Tab"):
        for _ in range(40):
            page.keyboard.press(key)
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return then and page.keyboard.press(then)
        raise AssertionError(f"{key} does not reach {selector}")

    tab_to('[name="stayed"][value="0"]')
    tab_to('[name="stayed"][value="1"]')
    tab_to('[name="step"][value="showdown"]')
    tab_to('[name="muck"][value="0"]')
    tab_to('[name="step"][value="paid"]')
    tab_to('[name="called"]', then=None, key="Shift+Tab")
    page.keyboard.type("62")
    tab_to('[name="step"][value="showdown"]')
    settle(page)
    tab_to("[data-closes]")
    expect_totals(page, 938, 1064, 998)
