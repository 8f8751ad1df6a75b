"""Opens a form, fills it in and previews it, which gives a write that can be sent at any later time."""

from urllib.parse import urljoin

from tests.crossing import at_desk, at_table, in_freezeout, taps, with_money  # noqa: F401  (for their readings)
from tests.crossing.browser import Write, route
from tests.crossing.filling import fill
from tests.crossing.markup import buttons_of, fields_of, pressed
from tests.crossing.readings import READINGS, Shown, promise_of
from tests.crossing.words import REASON

REDRAWS = 3  # a choice may bring up further fields


def kind_of(address):
    return route(address).view_name


def offers_on(evening, browser, address, page):
    """Every button on a page that writes, and every link to a form, as its kind and a way to take it."""
    room, now = evening.room, evening.now

    def press(target, form, button):
        fields = fields_of(form) | fill(evening, kind_of(target), form) | pressed(button)
        return lambda: write_of(browser, Shown(room, target, page, form, button, fields), now)

    for form in page.all("form", having='method="post"'):
        for button in buttons_of(form):
            target = button.get("formaction") or form.get("action") or address
            if kind_of(target) in READINGS:
                yield kind_of(target), lambda chosen=(target, form, button): press(*chosen)()
    for button in page.all("button", having="hx-post"):
        target = button.get("hx-post")
        yield kind_of(target), lambda chosen=(target, button, button): press(*chosen)()
    for link in page.all("a", having='href="/'):
        if kind_of(target := link.get("href")) in READINGS:
            yield kind_of(target), lambda target=target: open_form(evening, browser, target)
        if kind_of(target) == "matches:players" and not (room.tournament or evening.has_chips):
            onward = urljoin(target, "../join-or-leave/")  # its link is on that page
            yield kind_of(onward), lambda onward=onward: open_form(evening, browser, onward)


def open_form(evening, browser, address):
    page, kind, rng = evening.load(browser, address), kind_of(address), evening.rng
    if kind == "freezeout:out":
        while (links := list(page.all("a", having='href="?'))) and (
            not page.by_id("winner") or rng.random() < 0.15
        ):
            address = urljoin(address, rng.choice(links).get("href"))
            page = evening.load(browser, address)
    forms = [form for form in page.one("main").all("form") if _is_for(form, address)]
    if not forms:
        return None
    form, typed = forms[0], {}
    if kind in ("matches:correct", "matches:insert"):
        return _corrected(evening, browser, address, page, form)
    for _ in range(REDRAWS if kind.startswith("matches:") or form.get("id") == "task" else 0):
        if not (more := fill(evening, kind, form, typed)):
            break
        typed |= more
        moved_up = {"_edit": [rng.randrange(3)]} if kind == "matches:players" else {}
        form = evening.preview(browser, address, fields_of(form) | more | moved_up).page
    if form.get("id") != "task" and not typed:  # it is saved without a preview
        typed = fill(evening, kind, form)
        return _saving(evening, browser, address, page, form, typed)
    return previewed(evening, browser, address, page, form)


def _corrected(evening, browser, address, page, form):
    """New points for everyone, or new cards for some. The preview renews only the facts."""
    rng, room, people = evening.rng, evening.room, taps.people_on(form)
    by_cards = taps.takes_cards(form) and rng.random() < 0.4
    panel = taps.panel_of(form, depth := "cards" if by_cards else "points")
    saved, values = taps.values_of(panel, "saved"), {}
    if by_cards:
        for seat in people:
            if not taps.cards_of(saved, seat) or rng.random() < 0.6:
                values |= taps.some_cards(rng, seat, people)
    else:
        stacks = {seat: room["total", 0, who] for seat, who in people.items()} if evening.has_chips else None
        values = taps.by_seat("points", taps.some_points(rng, list(people), stacks))
    fields = taps.own_fields(form) | taps.changed(values, saved) | {"_drawn": [depth], "_reason": [REASON]}
    fields |= {"mode": ["points"]} if evening.has_chips else {}
    preview = evening.preview(browser, address, fields).page
    if "Totals if you save this" not in preview.text:
        return None
    button = panel.one("button", having="data-closes")
    fields |= taps.own_fields(preview) | pressed(button) | {"_write": [evening.new_key()]}
    return write_of(browser, Shown(room, address, page, preview, button, fields), evening.now)


def previewed(evening, browser, address, page, form):
    """None unless the form says what saving it would do."""
    if any(words in form.text for words in ("If you save this", "Totals if you save this", "pays whom")):
        return _saving(evening, browser, address, page, form, {})
    return None


def _saving(evening, browser, address, page, form, typed):
    buttons = [button for button in buttons_of(form) if "primary" in button.get("class", "")]
    if not buttons:
        return None
    button = evening.rng.choice(buttons)
    fields = fields_of(form) | typed | pressed(button)
    if kind_of(address).startswith("matches:"):
        fields |= {"_write": [evening.new_key()]}
    return write_of(browser, Shown(evening.room, address, page, form, button, fields), evening.now)


def write_of(browser, shown, shown_at):
    kind = kind_of(shown.address)
    preview = shown.form.by_id("preview") or shown.form.by_id("effect") or shown.form
    text = f"{preview.text[:600]} [{shown.button.text}]"
    return Write(kind, browser, shown.address, shown.fields, promise_of(kind, shown), shown_at, text)


def _is_for(form, address):
    target = form.get("action") or address
    return kind_of(target) == kind_of(address)
