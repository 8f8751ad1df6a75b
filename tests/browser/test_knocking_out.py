"""A table that records no hands says who is out and who rebuys, with slow answers or with none."""

import pytest
from playwright.sync_api import expect

from scorekeeper.tournaments.freezeout import rebuys
from tests.browser.knocking_out import caught_up, still_in, tap_through
from tests.browser.table import check_page, hold_back_requests, settle
from tests.browser.test_bad_wifi import cut_off, reconnect
from tests.browser.test_poker_night import names_at, poker_night
from tests.tournaments.evenings import do
from tests.tournaments.freezeout import evenings
from tests.tournaments.freezeout.evenings import look, stacks, table

LOSE_FIRST_ANSWERS = """() => {
    const [real, answered] = [window.fetch, new Set()];
    window.fetch = async (url, options) => {
        const [reply, id] = [await real(url, options), options.body.get("_write")];
        if (answered.has(id) || answered.size > 1) return reply;
        answered.add(id);
        throw new TypeError("lost on the way back");
    };
}"""


def sit_down(phone, tournament, **options):
    page = phone(**options)
    page.clock.install()
    page.goto(table(tournament, 1).match.get_absolute_url())
    settle(page)
    page.evaluate("window.stayed = true")
    return page


def follow_up(page, button):
    page.locator("#just-entered").get_by_role("button", name=button).click()


@pytest.mark.parametrize("trouble", ["slow", "cut off"])
def test_knock_outs_and_rebuys_wait_on_the_phone_and_keep_their_order(phone, trouble):
    tournament = poker_night()
    page, (ann, bo, cy, di, ed, flo, *_) = sit_down(phone, tournament), names_at(tournament, 1)
    page.evaluate(LOSE_FIRST_ANSWERS)
    (hold_back_requests if trouble == "slow" else cut_off)(page)

    tap_through(page, ann, "Rebuy, and play on")
    tap_through(page, ann, flo)
    follow_up(page, "Rebuy")
    tap_through(page, bo, flo)
    follow_up(page, "Undo")
    tap_through(page, ann, "Nobody knows")
    tap_through(page, cy, "Someone else went out in this hand", di, cy, ed)
    expect(page.locator("#just-entered")).to_contain_text(f"{cy}, {di} are out")
    expect(still_in(page)).to_have_count(7)
    page.clock.fast_forward("01:00")  # far more than a request takes, by which their times are out
    expect(page.locator("#outbox li")).to_have_count(7)
    check_page(page, f"poker-waiting-{trouble}")
    later = look(tournament).name(evenings.knock_out(tournament, 2))

    page.evaluate("release()") if trouble == "slow" else reconnect(page)
    caught_up(page)
    expect(page.locator("#just-out")).to_contain_text(f"{cy} is out, in place 18.")
    now = look(tournament)
    assert [(out.name, out.by) for out in now.out[1:]] == [(cy, ed), (di, ed), (ann, "")]
    assert (now.out[0].name, now.rebuys, sum(stacks(tournament).values())) == (later, 2, 21_600)
    assert page.evaluate("window.stayed")


def test_a_waiting_knock_out_that_crosses_the_desks_rebuy_is_put_to_the_table(phone):
    tournament = poker_night()
    page, (ann, bo, cy, *_) = sit_down(phone, tournament, color_scheme="dark"), names_at(tournament, 1)
    cut_off(page)
    tap_through(page, ann, cy)
    tap_through(page, bo, cy)
    do(tournament, rebuys.rebuy, table(tournament, 1).players[0])
    page.reload()
    expect(still_in(page)).to_have_count(8)

    reconnect(page)
    expect(page.locator("#choice")).to_contain_text(f"{ann}: Table 1, seat 1 · 1 rebuy.")
    check_page(page, "poker-crossed")
    page.get_by_role("button", name="Discard mine").click()
    expect(page.locator("#just-out")).to_contain_text(f"{bo} is out, in place 20.")
    expect(still_in(page)).to_have_count(9)
