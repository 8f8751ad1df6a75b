"""What is true at one moment, read from the stored rows and never from the facts that a write depends on."""

from collections import defaultdict
from functools import cached_property

from scorekeeper.matches.models import Change, Match, Participant, Step
from scorekeeper.tournaments.formats import format_of
from scorekeeper.tournaments.freezeout.models import BuyIn, Departure, FreezeoutTable, Move, WriteOff
from scorekeeper.tournaments.models import Entrant, Tournament
from scorekeeper.tournaments.rounds.models import Adjustment, RoundTable
from scorekeeper.tournaments.standings import shown
from tests.crossing.words import person_in

CASUAL = 0, 1


def _side_of(seat, *, has_partners):
    return (seat, (seat + 2) % 4) if has_partners else (seat,)


class Room(dict):
    """Its keys are such as `("total", round, "Anna")` and `("locked", table)`. What is missing is 0.

    A table is its round and its number. Casual tables and a freezeout's are in round 0.
    """

    def __init__(self):
        self.tournament = Tournament.objects.first()
        self.links = {}  # the table of each token
        self.tables = {}  # by the id that the desk's addresses have
        self.changes = {}  # the table of each change in a log, by its id
        self._table_of = defaultdict(lambda: CASUAL)  # by match
        self.is_freezeout = bool(self.tournament and self.tournament.format == "freezeout")
        if self.tournament:
            self._read_entrants()
            self._read_freezeout() if self.is_freezeout else self._read_rounds()
        self._read_matches()

    def __missing__(self, key):
        return 0

    def differences(self, after):
        return {key: (self[key], after[key]) for key in {*self, *after} if self[key] != after[key]}

    def named(self, what):
        """The last part of each such key that is set."""
        return {key[-1] for key, value in self.items() if key[0] == what and value}

    @property
    def chips(self):
        return sum(value for key, value in self.items() if key[0] == "total")

    @property
    def behind_the_places(self):
        """What can decide a place without showing in the first two figures: any result, or a withdrawal."""
        results = {
            key: total
            for key, total in self.items()
            if key[0] == "total" and self["over", (key[1], self["table", *key[1:]])]
        }
        return results, self.named("withdrawn")

    def holder(self, who):
        """Whoever knocked them out or, if they are out too, whoever knocked that player out."""
        for _ in self._taken_by:
            who = self._taken_by.get(who) if self["out", who] else who
        return who

    def adjustments_removed_since(self, before):
        """The penalties and bonuses in the deals that were taken out. Ask while this is still the present."""
        changes = self.changes.keys() - before.changes.keys()
        steps = Step.objects.filter(removed=True, is_deal=True, rows__change__in=changes).distinct()
        entries = (entry for step in steps if not step.is_open for entry in step.content["entries"])
        return sum(entry["points"] for entry in entries if entry["type"] == "adjust")

    @property
    def seconds_left(self):
        return format_of(self.tournament).clock_reading(self.tournament).left

    @cached_property
    def standings(self):
        """Each person's place and first two figures. Ask while this is still the present."""
        format = format_of(self.tournament)
        rows = shown(format.unedited_standings(self.tournament) or format.standings(self.tournament))
        return {person_in(each.row.name): [each.place, *each.figures[:2]] for each in rows}

    @cached_property
    def deals(self):
        """By table, what was typed in each deal, apart from noughts. Ask while this is still the present."""
        deals = defaultdict(list)
        for step in Step.objects.filter(removed=False, is_deal=True):
            names = [self._names.get((step.match_id, player)) for player in step.before["seats"]]
            typed = [each for each in step.content["entries"] if each["type"] == "points" and each["points"]]
            deals[self._table_of[step.match_id]].append(
                {person_in(names[e["seat"]]): e["points"] for e in typed}
            )
        return deals

    def _read_entrants(self):
        tournament, self._who = self.tournament, {}
        self["round",], self["finished",] = tournament.round, tournament.finished
        self["clock",] = tournament.clock_banked, tournament.clock_since, tournament.clock_extra
        self["running",], self["title",] = bool(tournament.clock_since), tournament.name
        self |= {("fee", item): fee for item, fee in tournament.money.get("fees", {}).items()}
        for pk, name, payments, *states in Entrant.objects.values_list(
            "pk", "members__person__name", "payments", "checked_in", "withdrawn", "pin"
        ):
            self._who[pk] = who = person_in(name)
            self["entered", who], self["name", who] = True, name
            self["paid", who], self["last paid", who] = sum(payments), sum(payments[-1:])
            self["here", who], self["withdrawn", who], self["pin", who] = (state or 0 for state in states)

    def _read_rounds(self):
        columns = "pk", "match", "round__number", "number", "seats", "favoured"
        for pk, match, round, number, seats, favoured, published, absent in RoundTable.objects.values_list(
            *columns, "round__published", "round__absent"
        ):
            self.tables[pk] = self._table_of[match] = table = round, number
            self["published" if published else "draft", round] = True
            self["favoured", table] = {self._who.get(entrant) for entrant in favoured} or 0
            for entrant in seats:
                if entrant not in absent and entrant in self._who:
                    self["table", round, self._who[entrant]] = number
        for adjustment in Adjustment.objects.all():
            self["penalty", self._who[adjustment.entrant_id]] += adjustment.points

    def _read_freezeout(self):
        for match, number in FreezeoutTable.objects.values_list("match", "number"):
            self._table_of[match] = 0, number
        setup, bought = self.tournament.setup, 0
        for each in BuyIn.objects.all():
            who = self._who[each.entrant_id]
            self["out", who] = True  # unless they are found in a seat
            self["total", 0, who] = self["owed", who] = each.owed
            self["rebuys", who], self["add_ons", who] = each.rebuys, each.add_ons
            bought += each.entries * setup["stack"]
            bought += each.rebuys * setup["rebuy_chips"] + each.add_ons * setup["add_on_chips"]
        left = Departure.objects.order_by("pk").values_list("entrant", "kind", "by", "chips")
        self._taken_by = {self._who.get(who): self._who.get(by) for who, kind, by, _ in left if kind == "out"}
        retired = sum(chips for _, kind, _, chips in left if kind == "retired")
        self.chips_issued = bought - retired + sum(WriteOff.objects.values_list("chips", flat=True))
        for entrant, target in Move.objects.exclude(entrant=None).values_list("entrant", "target__number"):
            self["moving", self._who[entrant]] = target

    def _read_matches(self):
        self._names = names = {
            (match, index): name
            for match, index, name in Participant.objects.values_list("match", "index", "person__name")
        }
        open_deals = dict(
            Step.objects.filter(removed=False, content__open=True).values_list("match", "content")
        )
        for pk, token, game, now, over, locked in Match.objects.values_list(
            "pk", "link__token", "game_key", "now", "over", "locked"
        ):
            self.links[token] = table = self._table_of[pk]
            self["played", table], self["over", table], self["locked", table] = now["played"], over, locked
            self["rules", table] = now["rules"]
            if worth := now.get("worth"):
                self["worth",] = worth["chips"], worth["amount"]
            self["begun", table] = bool(now["played"] or over or open_deals[pk]["entries"])
            self._read_players(table, now, [names[pk, index] for index in range(len(now["players"]))])
            seats = [None if player is None else person_in(names[pk, player]) for player in now["seats"]]
            self["seats", table], self["dealer", table] = [who for who in seats if who], seats[now["dealer"]]
            for entry in open_deals[pk]["entries"]:
                key = table[0], seats[entry["seat"]] if "seat" in entry else None
                if entry["type"] == "adjust":
                    for seat in _side_of(entry["seat"], has_partners=game == "belote"):
                        self["total", table[0], seats[seat]] += 0 if over else entry["points"]
                elif "cards" in entry:
                    self["cards", *key] = {*(self["cards", *key] or ()), *entry["cards"]} or 0
        self.changes = {pk: self._table_of[match] for pk, match in Change.objects.values_list("pk", "match")}

    def _read_players(self, table, now, names):
        for index, (player, name) in enumerate(zip(now["players"], names, strict=True)):
            who, seated = person_in(name), index in now["seats"]
            if seated or not self.is_freezeout:
                self["total", table[0], who] += player["total"]
                self["name", who] = name
            if seated and not table[0]:
                self["table", 0, who], self["out", who] = table[1], False
                self["away", who] = index in now["away"]
