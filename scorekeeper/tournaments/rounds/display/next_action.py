"""What the organiser should do next."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.messages import Refused
from scorekeeper.tournaments import clock, engine
from scorekeeper.tournaments.rounds import attendance, disputes, draws, facts
from scorekeeper.tournaments.rounds.models import Round
from scorekeeper.tournaments.rounds.schedule import Schedule
from scorekeeper.web.i18n import formatter, translate
from scorekeeper.web.writes import Facts, Seen, hashed


@dataclass(frozen=True)
class ActionButton:
    label: str
    url: str
    seen: Seen | None = None  # the hashed facts of a button that posts, and None for a link


@dataclass(frozen=True)
class NextAction:
    """For `tournaments/step.html`. The first button is the one to press."""

    heading: str
    text: str = ""
    buttons: tuple[ActionButton, ...] = ()
    waiting: bool = False  # nothing needs pressing yet


def next_action(schedule: Schedule, *, begun: bool) -> NextAction:
    """`begun` says whether the round in play has scores, which a cached schedule does not know."""
    try:
        return _NextActionFinder(schedule, begun).next()
    except Refused as refusal:
        steps = _NextActionFinder(schedule, begun)
        buttons = steps.add, steps.link(_("Change the set-up"), "set_up")
        return NextAction(_("No round can be drawn"), translate(refusal.message), (*buttons, steps.finish))


@dataclass(frozen=True)
class _NextActionFinder:
    schedule: Schedule
    begun: bool

    def link(self, label: str, name: str, *args: int, post: Facts | None = None) -> ActionButton:
        return ActionButton(
            label,
            reverse(f"tournaments:{name}", args=[self.schedule.tournament.pk, *args]),
            hashed(post) if post else None,
        )

    @property
    def add(self) -> ActionButton:
        return self.link(_("Add pairs") if self.schedule.setup.of_pairs else _("Add players"), "enter")

    @property
    def finish(self) -> ActionButton:
        return self.link(_("Finish the tournament"), "finish")

    def next(self) -> NextAction:
        schedule, current = self.schedule, self.schedule.current
        if not schedule.players:
            text = _("Paste a list, open a file or tick the regulars. Nobody needs a phone.")
            return NextAction(_("Who is playing?"), text, (self.add,))
        if schedule.setup.of_pairs and len(schedule.players) == 1:
            return NextAction(_("Who is playing?"), _("A table needs two pairs."), (self.add,))
        if drafts := schedule.drafts:
            button = self.link(_("Look it over"), "round", drafts[0].number)
            return NextAction(
                _("A draw is waiting"), _("Nobody else sees it until you publish it."), (button,)
            )
        if late := attendance.waiting(schedule):
            text = _("No seat yet in the rounds to come: %(names)s.")
            names = formatter().listed(schedule.names(sorted(late)[:10]))
            return NextAction(
                _("Someone needs a seat"), text % {"names": names}, (self.link(_("Seat them"), "latecomers"),)
            )
        overdue = [round for round in schedule.counted if not schedule.is_done(round)]
        unplayed = schedule.ahead if self.begun or current is None else [current, *schedule.ahead]
        outdated, dispute = next((round for round in unplayed if round.outdated), None), schedule.dispute
        if outdated and not (dispute and dispute.round < outdated.number):
            return self.undecided(schedule.counted[: outdated.number - 1]) or self.outdated(outdated)
        if dispute:
            return self.undecided(schedule.published[: dispute.round - 1]) or self.disputed(dispute.round)
        if current and not schedule.is_done(current):
            return self.in_play(current)
        if tie := self.undecided([current] if current else []):
            return tie
        if overdue and not schedule.ahead:  # drawing or finishing now would leave out their results
            return self.waiting(overdue[0])
        return self.between_rounds()

    def undecided(self, rounds: Sequence[Round]) -> NextAction | None:
        """What the first of these rounds still needs, if any lacks a result or has a tie to settle."""
        for round in rounds:
            if not self.schedule.is_done(round):
                return self.waiting(round)
            for table in filter(self.schedule.tied, self.schedule.tables(round)):
                text = _("Table %(number)s has a tie for the last place that goes on.")
                button = self.link(_("Settle it"), "table", table.pk)
                return NextAction(_("A tie to settle"), text % {"number": table.number}, (button,))
        return None

    def disputed(self, number: int) -> NextAction:
        button = self.link(_("Decide what to do"), "dispute", number)
        return NextAction(
            _("Someone went on by mistake"), " ".join(disputes.in_words(self.schedule)), (button,)
        )

    def outdated(self, round: Round) -> NextAction:
        text = _("%(round)s: there are no scores yet, so you can draw again from the new standings.")
        seats = facts.of_outdated_seats(self.schedule, round.number)
        return NextAction(
            _("A result has changed since the draw"),
            " ".join([*disputes.misplaced(self.schedule), text % {"round": translate(round.title)}]),
            (
                self.link(_("Draw again"), "redraw", round.number, post=seats),
                self.link(_("Keep these seats"), "keep", round.number, post=seats),
            ),
        )

    def in_play(self, round: Round) -> NextAction:
        tournament, waiting = self.schedule.tournament, self.waiting(round)
        if self.schedule.setup.minutes and not (clock.is_running(tournament) or clock.elapsed(tournament)):
            start = self.link(_("Start the clock"), "clock_start", post=clock.facts(tournament))
            text = _("Start the clock once everyone is sitting down.")
            return NextAction(_("The seats are up"), text, (start, *waiting.buttons))
        return waiting

    def waiting(self, round: Round) -> NextAction:
        left = sum(not table.done for table in self.schedule.tables(round))
        heading = ngettext("Waiting for %(count)s table", "Waiting for %(count)s tables", left)
        keying = self.link(_("Key in from paper"), "key_in", round.number)
        text = _("Results from phones arrive by themselves.")
        return NextAction(heading % {"count": left}, text, (keying,), waiting=True)

    def between_rounds(self) -> NextAction:
        schedule = self.schedule
        number = schedule.tournament.round + 1
        heading, text = _("All results are in"), ""
        more: tuple[ActionButton, ...] = ()
        if number == 1:
            count = len(schedule.playing)
            if schedule.setup.of_pairs:
                heading = ngettext("%(count)s pair is entered", "%(count)s pairs are entered", count)
            else:
                heading = ngettext("%(count)s player is entered", "%(count)s players are entered", count)
            heading %= {"count": count}
            if schedule.format is not engine.Pairing.KNOCKOUT:
                text = f"{translate(schedule.setup.describe_tables(schedule.tournament.game, count))}."
            more = (self.link(_("Check in"), "players"), self.add)
        if schedule.ahead:
            starts: dict[str, str] = {
                Round.Stage.FINAL: _("Start the final"),
                Round.Stage.SEMI_FINALS: _("Start the semi-finals"),
            }
            label = starts.get(schedule.ahead[0].stage) or _("Start round %(number)s") % {"number": number}
            return NextAction(
                heading,
                "" if number == 1 else text,
                (self.link(label, "start", number, post=facts.of_seats(schedule, number)), *more),
            )
        if draws.main_rounds_left(schedule):
            label = _("Draw the seats") if number == 1 else _("Draw round %(number)s") % {"number": number}
        elif draws.knockout_is_due(schedule):
            opens_finals = schedule.current and not schedule.current.stage
            label = _("Draw the finals") if opens_finals else _("Draw round %(number)s") % {"number": number}
            if schedule.current and not opens_finals:
                named = {
                    Round.Stage.FINAL: _("Draw the final"),
                    Round.Stage.SEMI_FINALS: _("Draw the semi-finals"),
                }
                label = named.get(draws.next_stage(schedule), label)
        else:
            longer = () if schedule.rounds[-1].stage else (self.link(_("Add a round or finals"), "length"),)
            return NextAction(heading, _("That was the last round."), (self.finish, *longer))
        return NextAction(
            heading, text, (self.link(label, "draw", number, post=facts.of_seats(schedule)), *more)
        )
