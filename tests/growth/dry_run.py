from contextlib import contextmanager
from random import Random

from django.db import connection, transaction

from campaigns import randomness


@contextmanager
def dry_run(keep):
    """Gives the list of queries. The dice come up alike each time."""
    queries, usual = [], randomness.dice

    def note(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    randomness.dice = Random(610)
    try:
        with transaction.atomic(), connection.execute_wrapper(note):
            yield queries
            transaction.set_rollback(not keep)
    finally:
        randomness.dice = usual
