import pytest
from django.urls import reverse

from scorekeeper.clubs.models import Person
from scorekeeper.matches.models import Match
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments import urls as shared
from scorekeeper.tournaments.freezeout import facts, urls
from scorekeeper.web.writes import as_field, hashed
from tests.matches.phones import text_of
from tests.tournaments import evenings as in_rounds
from tests.tournaments.evenings import confirm, do, url
from tests.tournaments.freezeout.evenings import (
    create,
    desk_url,
    knock_out,
    look,
    play_hand,
    play_out,
    table,
    table_url,
)
from tests.tournaments.windows import Window


@pytest.fixture
def tournament(db):
    """Two are out at table 2, so a move is due."""
    tournament = create(12)
    play_hand(tournament, 2, {0: -1000, 2: 1000})
    knock_out(tournament, 2)
    return tournament


def addresses(tournament, patterns, root, app="freezeout", **wrong):
    now, at = look(tournament), table(tournament, 1)
    known = {"pk": tournament.pk, "public": tournament.public, "token": at.match.link.token, "table": at.pk}
    known |= {"entrant": now.out[0].entrant, "elimination": now.out[0].departure.pk}
    known |= {"move": now.moves[0].id if now.moves else 1} | wrong
    return [
        reverse(
            f"{app}:{path.name}",
            kwargs={name: known.get(name, 1) for name in (root, *path.pattern.converters)},
        )
        for path in patterns
    ]


def test_the_desk_is_for_organisers(client, organiser, tournament):
    for address in addresses(tournament, urls.at_the_desk, "pk"):
        assert client.get(address).url.startswith("/organiser/sign-in/"), address
        assert client.post(address).url.startswith("/organiser/sign-in/"), address
        assert organiser.get(address).status_code in (200, 405), address


def test_every_shared_page_works_to_the_end_and_no_public_one_gives_away_a_link(
    client, organiser, tournament
):
    secrets = [
        secret for match in Match.objects.all() for secret in (match.link.token, match.link.spaced_code)
    ]
    for step in (look, play_out, lambda it: do(it, lifecycle.set_finished, finished=True)):
        step(tournament)
        for address in addresses(tournament, shared.every_format, "pk", "tournaments"):
            assert organiser.get(address, follow=True).status_code in (200, 405), address
        public = addresses(tournament, shared.for_spectators, "public", "tournaments")
        for address in [*public, *(match.public_url for match in Match.objects.all())]:
            page = client.get(address)
            assert page.status_code == 200
            assert not [secret for secret in secrets if secret in page.text], address


def test_before_the_draw_nothing_is_a_crash(organiser, db):
    tournament = create(1, drawn=False)
    player = tournament.entrants.get().pk
    for name in ("desk", "public", "projector", "standings"):
        assert organiser.get(url(name, tournament)).status_code == 200
    assert organiser.get(url("entrant", tournament, player)).status_code == 200
    for name in ("buy_in", "cancel", "retire", "undo", "fix", "instead"):
        assert organiser.post(desk_url(name, tournament, player)).status_code in (200, 302)
    seen = {"_seen": as_field(hashed(facts.of_draw(look(tournament).players)))}
    assert "at least two players" in organiser.post(desk_url("draw", tournament), seen, follow=True).text


def test_another_format_has_none_of_these_pages(organiser, tournament):
    for address in addresses(tournament, urls.at_the_desk, "pk", pk=in_rounds.create(4).pk):
        assert {organiser.get(address).status_code, organiser.post(address).status_code} <= {404, 405}


@pytest.mark.parametrize("junk", ["", "0", "-1", "9" * 30, "\x00", "2"])
@pytest.mark.slow
def test_nonsense_is_never_a_crash(organiser, tournament, junk):
    form = dict.fromkeys(
        ["stage", "move", "player", "chips", "giver", "winner", f"stack-{junk}", "_nonce"], junk
    )
    number = int(junk) if junk.isdigit() else 2
    for wrong in ({}, dict.fromkeys(["entrant", "elimination", "move", "table"], number)):
        every = addresses(tournament, urls.at_the_desk, "pk", **wrong)
        for address in every + addresses(tournament, urls.at_the_table, "token", **wrong):
            query = {"out": junk, "more": junk}
            sent = organiser.post(address, form | {"how": "keep"}, query_params=query)
            assert {sent.status_code, organiser.get(address, query).status_code} <= {200, 302, 404, 405, 422}


def test_the_projector_shows_all_that_the_room_needs(client, tournament):
    (move,) = look(tournament).moves
    page = text_of(client.get(url("projector", tournament)))
    for words in (
        "Level 1 10:00",
        "Bets Ante 2 Bring-in 5 20 / 40",
        "Next level 30 / 60 Ante 5 · Bring-in 10",
        "Next break 20:00",
        "Players left 10 / 12 Average stack 1200",
        f"{move.who.name} from table 1 to table 2, seat 2",
    ):
        assert words in page


def test_a_difference_in_the_count_shows_until_it_is_accounted_for(organiser, tournament):
    at = table(tournament, 1)
    Window(organiser, table_url("count", at), "_nonce").send(
        {f"stack-{at.players[0]}": "1 015", f"stack-{at.players[1]}": ""}
    )
    assert "12,015 counted, but 12,000 in play: +15" in text_of(organiser.get(url("desk", tournament)))
    confirm(organiser, desk_url("write_off", tournament))
    assert (look(tournament).in_play, look(tournament).difference) == (12_015, 0)
    assert "Count accepted in level 1 +15" in text_of(organiser.get(url("desk", tournament)))


def test_an_undo_is_previewed_and_logged(organiser, tournament):
    first = look(tournament).out[-1]
    preview = confirm(organiser, desk_url("undo", tournament, first.departure.pk))
    assert f"{first.name} is back in, with 1000." in preview.context["notes"]
    assert look(tournament).left == 11
    log = organiser.get(reverse("clubs:actions"), {"scope": tournament.scope})
    assert f"Undid the elimination of {first.name}." in log.text


def test_an_undo_is_saved_as_its_page_first_shows_it(organiser, tournament):
    address = desk_url("undo", tournament, look(tournament).out[0].departure.pk)
    assert Window(organiser, address, "how").save()
    assert look(tournament).left == 11


def test_moving_someone_else_and_confirming_at_the_desk(organiser, tournament):
    other = table(tournament, 1).players[-1]
    confirm(organiser, desk_url("instead", tournament, look(tournament).moves[0].id), player=other)
    organiser.post(desk_url("confirm", tournament), {"move": look(tournament).moves[0].id})
    assert other in table(tournament, 2).players


def test_a_late_entry_is_told_its_seat(organiser, db):
    tournament = create(6)
    late = Person.objects.create(name="Zoé", regular=True)
    desk = text_of(organiser.post(url("enter", tournament), {"regular": late.pk}, follow=True))
    (seat,) = (seat for seat in look(tournament).seats if seat.name == "Zoé")
    assert f"1 player was added. Zoé: Table {seat.table}, seat {seat.number}." in desk
