import pytest

from scorekeeper.backups import automatic, files
from scorekeeper.clubs.models import Person


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path, transactional_db, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(automatic, "_missed", [])


@pytest.fixture
def backup(tmp_path):
    """A backup from when the club had only Zoé. Łukasz has joined since."""
    Person.objects.create(name="Zoé")
    path = tmp_path / "backup"
    files.write(files.live_database(), path)
    Person.objects.create(name="Łukasz")
    return path
