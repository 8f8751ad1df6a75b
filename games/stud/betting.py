"""One round of fixed-limit betting: who starts, what each action costs, and when it is over."""

from dataclasses import replace

from games.chips.ranking import Category, from_the_top, precedence, value_of
from games.messages import Message, Refused, Text
from games.stud.entries import Action, Bet, BringIn, Call, Check, Fold
from games.stud.hand import FIRST_STREET, BettingRound, Hand, fold

LOWEST = Text("stud.starts.lowest", "{card} is lowest")
BEST_BOARD = Text("stud.starts.best", "{cards} is the best board")
TIED_BY_SEAT = Text("stud.starts.by_seat", "{cards} ties for the best board, so the lowest seat starts")
TIED_BY_SUIT = Text("stud.starts.by_suit", "{cards} ties for the best board, and has the highest suit")
PASSED_ON = Text("stud.starts.passed_on", "{why}, but {seat} is all in")

OUT_OF_TURN = Text("stud.out_of_turn", "{turn_seat} is next to act, not {seat}.")
MUST_BRING_IN = Text("stud.must_bring_in", "{seat} has the lowest card, and must bring in or complete.")
MUST_OPEN = Text("stud.must_open", "Nobody has brought in yet: {seat} must bring in, complete or fold.")
LATE_BRING_IN = Text("stud.late_bring_in", "Only the first chips on third street are a bring-in.")
CANNOT_CHECK = Text("stud.cannot_check", "{seat} cannot check: there is {chips} to call.")
NOTHING_TO_CALL = Text("stud.nothing_to_call", "There is nothing to call: {seat} may check.")
CAPPED = Text("stud.capped", "This round has reached its limit of bets and raises ({limit}).")
NOT_REOPENED = Text(
    "stud.not_reopened",
    "{seat} has already acted, and an all-in of less than half a bet allows no new raise.",
)
TOO_SHORT = Text("stud.too_short", "{seat} has no chips beyond the call.")
NOBODY_TO_RAISE = Text("stud.nobody_to_raise", "Everyone else is all in, so there is nobody to raise.")
NO_BIG_BET = Text(
    "stud.no_big_bet",
    "The big bet can be chosen only on fourth street, with a pair showing, where the house rules allow it.",
)


def open_round(hand: Hand) -> BettingRound:
    """The round that follows the street's cards. It may be over before it starts."""
    rules, first = hand.rules, hand.street == FIRST_STREET
    seat, why = _lowest_card(hand) if first else _best_board(hand)
    paired = any(value_of(hand.boards[other]).category is Category.PAIR for other in hand.still_in)
    fresh = BettingRound(
        turn=None,
        why=why if hand.chips(seat) else PASSED_ON(why=why, seat=seat),
        bet=rules.small_bet if hand.street <= 4 else rules.big_bet,
        forced=seat if first else None,
        open_pair=rules.open_pair_big_bet and hand.street == 4 and paired,
    )
    return _turn_from(hand, fresh, seat)


def awaits_bring_in(hand: Hand, betting: BettingRound) -> bool:
    return hand.street == FIRST_STREET and not betting.high


def act(hand: Hand, betting: BettingRound, action: Action) -> Hand:
    """The hand after one action in a round that is under way, or `Refused`."""
    seat = action.seat
    assert betting.turn is not None
    if seat != betting.turn:
        raise Refused(OUT_OF_TURN(turn_seat=betting.turn, seat=seat))
    if awaits_bring_in(hand, betting) and not isinstance(action, BringIn | Bet):
        if seat == betting.forced:
            raise Refused(MUST_BRING_IN(seat=seat))
        if not isinstance(action, Fold):
            raise Refused(MUST_OPEN(seat=seat))
    match action:
        case Fold():
            hand = fold(hand, seat)
        case Check() if betting.to_call(seat):
            raise Refused(CANNOT_CHECK(seat=seat, chips=betting.to_call(seat)))
        case Call() if not betting.to_call(seat):
            raise Refused(NOTHING_TO_CALL(seat=seat))
        case BringIn():
            if not awaits_bring_in(hand, betting):
                raise Refused(LATE_BRING_IN())
            betting = replace(betting, high=hand.rules.bring_in)
        case Bet():
            betting = _wager(hand, betting, action)
    chips = 0 if isinstance(action, Fold) else min(betting.to_call(seat), hand.chips(seat))
    hand = replace(hand, paid={**hand.paid, seat: hand.paid[seat] + chips})
    betting = replace(
        betting, put={**betting.put, seat: betting.put.get(seat, 0) + chips}, acted=betting.acted | {seat}
    )
    return replace(hand, round=_turn_from(hand, betting, seat + 1))


def check_wager(hand: Hand, betting: BettingRound, seat: int) -> None:
    if betting.wagers >= hand.rules.max_bets and not betting.uncapped:
        raise Refused(CAPPED(limit=hand.rules.max_bets))
    if seat in betting.acted:
        raise Refused(NOT_REOPENED(seat=seat))
    if hand.chips(seat) <= betting.to_call(seat):
        raise Refused(TOO_SHORT(seat=seat))
    if hand.with_chips == [seat]:
        raise Refused(NOBODY_TO_RAISE())


def _wager(hand: Hand, betting: BettingRound, bet: Bet) -> BettingRound:
    check_wager(hand, betting, bet.seat)
    if bet.big:
        if not betting.open_pair:
            raise Refused(NO_BIG_BET())
        betting = replace(betting, bet=hand.rules.big_bet)
    high = min(betting.last_full + betting.bet, betting.put.get(bet.seat, 0) + hand.chips(bet.seat))
    if awaits_bring_in(hand, betting) and high <= hand.rules.bring_in:
        return replace(betting, high=hand.rules.bring_in)
    if 2 * (high - betting.last_full) < betting.bet:
        return replace(betting, high=high)
    return replace(betting, high=high, last_full=high, wagers=betting.wagers + 1, acted=frozenset())


def _turn_from(hand: Hand, betting: BettingRound, seat: int) -> BettingRound:
    """Gives the turn to the first player, from this seat on, who still has to act."""
    rules, able = hand.rules, hand.with_chips
    waiting = [
        other for other in able if betting.to_call(other) or (len(able) > 1 and other not in betting.acted)
    ]
    heads_up = len(hand.still_in) == 2 and betting.wagers < rules.max_bets
    return replace(
        betting,
        turn=min(waiting, key=lambda other: (other < seat, other), default=None),
        uncapped=betting.uncapped or (heads_up and not rules.cap_heads_up),
    )


def _lowest_card(hand: Hand) -> tuple[int, Message]:
    seat = min(hand.still_in, key=lambda seat: precedence(hand.boards[seat][0]))
    return seat, LOWEST(card=hand.boards[seat][0])


def _best_board(hand: Hand) -> tuple[int, Message]:
    values = {seat: value_of(hand.boards[seat]) for seat in hand.still_in}
    best = [seat for seat, value in values.items() if value == max(values.values())]
    seat, why = best[0], BEST_BOARD if len(best) == 1 else TIED_BY_SEAT
    if len(best) > 1 and hand.rules.board_ties == "suit":
        seat, why = max(best, key=lambda seat: from_the_top(hand.boards[seat])), TIED_BY_SUIT
    return seat, why(cards=hand.boards[seat])
