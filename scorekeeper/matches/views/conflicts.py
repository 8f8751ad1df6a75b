"""The screens for a write that was not saved: a conflict with its choices, or a question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.http import JsonResponse
from django.template.loader import render_to_string

from games.form_input import Question
from games.formatter import Formatter
from games.messages import Refused
from scorekeeper.matches.display.history import describe_change
from scorekeeper.matches.display.scoreboard import row
from scorekeeper.matches.models import Step
from scorekeeper.matches.views.access import TableRequest
from scorekeeper.matches.views.responses import reason_for, refused
from scorekeeper.web.writes import Stale


@dataclass(frozen=True)
class Way:
    """A choice on the conflict screen: a button that sends the write again with these fields changed."""

    label: str
    fields: Mapping[str, object]
    warning: str = ""

    @property
    def query(self) -> str:
        return urlencode(self.fields)


def conflict_screen(
    visit: TableRequest, refusal: Refused, ways: Sequence[Way], *, saved: Step | None, **more: Any
) -> str:
    """`saved` is the deal that the write was meant for. `more` goes to `matches/conflict.html`."""
    game, names = visit.match.game, visit.names
    context = {"reason": reason_for(refusal, names), "ways": ways, **more}
    if isinstance(refusal, Stale) and (last := visit.match.changes.order_by("number").last()):
        context["last"] = describe_change(game, last, names).headline
    if saved and saved.has_entries:
        context["theirs"] = row(game, saved, names)
        context["their_entries"] = [
            entry.describe() for entry in saved.deal(game).entries[-3:] if saved.is_open
        ]
    return render_to_string("matches/conflict.html", context)


def ask(question: Question, visit: TableRequest, formatter: Formatter, *, mends: bool = True) -> JsonResponse:
    """Put a question to the player. Each reply is a button that sends the write again with its fields.

    With `mends`, the entry can also go back on the pad.
    """
    replies = [(reply.lines, urlencode(reply.fields)) for reply in question.replies]
    context = {"question": question.message, "replies": replies, "formatter": formatter, "mends": mends}
    return refused(
        question, visit.names, asks=True, choice=render_to_string("matches/question.html", context)
    )
