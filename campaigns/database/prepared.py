"""Queries that are built once and run many times.

Django takes about five times as long to build and compile one of our queries as SQLite takes to
answer it, and each tap at the table needs dozens. A stream's frames also keep the answers (`kept`).
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import partial, update_wrapper
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar

from django.db import connection
from django.db.models import QuerySet

from campaigns.database import kept

P = ParamSpec("P")
T = TypeVar("T")

STAND_IN = 2_000_000_000  # and up, for the numbers while the SQL is compiled
LARGEST = 2**63 - 1


class _Statement:
    """It leans on Django's SQL compiler, which is undocumented; tests hold what it uses of it."""

    def __init__(self, rows: QuerySet[Any, Any], stand_ins: set[int]) -> None:
        compiler: Any = rows.query.get_compiler(rows.db)
        sql, parameters = compiler.as_sql()
        assert stand_ins <= set(parameters), "Each number must reach the SQL as it is."
        # Named, as Django searches the whole SQL for each `%s` whenever SQLite is to run it.
        self.parameters = {f"p{place}": each for place, each in enumerate(parameters)}
        self.sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self.parameters)
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        self.rows = rows
        self.compiler = compiler
        self.names = kept.names_in(sql)
        # An empty answer stays so, whatever becomes of the columns that it would have shown.
        self.names_if_empty = kept.names_in(sql[sql.index(" FROM ") :])

    def _fetch(self, numbers: dict[int, Any]) -> list[Any]:
        values = {name: numbers.get(each, each) for name, each in self.parameters.items()}
        with connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            return [row[: self.compiler.col_count] for row in cursor.fetchall()]

    def _names_of(self, found: list[Any]) -> kept.Names:
        return self.names if found else self.names_if_empty

    def run(self, numbers: dict[int, Any]) -> list[Any]:
        key = self, *numbers.values()
        found = kept.value(key, partial(self._fetch, numbers), self._names_of)
        if not found:
            return []
        compiler = copy(self.compiler)
        compiler.execute_sql = lambda *_, **__: [found]
        rows: Any = self.rows.all()
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)


class _StandIn(int):
    """Takes a number's place while the SQL is compiled. SQL that depended on it would be wrong."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("A prepared query must not branch on a number. Pass a bool as well.")

    __bool__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse


class PreparedQuery(Generic[P, T]):
    def __init__(self, build: Callable[P, QuerySet[Any, T]]) -> None:
        self.build: Callable[..., QuerySet[Any, T]] = build
        self._statements: dict[tuple[Hashable, ...], _Statement] = {}
        update_wrapper(self, build)

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> list[T]:
        assert not keywords, "A prepared query takes its arguments by position."
        variant: list[Hashable] = list(arguments)
        numbers = {}
        for place, argument in enumerate(arguments):
            if type(argument) is int:
                if abs(argument) > LARGEST:
                    return list(self.build(*arguments))
                variant[place] = STAND_IN + place
                numbers[STAND_IN + place] = argument
        key = tuple(variant)
        if key not in self._statements:
            stand_ins = [_StandIn(each) if type(each) is int else each for each in variant]
            self._statements[key] = _Statement(self.build(*stand_ins), set(numbers))
        return self._statements[key].run(numbers)


def prepared(build: Callable[P, QuerySet[Any, T]]) -> PreparedQuery[P, T]:
    """Each whole number among the arguments is a parameter. Any other picks a variant of the query.

    So `build` may hand its numbers to a filter, but must not look at them, or at the clock. It is
    only for the queries of a tap during play, and of the frames that follow it.
    """
    return PreparedQuery(build)
