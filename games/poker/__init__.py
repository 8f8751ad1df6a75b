"""Poker with blinds, for two to ten players: hold'em, Omaha or any other. No hands are recorded."""

from games.poker.game import Poker

GAME = Poker()
