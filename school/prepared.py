"""Runs a turn's queries without building them again. The ORM takes several times longer to write one than to run it.

    prepared.first(lambda chat: Turn.objects.filter(chat=chat).reverse(), chat.pk)

The function is called once in a process, with placeholders, and its SQL is kept. So everything that varies, the time
included, must be an argument, and an argument can only be the value in a filter. Elsewhere, use plain querysets.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from datetime import date, datetime
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Field, QuerySet
from django.db.models.sql import UpdateQuery

Row = TypeVar("Row")
Build: TypeAlias = Callable[..., "QuerySet[Any, Row]"]

_kept: dict[Hashable, Any] = {}


def select(build: Build[Row], *arguments: object) -> list[Row]:
    return list(_keep(build, arguments, "all", lambda: _Select(_with_places(build, arguments))).run(arguments))


def first(build: Build[Row], *arguments: object) -> Row | None:
    """Unlike `QuerySet.first`, it adds no order of its own."""
    found = _keep(build, arguments, "first", lambda: _Select(_with_places(build, arguments)[:1])).run(arguments)
    return found[0] if found else None


def exists(build: Build[Any], *arguments: object) -> bool:
    def one() -> _Select:
        return _Select(_with_places(build, arguments).order_by().values_list("pk")[:1])

    return bool(_keep(build, arguments, "exists", one).run(arguments))


def update(build: Build[Any], *arguments: object, **values: object) -> int:
    """Gives the number of rows changed. The filter may not join tables, and a value may not be an expression."""

    def write() -> tuple[str, Sequence[object]]:
        query: Any = _with_places(build, arguments).query.chain(UpdateQuery)
        query.add_update_values({name: _Place(place) for place, name in enumerate(values, len(arguments))})
        sql, params = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        return sql, params

    sql, params = _keep(build, arguments, tuple(values), write)
    with cursor() as writer:
        writer.execute(sql, _fill(params, [*arguments, *values.values()]))
        return int(writer.rowcount)


def cursor() -> CursorWrapper:
    """For SQL that never varies. PostgreSQL keeps its plan, which takes longer to make than to follow."""
    made = connections[DEFAULT_DB_ALIAS].cursor()
    if made.db.vendor == "postgresql":
        from django.db.backends.postgresql.base import ServerBindingCursor

        made.cursor = ServerBindingCursor(made.db.connection)  # type: ignore[call-arg]
    return made


def _keep(build: Build[Any], arguments: Sequence[object], use: Hashable, make: Callable[[], Any]) -> Any:
    if build.__closure__:
        raise TypeError("A prepared query would keep the first value of a variable. Pass it as an argument.")
    if None in arguments:
        raise TypeError("In a prepared query None would match nothing, not NULL. Use a plain queryset.")
    if (key := (build.__code__, build.__code__.co_filename, use)) not in _kept:
        _kept[key] = make()
    return _kept[key]


class _Place(Expression):
    """Where an argument goes."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def _with_places(build: Build[Row], arguments: Sequence[object]) -> QuerySet[Any, Row]:
    return build(*map(_Place, range(len(arguments))))


def _fill(params: Sequence[object], arguments: Sequence[object]) -> list[Any]:
    return [_as_stored(arguments[each.index]) if isinstance(each, _Place) else each for each in params]


def _as_stored(value: object) -> object:
    if not isinstance(value, UUID | date):
        return value
    connection = connections[DEFAULT_DB_ALIAS]
    if isinstance(value, UUID):
        return value if connection.features.has_native_uuid_field else value.hex
    ops = connection.ops
    return ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else ops.adapt_datefield_value(value)


class _Select:
    """Django still makes the rows. It is handed a compiler that has already done its work."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.queryset: Any = queryset
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        if self.compiler.has_extra_select:
            raise TypeError("A prepared query that is distinct must select what it is ordered by.")
        converters = self.compiler.get_converters([column[0] for column in self.compiler.select])
        self.compiler.get_converters = lambda columns: converters
        self.compiler.has_composite_fields = lambda columns: False

    def run(self, arguments: Sequence[object]) -> list[Any]:
        with cursor() as reader:
            reader.execute(self.sql, _fill(self.params, arguments))
            if not (found := reader.fetchall()):
                return []
        compiler = _like(self.compiler, connection=reader.db, execute_sql=lambda *_, **__: [found])
        query = _like(self.queryset.query, get_compiler=lambda *_, **__: compiler)
        return list(self.queryset._iterable_class(_like(self.queryset, _query=query)))


def _like(original: object, **changes: object) -> Any:
    """As `copy.copy`, which would run a queryset."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__ | changes
    return twin
