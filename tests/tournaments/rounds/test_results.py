import pytest

from games.messages import Refused
from scorekeeper.clubs import actions
from scorekeeper.clubs.models import Action
from scorekeeper.matches.log import write
from scorekeeper.matches.log.corrections import ReplaceWithTotals, last_change
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.rounds import attendance, draws, results
from scorekeeper.web.writes import as_field
from tests.matches.phones import Phone, points, text_of
from tests.tournaments.evenings import (
    confirm,
    create,
    deal,
    do,
    final_places,
    form_on,
    fresh,
    key,
    next_round,
    play_round,
    press,
    rows,
    typed,
    url,
)
from tests.tournaments.windows import Window

pytestmark = pytest.mark.django_db


def test_120_120_80_40_at_4_3_2_1(client):
    tournament = create(4, place_points={"4": ("4", "3", "2", "1")})
    (table,) = next_round(tournament)
    key(table, 120, 120, 80, 40)
    assert [rows(tournament)[entrant].figures[0] for entrant in table.seats] == [3.5, 3.5, 2, 1]
    page = client.get(url("standings", tournament)).text
    assert (page.count(">1=<"), page.count('"number">3.5<')) == (2, 2)


def test_keyed_totals_replace_what_was_entered_after_a_preview_and_can_be_undone(organiser):
    tournament = create(8)
    table, other = next_round(tournament)
    deal(table, 10, 20, 30, 40)
    address, form = url("key_in", tournament, 1), typed(table, "100", "−5", "1 200", "0")
    assert "This replaces what it had entered" in organiser.post(address, form).text
    assert fresh(table).scores is None
    confirm(organiser, address, **form)
    assert (fresh(table).scores, fresh(other).scores) == ([100, -5, 1200, 0], None)

    confirm(organiser, url("undo", tournament, table.pk, last_change(table.match).pk))
    assert [player.total for player in fresh(table).match.table.players] == [10, 20, 30, 40]
    assert not rows(tournament)


def test_totals_changed_after_the_preview_are_previewed_again(organiser):
    tournament = create(4)
    (table,) = next_round(tournament)
    address = url("key_in", tournament, 1)
    seen = organiser.post(address, typed(table, 1, 2, 3, 4)).context["seen"]
    assert "Not saved" in text_of(
        organiser.post(address, typed(table, 1, 2, 3, 400) | {"_seen": as_field(seen)})
    )
    assert not fresh(table).done


@pytest.mark.parametrize(("total", "fault"), [("", "A total is missing"), ("4o", "is not a whole number")])
def test_one_bad_table_saves_none_and_keeps_the_typing(organiser, total, fault):
    tournament = create(8)
    good, bad = next_round(tournament)
    page = organiser.post(
        url("key_in", tournament, 1), typed(good, 1, 2, 3, 777) | typed(bad, 1, 2, 3, total)
    )
    assert page.context["refusal"].startswith("Table 2: ")
    assert fault in page.text
    assert 'value="777"' in page.text
    assert not fresh(good).done


def test_stud_is_keyed_as_stacks_and_ranked_by_what_was_won(organiser):
    tournament = create(3, game="stud")
    (table,) = next_round(tournament)
    stack = table.match.table.players[0].total
    assert organiser.post(url("key_in", tournament, 1), typed(table, stack, stack, 0)).context["refusal"]
    key(table, stack + 50, stack - 50, stack)
    assert fresh(table).scores == [50, -50, 0]


def test_a_table_is_ended_as_it_stands_and_locked(organiser):
    tournament = create(4)
    (table,) = next_round(tournament)
    deal(table, 10, 20, 30, 40)
    confirm(organiser, url("end_table", tournament, table.pk))
    assert fresh(table).places == [4, 3, 2, 1]
    phone = Phone(table.match)
    press(organiser, url("desk", tournament), url("lock_all", tournament, 1))
    assert "locked" in phone.enter("points", points(1, 1, 1, 1)).json()["refusal"]


def test_a_penalty_has_a_reason_counts_once_and_can_be_lifted(organiser, client):
    tournament = create(4)
    play_round(tournament)
    leader = next(iter(rows(tournament)))
    address = url("adjust", tournament, leader)
    assert "Give a reason" in organiser.post(address, {"points": "1"}).text
    for _ in range(2):
        confirm(organiser, address, points="1,5", reason="<b>Late</b>", _nonce="one form")
    assert (rows(tournament)[leader].place, rows(tournament)[leader].figures[0]) == (2, 1.5)
    assert "Penalty of 1.5: &lt;b&gt;Late" in client.get(url("standings", tournament)).text
    assert "Late" not in str(list(Action.objects.values()))

    confirm(organiser, url("lift", tournament, tournament.entrants.get(pk=leader).adjustments.get().pk))
    assert rows(tournament)[leader].place == 1


def test_the_standings_say_which_tie_break_parted_two_players():
    tournament = create(4, "swiss", "briscan")
    one, two = next_round(tournament)
    key(one, 300, 100)
    key(two, 300, 250)
    assert rows(tournament)[two.seats[0]].notes == ("Behind on tie-break: Margin",)


