"""A knockout names a winner only once it has one, also after corrections."""

import pytest

from games.messages import Refused
from scorekeeper.matches.log.corrections import ReplaceWithTotals, last_change
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.rounds import attendance, disputes, draws, results, swaps
from scorekeeper.tournaments.rounds.schedule import Schedule
from tests.exports.tournament_file.files import imported, saved
from tests.matches.phones import Phone, text_of
from tests.tournaments.evenings import (
    confirm,
    create,
    deal,
    do,
    final_places,
    fresh,
    key,
    next_round,
    press,
    rows,
    tables,
    typed,
    url,
)
from tests.tournaments.rounds.test_match_hooks import rehearse, run_out

pytestmark = pytest.mark.django_db


def winners(tournament):
    return [row.entrant for row in rows(tournament).values() if any("Won" in note for note in row.notes)]


def first(tournament):
    return {row.entrant for row in rows(tournament).values() if row.place == 1}


def win(table, winner):
    key(table, *(600 if entrant == winner else 100 for entrant in fresh(table).present))


@pytest.fixture
def swiss():
    """After one round, in which the places are 1 and 4 at the first table, and 2 and 3 at the second."""
    tournament = create(4, "swiss", "briscan", rounds=1, finals=2)
    one, two = next_round(tournament)
    key(one, 600, 100)
    key(two, 600, 500)
    return tournament, one, two


@pytest.fixture
def cup():
    """Played to the end. The champion came from the first seat of the first semi-final."""
    tournament = create(4, "knockout", "briscan")
    semi, other = next_round(tournament)
    for table in (semi, other):
        key(table, 600, 100)
    (final,) = next_round(tournament)
    win(final, semi.seats[0])
    assert winners(tournament) == semi.seats[:1]
    return tournament, semi, other, final


@pytest.fixture
def rekeyed_quarter():
    """Played to the end, and then corrected so that the champion lost their quarter-final."""
    tournament = create(8, "knockout", "briscan")
    for _ in range(3):
        for table in next_round(tournament):
            key(table, 600, 100)
    (champion,) = winners(tournament)
    quarter, semi = (next(t for t in tables(tournament, n) if champion in t.seats) for n in (1, 2))
    key(quarter, 100, 600)
    return tournament, quarter, semi


def test_a_tied_final_has_no_winner_even_once_the_tournament_is_finished(organiser, swiss):
    tournament, *_ = swiss
    (final,) = next_round(tournament)
    assert (first(tournament), winners(tournament)) == (set(final.seats), [])
    key(final, 600, 600)
    assert [rows(tournament)[entrant].notes for entrant in final.seats] == [("Tied in the final",)] * 2
    assert "There is no single winner" in confirm(organiser, url("finish", tournament)).text
    assert (sorted(final_places(tournament).values()), winners(tournament)) == ([1, 1, 3, 4], [])

    do(tournament, results.break_tie, fresh(final), final.seats[1:])
    assert winners(tournament) == final.seats[1:]


def test_finishing_before_the_final_names_no_winner():
    tournament = create(4, "knockout", "briscan")
    for table in next_round(tournament):
        key(table, 600, 100)
    do(tournament, lifecycle.set_finished, finished=True)
    assert [row.notes for row in rows(tournament).values() if row.place == 1] == [
        ("Reached: Semi-finals",)
    ] * 2


@pytest.mark.parametrize("published", [False, True])
def test_when_a_finalist_withdraws_the_other_has_won_by_walkover(published):
    tournament = create(4, "knockout", "briscan")
    one, two = next_round(tournament)
    for table in (one, two):
        key(table, 600, 100)
    if published:
        next_round(tournament)
    do(tournament, attendance.withdraw, two.seats[:1], 2)
    champion, leaver = (rows(tournament)[table.seats[0]] for table in (one, two))
    assert (champion.place, champion.notes, leaver.place) == (1, ("Won by walkover",), 2)
    assert not any("Still in" in note or "Knocked out" in note for note in leaver.notes)


