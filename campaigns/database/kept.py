"""What a campaign's frames have loaded, kept from one revision to the next.

A value depends on the tables and columns that its SQL named, and is dropped when one of them is
written, or once a revision has not asked for it. Where it is not known what a revision wrote, all
are dropped.
"""

import re
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache, wraps
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar

from django.db import connection

from campaigns.database import plain, writes
from campaigns.database.writes import Write
from campaigns.models import Campaign, Seat

SECONDS = 60  # for which another process's write outside a campaign's transaction can go unseen
NO_REVISION = 0  # of a write that raised none
REVISION = (Campaign._meta.db_table, "revision")
# A loader is handed these rows, so it depends on them without any SQL.
HANDED = {Campaign._meta.db_table, Seat._meta.db_table}

P = ParamSpec("P")
T = TypeVar("T")
Names = frozenset[str]

_QUOTED = re.compile(r'"(\w+)"')


@lru_cache(maxsize=500)
def names_in(sql: str) -> Names:
    return frozenset(_QUOTED.findall(sql))


@lru_cache(maxsize=500)
def _shared(names: Names) -> Names:
    """An equal set that other campaigns hold too, since each takes kilobytes."""
    return names


class KeptValues:
    def __init__(self) -> None:
        self._values: dict[Hashable, tuple[Any, Names]] = {}
        self._asked_for: set[Hashable] = set()  # at this revision
        self._revision = 0
        self._written: dict[int, set[Write]] = {}  # by revision
        self._loading: list[set[str]] = []  # what each load under way has read, outermost first
        self._emptied_at = self._used_at = time.monotonic()

    def note(self, revision: int, written: set[Write]) -> None:
        """From any thread, once that revision is committed."""
        self._written[revision] = written

    def empty(self) -> None:
        self._values = {}
        self._emptied_at = time.monotonic()

    def drop_strays(self) -> None:
        """Before the snapshot is taken, so that a write which it misses counts the next time."""
        now = time.monotonic()
        if now > self._emptied_at + SECONDS:
            self.empty()
        self._drop(writes.strays_since(self._used_at) | self._written.pop(NO_REVISION, set()))
        self._used_at = now

    def move_to(self, revision: int) -> None:
        noted = [each for each in list(self._written) if NO_REVISION < each <= revision]
        written = {each: self._written.pop(each) for each in noted}
        passed = range(self._revision + 1, revision + 1)
        if revision >= self._revision and all(each in written for each in passed):
            self._drop(set().union(*written.values()))
        else:
            self.empty()
        if revision != self._revision:
            self._values = {key: it for key, it in self._values.items() if key in self._asked_for}
            self._asked_for = set()
        self._revision = revision

    def _drop(self, written: set[Write]) -> None:
        if writes.ANYTHING in written or any(table in HANDED for table, _ in written - {REVISION}):
            self.empty()
        for table, column in written:
            self._values = {
                key: (value, names)
                for key, (value, names) in self._values.items()
                if table not in names or (column and column not in names)
            }

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _in_use.set(self)
        try:
            with connection.execute_wrapper(self._note_read):
                yield
        finally:
            _in_use.reset(token)

    def _note_read(self, execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        if self._loading:
            self._loading[-1] |= names_in(sql)
        return execute(sql, *more)

    def value(
        self, key: Hashable, load: Callable[[], T], names_of: Callable[[T], Names] | None
    ) -> T:
        self._asked_for.add(key)
        found: tuple[T, Names] | None = self._values.get(key)
        if found is None:
            self._loading.append(set())
            try:
                value = load()
            finally:
                read = self._loading.pop()
            found = self._values[key] = (
                value,
                names_of(value) if names_of else _shared(frozenset(read)),
            )
        if self._loading:
            self._loading[-1] |= found[1]
        return found[0]


_in_use: ContextVar[KeptValues | None] = ContextVar("kept values", default=None)


def value(key: Hashable, load: Callable[[], T], names_of: Callable[[T], Names] | None = None) -> T:
    """Outside a stream's frame, it only loads. `names_of` may narrow what the value depends on."""
    values = _in_use.get()
    return values.value(key, load, names_of) if values else load()


def digest(arguments: Iterable[object]) -> bytes:
    """A campaign or a seat that `unloaded` would not find, as in a list, is refused."""
    return sha256(plain.encode(list(map(_by_id, arguments)))).digest()


def _by_id(argument: object) -> object:
    if isinstance(argument, Campaign):
        return "campaign", argument.pk
    if isinstance(argument, Seat):
        return "seat", argument.pk, argument.role  # those that stand in for a role have no id
    if is_dataclass(argument):
        return [_by_id(getattr(argument, each.name)) for each in fields(argument)]
    return argument


def unloaded(argument: Any) -> Any:
    """With campaigns that have loaded nothing, so that all that is read through them is seen."""
    if _in_use.get() is None:
        return argument
    if isinstance(argument, Campaign):
        campaign = copy(argument)
        campaign.memo = {}
        return campaign
    if isinstance(argument, Seat):
        seat = copy(argument)
        seat.campaign = unloaded(argument.campaign)
        return seat
    if is_dataclass(argument) and not isinstance(argument, type):  # such as a viewpoint
        values = {each.name: unloaded(getattr(argument, each.name)) for each in fields(argument)}
        return replace(argument, **values)
    return argument


def kept(load: Callable[P, T]) -> Callable[P, T]:
    """For a loader that takes campaigns, seats, viewpoints or plain data, and gives plain data.

    It must not look at the time, and nobody may change what it gives.
    """
    any_load: Callable[..., T] = load

    @wraps(load)
    def keeping(*arguments: P.args, **keywords: P.kwargs) -> T:
        assert not keywords, "A kept function takes its arguments by position."
        if _in_use.get() is None:
            return any_load(*arguments)
        return value((load, digest(arguments)), lambda: any_load(*map(unloaded, arguments)))

    return keeping
