"""The camera, with a reader that sees what each test tells it to."""

import io
import threading

import pytest
from PIL import Image
from playwright.sync_api import expect

from cardreader import files
from scorekeeper.matches.views import photo as photo_view
from tests.browser.finger import Finger
from tests.browser.photographing import mark_of, on_the_deck, owner, photograph, tag_of, take_photo, way
from tests.browser.table import (
    check_page,
    choose,
    expect_totals,
    mark,
    press,
    save_task,
    settle,
    start_match,
    tap,
    type_points,
)
from tests.matches.phones import new_match
from tests.photos.pictures import HEIC, saved, seeing, sightings

HINT = "lay the cards face up"


def rummy(phone, **options):
    start_match(page := phone(**options), "rummy", ["Ann", "Bob"])
    return page


def initials(initial, cards):
    return dict.fromkeys(cards.split(), initial)


def test_groups_are_given_by_tap_and_stroke_and_a_lay_off_by_itself(phone, monkeypatch):
    seeing(monkeypatch, "7h 8h 9h Th", "Qd 6s", "Kc Kd Ks", "6h", "7c 9d")
    finger = Finger(page := rummy(phone))
    photograph(page)
    assert not on_the_deck(page)
    finger.slide(finger.spot(mark_of(page, "8h")), finger.spot(mark_of(page, "Qd")))
    finger.touch(owner(page, "Bob"))
    for card in ("Kd", "6h", "Th"):
        finger.touch(mark_of(page, card))
    expect(page.locator(".photo .brush small")).to_have_text(["+8", "+46"])
    expect(page.locator(".photo .pad-status")).to_have_text("Checked, and ready to save.")
    assert on_the_deck(page) == (
        initials("A", "7h 8h 9h") | initials("−A", "Qd 6s") | initials("B", "Kc Kd Ks 6h Th")
    )
    check_page(page, "photo")
    expect_totals(page, 0, 0)
    finger.touch(way(page, "Save deal"))
    expect_totals(page, 8, 46)
    # The next deal starts with the camera, not with this photo.
    settle(page)
    photograph(page)
    assert not on_the_deck(page)


def test_a_groups_tag_goes_through_laid_held_and_nobodys_and_cancel_takes_all_back(phone, monkeypatch):
    seeing(monkeypatch, "7h 8h 9h")
    page = rummy(phone, color_scheme="dark")
    mark(page, "Ann", hand="Ks")
    photograph(page)
    for initial in ("A", "−A", None, "A"):
        tag_of(page, "7h").tap()
        assert on_the_deck(page) == {"Ks": "−A"} | (initials(initial, "7h 8h 9h") if initial else {})
    owner(page, "Bob").tap()
    tag_of(page, "7h").press("Enter")
    assert on_the_deck(page) == {"Ks": "−A"} | initials("B", "7h 8h 9h")
    check_page(page, "photo-dark")
    way(page, "Cancel").tap()
    expect(page.locator(".photo")).to_be_hidden()
    assert on_the_deck(page) == {"Ks": "−A"}


def test_one_tap_mends_adds_or_removes_a_card(phone, monkeypatch):
    seeing(monkeypatch, ["8s/6s", "Kd/Kh", {"9c": 0.3}, "Jc/Js", "7d", "Ac/As"])
    page = rummy(phone)
    photograph(page)
    mark_of(page, "7d").tap()
    expect(mark_of(page, "8s")).to_have_accessible_name("eight of spades, doubtful, Ann: in hand")
    check_page(page, "photo-doubts")
    for answer in ("six of spades", "king of diamonds", "nine of clubs", "None"):
        page.locator(".photo-doubt").get_by_role("button", name=answer).tap()
    mark_of(page, "7d").tap()
    assert on_the_deck(page) == initials("−A", "6s Kd 9c Ac")
    way(page, "Done").tap()
    expect(page.locator(".pad .key[data-doubtful]")).to_have_attribute("value", "Ac")

    settle(page)
    page.click(".pad .camera")
    way(page, "Other").tap()
    check_page(page, "photo-picker")
    page.locator('.photo-picker .key[value="Ah"]').tap()
    expect(page.locator(".photo-doubt")).to_be_hidden()
    assert on_the_deck(page) == initials("−A", "6s Kd 9c Ah")


