"""One evening, in which phones and organisers open forms, hold them while others write, and send them."""

from collections import defaultdict
from itertools import count

from scorekeeper.tournaments import clock
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.models import Tournament
from tests.crossing import forms, outbox, pads
from tests.crossing.browser import Browser, route
from tests.crossing.chances import PLACES, chance_of
from tests.crossing.judge import Judge
from tests.crossing.markup import Element, buttons_of, parse
from tests.crossing.readings import Shown
from tests.crossing.words import scores_in
from tests.tournaments.evenings import do

PHONES = 4
MOST_HELD = 8


class Evening:
    def __init__(self, rng, tally, organisers, *, has_chips):
        self.rng, self.tally, self.has_chips = rng, tally, has_chips
        self.judge = Judge(tally)
        self.phones = [Browser(f"phone {number}") for number in range(PHONES)]
        self.organisers = [Browser(user.username, user) for user in organisers if self.room.tournament]
        self.held = []  # writes that were prepared, and are yet to be sent
        self.forgotten = []  # those in a window that stays open for a long time, sent already or not
        self._keys = count()

    @property
    def room(self):
        return self.judge.room

    @property
    def now(self):
        return len(self.judge.history)

    def new_key(self):
        return f"write-{next(self._keys)}"

    def play(self, writes):
        rng, last = self.rng, self.tally.sent.total() + writes
        while self.tally.sent.total() < last:
            chance = rng.random()
            if chance < 0.1 and self.forgotten:
                self._send(self.forgotten.pop(rng.randrange(len(self.forgotten))))
            elif chance < 0.115 and self.room["running",]:
                self._let_time_pass()
            elif rng.random() < len(self.held) / MOST_HELD:
                self._send(self.held.pop(rng.randrange(len(self.held))))
            elif write := self._prepare(
                rng.choice(rng.choice([self.phones, self.organisers or self.phones]))
            ):
                self._hold(write)

    def load(self, browser, address):
        reply = browser.get(address)
        self.judge.require(not reply.wrote, address, "opening a page changed something")
        return reply.page if reply.status == 404 or self.judge.arrived(address, reply) else Element()

    def preview(self, browser, address, fields):
        reply = browser.post(address, fields | {"_redraw": ["1"]})
        self.judge.arrived(address, reply)
        self.judge.require(not reply.wrote, address, "a preview changed something")
        return reply

    def _hold(self, write):
        chance = self.rng.random() * (0.6 if write.behind or write.ahead else 1)  # a queue is sent in one go
        if chance < 0.4:
            if chance < 0.15 and write.shown_at == self.now:
                self._score_elsewhere(write)
            self._send(write)
        else:
            (self.held if chance < 0.95 else self.forgotten).append(write)

    def _score_elsewhere(self, write):
        """Just one thing comes between a form and its save, and it must not make that stale."""
        room = self.room
        tokens = [
            token
            for token, table in room.links.items()
            if table[0] == room["round",] and table not in write.promise.tables and not room["over", table]
        ]
        if tokens:
            offers = self._look(self.rng.choice(self.phones), f"/t/{self.rng.choice(tokens)}/")
            for take in offers.get("matches:pad points", ()):
                if entry := take():
                    self.judge.send(entry)

    def _prepare(self, browser):
        """Take the next of the offers that this person has picked from their page, or open another page."""
        if not browser.picked:
            if self.rng.random() < (0.4 if browser.organiser else 0.8) or not browser.offers:
                browser.offers = self._look(browser, self._where_to(browser))
            browser.picked = self._picked(browser.offers)
        return browser.picked.pop()() if browser.picked else None

    def _picked(self, offers):
        rng = self.rng
        picked = [rng.choice(ways) for kind, ways in offers.items() if rng.random() < chance_of(kind)]
        return rng.sample(picked, len(picked))

    def _look(self, browser, address):
        if not address:
            return {}
        page, offers = self.load(browser, address), defaultdict(list)
        for kind, take in forms.offers_on(self, browser, address, page):
            offers[kind].append(take)
        links = defaultdict(list)
        for link in page.all("a", having='href="/'):
            links[forms.kind_of(link.get("href"))].append(link.get("href"))
        if not self.room.named("fee"):
            links.pop("tournaments:money", None)
        browser.places |= {kind: addresses for kind, addresses in links.items() if kind in PLACES}
        if form := page.by_id("pad"):
            self._check_totals(address, page.by_id("totals"))
            offers |= self._offers_of(pads.Pad(self, browser, form.get("action"), form))
        return offers

    def _offers_of(self, pad):
        return {kind: [lambda kind=kind: self._use(pad, kind)] for kind in pad.offers()}

    def _use(self, pad, kind):
        """A phone with a connection gets a new pad with every change."""
        if pad.shown_at != self.now and self.rng.random() < 0.6:
            form = self.load(pad.browser, pad.address.removesuffix("pad/")).by_id("pad")
            pad = pads.Pad(self, pad.browser, pad.address, form) if form else pad
        take = pad.offers().get(kind)
        return take and self._with_a_queue(take())

    def _where_to(self, browser):
        rng, room = self.rng, self.room
        if browser.organiser and rng.random() < 0.8:
            places = browser.places | {"tournaments:desk": [room.tournament.get_absolute_url()]}
            [kind] = rng.choices(list(places), [PLACES[kind] for kind in places])
            return rng.choice(places[kind])
        # A phone scans a table's code, most likely that of a table in play.
        weights = [
            (
                1
                if table[0] != room["round",] or not room["seats", table]
                else 5
                if room["over", table]
                else 20
            )
            for table in room.links.values()
        ]
        return f"/t/{rng.choices(list(room.links), weights)[0]}/{self._pad_or_not()}" if weights else None

    def _pad_or_not(self):
        """A freezeout's table that has recorded no hand shows its pad only when asked."""
        return self.rng.choice(["", "?hands", "?hands"]) if self.room.is_freezeout else ""

    def _check_totals(self, address, totals):
        round, number = self.room.links[route(address).kwargs["token"]]
        for who, total in (score for side in totals.all("li") for score in scores_in(side.text).items()):
            if round and self.room["table", round, who] != number:
                continue  # too few came to this table, and they play elsewhere
            stored = self.room["total", round, who] - self.room["owed", who]
            self.judge.require(total == stored, address, f"the page gives {who} {total}, and not {stored}")

    def _with_a_queue(self, write):
        """With no connection, a phone's owner goes on entering behind it."""
        # Behind a write that is stale already, little but conflicts would follow.
        last, chance = write, 0.6 if write and write.shown_at == self.now else 0.1
        while last and (offers := last.leaves.offers()) and self.rng.random() < chance:
            last.behind = self.rng.choice(list(offers.values()))()
            last = last.behind
        return write

    def _send(self, write):
        reply, rng = self.judge.send(write), self.rng
        if reply.status == 404:
            return
        if rng.random() < 0.12 and write.identity:  # the reply is lost, so it is sent again
            self.held.append(write)
        elif reply.saved:
            if (
                reply.next_pad and not write.browser.organiser and rng.random() < 0.4
            ):  # it comes with the answer
                pad = pads.Pad(self, write.browser, write.address, parse(reply.next_pad))
                write.browser.offers, write.browser.picked = self._offers_of(pad), []
            if following := outbox.after_saving(self, write):
                self._hold(following)
            write.behind = None
            if write.identity and rng.random() < 0.15:
                self.forgotten.append(write)
        elif following := self._answer(write, reply.page):
            self._hold(following)

    def _answer(self, write, page):
        """What is sent next after a refusal, if anything."""
        if "_write" not in write.fields:  # a form at the desk comes back with a new preview
            return forms.previewed(self, write.browser, write.address, page, page.one("main").one("form"))
        if page.one("form", having="data-waits") and self.rng.random() < 0.7:
            self.forgotten.append(write)  # to be tried again when there is news
            return None
        buttons = buttons_of(page)
        button = self.rng.choice(buttons + buttons[1:] * 2) if buttons else Element()
        if button.get("name") != "again":
            return outbox.after_dropping(write, button)
        if page.one("form", having="question"):
            write.fields |= outbox.changes_of(button)
            return write
        if write.kind.startswith("matches:pad"):
            return outbox.way_on(self, write, page, button)
        fields = write.fields | outbox.changes_of(button)
        if "Totals if you save this" not in page.text or write.kind == "matches:players":
            return None
        again = forms.write_of(
            write.browser, Shown(self.room, write.address, page, page, button, fields), self.now
        )
        again.kind = f"{forms.kind_of(write.address)} conflict: {button.text}"
        return again

    def _let_time_pass(self):
        """Six minutes go by, and the server's timer notices."""

        def later(editor):
            clock.set_elapsed(editor.tournament, clock.elapsed(editor.tournament) + 360)
            format_of(editor.tournament).after_time_passed(editor)
            editor.tell_tables()

        if not self.room["finished",]:
            do(Tournament.objects.get(), later)
            self.judge.time_passed()
