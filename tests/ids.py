"""A test's rows get the same ids, whichever tests ran before it.

PostgreSQL's sequences outlast a rollback, and SQLite's a flush. An id could then chance to be a
number that a test looks for in a page.
"""

from django.db import connection

RESTART = {
    "sqlite": "DELETE FROM sqlite_sequence",
    # Each table has its own thousand, so that one kind of id cannot pass for another.
    "postgresql": """SELECT setval(oid, 1000 * row_number() OVER (ORDER BY relname))
        FROM pg_class WHERE relkind = 'S'""",
}


def start_afresh():
    with connection.cursor() as cursor:
        cursor.execute(RESTART[connection.vendor])
