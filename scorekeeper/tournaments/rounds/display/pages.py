"""The bodies of the desk, the public pages and the projector."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from scorekeeper.tournaments import engine
from scorekeeper.tournaments.entrants import alphabetical
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.money.prizes import prize_slides
from scorekeeper.tournaments.projector import Slide, SlideLine, paged
from scorekeeper.tournaments.rounds import attendance, disputes, facts, time_limit
from scorekeeper.tournaments.rounds.display import next_action, seating_plan, table_status
from scorekeeper.tournaments.rounds.display.seating_plan import Seat, TablePlan
from scorekeeper.tournaments.rounds.models import THIRD_PLACE, Round, RoundTable
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.tournaments.standings import standings, standings_slides, winner_slides
from scorekeeper.web.i18n import translate
from scorekeeper.web.writes import hashed


@dataclass(frozen=True)
class PlayerRound:
    """One player's round."""

    round: Round
    table: TablePlan | None
    seats: list[Seat]  # none if they have no game
    result: engine.RoundResult | None
    watch_url: str = ""

    @property
    def partner(self) -> str:
        """Their partner's name, if it is someone else in each round."""
        if not (self.table and self.seats and self.round.changing_partners):
            return ""
        (own,) = self.seats
        side = next(side for side in self.table.sides if own in side.seats)
        return next(seat.name for seat in side.seats if seat != own)


def desk(request: HttpRequest, tournament: Tournament) -> str:
    schedule = Schedule.of(tournament)
    current = schedule.current
    round = current or next(iter(schedule.ahead), None)
    cards = table_status.table_statuses(schedule, round) if round else []
    begun = any(card.table.begun for card in cards)
    earlier = schedule.rounds[: max(0, tournament.round - 1)]
    in_play = current and not schedule.is_done(current)
    seatless = attendance.seatless(schedule) - attendance.waiting(schedule)
    alone = seatless & attendance.alone(schedule, current) if current else set()
    stranded = {each for each in alone if current and not attendance.has_seat_for(schedule, current, each)}
    late = seatless - alone
    no_room = bool(late and current and not current.stage and not _has_room(schedule, current, late))
    resumed = time_limit.resumed(current) if current else []
    context = round_context(schedule, round, cards) | {
        "step": None if tournament.finished else next_action.next_action(schedule, begun=begun),
        # Once the clock has ended every table, adding time is still the way to let them play on.
        "clock": format_of(tournament).clock_reading(tournament)
        if in_play or any(c.timed_out for c in cards)
        else None,
        "resumed": len(resumed),
        "resumed_seen": hashed(facts.of_resumed(resumed)),
        "early": RoundTable.objects.filter(
            round__in=schedule.ahead if in_play else (), begun=True
        ).select_related("round"),
        "overdue": [table for past in earlier for table in schedule.tables(past) if not table.done],
        "late": schedule.names(sorted(late)),
        "no_room": no_room,
        "alone": schedule.names(sorted(alone - stranded)),
        "stranded": schedule.names(sorted(stranded)),
        "unchecked": 0 if begun or tournament.round > 1 else len(not_checked_in(schedule)),
    }
    return render_to_string("tournaments/rounds/desk.html", context, request)


def _has_room(schedule: Schedule, round: Round, late: set[int]) -> bool:
    return attendance.can_sit_together(schedule) or any(
        attendance.has_seat_for(schedule, round, each) for each in late
    )


def round_context(
    schedule: Schedule, round: Round | None, cards: list[table_status.TableStatus]
) -> dict[str, Any]:
    tables = [card.table for card in cards]
    lockable = [table for table in tables if table.scores and table.match and not table.match.locked]
    return {
        "tournament": schedule.tournament,
        "schedule": schedule,
        "round": round,
        "cards": cards,
        "dispute": disputes.in_words(schedule),
        "old_points": any(each.place_points is not None for each in schedule.rounds),
        "resting": schedule.names(round.resting) if round else (),
        "unplayed": round and not any(card.table.begun for card in cards),
        "lockable": lockable,
        "lockable_seen": hashed(facts.of_results(lockable)),
    }


def not_checked_in(schedule: Schedule) -> list[int]:
    """The players who have not checked in. Empty if nobody has, since check-in is then not in use."""
    missing = [entrant for entrant in schedule.playing if not schedule.players[entrant].checked_in]
    return missing if len(missing) < len(schedule.playing) else []


