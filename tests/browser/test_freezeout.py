"""A freezeout from three tables to a winner: the desk, the tables' phones and the projector."""

import pytest
from playwright.sync_api import expect

from scorekeeper.cli.demo.tournaments import NAMES
from scorekeeper.tournaments import registration
from scorekeeper.tournaments.freezeout import eliminations, level_clock
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.timer import Timer
from tests.browser.knocking_out import caught_up, still_in, tap_through
from tests.browser.table import check_page, choose, press, settle, type_points
from tests.browser.test_bad_wifi import cut_off, reconnect
from tests.tournaments.evenings import do
from tests.tournaments.freezeout import evenings
from tests.tournaments.freezeout.evenings import at_minute, deal_now, look, table, table_url

COUNT_TONES = """
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };
"""


def click(page, name, role="button"):
    """Press something that loads a page."""
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()
    settle(page)


def check_slide(projector, title, name):
    """Nothing on the slide may fall off a screen of 1024 by 768."""
    slide = projector.locator(".slide", has=projector.locator("h2", has_text=title)).first
    expect(slide).to_be_attached()
    while not slide.is_visible():
        projector.keyboard.press("ArrowRight")
    check_page(projector, name)
    assert slide.evaluate("(it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth")


def knock_out(page, *, two=False):
    """Gives the name of the first who is out."""
    page.reload()
    name = still_in(page).first.inner_text()
    tap_through(page, name)
    choices = page.locator("#asking [data-names] button:enabled")
    if two:
        press(page, "Someone else went out in this hand")
        choices.first.click()
        expect(page.get_by_role("heading", name="Who started the hand with more?")).to_be_visible()
        check_page(page, "freezeout-out")
        choices.first.click()
    press(page, "Nobody knows")
    caught_up(page)
    return name


def set_up(laptop):
    laptop.goto("/desk/new/")
    choose(laptop, "Seven-card stud")
    laptop.click("#formats summary")
    laptop.check("#format-freezeout")
    laptop.fill("#players", "17")
    laptop.fill("#stack", "2000")
    settle(laptop)
    laptop.click("#structure summary")
    laptop.fill("#minutes-0", "12")
    check_page(laptop, "freezeout-set-up")
    click(laptop, "Create, and add players")
    tournament = Tournament.objects.get()
    do(tournament, registration.enter, NAMES[:17])
    laptop.goto(tournament.get_absolute_url())
    click(laptop, "Draw the seats")
    check_page(laptop, "freezeout-drawn")
    click(laptop, "Start the clock")
    return tournament


@pytest.fixture
def timer(site):
    """The server's own, which the test server does not start."""
    (timer := Timer()).start()
    yield
    timer.stop()


def test_from_three_tables_to_a_winner(laptop, phone, timer):
    tournament = set_up(laptop)
    expect(laptop.locator(".table-card")).to_have_count(3)
    projector = phone(viewport={"width": 1024, "height": 768}, has_touch=False)
    projector.add_init_script(COUNT_TONES)
    projector.goto(f"{tournament.public_url}projector/")
    press(projector, "Hold")
    one, two, three = phones = [phone() for _ in range(3)]
    for number, page in enumerate(phones, start=1):
        page.goto(table(tournament, number).match.get_absolute_url())
    check_page(one, "freezeout-table")

    # The level ends by the clock alone, and every screen follows.
    press(projector, "Sound")
    expect(projector.locator("html")).to_have_attribute("data-sound", "")
    checked = projector.evaluate("tones")
    at_minute(tournament, 11.9)
    one.reload()
    expect(projector.locator("html")).to_have_attribute("data-new-level", "")
    expect(one.locator(".table-clock h2")).to_have_text("Level 2")
    assert projector.evaluate("tones") > checked > 0
    expect(laptop.locator("#level h2")).to_have_text("Level 2")
    assert (
        table(tournament, 1).match.table.rules.small_bet
        == level_clock.now(tournament).level.stakes["small_bet"]
    )
    check_slide(projector, "Level 2", "freezeout-projector")

    # A recorded hand knocks someone out, which leaves room to break a table.
    click(one, "Record every hand", "link")
    choose(one, "Points")
    type_points(one, -2000, 2000, 0, 0, 0, 0)
    settle(one)
    press(one, "Save")
    expect(one.locator("#just-out")).to_contain_text("is out, in place 17")
    expect(laptop.locator("#moves")).to_contain_text("breaks up")
    check_page(laptop, "freezeout-desk")
    check_slide(projector, "Please move", "freezeout-projector-moves")
    broken = phones.pop(look(tournament).moves[0].who.table - 1)
    expect(broken.locator("#leaving")).to_be_visible()
    check_page(broken, "freezeout-breaking")
    check_page(phones[1], "freezeout-arrivals")
    press(broken, "Everyone has moved")
    expect(broken.locator("#onwards")).to_contain_text("seat")
    check_page(broken, "freezeout-broken")

    # Two taps, an undo at the desk, and a double elimination that calls for a move.
    name = knock_out(two)
    expect(laptop.locator("#out li").first).to_contain_text(name)
    click(laptop, "Undo", "link")
    check_page(laptop, "freezeout-undo")
    click(laptop, "Save")
    expect(laptop.locator("#tables h2")).to_contain_text("16 players left")
    knock_out(two, two=True)
    (move,) = look(tournament).moves
    expect(projector.locator(".slide-level").first).to_contain_text(move.who.name)
    check_slide(projector, "Level 2", "freezeout-projector-move")
    check_page(two, "freezeout-move")
    press(two, f"{move.who.name} has moved")
    caught_up(two)

    # A re-entry, and a count that finds five chips too many.
    laptop.reload()
    click(laptop, "Re-enter")
    two.reload()
    click(two, "Count the chips", "link")
    seat = look(tournament).at(table(tournament, 2))[0]
    two.get_by_label(seat.name).fill(str(seat.chips + 5))
    check_page(two, "freezeout-count")
    click(two, "Save")
    expect(laptop.locator("#difference")).to_contain_text("+5")
    click(laptop, "Accept the count", "link")
    click(laptop, "Save")

    while (now := look(tournament)).left > 1:
        if now.moves:
            laptop.reload()
            if len(now.moves) == now.left:
                check_page(laptop, "freezeout-final")
            click(
                laptop, "Everyone has moved" if len(now.moves) > 1 else f"{now.moves[0].who.name} has moved"
            )
            continue
        at = max(now.tables, key=lambda at: len(at.players))
        deal_now(tournament, at.number)
        out = "&".join(f"out={player}" for player in at.players[:-1][:4])
        two.goto(f"{table_url('out', at)}?{out}&level")
        click(two, now.name(at.players[-1]))

    winner = now.winner.name
    assert now.winner.chips == 18 * 2000 + 5
    expect(two.locator("#host .won")).to_have_text(f"{winner} wins")
    expect(laptop.locator("#step h2")).to_have_text(f"{winner} wins")
    check_slide(projector, "The winner", "freezeout-projector-winner")
    click(laptop, "Finish the tournament", "link")
    with laptop.expect_navigation():
        laptop.locator("#save button").click()
    check_page(laptop, "freezeout-finished")
    two.reload()
    check_page(two, "freezeout-won")
    broken.reload()
    expect(broken.get_by_role("heading", name="wins")).to_have_text([f"{winner} wins"])
    three.goto(f"{tournament.public_url}standings/")
    expect(three.locator("tbody tr").first).to_contain_text(winner)
    expect(three.locator("tbody tr")).to_have_count(17)
    check_page(three, "freezeout-standings")


