from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.money.terms import Item
from tests.browser.table import check_page, save_screen, settle
from tests.exports.evenings import NAMES
from tests.tournaments.evenings import create, create_pairs, do, play_round, url
from tests.tournaments.money.evenings import charge, named, taken


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_an_evening_from_its_fee_to_its_prizes(laptop, phone, settings, width, scheme):
    settings.TIME_ZONE = "Europe/Paris"
    tournament = create(NAMES[:10], rounds=1)
    laptop.set_viewport_size({"width": width, "height": 720})
    laptop.emulate_media(color_scheme=scheme)
    laptop.goto(url("desk", tournament))
    laptop.get_by_role("link", name="Fees and prizes").click()
    preview = laptop.locator("#preview")
    expect(laptop.get_by_label("Currency")).to_have_value("EUR")
    check_page(laptop, f"fees-empty-{width}")

    laptop.get_by_label("Entry", exact=True).fill("1.250")
    expect(preview).to_contain_text("could be read in two ways")
    laptop.get_by_label("Entry", exact=True).fill("12,5")
    laptop.get_by_label("Shares that follow").check()
    laptop.get_by_label("The club keeps").fill("20")
    expect(preview.locator(".prizes .number")).to_have_text(["€50", "€30", "€20"])
    check_page(laptop, f"fees-proposed-{width}")
    laptop.get_by_label("My own shares").check()
    expect(laptop.get_by_label("Place 2: share")).to_be_visible()
    expect(laptop.get_by_label("Place 2: share")).to_have_value("30")
    laptop.get_by_label("Place 1: in words").fill("the club’s cup")
    laptop.get_by_label("Place 4: fixed amount").fill("10")
    laptop.get_by_label("Place 5: in words").fill("a ham")
    expect(preview).to_contain_text("a ham")
    expect(preview.locator(".prizes .number")).to_have_text(["€45", "€27", "€18", "€10", ""])
    check_page(laptop, f"fees-own-{width}")
    laptop.get_by_role("button", name="Save").click()

    laptop.get_by_role("link", name="Tick who has paid").click()
    for name in NAMES[:9]:
        tick = laptop.get_by_role("button", name=f"Paid : {name}")
        tick.click()
        expect(tick).to_have_attribute("aria-pressed", "true")
        settle(laptop)
    expect(laptop.get_by_role("button", name=f"Here : {NAMES[0]}")).to_have_attribute("aria-pressed", "true")
    expect(laptop.locator("#tally")).to_have_text("Checked in: 9 of 10 · Taken: €112.50 · Still owed: €12.50")
    check_page(laptop, f"fees-check-in-{width}")

    spectator = phone(locale="fr-FR", color_scheme=scheme)
    spectator.goto(url("standings", tournament))
    spectator.locator("#prizes summary").click()
    expect(spectator.locator(".prizes li").first).to_contain_text("45\N{NO-BREAK SPACE}€")
    check_page(spectator, f"prizes-to-win-{width}")
    play_round(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    expect(spectator.locator("tr.first .prize").first).to_contain_text("the club’s cup")
    check_page(spectator, f"prizes-won-{width}")

    laptop.locator("#tally a").click()
    expect(laptop.locator("#owing li")).to_contain_text([NAMES[9]])
    check_page(laptop, f"fees-takings-{width}")
    laptop.locator("#owing").get_by_role("button").click()
    expect(laptop.get_by_text("Everyone has paid.")).to_be_visible()
    assert taken(tournament).paid == 12500
    laptop.goto(url("entrant", tournament, named(tournament, NAMES[9]).pk))
    expect(laptop.get_by_label("Paid so far")).to_have_value("€12.50")
    check_page(laptop, f"fees-player-{width}")


def test_large_amounts_and_long_words_fit_a_phone_and_the_projector(laptop, settings, site):
    prizes = [
        Prize(amount=1_234_550 - 100_000 * place, words="Szynka wędzona i kosz" * (place < 2))
        for place in range(5)
    ]
    tournament = charge(create_pairs(12, rounds=1), "PLN", fees={Item.ENTRY: 120_050}, prizes=tuple(prizes))
    laptop.context.add_cookies([{"name": settings.LANGUAGE_COOKIE_NAME, "value": "pl", "url": site}])
    laptop.set_viewport_size({"width": 360, "height": 640})
    for page in ("players", "money", "fees"):
        laptop.goto(url(page, tournament))
        check_page(laptop, f"large-{page}")
    play_round(tournament)
    do(tournament, lifecycle.set_finished, finished=True)
    laptop.set_viewport_size({"width": 1024, "height": 768})
    laptop.goto(url("projector", tournament))
    slide = laptop.locator(".slide", has_text="Nagrody")
    laptop.locator("[data-hold]").click()
    while not slide.is_visible():
        laptop.locator("[data-turn='1']").click()
    save_screen(laptop, "prizes-projector")
    assert slide.locator(".name").evaluate_all(
        "all => all.every(name => name.scrollHeight <= name.clientHeight + 2)"
    )


def test_the_second_click_of_a_double_click_does_not_take_the_payment_back(laptop):
    tournament = charge(create(["Ann", "Bo"]))
    laptop.clock.install()
    laptop.goto(url("players", tournament))
    settle(laptop)
    laptop.clock.pause_at(datetime.now() + timedelta(hours=1))
    tick, sent = laptop.get_by_role("button", name="Paid : Ann"), []
    laptop.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    tick.click()
    expect(tick).to_have_attribute("aria-pressed", "true")
    tick.click(force=True)
    laptop.clock.resume()
    laptop.get_by_role("button", name="Paid : Bo").click()
    expect(laptop.locator("#tally")).to_contain_text("Taken: £20")
    assert len(sent) == 2
    tick.click()
    expect(laptop.locator("#tally")).to_contain_text("Taken: £10")
