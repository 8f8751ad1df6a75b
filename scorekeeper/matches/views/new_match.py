"""Three ways to start a casual match: the form, a rematch, and a record."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.entries import Adjust
from games.form_input import Taps
from games.game import AnyGame
from games.house_rules import RuleField
from games.limits import MAX_RECORD_BYTES, tidy_name
from games.match import check_players
from games.messages import Refused, Text
from games.record import BadRecord, Record, load_record, parse_json
from games.registry import all_games
from games.report import located
from scorekeeper.clubs import house_rules, regulars
from scorekeeper.clubs.models import Club, HouseRules, Person
from scorekeeper.clubs.rule_fields import rules_context
from scorekeeper.matches.log import create
from scorekeeper.matches.log.editor import Author, LogEditor
from scorekeeper.matches.log.seat_commands import check_names
from scorekeeper.matches.models import Match, new_secret
from scorekeeper.matches.names import MatchNames
from scorekeeper.matches.views.access import TableRequest, author_of, recent_tokens, remember, table_view
from scorekeeper.matches.views.base import TableCommand
from scorekeeper.web import i18n
from scorekeeper.web.access import is_organiser
from scorekeeper.web.edits import Edits
from scorekeeper.web.form_data import FormData
from scorekeeper.web.ratelimit import Limit
from scorekeeper.web.uploads import takes_file
from scorekeeper.web.writes import Answer, Command, Facts, answer_to, execute

STARTS = Limit(30, 600)
NAME_FIELDS = 4  # to begin with; one more appears as the last is filled
NAMES_OFFERED = 12
# Limits on imports by non-organisers, since replaying a long record slows down every table.
STRANGERS_DEALS = 200
STRANGERS_ENTRIES = 10_000
STRANGERS_EXTRAS = 200  # table events and adjustments

ASK_THE_ORGANISER = Text(
    "import.too_long", "This record has more than {limit} deals. Ask the organiser to import it."
)
TOO_CROWDED = Text("import.too_crowded", "This record is very long. Ask the organiser to import it.")


def may_start(request: HttpRequest) -> bool:
    return is_organiser(request) or Club.current().casual_matches


def used_names(request: HttpRequest) -> list[str]:
    """The names at this phone's recent casual matches: the latest match's first, in seat order."""
    matches = Match.objects.filter(host="", link__token__in=recent_tokens(request)).order_by("-started")
    names = [
        each.person.name
        for match in matches.prefetch_related("participants__person")
        for each in MatchNames(match).players
    ]
    # Leave out the labels of anonymous people. They are found by name, since a rematch copies them.
    labels = set(Person.objects.filter(anonymous=True, name__in=names).values_list("name", flat=True))
    spellings: dict[str, str] = {}
    for name in names:
        if name not in labels:
            spellings.setdefault(name.casefold(), name)
    return list(spellings.values())[:NAMES_OFFERED]


def usual_game(request: HttpRequest) -> AnyGame:
    """The game at this phone's latest table, or else the first in the list."""
    tokens, games = recent_tokens(request), all_games()
    played = {
        match.link.token: match
        for match in Match.objects.filter(link__token__in=tokens).select_related("link")
    }
    return next((played[token].game for token in tokens if token in played), next(iter(games.values())))


