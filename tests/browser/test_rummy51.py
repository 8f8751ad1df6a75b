"""Rummy 51 on a phone, by touch and with no scrolling."""

from playwright.sync_api import expect

from games.rummy51.entries import Out
from tests.browser.dealing.rummy51 import NAMES, count, start
from tests.browser.finger import Finger
from tests.browser.photographing import mark_of, owner, photograph, tag_of, way
from tests.browser.table import check_page, expect_totals, reveal, save, save_task, settle, start_match, tap
from tests.photos.pictures import seeing


def table(phone, **rules):
    start(page := phone(), **rules)
    return page, Finger(page)


def status(page):
    return page.locator(".pad .pad-status > div")


def expect_tray(page, ranks):
    expect(page.locator(".tray b")).to_have_text(ranks.split())


def test_a_match_to_the_target_with_a_refused_opening_and_a_deal_won_from_the_hand(phone):
    page, finger = table(phone, target=300)
    check_page(page, "rummy51-blank")
    finger.radio("tab", "opening")
    finger.stroke("Th", "Qh")
    finger.stroke("6c", "6h")
    expect(status(page)).to_have_text("Not yet: 48 is 3 short of 51.")
    check_page(page, "rummy51-refused")
    finger.press("Halina opens")
    settle(page)
    expect(status(page)).to_have_text("Not yet: 48 is 3 short of 51.")
    expect(page.get_by_role("button", name="Halina opens")).to_be_visible()

    finger.stroke("X")
    expect(status(page)).to_have_text("Yes: these melds are worth 54.")
    expect(page.locator(".rummy51-melds > p > b")).to_have_text(["24", "30"])
    expect(page.locator(".rummy51-melds").get_by_role("img", name="six of spades")).to_be_visible()
    check_page(page, "rummy51-opens")
    finger.press("Halina opens")
    expect(page.get_by_role("checkbox", name="Halina: opened")).to_be_checked()
    settle(page)

    before = finger.actions
    count(finger, Out(1), {0: "77X", 2: "AK2", 3: None})
    expect(page.locator(".rummy51-hand > b")).to_have_text(["+39", "−10", "+23", "+100"])
    check_page(page, "rummy51-counted")
    save(finger, 39, -10, 23, 100)
    assert finger.actions - before == 6 + 4

    count(finger, Out(2, from_hand=True), {0: None, 1: "T9", 3: None})
    expect(status(page)).to_have_text("This ends the match.")
    save(finger, 239, 28, 3, 300)
    expect(page.locator(".result h2")).to_have_text("Mireille wins")
    check_page(page, "rummy51-won")


def test_a_card_is_taken_off_a_hand_and_a_saved_deal_is_corrected(phone):
    page, finger = table(phone)
    count(finger, Out(0), {2: None, 3: None, 1: "7K77"})
    finger.press("Take off: king")
    expect_tray(page, "7 7 7")
    save(finger, -10, 21, 100, 100)

    page.locator(".deal > summary").first.click()
    page.get_by_role("link", name="Correct").first.click()
    expect_tray(page, "7 7 7")
    page.get_by_role("button", name="Take off: seven").first.click()
    expect_tray(page, "7 7")
    page.get_by_role("checkbox", name="From the hand").check()
    check_page(page, "rummy51-correction")
    save_task(page, "Save deal")
    expect_totals(page, -20, 28, 200, 200)


def test_six_players_fit_the_screen(phone):
    start_match(page := phone(), "rummy51", [*NAMES, "Apolonia", "Jean-Luc"])
    count(finger := Finger(page), Out(5), {0: None, 1: None, 2: None, 3: "X", 4: "23456789TJQKA2"})
    check_page(page, "rummy51-six")
    save(finger, 100, 100, 100, 25, 97, -10)