def test_a_count_that_a_hand_overtook_is_asked_again(phone):
    tournament = evenings.create(NAMES[:4])
    page, at = phone(), table(tournament, 1)
    page.goto(table_url("count", at))
    page.get_by_label(look(tournament).name(at.players[0])).fill("990")
    evenings.play_hand(tournament, 1, {0: 300, 1: -300})
    click(page, "Save")
    expect(page.locator("main")).to_contain_text("on record: 1300")
    check_page(page, "freezeout-count-again")
    click(page, "Save")
    assert table(tournament, 1).stacks[:2] == [990, 700]


def test_a_hand_that_was_being_typed_goes_in_before_going_home(phone):
    tournament = evenings.create(NAMES[:4])
    page, at = phone(), table(tournament, 1)
    page.goto(f"{at.match.get_absolute_url()}?hands")
    choose(page, "Points")
    type_points(page, 300, -300, 0, 0)
    settle(page)
    do(tournament, eliminations.retire, evenings.entrant(tournament, at.players[0]))
    expect(page.locator("#just-out")).to_be_visible()
    page.get_by_role("button", name="Save").first.click()
    before = page.get_by_role("button", name="Save mine as played before")
    expect(before).to_be_visible()
    before.click()
    expect(before).to_be_hidden()
    settle(page)
    assert (look(tournament).retired, table(tournament, 1).stacks[1]) == (1300, 700)


def test_a_table_that_was_cut_off_keeps_its_losers_place(phone):
    tournament = evenings.create(NAMES[:16])
    page, at = phone(), table(tournament, 1)
    page.clock.install()
    page.goto(f"{at.match.get_absolute_url()}?hands")
    choose(page, "Points")
    type_points(page, -1000, 1000, *[0] * 6)
    settle(page)
    cut_off(page)
    page.get_by_role("button", name="Save").first.click()
    expect(page.locator("#outbox")).to_be_visible()
    page.clock.fast_forward("01:00")  # far more than a request takes, by which the hand's time is out
    later = evenings.knock_out(tournament, 2)
    reconnect(page)
    page.reload()
    expect(page.locator("#just-out")).to_contain_text("is out, in place 16")
    assert [out.entrant for out in look(tournament).out] == [later, at.players[0]]


def test_the_desk_puts_the_order_and_the_clock_right(laptop):
    tournament = evenings.create(NAMES[:16])
    wrong, second, _ = (evenings.knock_out(tournament, number) for number in (1, 2, 1))
    right, name = table(tournament, 1).players[0], look(tournament).name
    at_minute(tournament, 60)
    laptop.goto(tournament.get_absolute_url())
    click(laptop, "Set the clock", "link")
    choose(laptop, "Level 2")
    check_page(laptop, "freezeout-set-clock")
    click(laptop, "Save")
    expect(laptop.locator("#level h2")).to_have_text("Level 2")

    laptop.set_viewport_size({"width": 360, "height": 640})
    check_page(laptop, "freezeout-desk-phone")
    laptop.locator(f"#out-{wrong}").get_by_role("link", name="Correct").click()
    settle(laptop)
    laptop.select_option("#player", label=name(right))
    check_page(laptop, "freezeout-someone-else")
    click(laptop, "Save")
    expect(laptop.locator(f"#out-{right} .place")).to_have_text("16")

    laptop.set_viewport_size({"width": 1280, "height": 800})
    laptop.locator(f"#out-{right}").get_by_role("link", name="Correct").click()
    settle(laptop)
    choose(laptop, "Went out just after…")
    laptop.select_option("#player", label=f"15. {name(second)}")
    check_page(laptop, "freezeout-later")
    click(laptop, "Save")
    expect(laptop.locator(f"#out-{right} .place")).to_have_text("15")
