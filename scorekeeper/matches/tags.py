"""What stands for a player where there is no room for a name: a short name, an initial and a colour."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from games.formatter import side_name

COLOURS = 10  # as many as the stylesheet has, and as a table has seats
SHORT = 8
ROOMY = 12  # the letters that half of a phone's width can show
JOINER = "\N{ZERO WIDTH JOINER}"
# Greek and Cyrillic capitals that are drawn like Latin ones.
LOOKALIKES = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧАВЕІЈКМНОРСЅТХ", "ABEZHIKMNOPTYXABEIJKMHOPCSTX")

Word = list[str]  # its letters, as `letters` splits them


@dataclass(frozen=True)
class PlayerTag:
    name: str
    short: str
    initial: str
    colour: int
    pair: "PlayerTag | None" = None  # the tag of the player and their partner together

    @property
    def side(self) -> "PlayerTag":
        """The tag of whoever scores: the pair, or a player alone."""
        return self.pair or self

    @property
    def roomy(self) -> str:
        """For where there is room for more than the short name: the whole name, unless that is long."""
        return self.name if len(self.name) <= ROOMY else self.short


def partnered(tags: Sequence[PlayerTag], sides: Sequence[Sequence[int]]) -> tuple[PlayerTag, ...]:
    """The players' tags with a tag for each side, whose colour both partners take."""
    members = [[tags[player] for player in side] for side in sides]
    marks = ["".join(letters(tag.initial)[0] for tag in side) for side in members]
    if len(set(map(_look, marks))) < len(marks):
        marks = [side[0].initial for side in members]
    pairs = [
        PlayerTag(side_name(tag.name for tag in side), side_name(tag.short for tag in side), mark, colour)
        for colour, (side, mark) in enumerate(zip(members, marks, strict=True))
    ]
    of = {player: pair for side, pair in zip(sides, pairs, strict=True) for player in side}
    return tuple(replace(tag, colour=of[player].colour, pair=of[player]) for player, tag in enumerate(tags))


def letters(text: str) -> Word:
    """Split text into what a reader takes for letters, keeping accents, flags and joined emoji whole."""
    found: Word = []
    for char in unicodedata.normalize("NFC", text):
        if found and (
            unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf")
            or "\U0001f3fb" <= char <= "\U0001f3ff"  # a skin tone
            or found[-1].endswith(JOINER)
            or (_half_a_flag(char) and _half_a_flag(found[-1]))
        ):
            found[-1] += char
        else:
            found.append(char)
    return found


@lru_cache(maxsize=1024)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """At most `SHORT` letters of each name, all different: "Ann L", "Ann M", "Alex…er", "Alex…ra"."""
    return _told_apart(
        [_short_forms(name) for name in names],
        lambda short, number: "".join(letters(short)[: SHORT - 1 - len(number)]).rstrip() + f" {number}",
    )


@lru_cache(maxsize=1024)
def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """One or two letters for each name, all different: "B", "AL", "AM"."""
    return _told_apart(
        [_initial_forms(name) for name in names],
        lambda initial, number: (letters(initial)[0] if len(number) == 1 else "") + number,
    )


def colours(players: int, seatings: Iterable[Sequence[int | None]]) -> list[int]:
    """A colour for each player. `seatings` has the players in the seats, at each change of them.

    Someone who comes back gets their colour again, unless it has passed to a player who is still there.
    """
    given: dict[int, int] = {}
    seated: set[int] = set()
    for seats in seatings:
        now = {player for player in seats if player is not None}
        taken = {given[player] for player in now & seated}
        for player in sorted(now - seated):
            wanted = given.get(player, player)
            free = (colour % COLOURS for colour in range(wanted, wanted + COLOURS))
            given[player] = next(colour for colour in free if colour not in taken)
            taken.add(given[player])
        seated = now
    return [given.get(player, player % COLOURS) for player in range(players)]


def _short_forms(name: str) -> list[str]:
    words = _words(name)
    whole, first, last = letters(" ".join(name.split())) or words[0], words[0], words[-1]
    if len(whole) <= SHORT:
        return ["".join(whole)]
    forms = [first if len(first) <= SHORT else [*first[: SHORT - 1], "…"]]
    if len(words) > 1:
        forms += [[*first[: SHORT - 1 - kept], " ", *last[:kept]] for kept in (1, 2, 3)]
        forms += [[*first[: SHORT - 2], " ", word[0]] for word in words[1:-1]]
    forms += [[*first[: SHORT - 1 - kept], "…", *first[-kept:]] for kept in (3, 4) if len(first) > SHORT]
    forms += [[*first[:3], "…", *last[-4:]]]
    return ["".join(form) for form in forms]


def _initial_forms(name: str) -> list[str]:
    first, *others = _words(name)
    capital = _capital(first[0])
    seconds = [_capital(word[0]) for word in reversed(others)]
    seconds += [letter.lower() for word in (first, *others) for letter in word[1:]]
    return [capital, *(capital + second for second in seconds)]


def _words(name: str) -> list[Word]:
    """The name's words without their punctuation, so that the last of "Ann (2)" is "2"."""
    words = (letters(word.strip("()[].,'\"“”«»")) for word in name.replace("-", " ").split())
    return [word for word in words if word] or [letters(name.strip()) or ["?"]]


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == len(letter) else letter


def _half_a_flag(text: str) -> bool:
    return len(text) == 1 and "\U0001f1e6" <= text <= "\U0001f1ff"


def _look(text: str) -> str:
    """Equal for texts that are easily taken for each other."""
    plain = unicodedata.normalize("NFKD", text.upper().translate(LOOKALIKES))
    return "".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf"))


def _told_apart(forms: list[list[str]], numbered: Callable[[str, str], str]) -> tuple[str, ...]:
    """Choose for each player the first of their `forms` that no rival has at that stage, or else a number."""
    chosen: dict[int, str] = {}
    taken: set[str] = set()
    for stage in range(max(map(len, forms), default=0)):
        wanted = {at: own[min(stage, len(own) - 1)] for at, own in enumerate(forms) if at not in chosen}
        asked = Counter(map(_look, wanted.values()))
        for at, form in wanted.items():
            # A player with no other form keeps it, and the rivals move on.
            if (asked[_look(form)] == 1 or len(forms[at]) == 1) and _look(form) not in taken:
                chosen[at] = form
                taken.add(_look(form))
    numbers: dict[str, count[int]] = {}
    for at, own in enumerate(forms):
        while at not in chosen:
            form = numbered(own[0], str(next(numbers.setdefault(_look(own[0]), count(1)))))
            if _look(form) not in taken:
                chosen[at] = form
                taken.add(_look(form))
    return tuple(chosen[at] for at in range(len(forms)))
