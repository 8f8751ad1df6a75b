"""Changes a match at once, for the command line and the demo. Pages go through `web.writes.execute`."""

from collections.abc import Sequence

from games.game import AnyGame
from games.table import Rules
from scorekeeper.clubs.models import Person
from scorekeeper.matches.log import create
from scorekeeper.matches.log.editor import BY_HOST, Author, LogCommand, LogEditor
from scorekeeper.matches.models import Change, Match
from scorekeeper.web.writes import editing


def record(match: Match, command: LogCommand, author: Author = BY_HOST) -> Change:
    """Run and save one command, and refresh `match`."""
    with editing() as edits:
        change = LogEditor.open(edits, match.pk).run(command, author)
    match.refresh_from_db()
    return change


def start(game: AnyGame, rules: Rules, people: Sequence[Person]) -> Match:
    with editing() as edits:
        return create.start(edits, create.blank_record(game, rules, people), people).match
