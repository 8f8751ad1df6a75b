"""What a freezeout's buttons and forms promise, at the desk and at the tables."""

from scorekeeper.tournaments.freezeout import level_clock
from tests.crossing.at_desk import SLACK
from tests.crossing.markup import label_of
from tests.crossing.readings import reads
from tests.crossing.words import figures_in, people_in, person_in, said
from tests.tournaments.freezeout.evenings import REBUYS

STACK, REBUY, ADD_ON = 1000, REBUYS["rebuy_chips"], REBUYS["add_on_chips"]


@reads("freezeout:draw")
def draw(promise, shown):
    promise.is_done = lambda room: room.named("table")
    playing = shown.room.named("here") or shown.room.named("entered")
    promise.free = {("total", 0, who) for who in shown.room.named("entered")} | {("here",)}
    promise.conditions["everyone who is here has a stack"] = lambda before, after: (
        all(after["total", 0, who] == STACK for who in playing)
        and after.chips == STACK * len(after.named("table"))
    )


@reads("freezeout:take_back")
def take_the_seats_back(promise, shown):
    for who in shown.room.named("table"):
        promise.total(0, who, 0, was=shown.room["total", 0, who])
    promise.conditions["nobody has a seat"] = lambda before, after: not after.named("table")


@reads("freezeout:go_to", "freezeout:set_clock")
def go_to_a_level(promise, shown):
    def stage(room):
        return level_clock.now(room.tournament).stage.index

    promise.conditions["that level is played"] = lambda before, after: (
        stage(after) == int(shown.value("stage"))
    )
    for was in shown.page.all("section", having='id="level"'):
        promise.conditions["it left the level that was shown"] = lambda before, after, was=was: (
            stage(before) == int(was.get("data-stage"))
        )
    for [minutes] in said("with N min left", shown.text):
        promise.conditions[f"{minutes} min are left"] = lambda before, after, minutes=minutes: (
            abs(after.seconds_left - 60 * minutes) < SLACK
        )


@reads("freezeout:confirm", "freezeout:table_confirm")
def moved(promise, shown):
    """A move that was made already is not made again, wherever that player has gone since."""
    text = (shown.form.parent if shown.table else shown.form).text
    moves = {who: (0, to) for who, _from, to in said("WHO from table N to table N", text)}
    for [final] in said("The final table is table N", text):
        moves = dict.fromkeys(people_in(text), (0, final))
    promise.conditions[f"the moves are {moves}"] = lambda before, after: (
        all(after["table", 0, who] == to[1] or not before["moving", who] for who, to in moves.items())
        and all(
            who in moves for who in before.named("table") if after["table", 0, who] != before["table", 0, who]
        )
    )


@reads("freezeout:big_blind")
def send_the_big_blind(promise, shown):
    who, [[table]] = person_in(shown.button.text), said("They move to table N", shown.form.text)
    promise.was["table", 0, who], promise.becomes["table", 0, who] = shown.table[1], table
    promise.conditions["nobody else moves"] = lambda before, after: all(
        after["table", 0, other] == before["table", 0, other] for other in before.named("table") - {who}
    )


@reads("freezeout:move_back")
def undo_a_move(promise, shown):
    who = shown.subject if "from table" in shown.button.text else person_in(shown.form.parent.text)
    promise.rests_on(("table", 0, who))
    promise.becomes["table", 0, who] = shown.table[1]


@reads("freezeout:instead")
def move_someone_else(promise, shown):
    [[table]] = said("Who goes to table N", shown.form.text)
    promise.becomes["moving", person_in(shown.text)] = table


@reads("freezeout:buy_in")
def give_a_seat_and_chips(promise, shown):
    near = shown.form.inside("li")
    who = (people_in(shown.form.text) or (near.tag == "li" and people_in(near.text)) or [shown.subject])[0]
    promise.is_done = lambda room: room["table", 0, who]
    promise.was["table", 0, who] = 0
    promise.gains["total", 0, who] = STACK
    promise.free.add(("here", who))


def _buyer(shown):
    """Whoever must be ticked for the button to show, or else the page's subject, or the nearest name."""
    near = shown.form.by_id(shown.button.get("data-when")).parent or shown.page.one("h1")
    near = near if people_in(near.text) else shown.form.parent
    while not people_in(near.text):
        near = near.parent
    return person_in(near.text)


