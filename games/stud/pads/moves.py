"""The pad for depth `moves`: one tap for each up card, and one for each action."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from games.cards import Card
from games.chips.stacks import check_players
from games.entries import Entry
from games.form_input import NOT_UNDERSTOOD, Incomplete, Taps
from games.messages import Message, Refused, Text, Unreadable
from games.pad import Batch, Pad
from games.stud import betting, streets
from games.stud.entries import Action, Bet, BringIn, Call, Check, Community, Fold, Up, Word
from games.stud.hand import FIRST_STREET, BettingRound, Hand
from games.stud.pads import showdown
from games.stud.pads.showdown import Holding
from games.stud.pots import pots_so_far
from games.stud.reckoning import HAND_SIZES

STREETS = {
    3: Text("stud.street.3", "Third street"),
    4: Text("stud.street.4", "Fourth street"),
    5: Text("stud.street.5", "Fifth street"),
    6: Text("stud.street.6", "Sixth street"),
    7: Text("stud.street.7", "Seventh street"),
}

FOLD = Text("stud.do.fold", "Fold")
CHECK = Text("stud.do.check", "Check")
CALL = Text("stud.do.call", "Call {chips}")
BRING_IN = Text("stud.do.bring_in", "Bring in {chips}")
WAGERS: dict[Word, Text] = {
    "complete": Text("stud.do.complete", "Complete to {chips}"),
    "bet": Text("stud.do.bet", "Bet {chips}"),
    "raise": Text("stud.do.raise", "Raise to {chips}"),
}

KEEP_GOING = Text("stud.pad.keep_going", "Each tap is saved at once.")


@dataclass(frozen=True)
class Button:
    value: str
    kind: str
    label: Message
    all_in: bool


@dataclass(frozen=True)
class PlayerOnScreen:
    """A seat as the others see it."""

    seat: int
    board: tuple[Card, ...]
    chips: int
    put: int
    folded: bool


class MovesPad(Pad[Hand]):
    def show(self, deal: Hand) -> Mapping[str, Any]:
        if len(deal.paid) < 2:
            return {"stage": "idle"}
        put = deal.round.put if deal.round else {}
        context = {
            "street": STREETS[deal.street](),
            "pots": pots_so_far(deal),
            "places": [
                PlayerOnScreen(
                    seat, deal.boards.get(seat, ()), deal.chips(seat), put.get(seat, 0), seat in deal.folded
                )
                for seat in deal.paid
            ],
            "deck": showdown.DECK,
            "may_share": streets.may_share(deal) and len(deal.paid) >= showdown.CROWDED,
        }
        if streets.is_uncontested(deal):
            return context | {"stage": "won"}
        if streets.at_showdown(deal):
            return context | {
                "stage": "showdown",
                "seats": _undeclared(deal),
                "down": streets.down_cards(deal),
            }
        if deal.round is None:
            return context | {"stage": "dealing", "turn": streets.awaiting_cards(deal)[0]}
        return context | _betting(deal, deal.round)

    def read(self, deal: Hand, taps: Taps) -> Batch:
        check_players(deal.table)
        if card := taps.card("up"):
            return Batch(add=(Up(next(iter(streets.awaiting_cards(deal) or deal.still_in)), card),))
        if card := taps.card("community"):
            return Batch(add=(Community(card),))
        if taps.text("act"):
            actions = {_value(action): action for seat in deal.paid for action in _actions(seat)}
            if taps.text("act") not in actions:
                raise Unreadable(NOT_UNDERSTOOD())
            action = actions[taps.text("act")]
            if isinstance(action, Bet) and deal.round:
                action = replace(action, word=_word(deal, deal.round, action))
            return Batch(add=(action,))
        if not _is_played_out(deal):
            raise Incomplete(KEEP_GOING())
        added = _declarations(deal, taps)
        showdown.check_all_shown(reduce(streets.enter, added, deal))
        return Batch(add=tuple(added), close=True)

    def explain(self, deal: Hand, taps: Taps) -> Mapping[str, Any]:
        if not _is_played_out(deal):
            return {}
        return {
            "rivals": _undeclared(deal),
            "holdings": _holdings(deal, taps),
            "result": showdown.result_of(lambda: reduce(streets.enter, _declarations(deal, taps), deal)),
        }


def _is_played_out(hand: Hand) -> bool:
    return streets.is_uncontested(hand) or streets.at_showdown(hand)


def _betting(hand: Hand, current: BettingRound) -> dict[str, Any]:
    assert current.turn is not None
    try:
        betting.check_wager(hand, current, current.turn)
        no_raise = None
    except Refused as refusal:
        no_raise = refusal.message
    return {
        "stage": "betting",
        "turn": current.turn,
        "why": None if current.put else current.why,
        "buttons": list(_buttons(hand, current, current.turn)),
        "no_raise": no_raise,
    }


def _actions(seat: int) -> tuple[Action, ...]:
    return Fold(seat), BringIn(seat), Check(seat), Call(seat), Bet(seat), Bet(seat, big=True)


def _kind(action: Action) -> str:
    return "big" if isinstance(action, Bet) and action.big else action.type


def _value(action: Action) -> str:
    return f"{_kind(action)} {action.seat}"


def _buttons(hand: Hand, current: BettingRound, seat: int) -> Iterator[Button]:
    costs = set()
    for action in _actions(seat):
        try:
            after = streets.enter(hand, action)
        except Refused:
            continue
        cost = after.paid[seat] - hand.paid[seat]
        # For a short stack, two actions can cost the same. Offer only the first.
        if not cost or cost not in costs:
            yield Button(
                _value(action), _kind(action), _label(hand, current, action, cost), not after.chips(seat)
            )
        costs.add(cost)


def _label(hand: Hand, current: BettingRound, action: Action, cost: int) -> Message:
    match action:
        case Fold():
            return FOLD()
        case Check():
            return CHECK()
        case Call():
            return CALL(chips=cost)
        case BringIn():
            return BRING_IN(chips=cost)
    return WAGERS[_word(hand, current, action)](chips=current.put.get(action.seat, 0) + cost)


def _word(hand: Hand, current: BettingRound, bet: Bet) -> Word:
    total = current.put.get(bet.seat, 0) + streets.enter(hand, bet).paid[bet.seat] - hand.paid[bet.seat]
    if not current.wagers and total == current.bet and (current.high or hand.street == FIRST_STREET):
        return "complete"
    return "raise" if current.high else "bet"


def _undeclared(hand: Hand) -> list[int]:
    return [seat for seat in hand.still_in if seat not in hand.shown and seat not in hand.mucked]


def _holdings(hand: Hand, taps: Taps) -> list[Holding]:
    if streets.is_uncontested(hand):
        return []
    mucked = showdown.muckers(taps, _undeclared(hand))
    showing = [seat for seat in _undeclared(hand) if seat not in mucked]
    return [showdown.holding(taps, seat, hand.boards[seat] + hand.shared) for seat in showing]


def _declarations(hand: Hand, taps: Taps) -> list[Entry]:
    if streets.is_uncontested(hand):
        return []
    mucked = showdown.muckers(taps, _undeclared(hand))
    return showdown.declarations(_holdings(hand, taps), mucked, least=HAND_SIZES[-1])