@dataclass(frozen=True)
class NewMatch:
    game: AnyGame
    taps: Taps

    @property
    def typed(self) -> list[str]:
        return list(self.taps.all("name"))[: 2 * self.game.seats[-1] + NAME_FIELDS]

    @property
    def filled(self) -> list[int]:
        return [place for place, name in enumerate(self.typed) if name.strip()]

    @cached_property
    def saved_rules(self) -> list[HouseRules]:
        return house_rules.saved(self.game)

    @property
    def chosen_rules(self) -> HouseRules | None:
        chosen = self.taps.text(f"saved-{self.game.key}")
        fitting = (
            saved for saved in self.saved_rules if (str(saved.pk) == chosen if chosen else saved.usual)
        )
        return next(fitting, None)

    @property
    def proposed(self) -> Any:
        return self.game.proposed(max(len(self.filled), self.game.seats[0]), tournament=False)

    @property
    def fields(self) -> list[RuleField]:
        return house_rules.fields(self.game, self.proposed, self.chosen_rules, self.taps)

    @property
    def dealer(self) -> int | None:
        """The chosen dealer, or None for the default, which is the last player however many are added."""
        chosen = self.taps.text("dealer") != self.taps.text("dealer.was")
        return self.taps.choice("dealer", self.filled) if chosen else None

    @property
    def rules(self) -> Any:
        """The rules as the form has them so far, or the proposed ones while it has a mistake."""
        try:
            return house_rules.read(self.game, self.proposed, self.fields, None)
        except Refused:
            return self.proposed

    def context(self, offered: list[str]) -> dict[str, Any]:
        used, rules = max(self.filled, default=-1) + 1, self.rules
        count = max(used, min(max(used + 1, NAME_FIELDS), self.game.seat_counts(rules)[-1]))
        seats = {self.typed[place].strip().lower(): seat for seat, place in enumerate(self.filled, start=1)}
        return rules_context(self.game, [field for field in self.fields if not field.option.at_desk]) | {
            "has_partners": rules.has_partners,
            "games": all_games().values(),
            # Every seat has a field, though some are hidden, so that tapping a name needs no request.
            "names": (self.typed[:used] + [""] * self.game.seats[-1])[: max(count, self.game.seats[-1])],
            "names_shown": count,
            "offered": [(name, seats.get(name.lower())) for name in offered],
            "dealers": [(place, self.typed[place]) for place in self.filled],
            "dealer": self.dealer,
            "saved_rules": self.saved_rules,
            "chosen_rules": self.chosen_rules,
        }

    def start(self, edits: Edits, author: Author) -> LogEditor:
        names = [tidy_name(self.typed[place]) for place in self.filled]
        check_players(self.game, len(names))
        check_names(names)
        rules = house_rules.read(self.game, self.proposed, self.fields, len(names))
        dealer = None if self.dealer is None else self.filled.index(self.dealer)
        # Anyone can type a name, so only an organiser's typing puts a match on a regular's page.
        known = regulars.named(names) if author.organiser else {}
        people = [known.pop(name, Person(name=name)) for name in names]
        return create.start(edits, create.blank_record(self.game, rules, people, dealer), people, author)


@dataclass
class StartMatch(Command[Edits]):
    start: Callable[[Edits], LogEditor]

    def open(self, edits: Edits) -> Edits:
        edits.reads()  # start again if a person is merged or renamed meanwhile
        return edits

    def depends_on(self, editor: Edits) -> Facts:
        return {}

    def apply(self, editor: Edits) -> None:
        self.match = self.start(editor).match

    def answer(self, editor: Edits) -> Answer:
        return {"match": self.match.pk}


class Rematch(TableCommand):
    """Starts a rematch. Everyone who asks is sent to the same new match."""

    def depends_on(self, editor: LogEditor) -> Facts:
        return {}

    def apply(self, editor: LogEditor) -> None:
        if editor.match.rematch_id is None:
            editor.match.rematch = _again(editor, self.visit.author).match
            editor.tell_phones()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    _check_allowed(request)
    sent, games = FormData(request), all_games()
    key = sent.taps.text("game") or request.GET.get("game", "")
    form = NewMatch(games.get(key) or usual_game(request), sent.taps)
    context = form.context(used_names(request)) | {"nonce": sent.text("nonce") or new_secret()}
    if sent.text("redraw"):
        return render(request, "matches/new_form.html", context)
    if is_organiser(request):
        context["regulars"] = regulars.in_order()
    if request.method != "POST":
        return render(request, "matches/new.html", context)
    try:
        return _once(request, sent.request_id, form.start)
    except Refused as refusal:
        return render(request, "matches/new.html", context | {"refusal": refusal.message}, status=422)


