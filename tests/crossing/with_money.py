"""What the "paid" tick, the form for fees and the worth of an open table's chips promise."""

from tests.crossing.readings import reads
from tests.crossing.words import figures_in, person_in

PENCE = 100


@reads("tournaments:pay")
def pay(promise, shown):
    """Each is read from the amount beside it, so that a payment cannot be noted twice or lost."""
    press = shown.value("press")
    who = person_in(shown.button.text) if press else shown.subject
    promise.rests_on(paid := ("paid", who))
    if not press:
        promise.becomes[paid] = PENCE * figures_in(shown.value("paid"))[0]
    elif shown.button.get("aria-pressed") == "true":
        promise.becomes[paid] = shown.room[paid] - shown.room["last paid", who]
    else:
        amount = PENCE * figures_in(shown.form.text)[0]
        promise.gains[paid] = -amount if "Given back" in shown.button.text else amount
        promise.free.add(("here", who))


@reads("tournaments:fees")
def change_the_fees(promise, shown):
    """A fee that was not edited stays as it is by then."""
    for item in ("entry", "rebuy"):
        if shown.value(item) != shown.value(f"initial-{item}"):
            promise.becomes["fee", item] = PENCE * int(shown.value(item))


@reads("matches:worth")
def give_the_chips_a_worth(promise, shown):
    promise.rests_on(("worth",))
    promise.becomes["worth",] = int(shown.value("chips")), PENCE * int(shown.value("amount"))
