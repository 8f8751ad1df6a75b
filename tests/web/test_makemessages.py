import shutil

import polib
import pytest
from django.core.management import call_command


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext")
def test_the_rules_texts_are_extracted_with_their_codes(tmp_path, monkeypatch, settings):
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts.py").write_text('Text("a", "One")\nPlural("b", "{count} card", "{count} cards")\n')
    call_command("makemessages", locale=["fr"], verbosity=0)
    catalogue = polib.pofile(str(tmp_path / "locale/fr/LC_MESSAGES/django.po"))
    found = [(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue]
    assert found == [("a", "One", ""), ("b", "{count} card", "{count} cards")]
