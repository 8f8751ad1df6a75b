"""Comparing names: alphabetical order in each language, and matching without case or accents."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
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
    return tuple(_collator().sort_key(text))


@cache
def _collator() -> Any:
    # Reading its tables is slow, and most requests sort nothing.
    import pyuca

    return pyuca.Collator()
