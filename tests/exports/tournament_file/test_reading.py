import copy
import json
from random import Random

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse

from games.messages import Refused
from scorekeeper.clubs.models import Person
from scorekeeper.exports.tournament_file import common, reading
from scorekeeper.web.i18n import translate
from tests.exports import evenings
from tests.exports.tournament_file.files import IMPORT, imported, saved, upload
from tests.tournaments.evenings import url

pytestmark = pytest.mark.django_db

JUNK = [
    None,
    True,
    False,
    0,
    1,
    2,
    -1,
    7,
    10_000,
    2**70,
    0.005,
    float("nan"),
    float("inf"),
    [],
    {},
    [[]],
    [0],
]
JUNK += ["", " ", "\0", "\ud800", "x" * 300, "Anna Nowak", ["Anna Nowak"], "final", "knockout", "0001-01-01"]
TRIES, FOLLOWED_UP = 120, 4


def rows():
    return {model: model.objects.count() for model in apps.get_models()}


def put(path, value):
    def spoil(file):
        *parents, last = path.split(".")
        for key in parents:
            file = file[int(key) if key.isdigit() else key]
        file[int(last) if last.isdigit() else last] = value

    return spoil


def twice(file):
    file["rounds"][0]["byes"] = file["rounds"][0]["tables"][0]["seats"][:1]


def swap_matches(file):
    first, second = file["rounds"][0]["tables"][:2]
    first["match"] = second["match"]


FAULTS = [
    (put("version", 4), "version 4, from a newer Scorekeeper"),
    (put("type", "other"), "not a tournament file"),
    (put("game", "tarot"), "There is no game"),
    (put("format", "ladder"), "“format” cannot be"),
    (put("date", "31/12/2026"), "“date” cannot be"),
    (put("players.1.name", evenings.NAMES[0]), "is there twice"),
    (put("players", [{"name": f"P{n}"} for n in range(1001)]), "at most 1000 players"),
    (put("setup.table_size", 12), "The set-up: “table_size” cannot be 12"),
    (put("setup.place_points", [[1, 2, 3, 4]]), "from highest to lowest"),
    (put("round_in_play", 5), "“round_in_play” cannot be 5"),
    (put("rounds.2.tables.1.seats.0", "Nobody"), 'Round 3, table 2: "Nobody" is not in the list of players'),
    (put("rounds.2.tables.1.number", 1), "“number” cannot be 1"),
    (put("rounds.2.published", False), "Round 4: “published” cannot be true"),
    (
        put("rounds.0.tables.0.match.deals.0.entries.0.seat", 9),
        "Round 1, table 1: its match cannot be scored",
    ),
    (put("rounds.0.tables.0.match.deals", [{}] * 20_001), "20000 deals and events at most"),
    (put("adjustments.0.points", 0.001), "Penalty or bonus 1"),
    (put("adjustments.0.points", 10**400), "Penalty or bonus 1"),
    (
        put("rounds.0.tables.0.match.events", [{"after": 1, "type": "quit", "seat": 0}]),
        "cannot join or leave",
    ),
    (twice, "is there twice"),
    (swap_matches, "not those seated at it"),
]


def test_a_faulty_file_is_told_where_and_writes_nothing(organiser):
    sound, before = saved(organiser, evenings.rotation()), rows()
    for spoil, cause in FAULTS:
        spoil(file := copy.deepcopy(sound))
        response = upload(organiser, file)
        assert response.status_code == 422, cause
        assert cause in response.context["refusal"]
    assert rows() == before


def test_a_freezeout_whose_parts_disagree_is_refused(organiser):
    sound = saved(organiser, evenings.freezeout())
    for spoil, cause in [
        (put("departures", []), "Table 1: its match and “departures” differ"),
        (put("stakes", []), "is not under “stakes”"),
        (put("struck_off", []), '"Struck Off" is not in the list of players'),
        (put("moves.0.to_table", 9), "“moves”, number 1: “to_table” cannot be 9"),
        (put("setup.levels.1.small_bet", 1), "The set-up: Level 2"),
    ]:
        spoil(file := copy.deepcopy(sound))
        assert cause in upload(organiser, file).context["refusal"]


