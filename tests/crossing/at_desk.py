"""What the desk's buttons and forms promise, in any format and in rounds."""

from scorekeeper.tournaments.rounds.models import Round
from tests.crossing.readings import reads
from tests.crossing.words import figures_in, people_in, person_in, said, scores_in

SLACK = 20  # seconds that a busy computer may take between two readings of the clock


@reads("tournaments:clock_start", "tournaments:clock_pause")
def run_or_pause(promise, shown):
    promise.rests_on(("clock",))
    promise.becomes["running",] = "pause" not in shown.address


@reads("tournaments:clock_add")
def add_time(promise, shown):
    def added(before, after):
        left = max(0, before.seconds_left) + 60 * figures_in(shown.button.text)[0]
        return left < SLACK or abs(after.seconds_left - left) < SLACK

    promise.rests_on(("clock",))
    promise.conditions[f"the clock has {shown.button.text}"] = added


@reads("tournaments:finish", "tournaments:reopen")
def finish_or_reopen(promise, shown):
    promise.becomes["finished",] = "finish" in shown.address


@reads("tournaments:set_up")
def set_up(promise, shown):
    promise.becomes["title",] = shown.value("name")


@reads("tournaments:enter")
def enter(promise, shown):
    for who in shown.chosen("regular"):
        promise.becomes["entered", who] = True
        promise.free |= {("name", who), ("here", who)}
        if shown.room.is_freezeout:
            promise.free.add(("total", 0, who))  # a late entry is given a seat and chips


@reads("tournaments:check_in")
def check_in(promise, shown):
    promise.becomes["here", person_in(shown.button.text)] = shown.button.get("aria-pressed") == "false"


@reads("tournaments:check_in_all")
def everyone_is_here(promise, shown):
    listed = people_in(" ".join(each.text for each in shown.page.all("button", having="hx-post")))
    promise.becomes = {("here", who): True for who in listed}


@reads("tournaments:rename")
def rename(promise, shown):
    promise.rests_on(("name", shown.subject))
    promise.becomes["name", shown.subject] = shown.value("name")


@reads("tournaments:strike_off")
def strike_off(promise, shown):
    kinds = "entered", "name", "here", "pin", "withdrawn", "penalty"
    promise.becomes = {(kind, shown.subject): 0 for kind in kinds}


@reads("tournaments:pin")
def pin(promise, shown):
    [who] = shown.chosen("player") or [shown.subject]
    promise.becomes["pin", who] = int(shown.value("table") or 0)


@reads("tournaments:draw")
def draw(promise, shown):
    promise.conditions["a draw is waiting"] = lambda before, after: bool(after.named("draft"))


@reads("tournaments:redraw")
def draw_again(promise, shown):
    promise.becomes["published", shown.round] = False


@reads("tournaments:discard")
def discard(promise, shown):
    promise.rests_on(*_seats_in(shown.room, shown.round or min(shown.room.named("draft"))))
    promise.conditions["no draw is waiting"] = lambda before, after: not after.named("draft")


@reads("tournaments:publish", "tournaments:start", "tournaments:start_early", "tournaments:keep")
def keep_these_seats(promise, shown):
    promise.becomes = {key: shown.room[key] for key in _seats_in(shown.room, shown.round)}
    if "start" in shown.address or shown.value("start"):
        promise.becomes["round",] = shown.round
    if "keep" not in shown.address:
        promise.becomes["published", shown.round] = True


@reads("tournaments:swap_in_draw")
def swap_in_draw(promise, shown):
    keys = [("table", shown.round, who) for who in shown.chosen("player")]
    promise.becomes = {key: shown.room[other] for key, other in zip(keys, keys[::-1], strict=True)}


@reads("tournaments:take_back")
def take_back(promise, shown):
    promise.becomes["published", shown.round] = False


@reads("tournaments:lock", "tournaments:lock_all")
def lock(promise, shown):
    for table in (
        [shown.table] if shown.table else [shown.room.tables[int(pk)] for pk in shown.fields["table"]]
    ):
        promise.tables.add(table)
        promise.becomes["locked", table] = "Unlock" not in shown.button.text
        promise.rests_on(("over", table))
        if shown.room["over", table]:
            promise.rests_on(*(("total", table[0], who) for who in shown.room["seats", table]))


