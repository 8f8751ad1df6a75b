import errno
import unicodedata
from random import Random
from unittest.mock import Mock

import pytest
from django.utils import translation

from scorekeeper.web import collation
from scorekeeper.web.collation import sort_key

ORDERS = {
    "en": ["adam", "Ben", "Łada", "Lwowski", "Zoe"],
    "fr": ["Edith", "Élodie", "Emma", "Œdipe", "Olga", "Zoé"],
    "pl": ["Azor", "Ąka", "Élodie", "Emma", "Lwowski", "Łada", "łoś", "Maj", "Zyta", "Źyła", "Żak"],
}


@pytest.mark.parametrize("language", ORDERS)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_each_language_has_its_order(language, form):
    names = [unicodedata.normalize(form, name) for name in ORDERS[language]]
    backwards = names[::-1]
    assert sorted(backwards, key=sort_key(language)) == names


def test_the_polish_alphabet():
    letters = list("aąbcćdeęfghijklłmnńoóprsśtuwyzźż")
    backwards = letters[::-1]
    assert sorted(backwards, key=sort_key("pl")) == letters


def test_the_readers_language_is_the_default():
    with translation.override("pl"):
        assert sorted(["Łada", "Lwowski"], key=sort_key()) == ["Lwowski", "Łada"]


@pytest.fixture
def _nothing_sorted_yet():
    for remembering in (collation._sort_key, collation._collator, collation._latin_collator):
        remembering.cache_clear()


@pytest.mark.usefixtures("_nothing_sorted_yet")
def test_latin_names_get_their_usual_keys_without_the_table_of_every_script():
    letters = [chr(code) for code in (*range(0x370), *range(0x1E00, 0x1E9A), *range(0x2000, 0x2070))]
    rng = Random(1)
    names = [*letters, "l·l", "L·a", *("".join(rng.choices(letters, k=5)) for _ in range(2000))]
    keys = list(map(sort_key("en"), names))
    sort_key("pl")("Łucja Żak")
    assert collation._collator.cache_info().currsize == 0
    assert keys == list(map(collation._collator().sort_key, names))
    assert sorted(["Яна", "Zoé", "Άννα", "Ann"], key=sort_key("en")) == ["Ann", "Zoé", "Άννα", "Яна"]


@pytest.mark.usefixtures("_nothing_sorted_yet")
def test_names_are_sorted_when_the_disk_is_full(monkeypatch):
    monkeypatch.setattr(collation, "TemporaryDirectory", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
    assert sorted(["Zoé", "Émile", "Ann"], key=sort_key("fr")) == ["Ann", "Émile", "Zoé"]
