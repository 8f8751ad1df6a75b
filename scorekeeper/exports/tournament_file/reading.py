"""Parses and checks a tournament file, without writing anything."""

from dataclasses import dataclass
from typing import Any

import msgspec

from games.decoding import decode, decode_rules, excerpt
from games.json_size import TOO_MANY_VALUES
from games.limits import MAX_NAME, Positive, tidy, tidy_name
from games.messages import Text, Unreadable
from games.record import NOT_JSON, parse_json
from games.registry import find_game
from scorekeeper.exports.tournament_file import money
from scorekeeper.exports.tournament_file.common import (
    IN_PLAYERS,
    MAX_BYTES,
    TWICE,
    TYPE,
    VERSION,
    FileChecker,
    FileMember,
    FilePair,
    FilePlayer,
    Head,
    at,
    once_each,
    require,
)
from scorekeeper.exports.tournament_file.parts import Contents, part_for
from scorekeeper.tournaments.engine.table_sizing import MAX_PLAYERS, TOO_MANY
from scorekeeper.tournaments.formats import FORMATS
from scorekeeper.tournaments.models import NAME_LENGTH, in_two_seats
from scorekeeper.web.uploads import TOO_BIG

MAX_DEPTH = 30

DAMAGED = Text(
    "file.damaged",
    "This file is damaged, or is no tournament file: it is not JSON (line {line}, column {column}).",
)
NOT_A_TOURNAMENT = Text(
    "file.not_a_tournament", "This is not a tournament file. Save one from a desk, under “Paper and files”."
)
A_MATCH = Text("file.a_match", "This file holds a single match. Import it from the home page.")
NEWER = Text(
    "file.newer", "This file is of version {version}, from a newer Scorekeeper. Upgrade to import it."
)


class _Outline(msgspec.Struct):
    """Enough to tell what kind of file it is. msgspec skips the rest without building it."""

    type: str = ""
    deals: msgspec.Raw = msgspec.Raw()


@dataclass
class _Version:
    version: Positive


@dataclass(frozen=True)
class TournamentFile:
    head: Head
    check: FileChecker
    contents: Contents
    money: dict[str, Any]

    @property
    def players(self) -> list[FilePlayer]:
        return list(self.check.players.values())

    @property
    def people(self) -> list[FileMember]:
        return list(self.check.people.values())


def parse(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise Unreadable(TOO_BIG(megabytes=MAX_BYTES // 1_000_000))
    _check_kind(content)
    try:
        data = parse_json(content, MAX_BYTES)
    except Unreadable as refusal:
        if refusal.message.code == TOO_MANY_VALUES.code:
            raise
        is_text = refusal.message.code == NOT_JSON.code
        raise Unreadable(DAMAGED(**refusal.message.params) if is_text else NOT_A_TOURNAMENT()) from None
    # The parser accepts nesting deep enough to overflow the stack in later code.
    level = [data]
    for _depth in range(MAX_DEPTH):
        inner = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [item for items in inner for item in items]
    if level:
        raise Unreadable(NOT_A_TOURNAMENT())
    return data


def load(data: object) -> TournamentFile:
    """Check a parsed file. `Refused` says what the first fault is, and where."""
    if not isinstance(data, dict) or data.get("type") != TYPE:
        raise Unreadable(A_MATCH() if isinstance(data, dict) and "deals" in data else NOT_A_TOURNAMENT())
    # The version is read first, since a newer file may differ in any other way.
    if (version := decode(data, _Version).version) > VERSION:
        raise Unreadable(NEWER(version=version))
    head = decode(data, Head)
    head.name = tidy(head.name, NAME_LENGTH)
    require(head.name, "name", head.name)
    game, part = find_game(head.game), part_for(head.format)
    require(FORMATS[head.format].suits(game), "format", head.format)
    check = FileChecker(game, decode_rules(game, head.rules, None), _players(head))
    return TournamentFile(head, check, part.read(data, head, check), money.read(head, check))


def _check_kind(content: bytes) -> None:
    try:
        outline = msgspec.json.decode(content, type=_Outline)
    except msgspec.ValidationError:
        raise Unreadable(NOT_A_TOURNAMENT()) from None
    except (ValueError, RecursionError):
        return  # It is damaged, or not plain UTF-8. The full parser reads it, or says where the damage is.
    if outline.type != TYPE:
        raise Unreadable(A_MATCH() if outline.deals else NOT_A_TOURNAMENT())


def _players(head: Head) -> dict[str, FilePlayer]:
    if len(head.players) > MAX_PLAYERS:
        raise Unreadable(TOO_MANY(most=MAX_PLAYERS))
    with at(IN_PLAYERS()):
        players = [decode(player, FilePlayer) for player in head.players]
        for player in players:
            player.name = tidy_name(player.name)
        pairs = [_tidied(player.pair) for player in players if player.pair]
        once_each(str(pair.number) for pair in pairs)
        members = [
            (m.from_round, (i, m.seat), m.name) for i, each in enumerate(players) for m in each.members
        ]
        if twice := in_two_seats(members):
            raise Unreadable(TWICE(name=excerpt(twice[0])))
        # Members include those who were replaced, so they may be twice as many as the players.
        if 2 * len(pairs) > MAX_PLAYERS or len(members) > 2 * MAX_PLAYERS:
            raise Unreadable(TOO_MANY(most=MAX_PLAYERS))
        return dict(zip(once_each(player.name for player in players), players, strict=True))


def _tidied(pair: FilePair) -> FilePair:
    pair.name = tidy(pair.name, MAX_NAME)
    for member in pair.members:
        member.name = tidy_name(member.name)
    pair.members.sort(key=lambda member: (member.from_round, member.seat))
    turns = [(member.from_round, member.seat) for member in pair.members]
    require(turns[:2] == [(1, 0), (1, 1)] and len(set(turns)) == len(turns), "members", pair.members[0].name)
    return pair
