"""The pad for depth `cards`: who stayed, what each paid and the hands shown, saved in one go."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from games.chips.stacks import NO_CHIPS_LEFT, ante_of, check_players, not_dealt_in
from games.entries import Adjust, Entry
from games.form_input import Fields, Incomplete, Taps
from games.messages import Refused, Text
from games.pad import Batch, Pad
from games.stud import reckoning
from games.stud.entries import Community, Fold, Paid
from games.stud.hand import Hand, ante_up
from games.stud.pads import showdown
from games.stud.pads.showdown import Holding

WHO_STAYED = Text(
    "stud.pad.who_stayed", "Tap who stayed to the end. If the others all folded, tap the winner."
)
HOW_MUCH = Text("stud.pad.how_much_each", "Type what each who stayed paid, with the ante. Then the others.")


class CardsPad(Pad[Hand]):
    def show(self, deal: Hand) -> Mapping[str, Any]:
        return {
            "seats": list(deal.paid),
            "deck": showdown.DECK,
            "may_share": len(deal.paid) >= showdown.CROWDED or bool(deal.community),
        }

    def fields(self, deal: Hand) -> Fields:
        """Up cards come as taps that can be undone: a mistake in them may be why the hand left `moves`."""
        stayed = deal.still_in if _entered(deal) else []
        return {
            "stayed": [str(seat) for seat in stayed],
            "called": [str(max(deal.paid.values()))] if len(stayed) > 1 else [],
            **{
                f"paid-{seat}": [] if chips == ante_of(deal.table, seat) else [str(chips)]
                for seat, chips in deal.paid.items()
            },
            **{f"hand-{seat}": deal.own_cards(seat) for seat in deal.paid},
            "shared": deal.shared,
            "muck": [str(seat) for seat in deal.mucked],
        }

    def read(self, deal: Hand, taps: Taps) -> Batch:
        check_players(deal.table)
        entries = _entries(deal, self.filled(deal, taps))
        played = _played(deal, entries)
        reckoning.check_matched(played)
        showdown.check_all_shown(played)
        if entries == _entered(deal):
            return Batch(close=True)
        return Batch(add=entries, drop=_entered(deal), close=True)

    def explain(self, deal: Hand, taps: Taps) -> Mapping[str, Any]:
        taps = self.filled(deal, taps)
        stayers, called = _stayers(deal, taps), taps.number("called") or 0
        return {
            "all_in": {seat: stack for seat in stayers if (stack := deal.table.total(seat)) <= called},
            "rivals": stayers,
            "holdings": _holdings(taps, stayers),
            "result": showdown.result_of(lambda: _played(deal, _entries(deal, taps))),
        }


def _entered(hand: Hand) -> tuple[Entry, ...]:
    return tuple(entry for entry in hand.entries if not isinstance(entry, Adjust))


def _stayers(hand: Hand, taps: Taps) -> list[int]:
    return [seat for seat in hand.paid if str(seat) in taps.all("stayed")]


def _holdings(taps: Taps, stayers: list[int]) -> list[Holding]:
    mucked, shared = showdown.muckers(taps, stayers), showdown.shared_card(taps)
    return [showdown.holding(taps, seat, shared) for seat in stayers if seat not in mucked]


def _payments(hand: Hand, taps: Taps, stayers: list[int]) -> dict[int, int]:
    table = hand.table
    paid = {seat: ante_of(table, seat) for seat in hand.paid}
    for seat in paid:
        if seat not in stayers and (chips := taps.number(f"paid-{seat}")) is not None:
            paid[seat] = chips
    if len(stayers) == 1:
        # Whatever the winner bet beyond the others came back, so nobody need remember it.
        return paid | {stayers[0]: min(max(paid.values()), table.total(stayers[0]))}
    if (called := taps.number("called")) is None:
        raise Incomplete(HOW_MUCH())
    # Short stacks go all in. The largest pays in full, so that an amount that nobody has is refused.
    richest = max(stayers, key=table.total)
    return paid | {seat: min(called, table.total(seat)) for seat in stayers} | {richest: called}


def _entries(hand: Hand, taps: Taps) -> tuple[Entry, ...]:
    if any(
        str(seat) in taps.all("stayed") or taps.number(f"paid-{seat}") for seat in not_dealt_in(hand.table)
    ):
        raise Refused(NO_CHIPS_LEFT())
    if not (stayers := _stayers(hand, taps)):
        raise Incomplete(WHO_STAYED())
    paid = _payments(hand, taps, stayers)
    entries: list[Entry] = [
        Paid(seat, chips) for seat, chips in paid.items() if chips != ante_of(hand.table, seat)
    ]
    entries += [Fold(seat) for seat in paid if seat not in stayers]
    if len(stayers) > 1:
        entries += map(Community, showdown.shared_card(taps))
        # A player with nothing but up cards has not shown a hand.
        holdings = [
            replace(each, tapped=()) if set(each.tapped) <= set(hand.boards.get(each.seat, ())) else each
            for each in _holdings(taps, stayers)
        ]
        entries += showdown.declarations(holdings, showdown.muckers(taps, stayers), reckoning.HAND_SIZES[0])
    return tuple(entries)


def _played(hand: Hand, entries: tuple[Entry, ...]) -> Hand:
    return reduce(reckoning.enter, entries, ante_up(hand.table, hand.depth))
