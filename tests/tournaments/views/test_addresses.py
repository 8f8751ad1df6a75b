"""Every address of a tournament, as an organiser and as a stranger."""

from fractions import Fraction

import pytest
from django.urls import reverse

from scorekeeper.matches.models import Match
from scorekeeper.tournaments import urls
from scorekeeper.tournaments.rounds import results
from tests.tournaments.evenings import create, deal, do, next_round, play_round


@pytest.fixture
def known(db):
    tournament = create(11, rounds=3, minutes=30)
    play_round(tournament)
    table = next_round(tournament)[0]
    match = deal(table, 5, 6, 7, 8)
    entrant = tournament.entrants.first()
    return {
        "pk": tournament.pk,
        "public": tournament.public,
        "entrant": entrant.pk,
        "adjustment": do(tournament, results.adjust, entrant, Fraction(1), "Made the tea").pk,
        "number": 2,
        "table": table.pk,
        "change": match.changes.latest("pk").pk,
    }


def addresses(patterns, root, known):
    for pattern in patterns:
        values = {name: known[name] for name in (root, *pattern.pattern.converters)}
        yield reverse(f"tournaments:{pattern.name}", kwargs=values)


def desk_addresses(known):
    return list(addresses(urls.every_format + urls.in_rounds, "pk", known))


def test_the_desk_is_for_organisers(client, organiser, known):
    for address in [*desk_addresses(known), "/desk/", "/desk/new/"]:
        assert client.get(address).url.startswith("/organiser/sign-in/"), address
        assert client.post(address).url.startswith("/organiser/sign-in/"), address
        assert client.get(address, {"seen": "x"}, headers={"HX-Request": "true"}).status_code == 403
        assert organiser.get(address, follow=True).status_code in (200, 405), address


def test_no_public_page_gives_away_a_link_or_a_code(client, known):
    matches = list(Match.objects.all())
    secrets = [secret for match in matches for secret in (match.token, match.code, match.spaced_code)]
    for address in [
        *addresses(urls.for_spectators, "public", known),
        *(match.public_url for match in matches),
    ]:
        page = client.get(address)
        assert page.status_code == 200
        assert not [secret for secret in secrets if secret in page.text], address


@pytest.mark.parametrize("junk", ["0", "-1", "9" * 30, "½\x00<b>", "2"])
def test_nonsense_in_any_field_is_never_a_crash(organiser, known, junk):
    fields = (
        "name date game format players table_size rounds finals minutes tables go_on "
        "rank_by tie_break points-4 _back _nonce _seen "
        "pasted regular _list player table one other scores first seats kind points reason here"
    )
    form = dict.fromkeys([*fields.split(), f"total-{known['entrant']}"], junk)
    for address in ["/desk/new/", *desk_addresses(known)]:
        assert organiser.post(address, form).status_code in (200, 302, 404, 405, 422), address


def test_numbers_that_name_nothing_are_never_a_crash(organiser, known):
    for number in (0, 99, 10**30):
        wrong = known | dict.fromkeys(["entrant", "adjustment", "number", "table", "change"], number)
        for address in set(desk_addresses(wrong)) - set(desk_addresses(known)):
            for send in (organiser.get, organiser.post):
                assert send(address).status_code in (200, 302, 404, 405), address
