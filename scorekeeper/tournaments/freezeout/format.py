"""The freezeout among the tournament formats."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.decoding import plain
from games.events import End
from games.messages import Refused, Text
from games.options import Option
from games.protocol import AnyGame
from games.stud.rules import StudRules
from games.table import Rules
from scorekeeper.matches import recording
from scorekeeper.matches.mending import Remove
from scorekeeper.matches.seating import AddEvents
from scorekeeper.tournaments import engine
from scorekeeper.tournaments.clock import Face
from scorekeeper.tournaments.engine.freezeout.structure import stage_at
from scorekeeper.tournaments.engine.freezeout.tables import SEATS
from scorekeeper.tournaments.formats import Format, Proposal, Row, Standings
from scorekeeper.tournaments.freezeout import entering, pages, timing
from scorekeeper.tournaments.freezeout.floor import Floor
from scorekeeper.tournaments.freezeout.form import SetupForm
from scorekeeper.tournaments.freezeout.models import FORMAT, Departure, Stake
from scorekeeper.tournaments.freezeout.overview import Overview
from scorekeeper.tournaments.freezeout.setup import Setup
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.slides import Slide
from scorekeeper.tournaments.writing import Desk
from scorekeeper.web.wording import say

NOT_HOUSE_RULES = ("stacks", "open_table", "max_deals")

FIXED = Text("freezeout.fixed", "The starting chips and the house rules cannot change once seats are drawn.")
HAS_CHIPS = Text("freezeout.has_chips", "{name} has been given chips. Take the entry back first.")


class Freezeout(Format):
    key = FORMAT
    label = Text("format.freezeout", "Freezeout")
    hint = Text("format.freezeout_hint", "The stakes rise on the clock until one player has all the chips.")
    setup_template = "freezeout/setup.html"

    def suits(self, game: AnyGame) -> bool:
        return game.rules_type is StudRules

    def options(self, game: AnyGame) -> Sequence[Option]:
        return [option for option in game.options if not option.midway and option.key not in NOT_HOUSE_RULES]

    def proposed_rules(self, proposal: Proposal) -> Rules:
        try:
            return SetupForm(proposal).read().table_rules(StudRules())
        except Refused:
            return StudRules(open_table=True)

    def setup_context(self, proposal: Proposal) -> dict[str, Any]:
        return SetupForm(proposal).context()

    def setup_untouched(self, proposal: Proposal) -> dict[str, list[str]]:
        return SetupForm(proposal).untouched()

    def read_setup(self, proposal: Proposal, rules: Rules) -> dict[str, Any]:
        return SetupForm(proposal).read().plain()

    def explain(self, proposal: Proposal, setup: dict[str, Any]) -> list[str]:
        if proposal.players < 2:
            raise Refused(entering.TOO_FEW())
        chosen = Setup.read(setup)
        hours, minutes = divmod(chosen.stages[-1].end // 60, 60)
        length = ngettext(
            "%(count)s level, lasting %(time)s.",
            "%(count)s levels, lasting %(time)s with the breaks.",
            len(chosen.levels),
        ) % {
            "count": len(chosen.levels),
            "time": _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes},
        }
        sentences = [say(engine.describe(proposal.players, engine.Layout(SEATS))) + ".", length]
        if (last := stage_at(chosen.stages, 60 * chosen.minutes - 1).number) < len(chosen.levels):
            sentences.append(
                _("Your hours end with level %(number)s, so the rest are spare.") % {"number": last}
            )
        return sentences

    def set_up_again(self, tournament: Tournament, before: Tournament) -> None:
        if tournament.format != FORMAT:
            return
        setup = Setup.of(tournament)
        if self.has_begun(before):
            if (setup.stack, tournament.rules) != (Setup.of(before).stack, before.rules):
                raise Refused(FIXED())
            timing.keep_place(tournament, before)
        tournament.rules = plain(setup.table_rules(tournament.game_rules))

    def has_begun(self, tournament: Tournament) -> bool:
        return tournament.freezeout_tables.exists()

    def admit(self, tournament: Tournament, entrants: Sequence[Entrant]) -> None:
        entering.buy_in(Desk(tournament), entrants)

    def release(self, tournament: Tournament, entrant: Entrant) -> None:
        if Stake.objects.filter(entrant=entrant).exists():
            raise Refused(HAS_CHIPS(name=entrant.person.name))

    def standings(self, tournament: Tournament) -> Standings:
        overview = Overview.of(tournament)
        rows = []
        for entrant, place in overview.places.items():
            player, seat = overview.players[entrant], overview.seated.get(entrant)
            stake = overview.stakes.get(entrant)
            figures = (
                seat.chips if seat else None,
                overview.knockouts[entrant],
                stake.entries if stake else 1,
            )
            shared = place in overview.shared_places
            rows.append(
                Row(entrant, player.person, player.name, place, shared, figures, _notes(overview, entrant))
            )
        if tournament.finished or overview.winner:
            caption = _("Final places")
        else:
            caption = ngettext("%(count)s player left", "%(count)s players left", overview.left) % {
                "count": overview.left
            }
        return Standings(
            (_("Chips"), _("Knock-outs"), pgettext("in a freezeout", "Entries")), tuple(rows), caption
        )

    def set_finished(self, tournament: Tournament) -> None:
        floor = Floor(Desk(tournament))
        for table in floor.tables:
            ends = table.match.live_steps.filter(is_deal=False, content__type=End.type)
            for action in [AddEvents([End()])] if tournament.finished else [Remove(end.pk) for end in ends]:
                floor.write(table, action)
        recording.set_locked(self.match_ids(tournament), locked=tournament.finished)

    def loose_ends(self, tournament: Tournament) -> list[str]:
        if (left := Overview.of(tournament).left) < 2:
            return []
        text = ngettext(
            "%(count)s player is still in, and is placed by chips. Count the stacks first.",
            "%(count)s players are still in, and are placed by their chips. Count the stacks first.",
            left,
        )
        return [text % {"count": left}]

    def match_ids(self, tournament: Tournament, *, in_play: bool = False) -> list[int]:
        return list(tournament.freezeout_tables.order_by("number").values_list("match", flat=True))

    def face(self, tournament: Tournament) -> Face | None:
        return None if tournament.finished else timing.now(tournament).face

    def add_time(self, tournament: Tournament, seconds: int) -> None:
        timing.add_time(tournament, seconds)

    def moment(self, tournament: Tournament) -> str:
        now = timing.now(tournament)
        return f"{now.stage.index} {now.left > 0}"

    def desk(self, request: HttpRequest, tournament: Tournament) -> str:
        return pages.desk(request, tournament)

    def desk_entrant(self, request: HttpRequest, tournament: Tournament, entrant: Entrant) -> str:
        return pages.desk_entrant(request, tournament, entrant)

    def seating(self, tournament: Tournament) -> str:
        return pages.seating(tournament)

    def player(self, tournament: Tournament, entrant: Entrant) -> str:
        return pages.player(tournament, entrant)

    def slides(self, tournament: Tournament) -> list[Slide]:
        return pages.slides(tournament)


def _notes(overview: Overview, entrant: int) -> tuple[str, ...]:
    if (left := overview.exits.get(entrant)) is None:
        return ()
    if left.kind == Departure.Kind.RETIRED:
        return (_("Went home"),)
    return (_("Out to %(name)s") % {"name": overview.name(left.by_id)},) if left.by_id else ()
