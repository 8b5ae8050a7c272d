import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError

from campaigns.web.errors import storage_fault


def as_django_raises(cause):
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    return error


def test_a_full_sqlite_database_is_the_disks_fault():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as full:
            database.execute("CREATE TABLE notes (text)")
    assert storage_fault(full.value)[0] == 507
    assert storage_fault(as_django_raises(full.value))[0] == 507


@pytest.mark.parametrize(
    ("cause", "status"),
    [
        (psycopg.errors.DiskFull("Auf dem Gerät ist kein Speicherplatz mehr verfügbar"), 507),
        (psycopg.OperationalError("could not reach the host “disk”"), 503),
    ],
)
def test_postgresql_is_understood_in_any_language(cause, status):
    assert storage_fault(as_django_raises(cause))[0] == status