@require_POST
@table_view
def rematch(visit: TableRequest) -> HttpResponse:
    if visit.match.host:
        raise PermissionDenied
    if visit.match.rematch is None:
        _check_allowed(visit.request)
        _count(visit.request)
        execute(Rematch(visit), FormData(visit.request).request_id, {})
    return _let_in(
        visit.request, get_object_or_404(Match, pk=visit.reloaded().match.rematch_id), visit.author
    )


@takes_file(MAX_RECORD_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_(request: HttpRequest) -> HttpResponse:
    _check_allowed(request)
    context: dict[str, Any] = {"nonce": new_secret(), "megabytes": MAX_RECORD_BYTES // 1_000_000}
    if not (upload := request.FILES.get("record")):
        return render(request, "matches/import.html", context)
    content = upload.read(MAX_RECORD_BYTES + 1)

    def start(edits: Edits, author: Author) -> LogEditor:
        record = _record(content, author)
        return create.start(edits, record, [Person(name=name) for name in record.names], author)

    try:
        return _once(request, sha256(FormData(request).request_id.encode() + content).hexdigest(), start)
    except BadRecord as bad:
        context["refusal"] = i18n.formatter(bad.names).say(located(bad))
    except Refused as refusal:
        context["refusal"] = i18n.translate(refusal.message)
    return render(request, "matches/import.html", context, status=422)


def _record(content: bytes, author: Author) -> Record:
    match data := parse_json(content):
        case {"deals": list(deals)} if len(deals) > STRANGERS_DEALS and not author.organiser:
            raise Refused(ASK_THE_ORGANISER(limit=STRANGERS_DEALS))
        case {"deals": list(deals)} if not author.organiser and _is_crowded(deals, data.get("events")):
            raise Refused(TOO_CROWDED())
    return load_record(data)


def _is_crowded(deals: list[Any], events: object) -> bool:
    """Whether an unvalidated record has too many entries, events or adjustments for a non-organiser."""
    lists = [deal.get("entries") for deal in deals if isinstance(deal, dict)]
    entries = [entry for each in lists if isinstance(each, list) for entry in each]
    extras = sum(isinstance(entry, dict) and entry.get("type") == Adjust.type for entry in entries)
    extras += len(events) if isinstance(events, list) else 0
    return len(entries) > STRANGERS_ENTRIES or extras > STRANGERS_EXTRAS


def _again(editor: LogEditor, author: Author) -> LogEditor:
    """The same seats and rules, with the next player dealing first."""
    match, game = editor.match, editor.game
    table, first = match.table, match.first_table
    players = [player for player in table.seats if player is not None]
    rules = table.rules
    try:
        check_players(game, len(players))
        rules.check(len(players))
    except Refused:
        players, rules = list(range(len(first.players))), first.rules
    dealt_first = first.seats[first.dealer]
    dealer = (players.index(dealt_first) + 1) % len(players) if dealt_first in players else None
    # Whoever was a guest stays one, even if a regular has the same name.
    seated = [editor.players[player].person for player in players]
    people = [each if each.regular and author.organiser else Person(name=each.name) for each in seated]
    return create.start(editor.edits, create.blank_record(game, rules, people, dealer), people, author)


def _once(request: HttpRequest, request_id: str, start: Callable[[Edits, Author], LogEditor]) -> HttpResponse:
    """Start a match and go to it. Sending the same form twice starts only one."""
    author = author_of(request)
    if (answer := answer_to(request_id)) is None:
        _count(request)
        answer = execute(StartMatch(lambda edits: start(edits, author)), request_id, {})
    return _let_in(request, get_object_or_404(Match, pk=answer["match"]), author)


def _let_in(request: HttpRequest, match: Match, author: Author) -> HttpResponse:
    """Redirect to the match, unless its link has been replaced and this phone does not have the new one."""
    if match.link.on_offer or author.organiser or match.link.token in recent_tokens(request):
        return remember(request, redirect(match), match, author)
    return render(request, "matches/join.html", {"replaced": True}, status=403)


def _check_allowed(request: HttpRequest) -> None:
    if not may_start(request):
        raise PermissionDenied


def _count(request: HttpRequest) -> None:
    if not is_organiser(request):
        STARTS.hit(request)
