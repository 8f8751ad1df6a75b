"""Times the writes that people repeat. Each sends the form of a page that has just been fetched."""

import gc
import secrets
from collections import defaultdict
from urllib.parse import urlsplit

from django.contrib import messages
from django.urls import reverse

from tests.access.pages import Page
from tests.matches.phones import hidden_fields, points
from tests.tournaments import evenings as rounds
from tests.tournaments.evenings import url
from tests.tournaments.freezeout import evenings as freezeouts
from tests.tournaments.money.evenings import charge

HTMX = {"HX-Request": "true"}
REPEATS = 3  # of the writes that can be made again


def _send(watch, title, address, fields, headers=None):
    watch.client.cookies.pop("messages", None)
    gc.freeze()  # or the garbage of the benchmark's other work would be collected in this write's time
    reply = watch.time(title, lambda: watch.client.post(address, fields, headers=headers))
    errors = [str(each) for each in messages.get_messages(reply.wsgi_request) if each.level_tag == "error"]
    assert (reply.status_code < 400, "HX-Refresh" in reply, errors) == (True, False, []), (title, errors)
    if "_write" in fields:
        assert reply.json()["saved"], (title, reply.json())
    return reply


def _fields(html, address=None):
    """What a page's form would send: that for `address`, or else the first that holds facts."""
    page, fields = Page(html), defaultdict(list)
    forms = [form for form in (*page.forms, page.loose) if "_seen" in [each.name for each in form.controls]]
    for control in next(f for f in forms if address in (None, urlsplit(f.address).path)).controls:
        fields[control.name] += control.chosen
    return fields


def _press(watch, title, page, address, headers=None, **typed):
    _send(watch, title, address, _fields(watch.client.get(page).text, address) | typed, headers)


def _confirm(watch, what, name, address, previewed, **typed):
    preview = _send(watch, f"preview: {what} ({name})", address, previewed)
    assert _send(watch, f"{what} ({name})", address, _fields(preview.text) | typed).status_code == 302


def _typed(club, match):
    seats = len(match.table.sides)
    chips = hasattr(match.table.rules, "stacks")
    numbers = club.points(seats) if chips else club.rng.sample(range(10, 40), seats)
    return {"_drawn": "points", **points(*numbers)}


def at_table(watch, club, name, match):
    home, first = match.get_absolute_url(), match.live_steps.filter(is_deal=True)[0]
    for _ in range(REPEATS):
        fields = hidden_fields(watch.client.get(home).text) | _typed(club, match)
        _send(watch, f"preview: a deal ({name})", f"{home}pad/", fields)
        _send(watch, f"save a deal ({name})", f"{home}pad/", fields | {"_write": secrets.token_hex(8)})
        if match.host:
            return
    address = f"{home}correct/{first.pk}/"
    for _ in range(REPEATS):
        fields = hidden_fields(watch.client.get(address).text) | _typed(club, match)
        fields |= hidden_fields(_send(watch, f"preview: correct deal 1 ({name})", address, fields).text)
        _send(watch, f"correct deal 1 ({name})", address, fields | {"_write": secrets.token_hex(8)})


def at_the_door(watch, club):
    """Before a Swiss tournament with fees begins."""
    name, field = "Swiss with fees", len(club.tournaments["rotation"].entrants.all())
    tournament = charge(rounds.create([], "swiss", rounds=4), "EUR", proposed=True)
    pasted = {"pasted": "\n".join(person.name for person in club.some(field))}
    _confirm(watch, "paste the players", name, url("enter", tournament), pasted, do="add")
    page, entrants = url("players", tournament), list(tournament.entrants.values_list("pk", flat=True))
    for entrant in entrants[:REPEATS]:
        _send(watch, f"check in ({name})", url("check_in", tournament, entrant), {"here": "on"}, HTMX)
    for entrant in entrants[-REPEATS:]:
        _press(watch, f"paid tick ({name})", page, url("pay", tournament, entrant), HTMX)
    _press(watch, f"check everyone in ({name})", page, url("check_in_all", tournament))
    next_round(watch, name, tournament)


def next_round(watch, name, tournament):
    number = tournament.round + 1
    desk, draft = url("desk", tournament), url("round", tournament, number)
    _press(watch, f"draw ({name})", desk, url("draw", tournament, number))
    _press(watch, f"publish ({name})", draft, url("publish", tournament, number), start=1)


def key_in(watch, club, name, tournament):
    tables = [table for table in rounds.tables(tournament, tournament.round) if not table.done]
    firsts = [side[0] for table in tables for side in table.sides]
    totals = dict(zip(firsts, club.rng.sample(range(10, 9000), len(firsts)), strict=True))
    typed = {f"total-{entrant}": total for entrant, total in totals.items()}
    address = url("key_in", tournament, tournament.round)
    _send(watch, f"check a keyed slip ({name})", address, typed | {"_doubts": 1})
    _confirm(watch, "key in a round", name, address, typed)


def in_freezeout(watch, name, tournament):
    for _ in range(REPEATS):
        freezeouts.make_moves(tournament)
        table = max(freezeouts.look(tournament).tables, key=lambda table: len(table.players))
        table = freezeouts.table(tournament, table.number)
        loser, buyer, winner = table.players[:3]
        out = freezeouts.table_url("out", table)
        if tournament.money:
            rebuy = freezeouts.table_url("table_rebuy", table, buyer)
            _press(watch, f"rebuy ({name})", f"{out}?out={buyer}", rebuy)
            _press(
                watch, f"paid tick ({name})", url("players", tournament), url("pay", tournament, buyer), HTMX
            )
        fields = _fields(watch.client.get(f"{out}?out={loser}").text) | {"winner": winner}
        _send(watch, f"knock-out ({name})", f"{out}?out={loser}", fields)
        assert loser in freezeouts.look(tournament).exits


def time_all(watch, club):
    """It leaves every tournament finished."""
    for key, match in club.matches.items():
        at_table(watch, club, key, match)
    at_the_door(watch, club)
    for name, tournament in club.tournaments.items():
        if tournament.round:
            at_table(watch, club, name, rounds.tables(tournament, tournament.round)[1].match)
            key_in(watch, club, name, tournament)
            if name in ("concours", "changing partners"):  # the others are drawn already, or draw themselves
                next_round(watch, name, tournament)
                tournament.refresh_from_db()
                club.key_in(tournament)
        else:
            in_freezeout(watch, name, tournament)
        _confirm(watch, "finish", name, reverse("tournaments:finish", args=[tournament.pk]), {})
