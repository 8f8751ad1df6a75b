"""Seven-card stud on a phone, at each depth."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    check_page,
    choose,
    expect_totals,
    press,
    save_task,
    settle,
    start_match,
    tap,
    type_points,
)

EIGHT = ["Ada", "Bartholomew", "Cleo", "Dan", "Eve", "Marie-Françoise", "Gus", "Hana"]


def act(page, *labels):
    for label in labels:
        press(page, label)


def tick(page, *labels):
    for label in labels:
        page.get_by_role("checkbox", name=label).click()
        settle(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_hand_played_move_by_move_to_a_showdown_with_a_side_pot(phone, scheme):
    page = phone(color_scheme=scheme)
    start_match(page, "stud", ["Ada", "Ben", "Cleo"], stacks=200)
    choose(page, "Points")
    type_points(page, 170, -170, 5)
    expect(page.locator("#preview")).to_contain_text("5 chips too many")
    check_page(page, f"stud-points-{scheme}")
    type_points(page, 170, -170, 0)
    press(page, "Save the hand")
    expect_totals(page, 370, 30, 200)

    choose(page, "Moves")
    tap(page, "Qs")
    expect(page.locator(".stud-prompt")).to_have_text("Up card for Ben")
    check_page(page, f"stud-deal-{scheme}")
    tap(page, "9d")
    tap(page, "2c")
    expect(page.locator("#pad")).to_contain_text("2♣ is lowest")
    expect(page.locator(".stud-actions button")).to_have_text(["Bring in 5", "Complete to 20"])
    check_page(page, f"stud-bring-in-{scheme}")
    act(page, "Bring in 5", "Complete to 20", "Raise to 28", "Call 23", "Call 8")
    for card in ["Qd", "9h", "7c"]:
        tap(page, card)
    press(page, "Bet 20")
    expect(page.locator(".stud-street")).to_contain_text("Main pot 90")
    check_page(page, f"stud-betting-{scheme}")
    press(page, "Call 20")
    for street in (["3s", "4h", "8c"], ["6d", "Kh", "Jd"]):
        for card in street:
            tap(page, card)
        act(page, "Check", "Check")
    act(page, "Check", "Check")

    for down_cards in ("Ah 3d 2s", "9s Ks 5c", "Js 7d Ad"):
        tap(page, down_cards)
    main, side = page.locator(".stud-pots li").all()
    expect(main).to_contain_text("Main pot 90 Ben 90 a full house beats two pair")
    expect(side).to_contain_text("Side pot 40 Ada 40 queens beat jacks")
    expect(page.locator("#stud-hand-0")).to_contain_text("Two pair, queens and threes, ace kicker")
    expect(page.locator("#stud-hand-0 .card.faded")).to_have_count(2)
    check_page(page, f"stud-showdown-{scheme}")
    press(page, "Save the hand")
    expect_totals(page, 360, 90, 150)
    page.locator(".deal summary").first.click()
    expect(page.locator(".deal").first).to_contain_text("Side pot: queens beat jacks")
    check_page(page, f"stud-closed-{scheme}")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_eight_players_at_depth_cards_and_dropping_to_it(phone, scheme):
    page = phone(color_scheme=scheme)
    start_match(page, "stud", EIGHT)
    tick(page, "Cleo")
    page.fill("#paid-0", "7")
    check_page(page, f"stud-folded-{scheme}")
    press(page, "Save the hand")
    expect_totals(page, 993, 998, 1019, *[998] * 5)

    choose(page, "Moves")
    for card in ["3c", "Ks", "Kd", "9c", "Th", "5d", "6s", "Jd"]:
        tap(page, card)
    act(page, "Bring in 5", "Call 5", "Complete to 20", "Call 20", "Fold")
    check_page(page, f"stud-eight-{scheme}")
    choose(page, "Cards")
    tick(page, "Ada", "Marie-Françoise", "Gus", "Hana")
    expect(page.locator("#paid-0")).to_have_value("7")
    page.fill("#called", "62")
    page.locator("#stud-hand-3").get_by_label("Mucks").check()
    choose(page, "Shared card")
    tap(page, "As")
    tap(page, "Ks Kc 8d 7d 4h 2h")
    tap(page, "Kd Kh 8c 7c")
    page.reload()
    expect(page.locator(".stud-pots")).to_contain_text("Bartholomew with the odd chip 101")
    check_page(page, f"stud-split-{scheme}")
    press(page, "Save the hand")
    expect_totals(page, 986, 1037, 1057, 936, *[996] * 4)

    page.locator(".deal summary").first.click()
    page.get_by_role("link", name="Correct").first.click()
    settle(page)
    page.fill("#called", "42")
    check_page(page, f"stud-correct-{scheme}")
    save_task(page, "Save the hand")
    expect_totals(page, 986, 1027, 1047, 956, *[996] * 4)

    choose(page, "Points")
    choose(page, "Counted stacks")
    for seat in range(7):
        page.fill(f'[name="stack-{seat}"]', "1100")
    expect(page.locator("#preview")).to_contain_text("That must come to 300")
    check_page(page, f"stud-count-{scheme}")
    page.fill('[name="stack-7"]', "300")
    press(page, "Save the hand")
    expect(page.locator("#totals .total").last).to_have_text("300")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_rules_page_says_who_wins(phone, scheme):
    page = phone(color_scheme=scheme)
    page.goto("/rules/stud/")
    tap(page, "Kh Ks 9c 9d Ah 4s 2d")
    tap(page, "Kc Kd 9h 9s Jc")
    expect(page.locator("#checker [role=status]")).to_have_text("Hand 1 wins: the kicker decides, ace against jack.")
    check_page(page, f"stud-rules-{scheme}")
