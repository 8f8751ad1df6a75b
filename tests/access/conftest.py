import pytest
from django.db import transaction

from tests.access import club


@pytest.fixture(scope="module")
def _built(django_db_setup, django_db_blocker):
    """Built once for a module's tests, in a transaction around theirs."""
    around = transaction.atomic()
    with django_db_blocker.unblock():
        around.__enter__()
    try:
        with django_db_blocker.unblock():
            scenes = club.build()
        yield scenes
    finally:
        with django_db_blocker.unblock():
            transaction.set_rollback(True)
            around.__exit__(None, None, None)


@pytest.fixture
def scenes(_built, db, settings, tmp_path):
    # An empty folder, so that no other test's backup is offered for restoring.
    settings.DATA_DIR = tmp_path
    return _built
