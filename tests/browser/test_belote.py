"""Belote on a phone, by touch and with no scrolling."""

from playwright.sync_api import expect

from games.belote.entries import Announce, Count, HasBelote, Take, Tally
from games.cards import cards
from games.record import read_record
from tests.browser.dealing.belote import NAMES, start
from tests.browser.finger import Finger
from tests.browser.photographing import mark_of, on_the_deck, owner, photograph, way
from tests.browser.table import (
    check_page,
    expect_totals,
    save,
    save_task,
    settle,
    start_match,
    tap,
    type_points,
)
from tests.photos.pictures import seeing
from tests.tournaments.evenings import create_pairs, fresh, next_round


def table(phone, **rules):
    start(page := phone(), **rules)
    return page, Finger(page)


def saved_entries(page):
    public = page.get_attribute("#outbox", "data-match")
    text = page.evaluate("async url => (await fetch(url)).text()", f"/watch/{public}/record.json")
    return [step.entries for step in read_record(text.encode()).steps if hasattr(step, "entries")]


def test_a_deal_is_who_took_one_number_and_save_and_a_belote_is_one_tap_more(phone):
    page, finger = table(phone, target=400)
    check_page(page, "belote-blank")
    finger.radio("taker", 2)
    finger.type(104)
    expect(page.locator(".pad-status .success")).to_contain_text("Lucien took and made it, 104 to 58")
    check_page(page, "belote-typed")
    save(finger, 104, 58)
    assert finger.actions == 5

    finger.radio("taker", 1)
    finger.radio("belote", 3)
    finger.type(71)
    save(finger, 195, 78)
    assert finger.actions == 10
    expect(page.locator("#totals .held")).to_have_text("71 held")
    check_page(page, "belote-held")

    finger.radio("taker", 0)
    finger.press("Capot")
    save(finger, 518, 78)
    assert finger.actions == 13
    expect(page.locator(".result h2")).to_have_text("Josette & Lucien win")
    expect(page.locator("#totals .held")).to_have_count(0)
    check_page(page, "belote-won")


def test_all_pass_moves_the_deal_on_with_one_tap_even_with_no_connection(phone):
    page, finger = table(phone)
    finger.press("All pass")
    expect(page.locator("#heading")).to_contain_text("Josette deals")
    settle(page)
    page.context.set_offline(True)
    finger.press("All pass")
    expect(page.locator(".shield")).to_have_count(0)
    finger.radio("taker", 1)
    finger.radio("counted", "defenders")
    finger.type(30)
    finger.press("Save deal")
    page.context.set_offline(False)
    expect_totals(page, 30, 132)
    expect(page.locator("#heading")).to_contain_text("Lucien deals")
    expect(page.locator("#heading")).to_contain_text("Deal 2")


def test_162_is_asked_about_and_a_deal_is_corrected_on_its_own_pad(phone):
    page, finger = table(phone)
    finger.radio("taker", 0)
    finger.type(162)
    finger.press("Save deal")
    expect(page.locator(".question h2")).to_have_text("Did Josette & Lucien win all eight tricks?")
    finger.press("Yes, capot")
    expect_totals(page, 252, 0)
    settle(page)

    page.click(".deal > summary")
    page.get_by_role("link", name="Correct").click()
    page.wait_for_url("**/correct/*/")
    expect(page.locator('[name="tricks"]')).to_have_value("252")
    finger.type(90)
    finger.radio("belote", 1)
    expect(page.locator(".pad-status")).to_contain_text("Raymond & Yvonne 182")
    check_page(page, "belote-correcting")
    save_task(page, "Save deal")
    expect_totals(page, 0, 182)


def test_a_pile_and_announcements_are_tapped(phone):
    page, finger = table(phone, announcements=True)
    finger.press("Lucien announces")
    finger.radio("trump", "h")
    finger.stroke("7c", "Tc")
    finger.radio("announcer", "announced-1")
    finger.stroke("Qs", "As")
    check_page(page, "belote-announcing")
    finger.touch(page.locator(".belote-save label", has_text="Who took?"))
    expect(page.locator(".belote-announcers b:visible")).to_have_count(2)
    check_page(page, "belote-announced")
    finger.radio("taker", 0)
    finger.radio("tab", "pile")
    finger.radio("counted", "defenders")
    finger.stroke("Kd", "Ad")
    finger.stroke("9h")
    finger.touch(page.locator('[name="last_trick"]'))
    check_page(page, "belote-pile")
    save(finger, 173, 39)
    assert saved_entries(page) == [
        (
            Take(0, "h"),
            Announce(1, cards("Qs Ks As")),
            Announce(2, cards("7c 8c 9c Tc")),
            Tally(1, cards("Kd Ad 9h"), last_trick=True),
        )
    ]


