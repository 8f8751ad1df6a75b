"""What a person was led to expect of a write, and whether that is what happened."""

from tests.crossing.words import figure, person_in

GUARDED = {"total", "penalty", "withdrawn", "entered", "name", "here", "pin", "finished", "rebuys", "add_ons"}
GUARDED |= {"paid", "fee"}


class Promise:
    """Nothing of the `GUARDED` kinds may change unless it says so. The keys are those of `Room`."""

    def __init__(self, room, table=None):
        self.then = room  # when it was made
        self.table = table
        self.tables = {table} if table else set()  # those whose scores it showed
        self.was, self.becomes, self.gains, self.free, self.conditions = {}, {}, {}, set(), {}
        self.deal = None  # the points of one that is put among those already played
        self.follows_chips = False  # a gain of someone who has gone out since goes to whoever has their chips
        self.is_done = None  # says whether someone else has done it, which makes it right to do nothing
        self.moves = {}  # each person's place and figures in the standings

    def total(self, round, who, becomes, was=None):
        self.becomes["total", round, who] = becomes
        if was is not None:
            self.was["total", round, who] = was
        self.tables.add((round, self.then["table", round, who]))

    def rests_on(self, *keys):
        """The page showed these, and the write makes no sense if they have changed."""
        self.was |= {key: self.then[key] for key in keys}

    def read_standings(self, preview):
        """The table "How the standings move". Whoever it leaves out does not move."""
        rows = preview.one("table", having="moves").one("tbody").all("tr")
        moves = {
            person_in(row.one("th").text): [cell.text.split("→")[-1].strip(" –") for cell in row.all("td")]
            for row in rows
        }
        if self.then.is_freezeout:  # a correction may reach stacks at other tables, and says so here
            self.free |= {("total", 0, who) for who in moves}
        if moves or "Nobody moves in the standings" in preview.text:
            self.moves = self.then.standings | moves

    def look_before(self, room):
        """Read what is too slow to read before every write."""
        _ = self.moves and room.standings, self.deal is not None and room.deals

    def broken(self, before, after):
        """A sentence for each way in which it was not kept."""
        if self.is_done and self.is_done(before) and not before.differences(after):
            return
        for key, value in self.was.items():
            if before[key] != value:
                yield f"{key} was shown as {value}, but was {before[key]} by then"
        expected = self.becomes | {key: before[key] + gain for key, gain in self.gains.items()}
        if self.follows_chips and (out := [key for key in self.gains if before["out", key[-1]]]):
            # Their share goes to whoever took their chips, and nobody else's may go astray.
            holders = {("total", 0, before.holder(who)) for *_, who in out}
            expected = {key: value for key, value in expected.items() if key not in {*out, *holders}}
            self.free |= holders
            if after.chips != before.chips + sum(self.gains.values()):
                yield f"the chips went from {before.chips} to {after.chips}"
        for key, value in expected.items():
            if after[key] != value:
                yield f"{key} was to become {value}, but became {after[key]}"
        for key, (old, new) in before.differences(after).items():
            if key[0] in GUARDED and key not in expected and not {key, key[:2], key[:1]} & self.free:
                yield f"{key} went from {old} to {new}, which nothing said"
        for sentence, holds in self.conditions.items():
            if not holds(before, after):
                yield f"it is not so that {sentence}"
        if self.deal is not None:
            was, now = before.deals[self.table].count(self.deal), after.deals[self.table].count(self.deal)
            if now != was + 1:
                yield f"there were {was} deals of {self.deal}, and now there are {now}"
        if self.moves:
            yield from self._broken_in_standings(before, after)

    def _broken_in_standings(self, before, after):
        """If other tables have moved the standings since, only what it gives each person is compared."""
        then = self.then.standings
        exact = before.standings == then and before.behind_the_places == self.then.behind_the_places
        for who, promised in self.moves.items():
            got = after.standings.get(who)
            if who in then and who not in before.standings and got is None:
                continue  # someone else has taken their only seat since, so they are not listed
            if exact and got is not None and got != promised:
                yield f"{who} was to stand at {promised}, but stands at {got}"
            elif not exact and then:  # empty standings did not show the penalties that people had already
                gain = _points(promised) - _points(then.get(who))
                if _points(got) == _points(promised):
                    continue  # as when the bye that it was to take away has stopped counting meanwhile
                if gain and abs(_points(got) - _points(before.standings.get(who)) - gain) > 0.02:  # rounding
                    yield f"{who} was to gain {gain}, but went from {before.standings.get(who)} to {got}"


def _points(row):
    return figure(row[1] or "0") if row and row[1:] else 0
