"""A stored tournament as its file. No link or code goes in, and nothing that belongs to this installation."""

import json
from dataclasses import asdict
from typing import Any

from games.decoding import written_rules
from scorekeeper.exports.tournament_file.common import TYPE, Clock, FileMember, FilePair, FilePlayer
from scorekeeper.exports.tournament_file.parts import part_for
from scorekeeper.tournaments import clock
from scorekeeper.tournaments.entrants import EntrantInfo, described
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.standings import standings
from scorekeeper.web.snapshots import snapshot


@snapshot()
def dump(tournament: Tournament) -> dict[str, Any]:
    """The tournament as it is at one moment, even if tables save deals meanwhile."""
    tournament = Tournament.objects.get(pk=tournament.pk)
    entrants = tournament.load_entrants()
    everyone = described(entrants)
    names = {pk: f"#{each.number}" if each.number else each.name for pk, each in everyone.items()}
    places = {row.entrant: row.place for row in standings(tournament).rows}
    players = [_player(each, everyone[each.pk], names[each.pk], places.get(each.pk)) for each in entrants]
    part = part_for(tournament.format)
    return {
        "type": TYPE,
        "version": part.version(tournament),
        "name": tournament.name,
        "date": tournament.date.isoformat(),
        "game": tournament.game_key,
        "format": tournament.format,
        "finished": tournament.finished,
        "rules": written_rules(tournament.game_rules),
        "clock": asdict(Clock(round(clock.elapsed(tournament)), tournament.clock_extra)),
        **({"money": tournament.money} if tournament.money else {}),
        "players": players,
        **part.write(tournament, names),
    }


def _player(entrant: Entrant, shown: EntrantInfo, name: str, place: int | None) -> dict[str, Any]:
    members = [
        FileMember(each.name, 1 if each.seat else 0, each.since, stored.person.anonymous)
        for each, stored in zip(shown.roll, entrant.roll, strict=True)
    ]
    pair = FilePair(entrant.number, members, entrant.name) if entrant.number else None
    anonymous = not pair and members[0].anonymous
    attendance = entrant.checked_in, entrant.withdrawn, entrant.pin, anonymous, entrant.withdrawal_order
    written = asdict(FilePlayer(name, place, *attendance, pair, entrant.payments))
    return {key: value for key, value in written.items() if value or key not in ("pair", "payments")}


def as_file(tournament: Tournament) -> bytes:
    """The file's content. It is not indented, which would make it several times larger."""
    return json.dumps(dump(tournament), ensure_ascii=False).encode()