def test_photos_have_jokers_and_the_same_card_twice(phone, monkeypatch):
    seeing(monkeypatch, "Jh Qh Kh", "Kc Kh X")
    page, finger = table(phone)
    finger.radio("tab", "opening")
    photograph(page)
    expect(page.locator(".photo .pad-status")).to_have_text("Yes: these melds are worth 60.")
    check_page(page, "rummy51-photo-opening")
    # A photo that is taken again does not count twice.
    seeing(monkeypatch, "Jh Qh Kh Ah", "Kc Kh X")
    photograph(page, button=".photo [data-do=retake]")
    expect(page.locator(".photo .pad-status")).to_have_text("Yes: these melds are worth 71.")
    expect(page.locator(".shield")).to_have_count(0)
    finger.touch(way(page, "Done"))

    seeing(monkeypatch, "7h 7h X 9c/9s", "7d Ks")
    finger.radio("tab", "hands")
    count(finger, Out(0), {3: None})
    photograph(page)
    expect(page.locator(".photo [data-doubtful]")).to_have_count(0)
    finger.touch(tag_of(page, "X"))
    finger.touch(owner(page, "Mireille"))
    finger.touch(tag_of(page, "K"))
    expect(page.locator(".photo .brush small")).to_have_text(["+48", "+17"])
    finger.touch(mark_of(page, "7").first)
    expect(page.locator(".photo .brush small")).to_have_text(["+41", "+24"])
    check_page(page, "rummy51-photo-hands")
    finger.touch(way(page, "Save deal"))
    expect_totals(page, -10, 41, 24, 100)


def test_where_suits_do_not_count_what_may_be_no_card_stays_doubtful(phone, monkeypatch):
    seeing(monkeypatch, ["9c/9s", {"Ks": 0.4, "Kc": 0.3}])
    page, finger = table(phone)
    finger.radio("tab", "hands")
    count(finger, Out(0), {3: None})
    photograph(page)
    expect(page.locator(".photo [data-doubtful]")).to_have_attribute("value", "K")


def test_the_rules_page_checks_an_opening_by_the_values_chosen_with_one_tap(phone):
    page = phone()
    page.goto("/new/?game=rummy51")
    settle(page)
    for choice in ("30", "20 French"):
        page.get_by_role("button", name=choice, exact=True).click()
        settle(page)
        expect(page.get_by_role("button", name=choice, exact=True)).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Joker in hand")).to_have_value("20")
    for place, name in enumerate(NAMES[:2]):
        page.fill(f"#name-{place}", name)
    check_page(page, "rummy51-new")
    save_task(page, "Start")

    reveal(page, page.locator('a[href*="/rules/rummy51/"]').first).click()
    page.wait_for_url("**/rules/rummy51/*")
    settle(page)
    tap(page, "2h 3h 4h 4h 4c X 9s")
    verdict = page.locator(".rummy51-verdict")
    expect(verdict).to_have_text("Not yet: 21 is 9 short of 30.")
    tap(page, "4h 9c")
    expect(verdict).to_contain_text("27 is 3 short of 30, and a run without a joker is missing.")
    tap(page, "4h")
    expect(verdict).to_contain_text("Yes, with 36")
    check_page(page, "rummy51-rules")
    page.get_by_role("button", name="Clear").click()
    expect(verdict).to_contain_text("Tap or slide")


def test_an_opening_and_a_deal_wait_with_no_connection(phone):
    page, finger = table(phone)
    page.context.set_offline(True)
    finger.radio("tab", "opening")
    finger.stroke("9s", "As")
    finger.press("Kuba opens")
    expect(page.get_by_role("checkbox", name="Kuba: opened")).to_be_checked()
    count(finger, Out(0), {1: None, 2: "XX", 3: "55"})
    finger.press("Save deal")
    expect_tray(page, "")
    page.context.set_offline(False)
    expect(page.locator("#totals .total")).to_have_text(["−10", "100", "50", "10"], timeout=30_000)
    expect(page.locator(".deal").first).to_contain_text("Kuba")
    page.locator(".deal > summary").first.click()
    expect(page.locator(".deal").first).to_contain_text("Opened with 60")


def test_two_phones_count_their_own_hands(phone):
    page, finger = table(phone)
    (other := phone()).goto(page.url)
    settle(other)
    (second := Finger(other)).radio("holder", "hand-2")
    second.stroke("A")
    count(finger, Out(0), {1: "44", 3: None})
    finger.press("Save these cards")
    expect(other.get_by_role("radio", name="Halina went out")).to_be_checked()
    expect_tray(other, "A")
    settle(other)
    save(second, -10, 8, 11, 100)
