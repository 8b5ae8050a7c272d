"""Tells PostgreSQL's planner of rows that came in bulk."""

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections


def refresh_statistics(using: str = DEFAULT_DB_ALIAS) -> None:
    """While it takes a full table for empty, a query of a millisecond can run for minutes.

    Autovacuum comes too late, and cannot see uncommitted rows. The locks that this takes hold up
    no reader or writer, and are always taken in one order.
    """
    connection = connections[using]
    if connection.vendor == "postgresql":
        tables = sorted(model._meta.db_table for model in apps.get_models())
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, tables))}")
