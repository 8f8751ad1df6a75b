"""Comparing names: alphabetical order in each language, and matching without case or accents."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.utils.translation import get_language

# A private-use character sorts after every letter, so "l" with one comes between "lz" and "m".
AFTER = "\U0010fffd"
POLISH = {"ą": "a", "ć": "c", "ę": "e", "ł": "l", "ń": "n", "ó": "o", "ś": "s", "ź": "z", "ż": "z" + AFTER}
OWN_LETTERS = {
    "pl": {
        ord(case(letter)): case(base) + AFTER
        for letter, base in POLISH.items()
        for case in (str.lower, str.upper)
    }
}
# Latin letters, accents and punctuation: as a text, and as the lines of Unicode's table that begin with one.
LATIN = re.compile(f"[\\u0000-\\u036f\\u2000-\\u206f{AFTER}]*")
LATIN_LINE = re.compile(rb"(0[0-2].|03[0-6]|20[0-6]). ")
UNACCENTED = str.maketrans({"ł": "l", "œ": "oe", "æ": "ae", "ø": "o"})


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The text in lower case, without accents, and with single spaces in place of punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(UNACCENTED))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def sort_key(language: str | None = None) -> Callable[[str], tuple[int, ...]]:
    """A key for `sorted`, by default in the reader's language."""
    letters = OWN_LETTERS.get((language or get_language() or "").partition("-")[0], {})
    return lambda name: _sort_key(unicodedata.normalize("NFC", name).translate(letters))


@lru_cache(maxsize=20_000)
def _sort_key(text: str) -> tuple[int, ...]:
    is_latin = LATIN.fullmatch(unicodedata.normalize("NFD", text))
    return tuple((_latin_collator() if is_latin else _collator()).sort_key(text))


@cache
def _collator() -> Any:
    # Reading its table is slow and takes 12 MB, and most requests sort nothing.
    import pyuca

    return pyuca.Collator()


@cache
def _latin_collator() -> Any:
    """It has only the lines of the table that `LATIN` text needs, and gives that text the same keys."""
    import pyuca

    table = files(pyuca) / f"allkeys-{pyuca.Collator.UCA_VERSION}.txt"
    try:
        with table.open("rb") as lines, TemporaryDirectory() as folder:
            part = Path(folder, "latin.txt")
            part.write_bytes(b"".join(filter(LATIN_LINE.match, lines)))
            return pyuca.Collator(part)
    except OSError:  # the disk may be full
        return _collator()
