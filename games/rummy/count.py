"""Depth `cards`: the count after a deal, entered in any order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.cards import Card, in_order
from games.deck_check import check_cards
from games.entries import Entry
from games.messages import Message, Plural, Refused, Text
from games.outcome import Outcome
from games.rummy.arranging import Arrangement, arrange
from games.rummy.deal import RummyDeal
from games.rummy.entries import Answer, LayOff, LeftInHand, NewMeld, Placing
from games.rummy.layout import Layout
from games.rummy.melds import NO_MELD_YET, Meld, lay_off_on, new_meld
from games.rummy.rules import HAND_SIZE
from games.rummy.scoring import score, unplaced_line

ALREADY_LAID = Text("rummy.already_laid", "{seat} has already laid {card}.")
ALREADY_HELD = Text("rummy.already_held", "{seat} already has {card} in hand.")
TWO_OUT = Text("rummy.two_out", "Only one player can go out, and {seat} already has an empty hand.")
ANSWERED_TWICE = Text("rummy.answered_twice", "There is already an answer for {card}.")
WRONG_ANSWER = Text("rummy.wrong_answer", "“{answer}” does not agree with the cards on the table.")
UNANSWERED = Text("rummy.unanswered", "The points depend on where {card} was laid, and nobody has said.")
MISFITS = Plural(
    "rummy.misfits",
    "This card fits in no set or run: {whose}.",
    "These cards fit in no set or run: {whose}.",
)
FITS_NO_MELD = Text("rummy.fits_no_meld", "{card} cannot be laid off on any meld that has {onto_card}.")
WHOSE = Text("rummy.whose", "{cards} ({seat})")
FEW_CARDS = Plural(
    "rummy.few_cards",
    "{seat} has only {count} card, laid and in hand together. Everyone ends with five or more.",
    "{seat} has only {count} cards, laid and in hand together. Everyone ends with five or more.",
)


@dataclass(frozen=True, kw_only=True)
class CountedDeal(RummyDeal):
    @property
    def placings(self) -> list[Placing]:
        return [entry for entry in self.entries if isinstance(entry, Placing)]

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(entry for entry in self.entries if isinstance(entry, Answer))

    @property
    def layout(self) -> Layout:
        return Layout(
            self.table.rules, tuple(each for each in self.placings if not isinstance(each, LeftInHand))
        )

    def cards_of(self, seat: int) -> list[Card]:
        return [card for entry in self.placings if entry.seat == seat for card in entry.cards]

    def enter(self, entry: Entry) -> "CountedDeal":
        """Check the entry. There is no state to update, since all is worked out from `entries`."""
        rules = self.table.rules
        match entry:
            case Answer():
                check_cards([entry.card], rules.cards)
                if any(answer.card == entry.card for answer in self.answers):
                    raise Refused(ANSWERED_TWICE(card=entry.card))
            case NewMeld():
                new_meld(rules, entry.seat, entry.cards)
            case LayOff():
                check_cards([entry.onto], rules.cards)
            case LeftInHand():
                self.check_first_hand(entry.seat)
                if not entry.cards and self.out is not None:
                    raise Refused(TWO_OUT(seat=self.out))
        if isinstance(entry, Placing) and entry.cards:
            self._check_free(entry.cards)
        return self

    @property
    def out(self) -> int | None:
        return next((seat for seat, hand in self.hands.items() if not hand.cards), None)

    def provisional(self) -> Outcome:
        layout = self.layout
        melds, _ = self._table()
        placed = frozenset().union(*(meld.cards for meld in melds))
        unplaced = [
            unplaced_line(layout.rules, seat, cards)
            for seat in self.table.present
            if (cards := [card for card in layout.laid_by(seat) if card not in placed])
        ]
        return score(self, melds, unplaced)

    def close(self) -> Outcome:
        layout = self.layout
        melds, left_over = self._table()
        if left_over:
            raise left_over
        self.check_all_hands()
        if layout.loose or self.answers:
            arrangement = arrange(layout, self.answers)
            self._check_final(arrangement)
            melds = arrangement.melds
        counts = {seat: len(self.cards_of(seat)) for seat in self.table.present}
        warnings = (FEW_CARDS(seat=seat, count=count) for seat, count in counts.items() if count < HAND_SIZE)
        return replace(score(self, melds), warnings=tuple(warnings))

    def _check_free(self, cards: Sequence[Card]) -> None:
        check_cards(cards, self.table.rules.cards)
        for earlier in self.placings:
            for card in in_order(set(cards).intersection(earlier.cards)):
                text = ALREADY_HELD if isinstance(earlier, LeftInHand) else ALREADY_LAID
                raise Refused(text(seat=earlier.seat, card=card))

    def _check_final(self, arrangement: Arrangement) -> None:
        if arrangement.misfits:
            raise Refused(why_impossible(self.layout, arrangement.misfits))
        if wrong := arrangement.wrong_answer:
            raise Refused(WRONG_ANSWER(answer=wrong.describe()), self.entries.index(wrong))
        if arrangement.question:
            raise Refused(UNANSWERED(card=arrangement.question[0].card))

    def _table(self) -> tuple[tuple[Meld, ...], Refused | None]:
        """The melds with the lay-offs that fit, and the refusal for the first lay-off that does not."""
        layout = self.layout
        if not layout.loose:
            return self._attached()
        arrangement = arrange(layout, self.answers)
        for index, entry in enumerate(self.entries):
            if isinstance(entry, LayOff) and entry.card in arrangement.misfits:
                if entry.seat in layout.meldless:
                    why = NO_MELD_YET(seat=entry.seat, cards=entry.cards)
                else:
                    why = FITS_NO_MELD(card=entry.card, onto_card=entry.onto)
                return arrangement.melds, Refused(why, index)
        return arrangement.melds, None

    def _attached(self) -> tuple[tuple[Meld, ...], Refused | None]:
        rules = self.table.rules
        stated = [entry for entry in self.entries if isinstance(entry, NewMeld)]
        melds = tuple(new_meld(rules, entry.seat, entry.cards) for entry in stated)
        waiting = {index: entry for index, entry in enumerate(self.entries) if isinstance(entry, LayOff)}
        while waiting:
            refusals = {}
            for index in sorted(waiting, key=lambda index: waiting[index].card.rank == "A"):
                try:
                    melds = lay_off_on(rules, melds, waiting[index])
                except Refused as refusal:
                    refusals[index] = Refused(refusal.message, index)
                else:
                    del waiting[index]
                    break
            else:
                return melds, refusals[min(refusals)]
        return melds, None


def why_impossible(layout: Layout, misfits: Sequence[Card]) -> Message:
    if layout.meldless:
        seat = layout.meldless[0]
        return NO_MELD_YET(seat=seat, cards=in_order(layout.laid_by(seat)))
    seats = sorted({layout.layers[card] for card in misfits})
    whose = [WHOSE(seat=seat, cards=[c for c in misfits if layout.layers[c] == seat]) for seat in seats]
    return MISFITS(count=len(misfits), whose=whose)