def test_an_announcement_is_who_trumps_and_a_stroke_and_their_next_is_one_stroke(phone):
    page, finger = table(phone, announcements=True)
    finger.radio("taker", 0)
    finger.type(90)
    before = finger.actions
    finger.press("Yvonne announces")
    finger.radio("trump", "s")
    finger.stroke("7d", "9d")
    assert finger.actions - before == 3
    finger.stroke("Qh", "Ah")
    save(finger, 0, 202)
    announced = {Announce(3, cards("7d 8d 9d")), Announce(3, cards("Qh Kh Ah"))}
    assert set(*saved_entries(page)) == {Take(0, "s"), *announced, Count(0, 90)}


def test_the_pad_fits_under_a_tournaments_line(phone):
    (seated,) = next_round(create_pairs(2, minutes=40))
    (page := phone()).goto(seated.match.get_absolute_url())
    expect(page.locator(".host-line")).to_be_visible()
    settle(page)
    finger = Finger(page)
    finger.radio("taker", 0)
    finger.type(99)
    check_page(page, "belote-concours")
    save(finger, 99, 63)
    assert fresh(seated).match.totals == [99, 63] * 2


def test_a_pile_is_photographed(phone, monkeypatch):
    seeing(monkeypatch, "Jh 9h Ah 7c", "As Ts Kd Qc Jc 8d")
    page, finger = table(phone)
    expect(page.locator(".pad .camera")).to_be_hidden()
    finger.radio("taker", 1)
    finger.radio("belote", 3)
    finger.radio("tab", "pile")
    finger.radio("trump", "h")
    photograph(page)
    expect(page.locator(".photo .pad-status")).to_contain_text("Raymond took and made it, 95 to 87")
    finger.touch(way(page, "Save deal"))
    expect_totals(page, 87, 95)
    pile = Tally(1, cards("Jc Qc Kd 9h Jh Ah Ts As"), last_trick=False)
    assert saved_entries(page) == [(Take(1, "h"), HasBelote(3), pile)]


def test_announcements_are_photographed_and_each_partner_has_their_own(phone, monkeypatch):
    seeing(monkeypatch, "7c 8c 9c", "Jd Qd Kd Ad")
    page, finger = table(phone, announcements=True)
    finger.radio("taker", 0)
    finger.type(60)
    finger.press("Josette announces")
    finger.radio("trump", "s")
    photograph(page)
    finger.touch(mark_of(page, "8c"))
    finger.touch(owner(page, "Lucien"))
    finger.touch(mark_of(page, "Qd"))
    assert on_the_deck(page) == dict.fromkeys(cards("7c 8c 9c"), "J") | dict.fromkeys(
        cards("Jd Qd Kd Ad"), "L"
    )
    check_page(page, "belote-photo")
    finger.touch(way(page, "Save deal"))
    expect_totals(page, 130, 102)
    announced = Announce(0, cards("7c 8c 9c")), Announce(2, cards("Jd Qd Kd Ad"))
    assert saved_entries(page) == [(Take(0, "s"), *announced, Count(0, 60))]


def test_the_checker_counts_what_is_photographed_and_tapped(phone, monkeypatch):
    seeing(monkeypatch, "Jh Qh Kh")
    (page := phone()).goto("/rules/belote/")
    photograph(page, button="#checker .camera")
    way(page, "Done").click()
    settle(page)
    tap(page, "9h")
    lines = page.locator("#checker .belote-line > :last-child")
    expect(lines).to_have_text(["41", "20", "20"])
    page.check('[name="trump"][value="s"]')
    expect(lines).to_have_text(["9", "20"])
    check_page(page, "belote-rules")


def test_another_game_is_played_with_partners_and_waiting_points_are_added_up_by_side(phone):
    (page := phone()).goto("/new/?game=other")
    page.check('[name="other.partners"]')
    expect(page.locator("#sides")).to_have_text("1 and 3 are partners 2 and 4 are partners")
    check_page(page, "partners-new")
    start_match(page, "other", NAMES, partners=True)
    type_points(page, 7, 6)
    save(Finger(page), 7, 6)
    page.context.set_offline(True)
    type_points(page, 3, 10)
    Finger(page).press("Save deal")
    totals = page.locator("#outbox [data-totals] b")
    expect(totals).to_have_text("Josette & Lucien 10, Raymond & Yvonne 16")
    page.context.set_offline(False)
    expect_totals(page, 10, 16)
