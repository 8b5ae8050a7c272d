"""Live pages keep values from one request to the next, as frames do. None may be stale.

A server's pages keep nothing. But this way each test that writes between two pages tries whether
all that the write bears on was dropped.
"""

from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager

import msgspec
from django.db import connection

from campaigns.database import writes
from campaigns.database.kept import KeptValues
from campaigns.live import pages, pg_notify
from campaigns.live.fragments import Fragment


def plain(value):
    """A model's row would be refused: what it loads later is not seen."""
    if isinstance(value, Fragment):
        return value.html()
    return msgspec.msgpack.encode(value, enc_hook=lambda text: str.__str__(text).encode())


def is_reordered(key, had, fresh):
    is_unordered = "ORDER BY" not in getattr(key[0], "sql", "ORDER BY")
    return is_unordered and Counter(had) == Counter(fresh)


@contextmanager
def checking_every_value(monkeypatch):
    campaigns = defaultdict(KeptValues)
    pages_under_way = []
    value, seat_of, snapshot = KeptValues.value, pages.seat_of, pages.snapshot
    announce = pg_notify.announce

    def checked(kept, key, load, names_of):
        had = kept._values.pop(key, None)
        fresh = value(kept, key, load, names_of)
        if had and had[0] != fresh and not is_reordered(key, had[0], fresh):
            assert plain(had[0]) == plain(fresh), f"{had[0]} was kept for {key}, not {fresh}."
        elif not (had or names_of):
            plain(fresh)
        return fresh

    @contextmanager
    def page():
        with snapshot(), ExitStack() as stack:
            pages_under_way.append(stack)
            stack.callback(pages_under_way.remove, stack)
            yield

    def seat_of_page(*given):
        seat = seat_of(*given)
        if pages_under_way and not seat.previewed:
            kept = campaigns[seat.campaign_id]
            kept.drop_strays()
            kept.move_to(seat.campaign.revision)
            pages_under_way[-1].enter_context(kept.in_use())
        return seat

    def announce_at_once(campaign, revision=0, written=frozenset([writes.ANYTHING])):
        """Most tests never commit."""
        campaigns[campaign].note(revision, written)
        announce(campaign, revision, written)

    def watch(execute, sql, *more):
        if sql.startswith("ROLLBACK TO"):
            campaigns.clear()
        elif writes._gathered.get() is None:
            writes._note_strays(writes.made_by(sql))
        return execute(sql, *more)

    monkeypatch.setattr(KeptValues, "value", checked)
    monkeypatch.setattr(pages, "snapshot", page)
    monkeypatch.setattr(pages, "seat_of", seat_of_page)
    monkeypatch.setattr(pg_notify, "announce", announce_at_once)
    with connection.execute_wrapper(watch):
        yield
