"""The ids that are given after rows have been carried between a database and a backup's file."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import IntegrityError

from archives.backups import rows, upgrading
from campaigns.models import Campaign, Seat

pytestmark = pytest.mark.only("postgresql")

KEPT = Path(__file__).parent / "kept" / "backup-1.sqlite3"


@pytest.fixture
def file(transactional_db, tmp_path):
    upgrading.migrate(path := shutil.copyfile(KEPT, tmp_path / "countup.sqlite3"))
    return path


def run(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def copy(file, source, target):
    with rows.attached(file):
        rows.copy_rows(source, target)


def test_the_id_of_what_was_erased_is_not_given_again(file):
    """A TV that was paired to that seat would otherwise show the next campaign to get it."""
    run(file, "UPDATE sqlite_sequence SET seq = 1000000 WHERE name = 'campaigns_seat'")
    copy(file, rows.FILE, "default")
    erased = Seat.objects.create(campaign=Campaign.objects.first(), name="TV", role="screen").pk
    assert erased > 1_000_000
    Seat.everything.filter(pk=erased).delete()
    copy(file, "default", rows.FILE)
    assert run(file, "SELECT seq FROM sqlite_sequence WHERE name = 'campaigns_seat'") == [(erased,)]


def test_a_restore_that_fails_at_the_end_leaves_the_next_id_as_it_was(file):
    newest = max(Campaign.objects.create(name="Played since").pk for _ in range(5))
    run(file, "UPDATE scenes_appearance SET character_id = 4096 WHERE id = 1")
    with pytest.raises(IntegrityError):
        copy(file, rows.FILE, "default")
    assert Campaign.objects.create(name="The next").pk == newest + 1
