"""What was written, told from the SQL itself, so that no action has to remember to say."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]
Write = tuple[str, str]  # a table and a column of it

ROWS = ""  # in place of a column, where rows have come or gone
ANYTHING = ("", ROWS)

_HARMLESS = re.compile(r"[\s(]*(SELECT|BEGIN|SAVEPOINT|RELEASE|ROLLBACK|PRAGMA)\b")
_WRITING = re.compile(r'(UPDATE|DELETE FROM|INSERT(?: OR \w+)? INTO) "(\w+)"')
_SET = re.compile(r'(?<!\.)"(\w+)" = ')

_gathered: ContextVar[set[Write] | None] = ContextVar("writes", default=None)
_strays: dict[Write, float] = {}  # when each was last made outside a campaign's transaction


def made_by(sql: str) -> set[Write]:
    if _HARMLESS.match(sql):
        return set()
    writing = _WRITING.match(sql)
    if writing is None:
        return {ANYTHING}
    verb, table = writing.groups()
    columns = _SET.findall(sql) if verb == "UPDATE" else []
    return {(table, column) for column in columns or [ROWS]}


@contextmanager
def gathered() -> Iterator[set[Write]]:
    """One within another shares its set, since they commit together."""
    if (outer := _gathered.get()) is not None:
        yield outer
        return
    found: set[Write] = set()

    def gather(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        found.update(made_by(sql))
        return execute(sql, *more)

    token = _gathered.set(found)
    try:
        with connection.execute_wrapper(gather):
            yield found
    finally:
        _gathered.reset(token)


def strays_since(moment: float) -> set[Write]:
    return {write for write, made_at in _strays.copy().items() if made_at >= moment}


def _note_strays(made: set[Write]) -> None:
    _strays.update(dict.fromkeys(made, time.monotonic()))


def watch_for_strays(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
    result = execute(sql, *more)
    if _gathered.get() is None and (made := made_by(sql)):
        transaction.on_commit(partial(_note_strays, made))
    return result


def middleware(get_response: Handler) -> Handler:
    def watching(request: HttpRequest) -> HttpResponseBase:
        with connection.execute_wrapper(watch_for_strays):
            return get_response(request)

    return watching
