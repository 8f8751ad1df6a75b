"""Each format writes and reads its own part of the file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from scorekeeper.exports.tournament_file.common import FileChecker, Head, require
from scorekeeper.exports.tournament_file.freezeout import writing as freezeout
from scorekeeper.exports.tournament_file.freezeout.reading import FreezeoutContents
from scorekeeper.exports.tournament_file.rounds import writing as rounds
from scorekeeper.exports.tournament_file.rounds.reading import RoundsContents
from scorekeeper.exports.tournament_file.staging import Staged
from scorekeeper.tournaments.formats import FORMATS, Format
from scorekeeper.tournaments.freezeout.format import Freezeout
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.rounds.format import InRounds


class Contents(Protocol):
    setup: dict[str, Any]  # this and `round` are the values for the `Tournament` fields
    round: int

    def build(self, staged: Staged) -> None: ...


@dataclass(frozen=True)
class Part:
    version: Callable[[Tournament], int]  # the earliest that can hold the tournament
    write: Callable[[Tournament, Mapping[int, str]], dict[str, Any]]
    read: Callable[[object, Head, FileChecker], Contents]


PARTS: dict[type[Format], Part] = {
    InRounds: Part(rounds.version, rounds.write, RoundsContents),
    Freezeout: Part(freezeout.version, freezeout.write, FreezeoutContents),
}


def part_for(format: str) -> Part:
    require(format in FORMATS, "format", format)
    return PARTS[type(FORMATS[format])]
