"""Saves and imports tournament files as a browser does."""

import json
import re
from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve, reverse

from scorekeeper.tournaments.freezeout.models import BuyIn, Departure, Move, WriteOff
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.standings import standings

IMPORT = "/desk/import/"
BOUGHT = "entries", "owed", "rebuys", "add_ons"
DEPARTURE = [
    "table__number",
    "number",
    "entrant__members__person__name",
    "seat",
    "kind",
    "chips",
    "target__number",
]
DEPARTURE += ["target_seat", "order", "started_with", "unrecorded", "by__members__person__name"]


def saved(organiser, tournament):
    return organiser.get(reverse("exports:tournament", args=[tournament.pk])).json()


def upload(organiser, data):
    content = data if isinstance(data, bytes) else json.dumps(data).encode()
    return organiser.post(IMPORT, {"file": SimpleUploadedFile("evening.json", content)})


def form_of(preview):
    """What the browser would send after a yes to "Are they the same people?"."""
    assert preview.status_code == 200, preview.context["refusal"]
    hidden = re.findall(r'<input type="hidden" name="(packed|_nonce|_seen)" value="([^"]*)"', preview.text)
    proposed = {field: choice for field, _likeness, choice in preview.context["sure"]}
    return dict(hidden) | proposed | {"same": "yes"}


def imported(organiser, data, **choices):
    response = organiser.post(IMPORT, form_of(upload(organiser, data)) | choices)
    assert response.status_code == 302, response.context["refusal"]
    return Tournament.objects.get(pk=resolve(response.url).kwargs["pk"])


def as_it_stands(tournament):
    """Read from the database and not through the file, and with names in place of ids."""
    tournament.refresh_from_db()
    entrants = tournament.entrants.order_by("pk")
    names = dict(entrants.values_list("pk", "members__person__name"))

    def named(ids):
        return [names[each] for each in ids]

    def rows(model, path, *columns):
        return list(model.objects.filter(**{path: tournament}).order_by("pk").values_list(*columns))

    def match(stored):
        people = (
            stored.participants.exclude(index=None).order_by("index").values_list("person__name", flat=True)
        )
        return list(people), stored.now, stored.over, stored.locked

    def table(stored):
        in_play = stored.round.published and len(stored.present) > 1
        state = (stored.begun, stored.done, stored.scores, stored.places) if stored.round.published else None
        return (
            stored.number,
            named(stored.seats),
            stored.go_on,
            named(stored.favoured),
            state,
            in_play and match(stored.match),
        )

    rounds = [
        (
            r.stage,
            r.published,
            r.outdated,
            named(r.byes),
            named(r.absent),
            [*map(table, r.tables.order_by("number"))],
        )
        for r in tournament.rounds.order_by("number")
    ]
    fields = ("name", "date", "game_key", "format", "rules", "setup", "round", "finished", "clock_extra")
    stud_tables = tournament.freezeout_tables.order_by("number")
    return {
        **{field: getattr(tournament, field) for field in fields},
        "players": list(
            entrants.values_list("members__person__name", "checked_in", "withdrawn", "pin", "place")
        ),
        "rounds": rounds,
        "freezeout": [
            [(t.number, t.stacks, t.records, t.stage, t.counted, match(t.match)) for t in stud_tables],
            [[names.get(each) for each in t.seats] for t in stud_tables],
            rows(BuyIn, "entrant__tournament", "entrant__members__person__name", *BOUGHT),
            rows(
                Move,
                "source__tournament",
                "entrant__members__person__name",
                "source__number",
                "target__number",
                "seat",
                "reason",
            ),
            rows(Departure, "table__tournament", *DEPARTURE),
            rows(WriteOff, "tournament", "level", "chips"),
        ],
        "standings": [replace(row, entrant=0) for row in standings(tournament).rows],
    }
