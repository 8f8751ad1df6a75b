import json
import re
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse

from games.entries import Depth
from games.events import Reseat
from games.match import DealRecord
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import import_export, write
from scorekeeper.matches.log.corrections import Correct
from scorekeeper.matches.log.seat_commands import AddEvents
from scorekeeper.matches.models import Change
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.freezeout import rebuys
from scorekeeper.tournaments.rounds import attendance
from tests.backups.restoring import restore
from tests.exports import evenings
from tests.exports.tournament_file.files import as_it_stands, imported, saved
from tests.tournaments.evenings import PHONE, create, deal, do, key, next_round, play_round, rows, tables, url
from tests.tournaments.freezeout import evenings as stud

pytestmark = pytest.mark.django_db

EVENINGS = [
    evenings.rotation,
    evenings.swiss_with_finals,
    evenings.knockout,
    evenings.third_place,
    evenings.tied,
    evenings.not_begun,
    evenings.freezeout,
    evenings.finished_freezeout,
    evenings.poker_night,
]


def elsewhere():
    """As another club sees it: none of these people are its regulars."""
    Person.objects.update(regular=False)


@pytest.mark.parametrize("make", EVENINGS)
def test_a_tournament_survives_export_and_import(organiser, make):
    tournament = make()
    file, old_secrets = saved(organiser, tournament), evenings.secrets()
    assert not any(secret in json.dumps(file) for secret in (*old_secrets, tournament.public))
    elsewhere()
    copy = imported(organiser, file)
    assert as_it_stands(copy) == as_it_stands(tournament)
    assert saved(organiser, copy) == file
    assert not copy.members.filter(person__entries__tournament=tournament).exists()
    assert not copy.listed
    desk = organiser.get(copy.get_absolute_url()).text
    assert "new links and codes" in desk
    assert "differ from those in the file" not in desk


@dataclass
class Play:
    """Puts a whole deal in, or its first entry."""

    kind = Change.Kind.ENTER

    depth: Depth
    close: bool

    def apply(self, editor):
        deal = import_module(f"tests.games.{editor.game.key}.player").random_deal
        entries = deal(Random(1), editor.match.table, self.depth)
        editor.put(
            editor.open_deal, DealRecord(self.depth, entries if self.close else entries[:1], not self.close)
        )
        if self.close:
            editor.begin_deal(self.depth)


@pytest.mark.parametrize(("game", "size"), [("rummy", 3), ("briscan", 2), ("stud", 5)])
def test_cards_events_and_an_open_deal_come_along(organiser, game, size):
    tournament = create(
        size, game=game, table_size=size, rounds=1, rules={"target": 9000} if game == "briscan" else {}
    )
    (table,) = next_round(tournament)
    swap = AddEvents([Reseat((1, 0, *range(2, size)))])
    for action in (Play(Depth.CARDS, close=True), swap, Play(Depth.MOVES, close=False)):
        write.record(table.match, action)
    copy = imported(organiser, saved(organiser, tournament))
    assert as_it_stands(copy) == as_it_stands(tournament)
    steps = import_export.export(tables(copy, 1)[0].match).steps
    assert len(steps) == 3
    assert steps == import_export.export(table.match).steps


def test_an_imported_evening_goes_on(organiser):
    original = evenings.rotation()
    before = as_it_stands(original)
    copy = imported(organiser, saved(organiser, original))
    do(copy, attendance.bring_back, evenings.entrant(copy, "-Dash").pk, 3)
    _done, begun, untouched = tables(copy, 2)
    assert deal(begun, 5, 5, 5, 5).deals_played == 2
    for table in (begun, untouched):
        key(table, *range(len(table.present)))
    play_round(copy)
    do(copy, lifecycle.set_finished, finished=True)
    assert "Final standings" in organiser.get(url("standings", copy)).text
    assert as_it_stands(original) == before


def test_an_imported_freezeout_is_played_to_its_end(organiser):
    copy = imported(organiser, saved(organiser, evenings.freezeout()))
    match = stud.table(copy, 2).match
    write.record(match, Correct(match.open_deal().pk, DealRecord(Depth.POINTS, open=True)), PHONE)
    stud.play_out(copy)
    snapshot = stud.look(copy)
    assert snapshot.winner.chips == snapshot.in_play
    assert sorted(snapshot.places.values()) == list(range(1, 17))


def test_an_imported_poker_night_goes_on(organiser):
    copy = imported(organiser, saved(organiser, evenings.poker_night()))
    do(copy, rebuys.take_back_rebuy, back := stud.table(copy, 1).players[0])
    assert back in stud.look(copy).exits
    stud.play_out(copy)
    assert stud.look(copy).winner.chips == 20 * 1000 + 800 + 5 * 1500