def test_one_card_of_a_group_is_switched_between_laid_and_held_or_mended(phone, monkeypatch):
    seeing(monkeypatch, "7h 8h 9h Th")
    finger = Finger(page := rummy(phone))
    photograph(page)
    finger.touch(tag_of(page, "7h"))
    expect(page.locator(".photo-single")).to_be_hidden()
    meld = initials("A", "7h 8h 9h")
    finger.touch(mark_of(page, "Th"))
    expect(page.locator(".photo-single").get_by_role("img")).to_have_accessible_name("ten of hearts")
    assert on_the_deck(page) == meld
    for place, initial in (("held", "−A"), ("laid", "A")):
        finger.touch(way(page, place))
        expect(way(page, place)).to_have_attribute("aria-pressed", "true")
        assert on_the_deck(page) == meld | {"Th": initial}
    check_page(page, "photo-single")

    finger.touch(way(page, "Wrong card"))
    page.locator('.photo-picker .key[value="6h"]').tap()
    expect(mark_of(page, "6h")).to_have_attribute("aria-pressed", "true")
    assert on_the_deck(page) == meld | {"6h": "A"}
    expect(page.locator(".shield")).to_have_count(0)
    finger.touch(owner(page, "Bob"))
    expect(page.locator(".photo-single")).to_be_hidden()


def test_a_hand_of_thirteen_takes_one_line(phone, monkeypatch):
    seeing(monkeypatch, " ".join(rank + "h" for rank in "23456789TJQKA"))
    (page := phone()).goto(new_match(deck=52).get_absolute_url())
    photograph(page)
    assert mark_of(page, "2h").bounding_box()["y"] == mark_of(page, "Ah").bounding_box()["y"]


@pytest.mark.parametrize(("game", "last"), [("briscan", "Together"), ("belote", "Three in sequence")])
def test_each_line_of_a_checkers_score_shows_under_the_photo(phone, monkeypatch, game, last):
    seeing(monkeypatch, "Jh Qh Kh")
    (page := phone()).goto(f"/rules/{game}/")
    photograph(page)
    expect(page.locator(".photo .pad-status").get_by_text(last)).to_be_in_viewport(ratio=0.9)


def test_a_missed_card_is_added_where_it_lies(phone, monkeypatch):
    seeing(monkeypatch, "7h 8h")
    page = phone()
    page.goto("/rules/rummy/")
    photograph(page)
    assert on_the_deck(page) == {"7h": "", "8h": ""}
    ring = page.locator('circle[data-card="8h"]').bounding_box()
    page.touchscreen.tap(ring["x"] + ring["width"] + 5, ring["y"] + ring["height"] / 2)
    page.locator('.photo-picker .key[value="9h"]').tap()
    expect(mark_of(page, "9h")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".photo-group")).to_have_count(1)
    expect(page.locator(".photo .pad-status")).to_contain_text("worth 24 points")
    check_page(page, "photo-checker")
    way(page, "Done").tap()
    expect(page.locator("#checker [data-slot=verdict]")).to_contain_text("worth 24 points")
    check_page(page, "checker-with-camera")


