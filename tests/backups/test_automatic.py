import pytest
from django.db import transaction

from scorekeeper.backups import automatic, files
from scorekeeper.clubs.models import Person

pytestmark = pytest.mark.sqlite


def test_a_rounds_backup_has_what_its_transaction_wrote():
    with transaction.atomic():
        automatic.after_round()
        Person.objects.create(name="Zoé")
    automatic.wait()
    [backup] = automatic.listed()
    with files.connect(backup.path) as opened:
        assert opened.execute("SELECT name FROM clubs_person").fetchall() == [("Zoé",)]


def test_a_backup_that_fails_is_reported_and_play_goes_on(caplog):
    automatic.location().write_text("a file in the way")
    automatic.after_round()
    automatic.wait()
    assert "could not be made" in caplog.text


def test_pruning_keeps_the_newest_and_the_end_of_each_recent_evening():
    def name(day, hour, occasion="round"):
        return f"202001{day:02}-{hour}0000-000000-{occasion}.scorekeeper"

    automatic.location().mkdir()
    others = {"mine.scorekeeper", name(1, 18, "upgrade")}
    for old in others | {name(day, hour) for day in range(1, 21) for hour in (19, 20, 21)}:
        (automatic.location() / old).touch()
    new = automatic.make(files.live_database(), "round")
    newest = {name(day, hour) for day in (18, 19, 20) for hour in (19, 20, 21)}
    evenings = {name(day, 21) for day in range(12, 21)}
    assert {path.name for path in automatic.location().iterdir()} == others | newest | evenings | {new.name}
