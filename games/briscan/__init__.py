"""Briscan, a French trick-and-draw game for two."""

from games.briscan.game import Briscan

GAME = Briscan()
