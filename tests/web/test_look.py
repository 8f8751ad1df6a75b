"""What the stylesheets promise: every icon is drawn, and players' colours can be read."""

import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

CSS = Path(finders.find("app.css")).read_text(encoding="utf-8")


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    parts = [byte / 255 for byte in bytes.fromhex(digits)]
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_every_icon_that_a_template_names_is_drawn():
    pages = "".join(path.read_text(encoding="utf-8") for path in Path(settings.TEMPLATE_DIR).rglob("*.html"))
    used = set(re.findall(r'{% icon "([\w-]+)"', pages))
    drawn = set(re.findall(r"\.icon-([\w-]+)", Path(finders.find("icons.css")).read_text(encoding="utf-8")))
    assert "menu" in used
    assert used <= drawn


def test_initials_and_suits_can_be_read_on_every_players_colour():
    players = re.findall(r"--player: (#\w+); --on-player: (#\w+); --player-card: (#\w+);", CSS)
    suits = re.findall(r"--card-(?:red|black): (#\w+);", CSS)
    assert (len(set(players)), len(suits)) == (10, 2)
    for fill, text, card in players:
        assert contrast(fill, text) >= 4.5
        assert all(contrast(card, suit) >= 4.5 for suit in suits)
