"""Every text in the source has a French and a Polish one, with the same placeholders."""

import os
import re
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import polib
import pytest
from django.utils import translation
from django.utils.formats import date_format

from games.formatter import Formatter
from games.messages import TEXTS
from games.registry import all_games

ROOT = Path(__file__).parents[1]
PLURAL_FORMS = {"fr": 2, "pl": 3}
each_language = pytest.mark.parametrize("language", PLURAL_FORMS)


def catalogue(language, root=ROOT):
    entries = polib.pofile(str(root / "scorekeeper" / "locale" / language / "LC_MESSAGES" / "django.po"))
    return {(entry.msgctxt, entry.msgid): entry for entry in entries if not entry.obsolete}


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|%[sd]|\{\w+\}|</?\w+", text))


@pytest.fixture(scope="module")
def in_the_source(tmp_path_factory):
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Finding the texts needs GNU gettext.")
    copy = tmp_path_factory.mktemp("source")
    for folder in ("games", "scorekeeper", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.po", "*.pyc", "*.ttf"))
    command = [sys.executable, shutil.copy(ROOT / "manage.py", copy), "makemessages", "-l", "fr"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "scorekeeper.settings"}
    subprocess.run(command, cwd=copy, env=environment, check=True, capture_output=True)
    return catalogue("fr", copy)


@each_language
def test_the_catalogue_has_exactly_the_texts_of_the_source(language, in_the_source):
    assert catalogue(language).keys() == in_the_source.keys()


@each_language
def test_the_catalogue_has_every_message_of_the_engines(language):
    all_games()
    # Other tests declare texts of their own.
    texts = {(text.code, text.english) for text in TEXTS.values() if not text.code.startswith("test.")}
    assert texts <= catalogue(language).keys()


@each_language
def test_no_translation_is_missing_or_has_lost_a_placeholder(language):
    for key, entry in catalogue(language).items():
        assert not entry.fuzzy, key
        if not entry.msgid_plural:
            assert entry.msgstr.strip(), key
            assert placeholders(entry.msgstr) == placeholders(entry.msgid), key
            continue
        one, *several = (entry.msgstr_plural[form] for form in sorted(entry.msgstr_plural))
        assert len(several) + 1 >= PLURAL_FORMS[language], key
        assert one.strip(), key
        wanted = placeholders(entry.msgid_plural)
        assert (
            placeholders(entry.msgid) & wanted <= placeholders(one) <= wanted | placeholders(entry.msgid)
        ), key
        assert all(form.strip() and placeholders(form) == wanted for form in several), key


@pytest.mark.parametrize(("language", "letters"), [("en", "JQKA"), ("fr", "VDRA"), ("pl", "WDKA")])
def test_cards_have_their_local_letters(language, letters):
    with translation.override(language):
        assert "".join(map(Formatter(translations=translation).letter, "JQKA")) == letters


@pytest.mark.parametrize(
    ("language", "long", "short"),
    [
        ("en", "5 December 2026", "5 Dec 2026"),
        ("fr", "5 décembre 2026", "5 déc 2026"),
        ("pl", "5 grudnia 2026", "5 gru 2026"),
    ],
)
def test_dates_are_written_as_each_language_does(language, long, short):
    day = date(2026, 12, 5)
    with translation.override(language):
        assert (date_format(day), date_format(day, "SHORT_DATE_FORMAT")) == (long, short)


def test_no_template_or_script_writes_a_colon_of_its_own():
    """French puts a space before one, so it belongs in a translated text or comes from the `colon` tag."""
    translated = re.compile(r"{% blocktranslate.*?{% endblocktranslate %}|{#.*?#}", re.DOTALL)
    files = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("scorekeeper/static/js/*.js")]
    assert files
    own = re.compile(r"(%}|}}|>|\$\{[^}]*}): [{$<]")
    texts = {file: translated.sub("", file.read_text(encoding="utf-8")) for file in files}
    assert [name for name, text in texts.items() if own.search(text)] == []
