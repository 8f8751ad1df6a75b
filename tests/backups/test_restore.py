import io
import random
import sqlite3
import subprocess
import sys
import threading

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from scorekeeper.backups import automatic, files, upgrade
from scorekeeper.backups.files import BackupError
from scorekeeper.clubs.models import Club, Person
from tests.backups.restoring import restore
from tests.matches.phones import Phone, new_match, text_of
from tests.tournaments.money import evenings as money

pytestmark = pytest.mark.sqlite


def names(database=None):
    with files.connect(database or files.live_database()) as opened:
        return [name for (name,) in opened.execute("SELECT name FROM clubs_person ORDER BY id")]


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(backup):
    kept = restore(backup)
    assert [person.name for person in Person.objects.all()] == ["Zoé"]
    restore(kept)
    assert names() == ["Zoé", "Łukasz"]


def test_fees_payments_and_prizes_survive_a_backup(backup):
    tournament = money.finished("PLN")
    money.pay(tournament, money.named(tournament, "Ann").pk, 1000)
    before = money.listed(tournament), money.taken(tournament)
    restore(restore(backup))
    assert (money.listed(tournament), money.taken(tournament)) == before
    assert (before[1].paid, Club.current().currency) == (1000, "PLN")


def test_ids_given_out_since_the_backup_are_not_given_again(backup):
    lost = Person.objects.get(name="Łukasz").pk
    restore(backup)
    assert Person.objects.create(name="Ola").pk > lost


def test_a_database_rescued_after_a_crash_brings_the_scores_in_its_log(backup, tmp_path):
    live, rescued = files.live_database(), tmp_path / "rescued"
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    Person.objects.create(name="Ola")
    # Another process copies, since closing a database's file here would drop SQLite's locks on it.
    for ending in ("", "-wal"):
        copying = "import shutil, sys; shutil.copyfile(*sys.argv[1:])"
        subprocess.run([sys.executable, "-c", copying, f"{live}{ending}", f"{rescued}{ending}"], check=True)
    Person.objects.all().delete()
    with pytest.raises(BackupError, match="files beside it"):
        restore(io.BytesIO(rescued.read_bytes()))
    assert names() == []
    restore(rescued)
    assert names() == ["Zoé", "Łukasz", "Ola"]


def test_a_backup_made_in_steps_is_of_one_moment(backup, monkeypatch):
    monkeypatch.setattr(files, "INSTRUCTIONS_A_STEP", 500)
    during = iter(["Ola", "Jan"])

    def meanwhile(file):
        if name := next(during, None):
            Person.objects.create(name=name)

    monkeypatch.setattr(files.os, "fsync", meanwhile)
    files.write(files.live_database(), backup)
    assert names(backup) == ["Zoé", "Łukasz"]
    assert names() == ["Zoé", "Łukasz", "Ola", "Jan"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda content: b"", "not a Scorekeeper backup"),
        (lambda content: b"name,score\nAnna,12\n", "not a Scorekeeper backup"),
        (lambda content: content[:20], "damaged"),
        (lambda content: content[:-4096], "damaged"),
        (lambda content: content.replace("Zoé".encode(), "Zoë".encode()), "damaged"),
    ],
)
def test_a_damaged_file_changes_nothing(backup, spoil, reason):
    with pytest.raises(BackupError, match=reason):
        restore(io.BytesIO(spoil(backup.read_bytes())))
    assert names() == ["Zoé", "Łukasz"]
    assert not automatic.listed()
    assert not list(files.live_database().parent.glob(".draft*"))


def test_any_changed_byte_is_noticed(backup):
    content, rng = backup.read_bytes(), random.Random(1)
    for position in [*range(files.HEADER_SIZE), *rng.sample(range(len(content)), 30)]:
        spoiled = bytearray(content)
        spoiled[position] ^= 1 << rng.randrange(8)
        with pytest.raises(BackupError):
            restore(io.BytesIO(spoiled))
    assert names() == ["Zoé", "Łukasz"]


def test_another_programs_database_is_refused(tmp_path):
    other = sqlite3.connect(tmp_path / "other")
    other.execute("CREATE TABLE recipes (name)")
    other.close()
    with pytest.raises(BackupError, match="not a Scorekeeper backup"):
        restore(tmp_path / "other")


def test_a_newer_versions_backup_changes_nothing(backup):
    with files.connect(backup) as opened:
        opened.execute("INSERT INTO django_migrations VALUES (NULL, 'clubs', '9999_later', '2099-01-01')")
    files.write(backup, backup)
    with pytest.raises(BackupError, match="newer version"):
        restore(backup)
    assert names() == ["Zoé", "Łukasz"]


def test_an_older_versions_backup_is_upgraded(backup):
    with upgrade.working_on(backup):
        call_command(upgrade.MigrateCommand(), "sessions", "zero", verbosity=0, skip_checks=True)
    files.write(backup, backup)
    restore(backup)
    assert names() == ["Zoé"]
    assert "django_session" in connection.introspection.table_names()


def test_nothing_is_replaced_if_it_cannot_be_kept(backup, tmp_path):
    (tmp_path / "backups").write_text("a file in the way")
    with pytest.raises(FileExistsError):
        restore(backup)
    assert names() == ["Zoé", "Łukasz"]


def test_during_play_backups_are_whole_and_a_restore_loses_nothing(backup, tmp_path):
    saved, playing, done = [], threading.Event(), threading.Event()

    def play():
        while not done.wait(0.002):
            pair = [f"{len(saved)}a", f"{len(saved)}b"]
            with transaction.atomic():
                for name in pair:
                    Person.objects.create(name=name)
            saved.extend(pair)
            playing.set()
        connection.close()

    table = threading.Thread(target=play)
    table.start()
    try:
        assert playing.wait(30)
        for _ in range(5):
            files.write(files.live_database(), tmp_path / "during")
            assert len(names(tmp_path / "during")) % 2 == 0
        kept = restore(backup)
    finally:
        done.set()
        table.join()
    assert names(kept)[2:] + names()[1:] == saved


def test_who_pays_whom_survives_a_backup(tmp_path):
    phone = Phone(new_match("poker", open_table=True))
    phone.send("end/", {"stack-0": 1250, "stack-1": 750})
    phone.send("worth/", {"chips": 1000, "amount": 10, "currency": "EUR"})
    files.write(files.live_database(), tmp_path / "backup")
    assert phone.send("worth/", {"chips": 1000, "amount": 20}).json()["saved"]
    restore(tmp_path / "backup")
    assert "Ben pays Anna €2.50" in text_of(phone.client.get(phone.home))
