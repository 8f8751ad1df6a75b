"""Finds the games: each is the `GAME` of a package under `games/`."""

import pkgutil
from functools import cache
from importlib import import_module

import games
from games.decoding import excerpt
from games.game import AnyGame
from games.messages import Text, Unreadable

UNKNOWN_GAME = Text("record.unknown_game", "There is no game {key}. The games are {known}.")


@cache
def all_games() -> dict[str, AnyGame]:
    names = [module.name for module in pkgutil.iter_modules(games.__path__) if module.ispkg]
    packages = [import_module(f"games.{name}") for name in names]
    found: list[AnyGame] = [package.GAME for package in packages if hasattr(package, "GAME")]
    return {game.key: game for game in sorted(found, key=lambda game: game.order)}


def find_game(key: str) -> AnyGame:
    if key not in all_games():
        raise Unreadable(UNKNOWN_GAME(key=excerpt(key), known=list(all_games())))
    return all_games()[key]
