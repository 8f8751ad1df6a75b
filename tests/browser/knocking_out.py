"""What a player taps at a table that records no hands."""

from playwright.sync_api import expect


def tap_through(page, loser, *answers):
    """Tap who is out, and then each answer. It does not wait for the server."""
    page.locator("#who-is-out").get_by_role("button", name=loser, exact=True).click()
    for answer in answers:
        page.locator("#asking").get_by_role("button", name=answer, exact=True).click()


def caught_up(page):
    """Wait until all that was entered is saved, and the page shows it."""
    expect(page.locator("#asking")).to_have_count(0)
    expect(page.locator("#just-entered")).to_be_hidden(timeout=20_000)


def say_out(page, loser, *answers):
    tap_through(page, loser, *answers)
    caught_up(page)


def still_in(page):
    return page.locator("#who-is-out button:enabled:visible")
