"""A deal of Belote as its entries arrive, and the checks on each."""

from dataclasses import dataclass, replace
from typing import Self

from games.belote.announcements import appraise
from games.belote.entries import Announce, Count, HasBelote, Take, Tally
from games.belote.pack import ALL_TRICKS, CAPOT, DECK, HAND
from games.belote.rules import BeloteRules
from games.deal import Deal
from games.deck_check import check_cards
from games.entries import Entry
from games.messages import Refused, Text

NOBODY_TOOK = Text("belote.nobody_took", "First say who took.")
TAKEN_ALREADY = Text("belote.taken_already", "{seat} has already taken.")
BELOTE_TWICE = Text("belote.belote_twice", "{seat} already has the belote.")
COUNTED_ALREADY = Text("belote.counted_already", "The tricks are already counted.")
NEEDS_TRUMPS = Text("belote.needs_trumps", "First say which suit is trumps.")
NO_ANNOUNCEMENTS = Text("belote.no_announcements", "This match is played without announcements.")
ANNOUNCED_TWICE = Text("belote.announced_twice", "{card} is already in an announcement by {seat}.")
TOO_MANY_CARDS = Text("belote.too_many_cards", "{seat} cannot announce more than eight cards.")
BELOTE_ELSEWHERE = Text(
    "belote.belote_elsewhere", "{seat} cannot have the belote, since {other_seat} announces {card}."
)
OUT_OF_RANGE = Text(
    "belote.out_of_range", "Tricks come to between 0 and 162, or 252 for a capot, so not to {points}."
)
NO_SINGLE_POINT = Text("belote.no_single_point", "{points} cannot happen: no card is worth one point.")


@dataclass(frozen=True, kw_only=True)
class BeloteDeal(Deal[BeloteRules]):
    take: Take | None = None
    belote: int | None = None  # the seat that has it
    announced: tuple[Announce, ...] = ()
    count: Count | Tally | None = None

    @property
    def trump(self) -> str | None:
        return self.take.trump if self.take else None

    @property
    def tricks(self) -> tuple[int, int] | None:
        """What each side's tricks come to, once they are counted."""
        if (count := self.count) is None:
            return None
        points = count.points(self.trump or "") if isinstance(count, Tally) else count.points
        rest = 0 if points == CAPOT else ALL_TRICKS - points
        return (rest, points) if count.seat % 2 else (points, rest)

    def enter(self, entry: Entry) -> Self:
        if isinstance(entry, Take):
            if self.take:
                raise Refused(TAKEN_ALREADY(seat=self.take.seat))
            return replace(self, take=entry)
        if not self.take:
            raise Refused(NOBODY_TOOK())
        if isinstance(entry, HasBelote):
            if self.belote is not None:
                raise Refused(BELOTE_TWICE(seat=self.belote))
            return replace(self, belote=entry.seat)._with_belote_checked()
        if isinstance(entry, Announce):
            self._check_announcement(entry)
            return replace(self, announced=(*self.announced, entry))._with_belote_checked()
        assert isinstance(entry, Count | Tally)
        self._check_count(entry)
        return replace(self, count=entry)

    def _check_announcement(self, entry: Announce) -> None:
        if not self.table.rules.announcements:
            raise Refused(NO_ANNOUNCEMENTS())
        if not self.trump:
            raise Refused(NEEDS_TRUMPS())
        appraise(entry.cards)
        for earlier in self.announced:
            if shared := [card for card in entry.cards if card in earlier.cards]:
                raise Refused(ANNOUNCED_TWICE(card=shared[0], seat=earlier.seat))
        if sum(len(each.cards) for each in (*self.announced, entry) if each.seat == entry.seat) > HAND:
            raise Refused(TOO_MANY_CARDS(seat=entry.seat))

    def _with_belote_checked(self) -> Self:
        for each in self.announced:
            shown = [card for card in each.cards if card.suit == self.trump and card.rank in "KQ"]
            if shown and self.belote is not None and self.belote != each.seat:
                raise Refused(BELOTE_ELSEWHERE(seat=self.belote, other_seat=each.seat, card=shown[0]))
        return self

    def _check_count(self, entry: Count | Tally) -> None:
        if self.count:
            raise Refused(COUNTED_ALREADY())
        if isinstance(entry, Tally):
            if not self.trump:
                raise Refused(NEEDS_TRUMPS())
            check_cards(entry.cards, DECK)
        elif entry.points in (1, ALL_TRICKS - 1):
            raise Refused(NO_SINGLE_POINT(points=entry.points))
        elif not (0 <= entry.points <= ALL_TRICKS or entry.points == CAPOT):
            raise Refused(OUT_OF_RANGE(points=entry.points))