def test_a_keyed_tie_in_a_knockout_is_settled_by_one_more_deal_or_by_the_organiser(organiser):
    tournament = create(4, "knockout", "briscan")
    one, two = next_round(tournament)
    key(one, 200, 200)
    key(two, 200, 200)
    assert "A tie to settle" in organiser.get(url("desk", tournament)).text
    with pytest.raises(Refused, match="level"):
        next_round(tournament)

    do(tournament, results.another_deal, fresh(one))
    assert deal(one, 100, 120).over
    assert organiser.post(url("tie", tournament, two.pk), {"player": two.seats}).context["refusal"]
    confirm(organiser, url("tie", tournament, two.pk), player=two.seats[0])
    assert set(next_round(tournament)[0].seats) == {one.seats[1], two.seats[0]}


def test_final_places_follow_a_correction_and_go_when_it_is_reopened():
    tournament = create(4, rounds=1)
    (table,) = next_round(tournament)
    people = [tournament.entrants.get(pk=entrant).person.pk for entrant in table.seats]
    key(table, 4, 3, 2, 1)
    assert final_places(tournament) == {}
    do(tournament, lifecycle.set_finished, finished=True)
    match = fresh(table).match
    write.record(match, ReplaceWithTotals([1, 2, 3, 4]))
    assert [final_places(tournament)[person] for person in people] == [4, 3, 2, 1]
    do(tournament, lifecycle.set_finished, finished=False)
    assert final_places(tournament) == {}


def test_actions_are_logged_and_previews_are_not(organiser, organiser_user):
    tournament = create(["Ann", "Bob", "Cy", "Di"])
    (table,) = next_round(tournament)
    confirm(organiser, url("key_in", tournament, 1), **typed(table, 1, 2, 3, 4))
    confirm(organiser, url("withdraw", tournament, tournament.entrants.get(members__person__name="Bob").pk))
    own = Action.objects.filter(scope=tournament.scope, organiser=organiser_user)
    assert [sentence for _, sentence in actions.describe(own)] == [
        "Withdrew Bob from round 2 on.",
        "Keyed in the totals: Round 1, table 1.",
    ]


def test_long_figures_are_grouped_in_the_standings(client):
    tournament = create(2, game="other", table_size=2)
    key(next_round(tournament)[0], 110000, 9999)
    page = client.get(url("standings", tournament)).text
    assert all(f">{figure}<" in page for figure in ("110,000", "9999", "−50,000.5"))


def keying(organiser, tournament, table):
    """A window with the table's totals typed and previewed."""
    window = Window(organiser, url("key_in", tournament, 1), f"total-{table.seats[0]}")
    window.send(typed(table, 11, 22, 33, 777))
    return window


@pytest.mark.parametrize("discarded", [False, True])
def test_keying_a_round_that_was_taken_back_keeps_the_typing_and_says_why(organiser, discarded):
    tournament = create(4, rounds=1)
    (table,) = next_round(tournament)
    window = keying(organiser, tournament, table)
    do(tournament, draws.unpublish, 1)
    if discarded:
        do(tournament, draws.discard)
    page = window.send()
    assert "The seats of this round have been taken back" in page.context["refusal"]
    assert 'value="777"' in page.text

    (again,) = next_round(tournament, seed=1)
    assert [window.save(), window.save()] == [False, True]
    again = fresh(again)
    assert dict(zip(again.seats, again.scores, strict=True)) == dict(
        zip(table.seats, [11, 22, 33, 777], strict=True)
    )


def test_a_total_for_someone_who_has_left_the_table_is_not_dropped(organiser):
    tournament = create(4)
    (table,) = next_round(tournament)
    window = keying(organiser, tournament, table)
    do(tournament, attendance.withdraw, table.seats[3:], 1)
    page = window.send()
    assert "No longer at a table" in page.context["refusal"]
    assert 'value="777"' in page.text
    assert not fresh(table).done


@pytest.mark.parametrize("own", [False, True])
def test_keying_is_previewed_again_only_after_a_deal_at_its_own_table(organiser, own):
    tournament = create(8)
    table, other = next_round(tournament)
    window = keying(organiser, tournament, table)
    deal(table, 1, 2, 3, 4) if own else key(other, 1, 2, 3, 4)
    assert window.save() != own


def test_locking_takes_only_the_results_that_the_page_showed(organiser):
    tournament = create(8, rules={"max_deals": 1})
    shown, later = next_round(tournament)
    deal(shown, 1, 2, 3, 4)
    lock = form_on(organiser, url("desk", tournament), url("lock_all", tournament, 1))
    deal(later, 1, 2, 3, 4)
    lock()
    assert [fresh(table).match.locked for table in (shown, later)] == [True, False]


def test_a_result_that_changed_since_the_page_showed_it_is_not_locked(organiser):
    tournament = create(4, rules={"max_deals": 1})
    (table,) = next_round(tournament)
    deal(table, 1, 2, 3, 4)
    lock = form_on(organiser, url("table", tournament, table.pk), url("lock", tournament, table.pk))
    write.record(table.match, ReplaceWithTotals([4, 3, 2, 1]))
    assert "a table’s result" in lock(locked="on").text
    assert not fresh(table).match.locked


def test_a_round_starts_early_although_a_result_came_in_after_the_preview(organiser):
    tournament = create(8, rounds=2, rules={"max_deals": 1})
    table, _ = next_round(tournament)
    window = Window(organiser, url("start_early", tournament, 2), "_seen")
    deal(table, 1, 2, 3, 4)
    assert window.save()
    assert fresh(table).match.locked
