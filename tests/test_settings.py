import sqlite3
from contextlib import closing

import pytest
from django.conf import settings


@pytest.mark.sqlite
def test_an_erased_name_leaves_no_trace_in_the_file_however_sqlite_was_built(tmp_path):
    file = tmp_path / "club.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
        database.execute("CREATE TABLE person (name)")
        database.execute("INSERT INTO person VALUES ('Halina Nowak-Kowalska'), ('Ben')")
        database.execute("UPDATE person SET name = '' WHERE name LIKE 'Halina%'")
    assert b"Halina" not in file.read_bytes()
