"""What a player does at a table page."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

STILL = """() => Promise.allSettled(document.getAnimations()
    .filter((each) => each instanceof CSSTransition).map((each) => each.finished))"""


def settle(page):
    """Wait until the page's scripts have run, every form has been answered, and nothing is greyed."""
    page.wait_for_load_state()
    unsettled = page.locator(
        "html:not([data-scripts]) #toast, form:is([data-waiting], [data-sending], .busy, .frozen), .shield"
    )
    page.wait_for_timeout(40)
    expect(unsettled).to_have_count(0, timeout=20_000)


def hold_back_requests(page):
    """Nothing that the scripts post is sent until the page's `release()` is called."""
    page.evaluate("""() => {
        const real = window.fetch;
        const held = new Promise((resolve) => (window.release = resolve));
        window.fetch = async (...request) => (await held, real(...request));
    }""")


def start_match(page, game, names, **rules):
    """Fill in the new-match form, and give the table's address."""
    page.goto(f"/new/?game={game}")
    for place, name in enumerate(names):
        page.fill(f"#name-{place}", name)
    settle(page)
    for folded in page.locator("#house-rules > summary").all():
        folded.click()
    for key, value in rules.items():
        field = page.locator(f'[name="{game}.{key}"]')
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.first.get_attribute("type") == "radio":
            page.check(f'[name="{game}.{key}"][value="{value}"]')
        else:
            field.fill("" if value is None else str(value))
    page.locator("#start button").click()
    page.wait_for_url("**/t/*/")
    settle(page)
    return page.url


def tap(page, cards):
    """Tap cards on the deck, or wherever else they can be tapped."""
    for card in cards.split():
        page.locator(f'.key[value="{card}"]:enabled:visible').first.click()
    settle(page)


def mark(page, name, laid="", hand=""):
    """Tap a rummy player's cards."""
    for place, cards in (("laid", laid), ("in hand", hand)):
        if cards:
            page.get_by_role("radio", name=f"{name}: {place}").click()
            tap(page, cards)


def marked(page):
    """The cards that are marked on the deck."""
    page.wait_for_load_state()
    return {key.get_attribute("value") for key in page.locator(".key[aria-pressed=true]:visible").all()}


def choose(page, label):
    """Choose a tab, a player or any other radio button. Moves are in the menu until they are in use."""
    page.wait_for_load_state()
    radio = page.get_by_role("radio", name=label, exact=True)
    if label == "Moves" and not radio.is_visible():
        radio = reveal(page, page.locator('[data-act="moves"]'))
    radio.click()
    settle(page)


def press(page, text):
    """Press a button that keeps you on the page."""
    page.get_by_role("button", name=text).first.click()
    settle(page)


def reveal(page, link):
    """Open the table's menu, unless the link is in sight."""
    page.wait_for_load_state()
    if not link.is_visible():
        page.click("#menu > summary")
    return link


def save_task(page, text="Save"):
    """Press a button that leads back to the table."""
    page.get_by_role("button", name=text).first.click()
    page.wait_for_url("**/t/*/")
    settle(page)


def type_points(page, *points, form="form.pad"):
    page.wait_for_load_state()
    for gains in page.locator(f'{form} [name="mode"][value="points"]:visible').all():  # stud starts on stacks
        gains.check()
    for seat, number in enumerate(points):
        points_field(page, form, seat).fill(str(number))


def points_field(page, form, seat):
    """The pad names its fields by seat, and the conflict screen by person."""
    by_person = page.locator(f'{form} [name^="person-"]:not([name$="-minus"])').nth(seat)
    return page.locator(f'{form} [name="points-{seat}"]').or_(by_person)


def totals(page):
    return [
        int(text.replace("−", "-").replace(",", ""))
        for text in page.locator("#totals .total").all_inner_texts()
    ]


def expect_totals(page, *numbers):
    """Waits for the scoreboard to follow."""
    expect(page.locator("#totals .total")).to_have_text([str(number).replace("-", "−") for number in numbers])


def save_screen(page, name, full_page=True):
    """Into the folder SCREENSHOTS, if that is set."""
    if folder := os.environ.get("SCREENSHOTS"):
        # Playwright hides the caret with an inline style, which the pages' policy forbids.
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=full_page, caret="initial")


def check_page(page, name=""):
    """No axe findings, and no sideways scrolling."""
    settle(page)
    check_as_it_is(page, name)


def check_as_it_is(page, name=""):
    """The same for a page that will not settle, because an entry is waiting."""
    if name:
        save_screen(page, name)
    page.evaluate(STILL)  # axe would measure the contrast of something that is fading in
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def save(finger, *totals):
    finger.press("Save deal")
    expect_totals(finger.page, *totals)
    settle(finger.page)
