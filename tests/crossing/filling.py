"""What people type and choose in a form."""

from tests.crossing.markup import choices_of, fields_of
from tests.crossing.words import NAMES, REASON, figures_in, person_in

TWO_AT_ONCE = {"tournaments:swap_in_draw"}
LEFT_AS_THEY_ARE = {"deal"}


def fill(evening, kind, form, done=()):
    """Values for the fields that are not `done` yet."""
    rng, typed = evening.rng, {}
    if kind in WHOLE_FORMS:
        return {} if done else WHOLE_FORMS[kind](evening, form)
    for control in form.all("input", "select"):
        name = control.get("name")
        if not name or name in typed or name in done or name in LEFT_AS_THEY_ARE:
            continue
        if choices := list(choices_of(form, name)):
            typed[name] = rng.sample(choices, min(len(choices), 1 + (kind in TWO_AT_ONCE)))
        elif (kind, name) == ("matches:join_or_leave", "name"):
            # People are told apart by their first names, so a newcomer needs one that nobody has.
            typed[name] = [rng.choice([each for each in NAMES if not evening.room["name", each]])]
        elif control.get("type", "text") == "text":
            typed[name] = [str(_text(evening, kind, name, control.get("value", "")))]
    return typed


def _text(evening, kind, name, value):
    rng = evening.rng
    if name in ("why", "reason", "_reason"):
        return REASON
    if name == "name" and not value:
        who = rng.choice(NAMES[:6])
        return evening.room["name", who] or who  # "Anna" beside "Anna Zok" would be a second Anna
    if name.startswith("name"):
        return (
            f"{person_in(value)} Z{rng.choice('aeiou')}k" if name == "name" or rng.random() < 0.2 else value
        )
    if name.startswith("chips"):
        return 5 * rng.randrange(1, 60)
    choices = {
        "points": (1, 2, 5),
        "table": ("", 1, 2),
        "minutes": ("", 3, 8),
        "rounds": (2, 3),
        "finals": (2, 4),
        "paid": (0, 5, 10, 15),
    }
    return rng.choice(choices.get(name, [value]))


def _totals_from_paper(evening, form):
    rng, sheets = evening.rng, list(form.all("fieldset"))
    chosen = sheets[: rng.choice([1, 1, len(sheets)])]
    # So few different totals make ties.
    return {name: [str(rng.choice([40, 70, 110, 120]))] for sheet in chosen for name in fields_of(sheet)}


def _count(evening, form):
    stacks = {
        field.get("name"): figures_in(field.get("placeholder"))[0] for field in form.all(having="placeholder")
    }
    chosen = evening.rng.sample(list(stacks), min(2, len(stacks)))
    return {name: [str(max(5, stacks[name] + evening.rng.choice([-50, 0, 50])))] for name in chosen}


def _rules(evening, form):
    name = next(name for name in fields_of(form) if name.endswith(("target", "ante")))
    return {name: [str(evening.rng.choice([1, 2, 3] if evening.has_chips else [100, 150, 300, 500]))]}


def _set_up(evening, form):
    typed = {"name": [f"Night {evening.rng.randrange(100)}"]}
    if lists := [name for name in fields_of(form) if name.startswith("points-")]:
        name = evening.rng.choice(lists)
        places = range(figures_in(name.replace("-", " "))[0], 0, -1)
        typed[name] = [" ".join(str(place * evening.rng.randrange(4, 6)) for place in places)]
    return typed


def _regular(evening, form):
    regulars = list(choices_of(form, "regular"))
    return {"regular": evening.rng.sample(regulars, min(1, len(regulars)))}


def _fees(evening, form):
    return {evening.rng.choice(["entry", "rebuy"]): [str(evening.rng.choice([4, 5, 10, 12]))]}


def _worth(evening, form):
    return {"chips": ["1000"], "amount": [str(evening.rng.choice([5, 10, 20]))]}


WHOLE_FORMS = {
    "tournaments:fees": _fees,
    "matches:worth": _worth,
    "matches:change_rules": _rules,
    "tournaments:key_in": _totals_from_paper,
    "tournaments:set_up": _set_up,
    "tournaments:enter": _regular,
    "freezeout:count": _count,
}
