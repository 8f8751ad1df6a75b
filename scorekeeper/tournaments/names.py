"""Who is entered, and what each is called."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.tournaments.memo import remembered
from scorekeeper.tournaments.models import Tournament
from scorekeeper.web.alphabet import name_key


@dataclass(frozen=True)
class Player:
    id: int  # the entrant's
    person: int
    name: str
    checked_in: bool
    withdrawn: bool
    pin: int | None


def players(tournament: Tournament) -> dict[int, Player]:
    """By entrant. Entry keeps names apart, and any that have become the same since are numbered."""

    def read() -> dict[int, Player]:
        fields = ("pk", "person_id", "person__name", "checked_in", "withdrawn", "pin")
        found, seen = {}, Counter[str]()
        for pk, person, name, *state in tournament.entrants.order_by("pk").values_list(*fields):
            seen[name] += 1
            found[pk] = Player(pk, person, name if seen[name] == 1 else f"{name} ({seen[name]})", *state)
        return found

    return remembered(tournament, "players", read)


def name_order(name: str) -> tuple[int, ...]:
    return name_key()(name)


def alphabetical(people: Iterable[Player]) -> list[Player]:
    return sorted(people, key=lambda player: name_order(player.name))
