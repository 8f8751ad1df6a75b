"""A score sheet for each table, and spare blanks."""

from dataclasses import replace
from itertools import permutations

from django.utils.translation import gettext as _

from games.formatter import side_name
from scorekeeper.matches.log import import_export
from scorekeeper.printing.document import Document
from scorekeeper.printing.packs.sittings import Pack, PaperTable, occasion
from scorekeeper.printing.score_sheet import blank, draw_sheet, filled
from scorekeeper.tournaments.entrants import by_person, numbered
from scorekeeper.tournaments.rounds.config import RoundsConfig


def draw_sheets(document: Document, pack: Pack) -> None:
    """Draw each table's sheet, with any deals already entered, so that play can continue on paper."""
    tournament = pack.tournament
    game, rules, subtitle = tournament.game, tournament.game_rules, occasion(tournament)
    begun = [table.match for table in pack.tables if table.match and table.match.now != table.match.start]
    records = import_export.export_all(begun, by_person(tournament.pk))
    for table in pack.tables:
        if not (match := table.match):
            continue
        if match.pk in records:
            contents = filled(records[match.pk])
        else:
            contents = blank(game, rules, [chair.name for chair in table.chairs])
        contents = replace(contents, names=tuple(_with_number(name, table) for name in contents.names))
        joining = pack.joining(match)
        draw_sheet(document, contents, title=table.title, subtitle=subtitle, joining=joining, signatures=True)


def _with_number(side: str, table: PaperTable) -> str:
    """The desk may key a sheet by a pair's number. Its columns need not be in the order of the seats."""
    for one, other in permutations(table.chairs, 2):
        if one.pair and side == side_name((one.name, other.name)):
            return numbered(side, one.pair)
    return side


def draw_spares(document: Document, pack: Pack) -> None:
    tournament = pack.tournament
    setup = RoundsConfig.read(tournament.setup)
    sizes = [len(table.chairs) for sitting in pack.sittings for table in sitting.tables]
    names = [""] * max([setup.players_at(setup.table_size), *sizes])
    title = _("Round ____, table ____")
    contents = blank(tournament.game, tournament.game_rules, names)
    for _spare in range(pack.spares):
        draw_sheet(document, contents, title=title, subtitle=occasion(tournament), signatures=True)
