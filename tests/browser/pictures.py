"""Retakes the manual's pictures: `uv run python -m tests.browser.pictures`. pytest supplies the browser."""

import io
import sys
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
SCALE = 2
WIDTH, HEIGHT, GAP, CORNER = (SCALE * pixels for pixels in (360, 640, 20, 18))


def test_three_phones(phone):
    from games.record import read_record
    from tests.browser.table import settle, tap
    from tests.matches.phones import Phone, import_record

    def show(game, scheme="light"):
        record = read_record((files(f"games.{game}") / "sample.json").read_bytes())
        scorer = Phone(import_record(replace(record, steps=record.steps[:-1])))  # without its open deal
        page = phone(device_scale_factor=SCALE, color_scheme=scheme, reduced_motion="reduce")
        page.goto(scorer.home)
        settle(page)
        return scorer, page

    _, pad = show("rummy")
    pad.get_by_role("radio", name="Cards").click()
    marks = {"laid-0": "9h Th Jh Qh", "hand-0": "6c", "laid-1": "Kc Kd Kh", "hand-1": "8s Td"}
    marks |= {"hand-2": "7d 9s Jc Ah 6h", "laid-3": "7c 8c 9c Js Qs Ks As"}
    for brush, cards in marks.items():
        pad.check(f'[name="brush"][value="{brush}"]')
        tap(pad, cards)
    _, sheet = show("rummy", "dark")
    sheet.evaluate("scrollTo(0, scrollY + document.getElementById('sheet').getBoundingClientRect().top - 12)")
    scorer, won = show("rummy")
    scorer.play(35, 12, 61, -8)
    won.reload()
    won.locator(".result").wait_for()
    save(side_by_side([page.screenshot(caret="initial") for page in (pad, sheet, won)]), "table")


def test_the_desk(laptop):
    from scorekeeper.cli.demo import tournaments
    from tests.browser.table import settle

    laptop.set_viewport_size({"width": 1120, "height": 700})
    laptop.goto(tournaments.fill()[0][1])
    settle(laptop)
    save(Image.open(io.BytesIO(laptop.screenshot(caret="initial"))), "desk")


def test_the_projector(laptop):
    from scorekeeper.cli.demo import holdem
    from tests.browser.table import settle

    laptop.set_viewport_size({"width": 1120, "height": 630})
    laptop.goto(next(path for _label, path in holdem.fill() if path.endswith("/projector/")))
    settle(laptop)
    save(Image.open(io.BytesIO(laptop.screenshot(caret="initial"))), "projector")


def save(picture, name):
    picture.save(PICTURES / f"{name}.png", optimize=True)


def side_by_side(screens):
    picture = Image.new("RGBA", (len(screens) * (WIDTH + GAP) - GAP, HEIGHT))
    shape = Image.new("L", (WIDTH, HEIGHT))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), CORNER, fill=255)
    for place, screen in enumerate(screens):
        picture.paste(Image.open(io.BytesIO(screen)), (place * (WIDTH + GAP), 0), shape)
    return picture


if __name__ == "__main__":
    sys.exit(pytest.main(["-n0", "-q", "-m", "", __file__]))
