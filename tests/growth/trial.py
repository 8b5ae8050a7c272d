from contextlib import contextmanager
from random import Random

from django.db import connection, transaction

from campaigns import door


@contextmanager
def on_trial(keep):
    """Gives the list of queries. The dice come up alike each time."""
    queries, usual = [], door.dice

    def note(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    door.dice = Random(610)
    try:
        with transaction.atomic(), connection.execute_wrapper(note):
            yield queries
            transaction.set_rollback(not keep)
    finally:
        door.dice = usual
