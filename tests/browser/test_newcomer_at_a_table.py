"""From the home page to the end of a casual match of each game, in each language, on poor Wi-Fi."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from games.registry import all_games
from tests.browser.finger import Finger
from tests.browser.photographing import mark_of, photograph
from tests.browser.reader import Reader, wording
from tests.browser.starting import in_sight
from tests.browser.table import expect_totals, reveal, settle, tap, totals, type_points
from tests.photos.pictures import seeing

each_language = pytest.mark.parametrize("language", ["en", "fr", "pl"])
PLAYERS = ["Łada", "Lwowski", "Éloïse", "Zofia", "Benoît", "Małgorzata Dąbrowska", "Ola", "Noël"]
PLAYERS += ["Iga", "Zoé"]


@contextmanager
def network(page, *, latency=0, offline=False):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    usual = {"latency": 0, "offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", usual | {"latency": latency, "offline": offline})
    yield
    session.send("Network.emulateNetworkConditions", usual)


def press_on_slow_wifi(reader, english):
    settle(reader.page)
    with network(reader.page, latency=1000):
        reader.press(english)


def start(reader, game, names, target=None):
    page = reader.page
    page.goto("/")
    reader.go("Start a match")
    page.check(f'[name="game"][value="{game}"]')
    expect(page.locator(f"#rules-{game}")).to_be_attached()
    for place, name in enumerate(names):
        page.fill(f"#name-{place}", name)
    if target:
        page.fill(f'[name="{game}.target"]', str(target))
    settle(page)
    for folded in page.locator("#house-rules > summary").all():
        folded.click()
    reader.look(f"new-{game}")
    reader.go("Start")


def follow(reader, link):
    reveal(reader.page, reader.find(link))
    reader.go(link)


def read_on(reader, *links):
    table = reader.page.url
    for link in links:
        follow(reader, link)
        reader.look(reader.page.url.split("/")[-2])
        reader.page.goto(table)


def photo(reader, name, give=()):
    """Take a photo, and give the chosen player the group of each of these cards."""
    photograph(reader.page)
    for card in give:
        mark_of(reader.page, card).tap()
    reader.look(f"{name}-photo")
    reader.press("Done")


def rummy(reader):
    page = reader.page
    photo(reader, "rummy", give=["9h"])
    reader.look("rummy-cards")
    reader.press("Save these cards")
    page.check('[name="brush"][value="laid-1"]')
    tap(page, "As 6c")
    expect(page.locator('[data-slot="status"] p')).to_be_visible()
    reader.look("rummy-refusal")
    page.check('[name="brush"][value="hand-1"]')
    tap(page, "As 6c 7c 9d Kd")
    reader.look("rummy-preview")
    press_on_slow_wifi(reader, "Save deal")
    expect_totals(page, 49, -43)
    page.locator(".deal summary").click()
    reader.look("rummy-lines")
    read_on(reader, "Invite", "History", "Penalty or bonus")


def rummy51(reader):
    finger = Finger(reader.page)
    finger.radio("out", 0)
    finger.radio("unopened-2", "yes")
    finger.radio("holder", "hand-1")
    photo(reader, "rummy51")
    reader.look("rummy51-cards")
    press_on_slow_wifi(reader, "Save deal")
    expect_totals(reader.page, -10, 17, 100)


def briscan(reader):
    page = reader.page
    tap(page, "9d")
    photo(reader, "briscan")
    reader.look("briscan-declare")
    with network(page, latency=1000):
        page.locator('#pad button[name="declarer"]').first.click()
        expect_totals(page, 190, 0)


def belote(reader):
    page, finger = reader.page, Finger(reader.page)
    finger.radio("taker", 1)
    finger.radio("tab", "pile")
    finger.radio("trump", "h")
    photo(reader, "belote")
    reader.look("belote-pile")
    press_on_slow_wifi(reader, "Save deal")
    expect_totals(page, 162, 0)

    page.locator(".deal summary").click()
    reader.go("Correct")
    page.check('[name="last_trick"]')
    reader.look("belote-correction")
    reader.go("Save deal")
    expect_totals(page, 77, 85)


def stud(reader):
    page = reader.page
    reader.look("stud-stacks")
    reader.press("Cards")
    reader.look("stud-cards")
    reveal(page, page.locator('[data-act="moves"]')).click()
    tap(page, "Qs")
    photograph(page)
    reader.look("stud-photo")
    mark_of(page, "9d").tap()
    settle(page)
    tap(page, "2c")
    reader.look("stud-betting")
    for button in (".stud-actions button", ".stud-fold", ".stud-fold"):
        page.locator(button).first.click()
        settle(page)
    press_on_slow_wifi(reader, "Save the hand")
    expect_totals(page, 998, 998, 1004)
    read_on(reader, "Seats and chips")


def poker(reader):
    page, table = reader.page, reader.page.url
    reader.look("poker-table")
    reader.go("Who wins?")
    photograph(page, button="#checker .camera")
    mark_of(page, "Ah").tap()
    reader.look("poker-photo")
    page.goto(table)
    reader.go("Top up")
    page.get_by_role("radio", name="Lwowski").check()
    reader.look("poker-top-up")
    with network(page, latency=1000):
        reader.go("Save")
    expect_totals(page, 1000, 2000, *[1000] * 8)


def other(reader):
    type_points(reader.page, *range(3, 11))
    reader.look("other-points")
    press_on_slow_wifi(reader, "Save deal")
    expect_totals(reader.page, *range(3, 11))


@dataclass(frozen=True)
class Casual:
    begin: Callable[[Reader], None]  # enters something on the game's own pad
    pictured: str  # what the camera sees
    last: tuple[int, ...]  # the last deal's points or the stacks, by which the first player wins
    target: int | None = None


MATCHES = {
    "rummy": Casual(rummy, "9h Th Jh Qh Kh", (60, 5), target=100),
    "rummy51": Casual(rummy51, "Kh 7c", (-10, 30, 100), target=150),
    "briscan": Casual(briscan, "Ad Kd Qd", (250, 60), target=200),
    "belote": Casual(belote, "Jh 9h Ah As Ts Kd Qc Jc", (152, 10), target=200),
    "poker": Casual(poker, "Ah Kh 7d 7c 2s", (2250, 1750, 0, *[1000] * 7)),
    "stud": Casual(stud, "9d", (1500, 900, 600)),
    "other": Casual(other, "", (30, *[1] * 7), target=20),
}


def enter_with_no_connection(reader, game, numbers):
    page = reader.page
    if not game.records_hands:
        reader.press("Count the stacks")
    elif page.locator('[name="_depth"][value="points"]:visible').count():
        reader.press("Points")
    before = totals(page)
    with network(page, offline=True):
        for seat, number in enumerate(numbers):
            page.fill(f'#pad [name="{"stack" if game.has_chips else "points"}-{seat}"]:visible', str(number))
        page.locator("#pad .primary[data-closes]:visible").click()
        expect(page.locator("#outbox li")).to_contain_text(f"{numbers[0]},".replace("-", "−"))
        expect(page.locator('[data-note="unchecked"]')).to_be_visible()
        reader.look_at_once(f"{game.key}-waiting")
        assert totals(page) == before
        page.evaluate("scrollTo(0, 200)")
    expect(page.locator("#outbox")).to_be_hidden(timeout=30_000)


def settle_up(reader, stacks):
    page = reader.page
    expect_totals(page, *stacks)
    follow(reader, "End the match")
    reader.look("end")
    reader.go("End the match")
    reader.go("Work out who pays whom")
    page.get_by_label(wording(reader.language, "are worth")).fill("10")
    expect(page.locator(".transfers li").first).to_contain_text(PLAYERS[0])
    reader.look("worth")
    reader.go("Save")
    expect(page.locator("#settlement li").first).to_contain_text(PLAYERS[0])


@each_language
@pytest.mark.parametrize("key", all_games())
def test_a_casual_match(phone, monkeypatch, key, language):
    assert key in MATCHES, "Every game needs a match here."
    game, match = all_games()[key], MATCHES[key]
    seeing(monkeypatch, match.pictured)
    reader = Reader(phone(locale=language, color_scheme="dark" if language == "fr" else "light"), language)
    start(reader, key, PLAYERS[: max(len(match.last), game.seats[0])], match.target)
    match.begin(reader)
    enter_with_no_connection(reader, game, match.last)
    if game.has_chips:
        settle_up(reader, match.last)
    winner = reader.page.locator(".result h2")
    expect(winner).to_contain_text(PLAYERS[0])
    expect(winner).to_be_in_viewport()
    reader.look(f"{key}-won")
    follow(reader, "Rules")
    reader.look(f"{key}-rules")


@each_language
def test_every_games_form_is_one_screen_for_four(phone, language):
    reader = Reader(phone(locale=language), language)
    page = reader.page
    page.goto("/")
    reader.look("home")
    for key, game in all_games().items():
        page.goto(f"/new/?game={key}")
        for place, name in enumerate(PLAYERS[5:9][: game.seats[-1]]):
            page.fill(f"#name-{place}", name)
        expect(page.locator('[name="dealer"]')).to_have_count(min(4, game.seats[-1]) * game.has_dealer)
        settle(page)
        page.evaluate("scrollTo(0, 0)")
        for control in page.locator("#new-match :is(input, button, summary):visible").all():
            in_sight(control)


def test_one_table_reads_in_three_languages(phone):
    english, french, polish = (Reader(phone(locale=language), language) for language in ("en", "fr", "pl"))
    start(english, "rummy", PLAYERS[:2])
    for reader in (french, polish):
        reader.page.goto(english.page.url)
    tap(english.page, "Jh Qh Kh")
    english.press("Save these cards")
    for reader, letters in ((english, "JQK"), (french, "VDR"), (polish, "WDK")):
        expect(reader.page.locator(".deal .card b")).to_have_text(list(letters))