def test_a_poker_night_with_impossible_values_is_refused(organiser):
    sound = saved(organiser, evenings.poker_night())
    for spoil, cause in [
        (put("format", "rotation"), "“format” cannot be"),
        (put("setup.seats", 11), "“seats” cannot be 11"),
        (put("setup.seats", 9), "“seats” cannot be 9"),
        (put("setup.rebuy_chips", 0), "“rebuys” cannot be 1"),
        (put("setup.add_on_chips", 0), "“add_ons” cannot be 1"),
        (put("setup.rebuy_limit", 0), "rebuy_limit"),
        (put("setup.levels.0.chip", 3), "Level 1: 5 cannot be paid"),
        (put("setup.levels.1.small_blind", 500), "Level 2: The small blind (500)"),
        (put("setup.levels.1.big_blind", None), "big_blind"),
        (put("stakes.0.add_ons", 2), "add_ons"),
        (put("stakes.0.rebuys", -1), "rebuys"),
        (put("tables.0.records_hands", True), "“records_hands” cannot be"),
        (put("departures.0.seat", 11), "“seat” cannot be 11"),
        (put("moves.0.from_table", 3), "“from_table” cannot be 3"),
        (put("moves.0.to_seat", 11), "“to_seat” cannot be 11"),
        (put("moves.0.reason", "break"), "“player” cannot be"),
    ]:
        spoil(file := copy.deepcopy(sound))
        assert cause in upload(organiser, file).context["refusal"]


def test_other_files_are_named_for_what_they_are(organiser, monkeypatch):
    sound = saved(organiser, evenings.tied())
    text = json.dumps(sound, ensure_ascii=False)
    for content, cause in [
        (text[:500].encode(), "damaged"),
        (b"", "damaged"),
        (b"SQLite format 3\0\xff\xfe", "not a tournament file"),
        (b"[" * 100_000, "not a tournament file"),
        *(
            (f'{text[:-1]}, "x": {"[" * n}{"]" * n}}}'.encode(), "not a tournament file")
            for n in range(800, 1000, 5)
        ),
        (json.dumps(sound["rounds"][0]["tables"][0]["match"]).encode(), "a single match"),
        (b" " * (common.MAX_BYTES + 1), "the limit is 20 MB"),
    ]:
        assert cause in upload(organiser, content).context["refusal"]
    assert organiser.post(IMPORT, {"packed": "forged:value"}).status_code == 400


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_imports(organiser, encoding):
    file = saved(organiser, evenings.not_begun())
    text = json.dumps(file | {"comment": "unknown keys are ignored"}, ensure_ascii=False, indent=2)
    assert saved(organiser, imported(organiser, text.replace("\n", "\r\n").encode(encoding))) == file


def places(value):
    """Every container with each of its keys, and but little of the matches, which have tests of their own."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        if key != "deals":
            yield from places(value[key])


def mutated(sound, rng):
    file = copy.deepcopy(sound)
    by_kind = {}
    for parent, key in places(file):
        by_kind.setdefault(key if isinstance(key, str) else type(parent[key]), []).append((parent, key))
    alike = rng.choice(list(by_kind.values()))
    parent, key = rng.choice(alike)
    match rng.randrange(4):
        case 0:
            del parent[key]
        case 1:
            other, its_key = rng.choice(alike)
            parent[key] = copy.deepcopy(other[its_key])
        case _:
            parent[key] = copy.deepcopy(rng.choice(JUNK))
    return json.dumps(file).encode()


@pytest.mark.parametrize("make", [evenings.rotation, evenings.knockout, evenings.freezeout])
@pytest.mark.slow
def test_a_malformed_file_is_refused_in_words_or_gives_a_tournament_that_works(organiser, make):
    sound, rng, accepted = saved(organiser, make()), Random(7), []
    Person.objects.update(regular=False)
    for _ in range(TRIES):
        content = mutated(sound, rng)
        try:
            reading.load(reading.parse(content))
        except Refused as refusal:
            assert translate(refusal.message).encode()  # noqa: PT017
        else:
            accepted.append(content)
    assert 0 < len(accepted) < TRIES
    for content in accepted[:FOLLOWED_UP]:
        with transaction.atomic():
            tournament = imported(organiser, content)
            addresses = [
                url(name, tournament) for name in ("desk", "public", "projector", "set_up", "players")
            ]
            addresses += [
                reverse(name, args=[tournament.pk]) for name in ("exports:tournament", "printing:desk")
            ]
            addresses.append(reverse("exports:page", args=[tournament.public]))
            assert [organiser.get(address).status_code for address in addresses] == [200] * len(addresses)
            transaction.set_rollback(True)