def test_rekeying_a_semi_final_after_the_final_unseats_the_champion_and_says_so(organiser, client, cup):
    tournament, semi, other, _ = cup
    wrong, right = (rows(tournament)[entrant].name for entrant in semi.seats)
    sentence = f"{right} should be in “Final” instead of {wrong}"
    assert sentence in rehearse(fresh(semi).match, ReplaceWithTotals([100, 600])).elsewhere
    preview = confirm(organiser, url("key_in", tournament, 1), **typed(semi, 100, 600)).text
    assert sentence in preview
    assert "Nobody moves" not in preview

    assert (winners(tournament), first(tournament)) == ([], {semi.seats[1], other.seats[0]})
    assert sentence in client.get(url("standings", tournament)).text
    for page in (url("desk", tournament), url("round", tournament, 1)):
        assert url("dispute", tournament, 2) in organiser.get(page).text

    do(tournament, results.undo, fresh(semi), last_change(semi.match).pk)
    assert winners(tournament) == semi.seats[:1]


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(("way", "seat"), [("stand", 0), ("rename", 1)])
def test_the_final_can_stand_or_have_its_names_changed(organiser, cup, way, seat, finished):
    tournament, semi, *_ = cup
    do(tournament, lifecycle.set_finished, finished=finished)
    key(semi, 100, 600)
    assert url("dispute", tournament, 2) in organiser.get(url("desk", tournament)).text
    confirm(organiser, url("dispute", tournament, 2), way=way)
    assert winners(tournament) == [semi.seats[seat]]
    assert url("dispute", tournament, 2) not in organiser.get(url("desk", tournament)).text
    assert tournament.entrants.get(pk=semi.seats[seat]).place == (1 if finished else None)


def test_the_final_can_be_played_again_at_the_same_link(organiser, cup):
    tournament, semi, other, final = cup
    do(tournament, lifecycle.set_finished, finished=True)
    key(semi, 100, 600)
    preview = confirm(organiser, url("dispute", tournament, 2), way="replay").text
    assert all(words in preview for words in ("This replaces", "600", "reopened"))
    again = fresh(final)
    assert (set(again.seats), again.begun) == ({semi.seats[1], other.seats[0]}, False)
    assert (again.match.link.token, winners(tournament)) == (final.match.link.token, [])
    deal(again, 600, 100)
    assert winners(tournament) == again.seats[:1]


def test_if_the_right_player_has_gone_home_playing_again_is_a_walkover(organiser, cup):
    tournament, semi, other, _ = cup
    do(tournament, attendance.withdraw, semi.seats[1:], 3)
    key(semi, 100, 600)
    confirm(organiser, url("dispute", tournament, 2), way="replay")
    assert rows(tournament)[other.seats[0]].notes == ("Won by walkover",)


def test_only_the_table_with_the_wrong_player_is_played_again_and_then_the_final(organiser, rekeyed_quarter):
    tournament, quarter, semi = rekeyed_quarter
    confirm(organiser, url("dispute", tournament, 2), way="replay")
    assert [table.done for table in tables(tournament, 2)].count(True) == 1
    assert "Waiting for 1 table" in organiser.get(url("desk", tournament)).text
    win(semi, quarter.seats[1])
    assert winners(tournament) == []
    confirm(organiser, url("dispute", tournament, 3), way="rename")
    assert winners(tournament) == quarter.seats[1:]


def test_a_semi_final_corrected_to_a_tie_must_be_settled_before_the_final_counts(organiser, cup):
    tournament, semi, *_ = cup
    key(semi, 600, 600)
    assert winners(tournament) == []
    assert url("table", tournament, semi.pk) in organiser.get(url("desk", tournament)).text
    do(tournament, results.break_tie, fresh(semi), semi.seats[:1])
    assert winners(tournament) == semi.seats[:1]


def test_the_tie_comes_before_the_offer_to_draw_the_final_again(organiser):
    tournament = create(4, "knockout", "briscan")
    semi, other = next_round(tournament)
    for table in (semi, other):
        key(table, 600, 100)
    next_round(tournament)
    key(semi, 600, 600)
    assert organiser.get(url("desk", tournament)).context["step"].heading == "A tie to settle"


