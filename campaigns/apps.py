import sqlite3
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


def _use_sqlites_own_limit(connection: Any, **_: Any) -> None:
    """Django 5.2 assumes 999 parameters a statement, and so splits a bulk insert needlessly."""
    if connection.vendor == "sqlite":
        limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        connection.features.max_query_params = limit


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        connection_created.connect(_use_sqlites_own_limit)