@pytest.mark.parametrize(
    ("choices", "version"),
    [({}, 1), ({"game": "poker", "seats": 8}, 3), ({"seats": 6}, 3), ({"add_on_chips": 500}, 3)],
)
def test_a_freezeout_that_an_earlier_reader_would_get_wrong_is_of_version_3(organiser, choices, version):
    assert saved(organiser, stud.create(4, **choices))["version"] == version


def test_two_players_who_came_to_share_a_name_stay_apart(organiser):
    tournament = create(4, rounds=1)
    play_round(tournament)
    Person.objects.update(name="N" * 60)
    file = saved(organiser, tournament)
    elsewhere()
    assert len({player["name"] for player in file["players"]}) == 4
    assert saved(organiser, imported(organiser, file)) == file


def test_the_clock_comes_along_paused(organiser):
    tournament = evenings.rotation()
    do(tournament, lambda desk: setattr(desk.tournament, "clock_banked", 600))
    do(tournament, lifecycle.run_clock, running=True)
    copy = imported(organiser, saved(organiser, tournament))
    assert copy.clock_since is None
    assert copy.clock_banked >= 600


def test_other_places_than_the_files_are_pointed_out(organiser):
    file = saved(organiser, evenings.tied())
    file["players"][0]["place"] = 99
    assert "differ from those in the file" in organiser.get(imported(organiser, file).get_absolute_url()).text


def with_a_stand_in(organiser):
    """A file from before rounds had `settled`. The last of four played the final, and won it."""
    tournament = create(4, rounds=1, finals=2)
    key(*next_round(tournament), 40, 30, 20, 10)
    key(*next_round(tournament), 20, 10)
    do(tournament, lifecycle.set_finished, finished=True)
    file = saved(organiser, tournament)
    first, *_others, last = (player["name"] for player in sorted(file["players"], key=lambda p: p["place"]))
    file["rounds"][1] = json.loads(json.dumps(file["rounds"][1]).replace(first, last))
    for round in file["rounds"]:
        del round["settled"], round["passed_over"]
    return file, last


def winners(tournament):
    return [row.name for row in rows(tournament).values() if row.won]


def test_the_seats_of_an_older_finished_file_stand(organiser):
    file, stand_in = with_a_stand_in(organiser)
    copy = imported(organiser, file)
    assert winners(copy) == [stand_in]
    assert copy.entrants.get(place=1).person.name == stand_in


@pytest.mark.parametrize("doubt", ["unfinished", "no places", "nobody settled"])
def test_any_other_file_with_the_wrong_finalist_is_disputed(organiser, doubt):
    file, _stand_in = with_a_stand_in(organiser)
    if doubt == "unfinished":
        file["finished"] = False
    elif doubt == "no places":
        file["players"] = [{"name": player["name"]} for player in file["players"]]
    else:
        file["rounds"][1]["settled"] = []
    assert winners(imported(organiser, file)) == []


def test_the_manuals_examples_import(organiser):
    manual = Path("docs/tournament-file.md").read_text(encoding="utf-8")
    examples = [json.loads(text) for text in re.findall(r"```json\n(.*?)```", manual, re.DOTALL)]
    assert examples
    for example in examples:
        file = saved(organiser, imported(organiser, example))
        assert [p["place"] for p in file["players"]] == [p.get("place") for p in example["players"]]


@pytest.mark.parametrize("make", [evenings.rotation, evenings.freezeout, evenings.poker_night])
def test_the_manual_names_every_key(organiser, make):
    def keys(value):
        if isinstance(value, list):
            return {key for item in value for key in keys(item)}
        if isinstance(value, dict):
            return {*value, *keys([item for key, item in value.items() if key not in ("match", "rules")])}
        return set()

    manual = Path("docs/tournament-file.md").read_text(encoding="utf-8")
    assert [key for key in keys(saved(organiser, make())) if f"`{key}`" not in manual] == []


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_tournament_survives_backup_and_restore_with_its_links(
    organiser, organiser_user, client, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    tournament = evenings.rotation()
    before, file, table = as_it_stands(tournament), saved(organiser, tournament), tables(tournament, 2)[1]
    backup = b"".join(organiser.get(reverse("backups:download")))
    key(table, 1, 2, 3, 4)
    assert as_it_stands(tournament) != before
    restore(BytesIO(backup))
    organiser.force_login(organiser_user)  # a restore signs everyone out
    assert as_it_stands(tournament) == before
    assert saved(organiser, tournament) == file
    assert client.get(table.match.get_absolute_url()).status_code == 200


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_poker_night_survives_backup_and_restore(organiser, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    before = as_it_stands(tournament := evenings.poker_night())
    backup = b"".join(organiser.get(reverse("backups:download")))
    do(tournament, rebuys.rebuy, stud.table(tournament, 2).players[0])
    stud.make_moves(tournament)
    assert as_it_stands(tournament) != before
    restore(BytesIO(backup))
    assert as_it_stands(tournament) == before