@reads("freezeout:rebuy", "freezeout:table_rebuy")
def rebuy(promise, shown):
    who = _buyer(shown)
    promise.rests_on(("rebuys", who))
    promise.gains |= {("rebuys", who): 1, ("total", 0, who): REBUY}
    promise.becomes["out", who] = False


@reads("freezeout:add_on")
def add_on(promise, shown):
    """Those who have had it meanwhile get no second."""
    for who in shown.chosen("player") or [shown.subject]:
        promise.becomes["add_ons", who] = 1
        promise.free.add(("total", 0, who))
        promise.conditions[f"{who} gets its chips once"] = lambda before, after, who=who: (
            after["total", 0, who] - before["total", 0, who] == ADD_ON * (1 - before["add_ons", who])
        )


@reads("freezeout:no_rebuy", "freezeout:no_add_on")
def take_a_purchase_back(promise, shown):
    what, chips = ("rebuys", REBUY) if "rebuy" in shown.button.text else ("add_ons", ADD_ON)
    promise.rests_on((what, shown.subject))
    promise.gains[what, shown.subject] = -1
    promise.free.add(("total", 0))  # someone else may have those chips by now
    promise.conditions["its chips leave play, unless a count had missed them"] = lambda before, after: (
        after.chips == before.chips - chips or after.chips == before.chips <= after.chips_issued
    )


@reads("freezeout:fix")
def cannot_move_about(promise, shown):
    who, fixed = shown.subject, shown.button.text == "Cannot move about"
    promise.free.add(("pin", who))
    promise.conditions[shown.button.text] = lambda before, after: bool(after["pin", who]) == fixed


@reads("freezeout:write_off")
def accept_the_count(promise, shown):
    [[chips]] = said("chips in play become N", shown.text)
    promise.conditions[f"{chips} are in play"] = lambda before, after: after.chips == chips


@reads("freezeout:retire", "freezeout:cancel")
def leave_with_chips(promise, shown):
    who = person_in(shown.text)
    promise.total(0, who, 0, was=next(iter(figures_in(shown.text)), STACK))
    has_a_place = bool(promise.moves.get(who, [""])[0])  # as when it is a re-entry that is taken back
    promise.becomes |= {("table", 0, who): 0, ("out", who): "is out" in shown.text or has_a_place}


@reads("freezeout:undo", "freezeout:reorder")
def correct_an_elimination(promise, shown):
    for who, chips in said(r"WHO (?:is back in[^.]*, with|then has) N", shown.text):
        promise.total(0, who, chips)
        promise.becomes["out", who] = False
    for [who] in said("WHO is out", shown.text):
        promise.total(0, who, 0)
        promise.becomes["out", who] = True


@reads("freezeout:out")
def knock_out(promise, shown):
    losers = shown.chosen("out") or people_in(shown.page.one("h1").text)
    takers = people_in(shown.button.text)
    for who in losers:
        promise.was["out", who], promise.becomes["out", who] = False, True
        promise.total(0, who, 0)
    promise.free.add(("total", 0, *takers))  # anyone's, if nobody knows who won
    promise.conditions["the chips stay in play"] = lambda before, after: before.chips == after.chips


@reads("freezeout:table_undo")
def not_out_after_all(promise, shown):
    named = people_in(shown.form.parent.text)
    promise.was = {("out", who): True for who in named}
    promise.becomes = {("out", who): False for who in named}
    promise.free.add(("total", 0))  # the button does not say who gives the chips back

    def chips_are_kept(before, after):
        """A penalty goes with its hand, which may also explain what a later count found amiss."""
        expected = before.chips - after.adjustments_removed_since(before)
        return sorted([expected, after.chips, after.chips_issued])[1] == after.chips

    promise.conditions["the chips stay, or come nearer to those issued"] = chips_are_kept


@reads("freezeout:count")
def count(promise, shown):
    for field in shown.form.all("input", having="placeholder"):
        if typed := shown.value(field.get("name")):
            key = "total", 0, person_in(label_of(shown.form, field.get("name")))
            allowed = int(typed), figures_in(field.get("placeholder"))[0]
            promise.becomes[key] = int(typed)
            promise.conditions[f"{key} was as shown"] = lambda before, after, key=key, allowed=allowed: (
                before[key] in allowed
            )


@reads("freezeout:deal_now")
def deal_now(promise, shown):
    for who in people_in(shown.form.parent.text):
        promise.conditions[f"{who} is dealt in"] = lambda before, after, who=who: not after["away", who]