@reads("tournaments:another_deal")
def another_deal(promise, shown):
    promise.becomes["over", shown.table] = False


@reads("tournaments:stop_again")
def stop_again(promise, shown):
    count = figures_in(shown.form.text)[0]
    promise.tables = {table for table in shown.room.tables.values() if table[0] == shown.round}
    promise.conditions[f"{count} tables end"] = lambda before, after: (
        len(after.named("over") - before.named("over")) == count
    )


@reads("tournaments:key_in", "tournaments:swap", "tournaments:dispute")
@reads("tournaments:end_table", "tournaments:play_on", "tournaments:undo")
def tables_with_their_totals(promise, shown):
    """Sentences such as "Round 1, table 2: Anna 10, Basia 20." and "This replaces: …"."""
    round, old, new = shown.round, {}, {}
    for note in shown.notes:
        now, _, was = note.partition("This replaces")
        old |= scores_in(was)
        for [number] in said(r"^(?!Taken back)[^:]*[Tt]able N:", now):
            new |= (totals := scores_in(now))
            promise.becomes |= {("table", round, who): number for who in totals}
            if "key-in" in shown.address or "/end/" in shown.address:
                promise.becomes["over", (round, number)] = True
    for who in {*old, *new, *shown.chosen("one"), *shown.chosen("other")}:
        unsaid = 0 if "key-in" in shown.address else None
        promise.total(round, who, new.get(who, 0), was=old.get(who, unsaid))
    if "Play goes on" in shown.text or "play-on" in shown.address:
        promise.becomes["over", shown.table] = False
    if "is reopened" in shown.text:
        promise.becomes["finished",] = False


@reads("tournaments:tie")
def settle_a_tie(promise, shown):
    promise.becomes["favoured", shown.table] = set(people_in(shown.notes[0]))


def first_missed(shown):
    """The round of "from round 3 on". A stage that is named is the round in play, or else the next."""
    if figures := figures_in(shown.notes[0]):
        return figures[0]
    in_play = Round.objects.get(number=shown.room["round",])
    names = {Round.Stage.FINAL: "from the final on", Round.Stage.SEMI_FINALS: "from the semi-finals on"}
    (named,) = [stage for stage, words in names.items() if words in shown.notes[0]] or [None]
    return in_play.number + (in_play.stage != named)


@reads("tournaments:withdraw", "tournaments:no_shows")
def withdraw(promise, shown):
    first, leaving = first_missed(shown), people_in(shown.notes[0])
    promise.becomes = {("withdrawn", who): True for who in leaving}
    promise.tables = {(first, shown.room["table", first, who]) for who in leaving}
    promise.conditions[f"they have no table in round {first}, unless it has scores"] = lambda before, after: (
        not any(
            after["table", first, who]
            and after["published", first]
            and not after["begun", (first, after["table", first, who])]
            for who in leaving
        )
    )


@reads("tournaments:bring_back")
def bring_back(promise, shown):
    promise.becomes["withdrawn", who := person_in(shown.text)] = False
    promise.free.add(("here", who))
    promise.tables = set(shown.room.tables.values())  # it offers a round only if their table has not begun


@reads("tournaments:latecomers")
def seat_latecomers(promise, shown):
    for who, round, number in said(r"WHO: Round N, table N\.", shown.text):
        promise.becomes["table", round, who] = number
        promise.tables.add((round, number))


@reads("tournaments:adjust")
def penalty_or_bonus(promise, shown):
    sign = 1 if shown.notes[0].startswith("Bonus") else -1
    promise.rests_on(("penalty", shown.subject))
    promise.gains["penalty", shown.subject] = sign * figures_in(shown.notes[0])[0]


@reads("tournaments:lift")
def lift(promise, shown):
    [[points, who]] = said("The N given to WHO", shown.text)
    promise.gains["penalty", who] = -points


@reads("tournaments:rescore")
def every_result_is_scored_again(promise, shown):
    promise.tables |= {key[1] for key in promise.then if key[0] == "seats"}


@reads("tournaments:length", "tournaments:reconsider")
def only_the_standings_move(promise, shown):
    for [first] in said("from round N on are discarded", shown.text):
        promise.becomes["published", first] = False


def _seats_in(room, round):
    return [key for key in room if key[:2] == ("table", round)]