def desk_entrant(request: HttpRequest, tournament: Tournament, entrant: Entrant) -> str:
    context = {
        "tournament": tournament,
        "entrant": entrant,
        "adjustments": entrant.adjustments.order_by("pk"),
        "seen": hashed(facts.of_pins(Schedule.of(tournament))),
    }
    return render_to_string("tournaments/rounds/entrant.html", context, request)


def shown_round(schedule: Schedule) -> Round | None:
    """The one that people are looking for: the round in play or, once its results are in, the next."""
    current = schedule.current
    for round in schedule.rounds[: 0 if schedule.tournament.finished else schedule.tournament.round]:
        if round.stage and not schedule.is_done(round):  # perhaps being played again, after a later one
            return round
    if current and (schedule.tournament.finished or not schedule.is_done(current)):
        return current
    return next(iter(schedule.ahead), current)


def seating(tournament: Tournament) -> str:
    schedule = Schedule.of(tournament)
    round = shown_round(schedule)
    context = {
        "tournament": tournament,
        "seating": round and seating_plan.seating(schedule, round),
        "bracket": seating_plan.bracket(schedule),
        "entered": () if round else alphabetical(schedule.players[entrant] for entrant in schedule.playing),
        "players_url": reverse("tournaments:player", args=[tournament.public, 0]).removesuffix("0/"),
    }
    return render_to_string("tournaments/rounds/seating.html", context)


def player(tournament: Tournament, entrant: Entrant) -> str:
    schedule = Schedule.of(tournament)
    rows = {row.player: row for row in schedule.standings}
    lines = rows[entrant.pk].results if entrant.pk in rows else ()
    results = {result.round: result for result in lines}
    own = {round: schedule.table_of(round, entrant.pk) for round in schedule.published}
    played = RoundTable.objects.filter(pk__in=[table.pk for table in own.values() if table])
    links = dict(played.filter(begun=True).values_list("pk", "match__link__public"))
    outings = [
        PlayerRound(
            round,
            (plan := seating_plan.seated(schedule, table) if table else None),
            [seat for seat in plan.present if seat.player.id == entrant.pk]
            if plan and plan.table.is_played
            else [],
            results.get(round.number),
            reverse("matches:watch", args=[links[table.pk]]) if table and table.pk in links else "",
        )
        for round, table in own.items()
        if table or entrant.pk in round.resting
    ]
    now = None if tournament.finished else shown_round(schedule)
    faced = [opponent for result in results.values() if result.counts for opponent in result.opponents]
    context = {
        "entrant": entrant,
        "outings": outings,
        "walkovers": schedule.names(other for line in lines if not line.round for other in line.no_shows),
        "now": next((outing for outing in outings if outing.round == now and not outing.result), None),
        "opponents": [
            (schedule.players[opponent].name, _average_place_points(rows[opponent])) for opponent in faced
        ],
    }
    return render_to_string("tournaments/rounds/player.html", context)


def slides(tournament: Tournament) -> list[Slide]:
    if tournament.finished:
        final = standings_slides(tournament, _("Final standings"))
        return winner_slides(standings(tournament)) + prize_slides(tournament) + final
    schedule = Schedule.of(tournament)
    if (round := shown_round(schedule)) is None:
        entered = alphabetical(schedule.players[entrant] for entrant in schedule.playing)
        return paged(
            _("Pairs") if schedule.setup.of_pairs else _("Players"),
            [SlideLine(player.name, "✓" * player.checked_in, str(player.number or "")) for player in entered],
        ) + prize_slides(tournament)
    title, plan = translate(round.title), seating_plan.seating(schedule, round)
    for_third = {seated.table.number for seated in plan.tables if seated.table.is_for_third}
    seats = plan.by_name
    timed = schedule.setup.minutes and round == schedule.current and not schedule.is_done(round)
    return [
        *_seat_slides(title, [seat for seat in seats if seat.table not in for_third]),
        *_seat_slides(translate(THIRD_PLACE()), [seat for seat in seats if seat.table in for_third]),
        *([Slide(title, clock=True)] if timed else []),
        *standings_slides(tournament, _("Standings")),
        *prize_slides(tournament),
    ]


def _seat_slides(title: str, seats: list[Seat]) -> list[Slide]:
    lines = [
        SlideLine(seat.name, str(seat.table), detail=_("seat %(number)s") % {"number": seat.number})
        if seat.table
        else SlideLine(seat.name, "", detail=_("sits out"))
        for seat in seats
    ]
    return paged(title, lines, _("Table"))


def _average_place_points(row: engine.Standing) -> Fraction:
    """What the tie-break "opponents' average" takes from each opponent."""
    return row.place_points / (row.scored or 1)
