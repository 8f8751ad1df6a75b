"""Two phones, often out of date, make random writes of every kind through the table's pages."""

import json
import random
from importlib import import_module

import pytest

from games.decoding import tagged
from games.entries import Depth, Points
from games.record import dump_record, load_record
from scorekeeper.matches.log.corrections import last_change
from scorekeeper.matches.log.import_export import export
from scorekeeper.matches.models import read_table
from scorekeeper.matches.names import MatchNames
from tests.matches.phones import Phone, import_record, new_match

pytestmark = pytest.mark.django_db

TABLES = {
    "rummy": (("Anna", "Ben", "Celina"), {"target": 150}),
    "rummy51": (("Anna", "Ben", "Celina"), {"target": 300}),
    "briscan": (("Anna", "Ben"), {"target": 600}),
    "belote": (("Anna", "Ben", "Celina", "Denis"), {"target": 1000, "announcements": True}),
    "stud": (("Anna", "Ben", "Celina"), {"open_table": True, "stacks": 400}),
    "poker": (tuple("ABCDEFGHI"), {"open_table": True, "stacks": 400}),
}


def random_deal(rng, game, table, depth):
    if depth is Depth.POINTS and not game.has_chips:
        return [Points(seat, rng.randint(0, table.rules.target // 2)) for seat in game.scoring_seats(table)]
    return import_module(f"tests.games.{game.key}.player").random_deal(rng, table, depth)


def random_form(rng, match):
    """A page, and what a player might send from it as the match now stands."""
    game, table, steps = match.game, match.table, list(match.live_steps)
    seated = [player for player in table.seats if player is not None]
    deal = rng.choice([step for step in steps if step.is_deal])
    form = {}
    kinds = ["play", "begin", "correct", "insert", "remove", "undo", "undo", "misdeal", "adjust", "players"]
    kind = rng.choice(
        [*kinds, "remove", "rules", *["seats"] * 4 * game.has_chips, *["worth"] * game.has_chips]
    )
    if kind in ("play", "begin", "correct", "insert"):
        deal = steps[-1] if kind in ("play", "begin") else deal
        before, depth = read_table(game, deal.before), rng.choice(game.depths)
        if len(game.dealt_in(before)) < 2:
            return random_form(rng, match)
        entries = random_deal(rng, game, before, Depth.POINTS if kind == "play" else depth)
        if kind == "play" or depth is Depth.POINTS:
            form |= {f"points-{entry.seat}": entry.points for entry in entries}
            entries, depth = [], Depth.POINTS
        entries = entries[: 3 if kind == "begin" else None]
        form |= {"_deal": deal.pk, "_drawn": depth, "_recorded": depth}
        form |= {"_entries": json.dumps(list(map(tagged, entries)))}
        return {"play": "pad/", "insert": f"insert/{deal.pk}/"}.get(kind, f"correct/{deal.pk}/"), form
    if kind == "remove":
        return f"remove/{rng.choice(steps[-4:] if rng.random() < 0.5 else steps).pk}/", form
    if kind == "undo":
        return "pad/", {"_undo": getattr(last_change(match), "pk", 0)}
    if kind == "misdeal":
        return "pad/", {"_deal": steps[-1].pk, "_misdeal": 1}
    if kind == "rules":
        change = {f"{game.key}.ante": rng.randint(1, 2)}, {f"{game.key}.target": rng.randint(1, 20) * 100}
        return "rules/", form | change[not game.has_chips]
    if kind == "worth":
        return "worth/", {"chips": 400, "amount": rng.randint(0, 3)}
    player = rng.choice(seated or [0])
    if kind == "adjust":
        return "adjust/", form | {"player": player, "points": 10, "why": "bonus", "deal": deal.pk}
    if kind == "players":
        return "players/", form | {"order": rng.sample(seated, len(seated)), "dealer": player}
    what = rng.choice(["top_up", "count", "sit_out", "sit_in", "leave", "sit", "sit"])
    newcomer = {
        "name": rng.choice(["Anna", "Denis", "Ewa", "Filip"]),
        "seat": rng.randrange(len(table.seats) + 3),
    }
    return "seats/", form | newcomer | {"what": what, "player": player, f"chips-{what}": 300}


def standing(match):
    return list(zip(MatchNames(match).by_player, match.table.players, strict=False))


def owners(match):
    """For each step, its content and the people whom that speaks of."""
    names, found = MatchNames(match).by_player, {}
    for step in match.live_steps:
        seats = (step.after if step.content.get("type") == "sit" else step.before)["seats"]
        parts = step.content.get("entries", [step.content])
        found[step.pk] = step.content, [names[seats[part["seat"]]] for part in parts if "seat" in part]
    return found


def walk(game, seed, writes):
    rng, (names, rules) = random.Random(seed), TABLES[game]
    match = new_match(game, names, **rules)
    phones, waiting, before_change, saved = [Phone(match), Phone(match)], [], {}, set()
    for _ in range(writes):
        page, form = random_form(rng, match)
        waiting.append((page, (phones[0].look().pad if page == "pad/" else phones[0].open(page)) | form))
        while waiting and rng.random() < 0.8:
            page, form = waiting.pop(rng.randrange(len(waiting)))
            was, owned = (standing(match), export(match)), owners(match)
            if not rng.choice(phones).send(page, form).json()["saved"]:
                assert (standing(match), export(match)) == was
                continue
            match.refresh_from_db()
            change, record = match.changes.latest("number"), export(match)
            before_change[change.pk] = was
            saved.add(change.kind)
            assert record.replay.table == match.table
            if change.undoes:
                assert (standing(match), record) == before_change[change.undoes.pk]
            for step, (content, people) in owners(match).items():
                if step in owned and owned[step][0] == content:
                    assert people == owned[step][1], (page, content)
            counted = [not step.before["over"] for step in match.live_steps if step.is_deal]
            assert counted == sorted(counted, reverse=True), "play goes on after a deal that does not count"
    assert standing(import_record(load_record(dump_record(export(match))))) == standing(match)
    for page in ("", "history/"):
        assert phones[0].client.get(phones[0].home + page).status_code == 200
    return saved


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.slow
def test_no_mix_of_writes_loses_a_score_or_moves_it_to_someone_else(game):
    assert walk(game, seed=0, writes=60) >= {"enter", "correct", "insert", "remove", "undo"}
