"""Queries that are built once and run many times.

Django takes about five times as long to build and compile one of our queries as SQLite takes to
answer it, and each tap at the table needs dozens. Only the SQL is kept, and never a row.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import QuerySet

P = ParamSpec("P")
T = TypeVar("T")

STAND_IN = 2_000_000_000  # and up, for the numbers while the SQL is compiled
LARGEST = 2**63 - 1


class _Statement:
    """It leans on Django's SQL compiler, which is undocumented; tests hold what it uses of it."""

    def __init__(self, rows: QuerySet[Any, Any], stand_ins: set[int]) -> None:
        compiler: Any = rows.query.get_compiler(rows.db)
        self.sql, self.parameters = compiler.as_sql()
        assert stand_ins <= set(self.parameters), "Each number must reach the SQL as it is."
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        self.rows, self.compiler = rows, compiler

    def run(self, numbers: dict[int, Any]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [numbers.get(each, each) for each in self.parameters])
            found = [row[: self.compiler.col_count] for row in cursor.fetchall()]
        if not found:
            return []
        compiler = copy(self.compiler)
        compiler.execute_sql = lambda *_, **__: [found]
        rows: Any = self.rows.all()
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)


def prepared(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Each whole number among the arguments is a parameter. Any other picks a variant of the query.

    So `build` may hand its numbers to a filter, but must not look at them, or at the clock.
    """
    statements: dict[tuple[Hashable, ...], _Statement] = {}

    @wraps(build)
    def run(*arguments: Any) -> list[T]:
        shape = tuple(STAND_IN + n if type(it) is int else it for n, it in enumerate(arguments))
        numbers = {key: it for key, it in zip(shape, arguments, strict=True) if type(it) is int}
        anyhow: Any = build
        if any(abs(number) > LARGEST for number in numbers.values()):
            return list(anyhow(*arguments))
        if shape not in statements:
            statements[shape] = _Statement(anyhow(*shape), set(numbers))
        return statements[shape].run(numbers)

    return run  # type: ignore[return-value]
