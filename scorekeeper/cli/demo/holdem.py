"""A hold'em night in its third level, with fees and prizes. Some have had a rebuy, and some are out."""

from dataclasses import replace
from random import Random

from django.utils.translation import gettext_noop

from games.decoding import plain
from games.registry import find_game
from scorekeeper.cli.demo._editing import Desk
from scorekeeper.cli.demo.freezeout import knock_out, set_clock
from scorekeeper.cli.demo.tournaments import NAMES
from scorekeeper.clubs.models import Person
from scorekeeper.tournaments import lifecycle
from scorekeeper.tournaments.editor import TournamentEditor
from scorekeeper.tournaments.engine.prizes import Prize
from scorekeeper.tournaments.freezeout import buy_ins, rebuys
from scorekeeper.tournaments.freezeout.config import FreezeoutConfig
from scorekeeper.tournaments.freezeout.models import FORMAT
from scorekeeper.tournaments.money.terms import Item, Terms

PLAYERS = 20
MINUTES_PLAYED = 34
ENTRY = 1000  # in cents
UNPAID = 2

TERMS = Terms(
    "EUR",
    {Item.ENTRY: ENTRY, Item.REBUY: 500, Item.ADD_ON: 500},
    coin=100,
    prizes=(Prize(share=5000), Prize(share=3000), Prize(share=2000), Prize(words="a ham")),
)


def fill() -> list[tuple[str, str]]:
    game = find_game("poker")
    usual = FreezeoutConfig.usual(game)
    setup = replace(usual, stack=10_000, re_entries=0, antes=True, rebuy_chips=10_000, add_on_chips=15_000)
    setup = setup.with_proposed_levels(game, PLAYERS)
    desk = Desk(
        [Person.objects.filter(name=name, regular=True).last() or name for name in NAMES[-PLAYERS:]],
        name="Hold’em night",
        game_key=game.key,
        format=FORMAT,
        rules=plain(setup.table_rules(game.rules_type())),
        setup=setup.plain(),
        listed=True,
    )
    tournament = desk.tournament
    desk.do(_take_fees)
    desk.do(buy_ins.draw, Random(4))
    desk.do(set_clock, MINUTES_PLAYED)
    first, second = tournament.freezeout_tables.order_by("number")
    for entrant in (first.players[2], first.players[5], second.players[3]):
        desk.do(rebuys.rebuy, entrant)
    for table in (first, second, first):
        desk.do(knock_out, table)
    desk.do(lifecycle.run_clock, running=True)

    return [
        (gettext_noop("A hold’em night with prizes: the organiser’s desk"), tournament.get_absolute_url()),
        (gettext_noop("The hold’em night’s projector"), f"{tournament.public_url}projector/"),
        (gettext_noop("A hold’em table’s phone"), first.match.get_absolute_url()),
    ]


def _take_fees(editor: TournamentEditor) -> None:
    editor.tournament.money = TERMS.plain()
    for entrant in list(editor.entrants.values())[UNPAID:]:
        entrant.payments = [ENTRY]
