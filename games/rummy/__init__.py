"""Rummy as Polish families play it: *remik*, with five cards each and a row to take from."""

from games.rummy.game import Rummy

GAME = Rummy()