def test_a_tap_on_a_marked_cards_ring_mends_that_card(phone, monkeypatch):
    seeing(monkeypatch, "7h 8h 6s")
    (page := phone()).goto("/rules/rummy/")
    photograph(page)
    ring = page.locator('circle[data-card="6s"]').bounding_box()
    page.touchscreen.tap(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    page.locator('.photo-picker .key[value="9h"]').tap()
    expect(page.locator(".photo .pad-status")).to_contain_text("worth 24 points")
    assert on_the_deck(page) == {"7h": "", "8h": "", "9h": ""}


def test_the_phone_sends_the_picture_upright_and_shrunk(phone, monkeypatch):
    seeing(monkeypatch, "7h")
    sent, real = [], files.open_picture
    monkeypatch.setattr(files, "open_picture", lambda content: sent.append(content) or real(content))
    photograph(rummy(phone), saved(Image.new("RGB", (3200, 2400)), orientation=6))
    with Image.open(io.BytesIO(sent[0])) as picture:
        assert (picture.format, picture.size, dict(picture.getexif())) == ("JPEG", (1200, 1600), {})


def test_the_camera_is_offered_with_a_deck_and_its_files_are_fetched_on_first_use(phone, monkeypatch):
    seeing(monkeypatch, "7h")
    page, fetched = phone(), []
    page.on("request", lambda request: "photo" in request.url and fetched.append(request.url))
    start_match(page, "rummy", ["Ann", "Bob"])
    choose(page, "Points")
    expect(page.locator(".camera")).to_be_hidden()
    choose(page, "Cards")
    assert not fetched
    photograph(page)
    assert any(url.endswith("photo.css") for url in fetched)


@pytest.mark.parametrize("locale", ["en-GB", "fr", "pl"])
def test_a_whole_deck_for_six_fits_the_screen(phone, monkeypatch, locale):
    seeing(monkeypatch, *(" ".join(rank + suit for suit in "cdhs") for rank in "23456789TJQK"), "Ac Ad/Ah")
    names = ["Ann", "Bob", "Celina", "Dominique", "Ewa", "Filip"]
    (page := phone(locale=locale)).goto(new_match(names=names, deck=52).get_absolute_url())
    photograph(page)
    (finger := Finger(page)).touch(tag_of(page, "2c"))
    for control in page.locator(".photo :is(button, input):visible").all():
        finger.spot(control)
    overflowing = (
        "parts => parts.filter(part => part.scrollHeight > part.parentElement.clientHeight + 2).length"
    )
    assert page.locator(".photo p:visible").evaluate_all(overflowing) == 0
    check_page(page, f"photo-for-six-{locale}")


def test_on_a_deck_that_saves_at_each_tap_the_card_is_tapped_in_the_photo(phone, monkeypatch):
    seeing(monkeypatch, "Kh Qh", "9s")
    start_match(page := phone(), "briscan", ["Anne", "Bruno"])
    photograph(page)
    check_page(page, "photo-turn-up")
    mark_of(page, "9s").tap()
    expect(page.locator(".briscan-trumps:visible i")).to_have_accessible_name("spades")
    settle(page)

    photograph(page)
    tag_of(page, "9s").tap()
    way(page, "Done").tap()
    press(page, "Anne declares")
    expect(page.locator("#undo")).to_contain_text("Anne")
    expect_totals(page, 20, 0)


def test_greyed_cards_are_left_out(phone, monkeypatch):
    seeing(monkeypatch, "9s Kh 9s/9c")
    start_match(page := phone(), "briscan", ["Anne", "Bruno"])
    choose(page, "Moves")
    for card in ("7d", "9s"):
        tap(page, card)
    expect(page.locator('.key[name="play"][value="9s"]')).to_be_disabled()
    photograph(page)
    assert [key.get_attribute("value") for key in page.locator(".photo-group .key").all()] == ["Kh", "9c"]


def test_a_correction_takes_a_photo(phone, monkeypatch):
    seeing(monkeypatch, "7h 8h 9h", "Qd 6s")
    table = (page := rummy(phone)).url
    choose(page, "Points")
    type_points(page, 1, 2)
    press(page, "Save deal")
    expect_totals(page, 1, 2)
    page.goto(page.evaluate("document.querySelector('a[href*=correct]').href"))
    choose(page, "Cards")
    photograph(page)
    mark_of(page, "7h").tap()
    owner(page, "Bob").tap()
    mark_of(page, "Qd").tap()
    expect(page.locator(".photo .pad-status")).to_contain_text("Bob −16")
    way(page, "Done").tap()
    save_task(page, "Save deal")
    assert page.url == table
    expect_totals(page, 24, -16)


def test_taps_survive_a_page_that_is_discarded_while_the_camera_is_open(phone):
    page = rummy(phone)
    mark(page, "Ann", laid="7h 8h 9h")
    mark(page, "Bob", hand="6s")
    press(page, "Save deal")
    expect_totals(page, 24, -6)
    correction = page.evaluate("document.querySelector('a[href*=correct]').href")
    for address, card in ((page.url, "Kc"), (correction, "Kd"), ("/rules/rummy/", "Kh")):
        page.goto(address)
        settle(page)
        tap(page, card)
        with page.expect_file_chooser():
            page.click(".camera")
        page.goto("about:blank")
        page.goto(address)
        expect(page.locator(f'.key[value="{card}"]:visible')).to_have_attribute("aria-pressed", "true")
    page.goto("/rules/rummy/")
    expect(page.locator('.key[value="Kh"]')).to_have_attribute("aria-pressed", "false")


def slow_reader(monkeypatch, cards):
    """Gives two events: one that is set when it has a photo, and one to set for its answer."""
    begun, go = threading.Event(), threading.Event()

    def read_cards(picture):
        begun.set()
        go.wait(60)
        return sightings(cards)

    monkeypatch.setattr("cardreader.reading.read_cards", read_cards)
    return begun, go


def test_a_late_answer_waits_to_be_looked_at_and_overwrites_nothing(phone, monkeypatch):
    _, go = slow_reader(monkeypatch, "7h 8h 9h")
    page = rummy(phone)
    take_photo(page)
    expect(page.locator(".pad .camera")).to_have_attribute("aria-busy", "true")
    mark(page, "Bob", laid="9h")
    go.set()
    expect(page.locator(".pad .camera.with-photo")).to_be_visible()
    expect(page.locator(".photo")).to_be_hidden()
    page.click(".pad .camera")
    owner(page, "Ann").tap()
    mark_of(page, "7h").tap()
    assert on_the_deck(page) == {"7h": "A", "8h": "A", "9h": "B"}


def test_a_deal_is_saved_while_a_photo_is_read_and_that_photo_is_dropped(phone, monkeypatch):
    begun, go = slow_reader(monkeypatch, "7h 8h 9h")
    page = rummy(phone)
    with page.expect_request(lambda request: request.method == "POST" and "photo" in request.url):
        take_photo(page)
    assert begun.wait(30)
    mark(page, "Ann", laid="7h 8h 9h")
    mark(page, "Bob", hand="6s")
    with page.expect_event("requestfailed", lambda request: "photo" in request.url):
        press(page, "Save deal")
    expect_totals(page, 24, -6)
    go.set()
    expect(page.locator(".pad .camera")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".photo")).to_be_hidden()