@pytest.mark.parametrize("by_penalty", [False, True])
def test_a_change_before_the_finals_that_changes_the_finalists_is_a_dispute_too(organiser, swiss, by_penalty):
    tournament, one, two = swiss
    (final,) = next_round(tournament)
    win(final, two.seats[0])
    if by_penalty:
        do(tournament, results.adjust, tournament.entrants.get(pk=two.seats[0]), -2, "cheating")
    else:
        key(two, 500, 600)
    assert (winners(tournament), first(tournament)) == ([], {one.seats[0], two.seats[1]})
    confirm(organiser, url("dispute", tournament, 2), way="stand")
    assert winners(tournament) == two.seats[:1]


def test_keeping_the_seats_of_a_round_that_has_no_scores_lets_them_stand(organiser, swiss):
    tournament, _, two = swiss
    (final,) = next_round(tournament)
    key(two, 500, 600)
    assert "should be in “Final” instead of" in organiser.get(url("desk", tournament)).text
    press(organiser, url("desk", tournament), url("keep", tournament, 2))
    win(final, two.seats[0])
    assert winners(tournament) == two.seats[:1]


@pytest.mark.parametrize("published", [False, True])
def test_a_stand_in_whom_the_organiser_seats_is_no_dispute(swiss, published):
    tournament, one, _ = swiss
    next_round(tournament) if published else do(tournament, draws.draw, 2)
    do(tournament, swaps.swap, 2, one.seats[0], one.seats[1])
    win(tables(tournament, 2)[0] if published else next_round(tournament)[0], one.seats[1])
    assert winners(tournament) == one.seats[1:]


def test_nor_is_the_return_of_someone_who_had_left_before_the_finals(swiss):
    tournament, one, two = swiss
    do(tournament, attendance.withdraw, one.seats[:1], 2)
    win(next_round(tournament)[0], two.seats[1])
    do(tournament, attendance.bring_back, one.seats[0], 3)
    assert (Schedule(tournament).dispute, winners(tournament)) == (None, two.seats[1:])


def test_a_round_that_is_not_in_dispute_cannot_be_cleared(cup):
    with pytest.raises(Refused, match="moved_on"):
        do(cup[0], disputes.play_again, 2)


def test_a_final_that_is_played_again_gets_a_full_round_on_the_clock(cup):
    tournament, semi, _, final = cup
    do(tournament, lifecycle.set_up, setup=tournament.setup | {"minutes": 40})
    run_out(tournament)
    key(semi, 100, 600)
    do(tournament, disputes.play_again, 2)
    assert not deal(final, 60, 50).over


def test_playing_again_cannot_be_undone_to_give_the_old_score_to_the_new_player(organiser, cup):
    tournament, semi, _, final = cup
    key(semi, 100, 600)
    do(tournament, disputes.play_again, 2)
    assert "Undo the last change" not in organiser.get(url("table", tournament, final.pk)).text
    with pytest.raises(Refused, match="replayed"):
        do(tournament, results.undo, fresh(final), last_change(fresh(final).match).pk)


def test_everyone_plays_again_even_if_the_wrong_player_had_stayed_away():
    tournament = create(8, "knockout")
    semi, other = next_round(tournament)
    for table in (semi, other):
        key(table, 40, 30, 20, 10)
    (final,) = next_round(tournament)
    do(tournament, attendance.withdraw, [semi.seats[1]], 2)
    key(final, 30, 20, 10)
    key(semi, 40, 20, 30, 10)
    do(tournament, disputes.play_again, 2)
    assert set(fresh(final).present) == {semi.seats[0], semi.seats[2], *other.seats[:2]}
    deal(final, 1, 2, 3, 4)


@pytest.mark.parametrize("before_the_draw", [False, True])
def test_the_true_winner_who_had_withdrawn_can_come_back_and_play_the_final(before_the_draw):
    tournament = create(4, "knockout", "briscan")
    semi, other = next_round(tournament)
    for table in (semi, other):
        key(table, 600, 100)
    if before_the_draw:
        do(tournament, attendance.withdraw, semi.seats[1:], 2)
    win(final := next_round(tournament)[0], semi.seats[0])
    do(tournament, attendance.withdraw, semi.seats[1:], 3)
    key(semi, 100, 600)
    do(tournament, attendance.bring_back, semi.seats[1], 3)
    do(tournament, disputes.play_again, 2)
    assert set(fresh(final).present) == {semi.seats[1], other.seats[0]}


