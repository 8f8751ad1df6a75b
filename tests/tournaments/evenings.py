"""Sets tournaments up and plays them through the same services as the desk."""

import re
from collections import defaultdict
from random import Random

from django.urls import reverse

from games.decoding import plain
from games.entries import Adjust, Depth, Points
from games.match import DealRecord
from games.registry import find_game
from scorekeeper.matches.log import write
from scorekeeper.matches.log.deal_commands import EnterDeal
from scorekeeper.matches.log.editor import Author
from scorekeeper.tournaments import lifecycle, registration
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.rounds import draws, results
from scorekeeper.tournaments.rounds.config import Partners, RoundsConfig
from scorekeeper.tournaments.rounds.models import RoundTable
from scorekeeper.tournaments.standings import standings
from scorekeeper.web.writes import as_field, editing

PHONE = Author(phone="a phone")


def create(players, format="rotation", game="rummy", rules=None, **setup):
    """`players` is a number, or names."""
    found = find_game(game)
    partners = Partners.CHANGING if found.rules_type().has_partners else Partners.NONE
    setup = RoundsConfig(**{"table_size": found.table_size, "partners": partners, **setup})
    with editing() as edits:
        tournament = lifecycle.create(
            edits,
            name="Club night",
            game_key=game,
            format=format,
            rules=plain(found.proposed(setup.table_size, tournament=True)) | (rules or {}),
            setup=setup.plain(),
        )
    names = [f"Player {number:03}" for number in range(players)] if isinstance(players, int) else players
    do(tournament, registration.enter, names)
    return tournament


def create_pairs(count, format="swiss", game="belote", **setup):
    """Pair 7 is "North 7" and "South 7"."""
    tournament = create(0, format, game, table_size=2, partners=Partners.FIXED, **setup)
    do(tournament, registration.enter_all, [pair(number) for number in range(1, count + 1)])
    return tournament


def pair(number):
    return registration.Entry([f"North {number}", f"South {number}"], number)


def do(tournament, service, *args, **kwargs):
    """Run a service on the tournament's editor and save, then bring `tournament` up to date."""
    with editing() as edits:
        editor = TournamentEditor.open(edits, tournament.pk)
        editor.changed()
        result = service(editor, *args, **kwargs)
    tournament.refresh_from_db()
    return result


def next_round(tournament, seed=0):
    """Draw it if need be, publish it and start it. Gives its tables."""

    def begin(editor):
        number = editor.tournament.round + 1
        draws.draw(editor, number, seed=seed)
        draws.publish(editor)
        draws.start(editor, number)

    do(tournament, begin)
    return tables(tournament, tournament.round)


def tables(tournament, number):
    found = RoundTable.objects.filter(round__tournament=tournament, round__number=number)
    return list(found.select_related("round", "match__link").order_by("number"))


def fresh(table):
    return RoundTable.objects.select_related("round", "match__link").get(pk=table.pk)


def key(table, *totals):
    """One total for each side."""
    table = fresh(table)
    firsts = [side[0] for side in table.sides]
    do(table.round.tournament, results.key_totals, table, dict(zip(firsts, totals, strict=True)))


def play_round(tournament, seed=0):
    """Every table gets a result without a tie."""
    rng = Random(f"{seed} {tournament.round}")
    for table in next_round(tournament, seed):
        if not table.done:
            key(table, *rng.sample(range(10, 300), len(table.sides)))
    tournament.refresh_from_db()
    return tables(tournament, tournament.round)


def deal(table, *points):
    """A phone at the table enters one deal."""
    match = fresh(table).match
    entries = [Points(seat, number) for seat, number in enumerate(points)]
    kept = [entry for entry in match.open_deal().deal(match.game).entries if isinstance(entry, Adjust)]
    write.record(match, EnterDeal(DealRecord(Depth.POINTS, (*kept, *entries))), PHONE)
    return match


def rows(tournament):
    tournament.refresh_from_db()
    return {row.entrant: row for row in standings(tournament).rows}


def url(name, tournament, *args):
    public = name in ("public", "standings", "projector", "player")
    return reverse(f"tournaments:{name}", args=[tournament.public if public else tournament.pk, *args])


def press(client, page, address, **fields):
    """Load a page, and send what its form for `address` holds. Gives the page that follows."""
    return form_on(client, page, address)(**fields)


def form_on(client, page, address):
    """Load a page now. The function sends its form for `address`, however much later."""
    forms = re.findall(r"<form.*?</form>", client.get(page, follow=True).text, re.DOTALL)
    form = next(form for form in forms if f'action="{address}"' in form)
    hidden = defaultdict(list)
    for name, value in re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form):
        hidden[name].append(value)
    return lambda **fields: client.post(address, hidden | fields, follow=True)


def confirm(client, address, **fields):
    """Preview a task, then save it. Gives the preview."""
    preview = client.post(address, fields)
    assert preview.context["seen"], preview.context.get("refusal") or preview.context.get("hint")
    assert client.post(address, fields | {"_seen": as_field(preview.context["seen"])}).status_code == 302
    return preview


def final_places(tournament):
    """The places that are stored once it is finished, by person."""
    return dict(tournament.entrants.exclude(place=None).values_list("members__person", "place"))


def minutes_left(tournament):
    tournament.refresh_from_db()
    return round(format_of(tournament).clock_reading(tournament).left / 60)


def typed(table, *totals):
    return {f"total-{entrant}": total for entrant, total in zip(table.seats, totals, strict=True)}


def people(tournament):
    return [entrant.person for entrant in tournament.entrants.order_by("pk")]