def test_with_no_answer_the_pad_works_as_before_and_the_camera_works_again_later(phone, monkeypatch):
    seeing(monkeypatch, "7h")
    page = rummy(phone)
    for blocked, told in (("**/photo_stage.js", "needs the connection"), ("**/photo/*", "could not be read")):
        page.route(blocked, lambda route: route.abort())
        take_photo(page)
        expect(page.locator("#toast")).to_contain_text(told)
        expect(page.locator("#toast")).to_contain_text(HINT)
        tap(page, "Ks")
        page.unroute(blocked)
        photograph(page)
        way(page, "Cancel").tap()
    assert not on_the_deck(page)


def test_offline_the_camera_says_so_at_once(phone):
    page = rummy(phone)
    page.context.set_offline(True)
    page.locator('.key[value="Ks"]:visible').click()
    expect(page.locator("html")).to_have_attribute("data-connection", "off", timeout=30_000)
    page.click(".camera")
    expect(page.locator("#toast")).to_contain_text("A photo needs the connection")
    assert on_the_deck(page) == {"Ks": "A"}


def test_refusals_and_an_empty_photo_are_told_and_lose_no_tap(phone, monkeypatch):
    seeing(monkeypatch)
    monkeypatch.setattr(photo_view.PHOTOS, "count", 3)
    page = rummy(phone)
    tap(page, "Ks")
    for content, told in (
        (b"no picture", "not a JPEG, PNG or WebP"),
        (HEIC, "HEIC pictures cannot be read"),
        (bytes(20_000_001), "20 MB and 50 megapixels"),
        (None, f"No card was found. For a photo, {HINT}"),
        (None, "too many photos"),
    ):
        take_photo(page, content)
        expect(page.locator("#toast")).to_contain_text(told)
    expect(page.locator(".photo")).to_be_hidden()
    assert on_the_deck(page) == {"Ks": "A"}