def test_going_home_after_the_final_hides_no_wrong_champion(swiss):
    tournament, _, two = swiss
    win(next_round(tournament)[0], two.seats[0])
    do(tournament, attendance.withdraw, two.seats[1:], 3)
    key(two, 500, 600)
    assert winners(tournament) == []
    do(tournament, attendance.bring_back, two.seats[1], 3)
    assert Schedule(tournament).dispute.swaps == (tuple(two.seats),)


def test_a_finalist_who_gives_up_a_bye_is_no_dispute():
    tournament = create(4, "swiss", "briscan", rounds=1, finals=3)
    for table, lost in zip(next_round(tournament), (100, 500), strict=True):
        key(table, 600, lost)
    (semi,) = next_round(tournament)
    do(tournament, attendance.withdraw, semi.round.byes, 2)
    key(semi, 600, 100)
    assert winners(tournament) == semi.seats[:1]


def test_a_champion_by_walkover_can_go_home(organiser):
    tournament = create(4, "knockout", "briscan")
    one, two = next_round(tournament)
    for table in (one, two):
        key(table, 600, 100)
    for table in (two, one):
        do(tournament, attendance.withdraw, table.seats[:1], 2)
        assert winners(tournament) == one.seats[:1]
    copy = imported(organiser, saved(organiser, tournament))
    assert [row.name for row in rows(copy).values() if row.won] == [rows(tournament)[one.seats[0]].name]


def test_changing_the_finalists_chairs_settles_no_dispute(cup):
    tournament, semi, _, final = cup
    key(semi, 100, 600)
    do(tournament, swaps.swap, 2, *final.seats)
    assert winners(tournament) == []


def test_a_winner_who_was_left_out_without_a_stand_in_is_reported(organiser):
    tournament = create(8, "knockout", "briscan")
    quarters = next_round(tournament)
    for table in quarters:
        key(table, 600, 100)
    leaver, opponent = quarters[0].seats
    do(tournament, attendance.withdraw, [leaver], 2)
    for _ in range(2):
        key(*next_round(tournament), 600, 100)
    champion = winners(tournament)
    key(quarters[0], 100, 600)
    assert winners(tournament) == []
    assert f"{rows(tournament)[opponent].name} should be in" in organiser.get(url("desk", tournament)).text
    assert "Play it again" not in confirm(organiser, url("dispute", tournament, 2), way="stand").text
    assert winners(tournament) == champion != []


def test_a_semi_final_that_is_played_again_after_the_final_is_the_round_in_play(client, rekeyed_quarter):
    tournament, quarter, semi = rekeyed_quarter
    do(tournament, disputes.play_again, 2)
    assert [rows(tournament)[each].notes for each in fresh(semi).seats] == [("Still in: Semi-finals",)] * 2
    assert "right sheet" not in client.get(fresh(semi).match.get_absolute_url()).text
    assert (
        f"{rows(tournament)[quarter.seats[1]].name} {semi.number} "
        in text_of(client.get(url("public", tournament))).split("Seats go")[0]
    )


def test_letting_it_stand_can_be_reconsidered(organiser, cup):
    tournament, semi, *_ = cup
    key(semi, 100, 600)
    do(tournament, disputes.let_stand, 2)
    assert url("reconsider", tournament, 2) in organiser.get(url("desk", tournament)).text
    assert "should be in “Final”" in confirm(organiser, url("reconsider", tournament, 2)).text
    do(tournament, disputes.put_names_right, 2)
    assert winners(tournament) == semi.seats[1:]


def test_a_correction_is_asked_again_if_the_final_was_drawn_after_its_preview(organiser):
    tournament = create(4, "knockout", "briscan")
    semi, other = next_round(tournament)
    phone = Phone(semi.match, organiser)
    played = phone.play(600, 100)
    key(other, 600, 100)
    removal = phone.open(f"remove/{played}/")
    next_round(tournament)
    assert "who has gone on" in str(phone.send(f"remove/{played}/", removal).json())
    assert fresh(semi).scores == [600, 100]
