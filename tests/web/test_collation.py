import unicodedata

import pytest
from django.utils import translation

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
