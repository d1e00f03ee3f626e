"""Runs a turn's queries without building them again. The ORM takes several times longer to write one than to run it.

    prepared.first(lambda chat: Turn.objects.filter(chat=chat).reverse(), chat.pk)

The function is called once in a process, with placeholders, and its SQL is kept. So everything that varies, the time
included, must be an argument, and an argument can only be the value in a filter. Elsewhere, use plain querysets.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import date, datetime
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, F, Field, QuerySet
from django.db.models.sql import UpdateQuery

from school import instances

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
    return _update(build, arguments, values, adds=False)


def increase(build: Build[Any], *arguments: object, **amounts: int) -> int:
    """As `update`, but each amount is added to what the row holds."""
    return _update(build, arguments, amounts, adds=True)


def _update(build: Build[Any], arguments: Sequence[object], values: Mapping[str, object], *, adds: bool) -> int:
    def write() -> tuple[str, Sequence[object]]:
        query: Any = _with_places(build, arguments).query.chain(UpdateQuery)
        places = {name: _Place(place) for place, name in enumerate(values, len(arguments))}
        query.add_update_values({name: F(name) + place if adds else place for name, place in places.items()})
        sql, params = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        return sql, params

    sql, params = _keep(build, arguments, (adds, *values), write)
    return int(execute(sql, _fill(params, [*arguments, *values.values()])).rowcount)


def execute(sql: str, params: Sequence[Any]) -> CursorWrapper:
    """For SQL that never varies. Read the answer before running the same again."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    if connection.connection is None:
        connection.ensure_connection()
    with connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            sql, own = _kept_cursor(connection.connection, sql)
        else:
            own = connection.create_cursor()
    cursor: CursorWrapper = connection._prepare_cursor(own)
    cursor.execute(sql, params)
    return cursor


def _kept_cursor(connection: Any, sql: str) -> tuple[str, Any]:
    """PostgreSQL keeps the plan of what is bound on the server, and a cursor its converters for the same string."""
    kept: dict[str, tuple[str, Any]] = vars(connection).setdefault("kept_cursors", {})
    if sql not in kept:
        from django.db.backends.postgresql.base import ServerBindingCursor

        kept[sql] = sql, ServerBindingCursor(connection)  # type: ignore[call-arg]
    return kept[sql]


def _keep(build: Build[Any], arguments: Sequence[object], use: Hashable, make: Callable[[], Any]) -> Any:
    if build.__closure__:
        raise TypeError("A prepared query would keep the first value of a variable. Pass it as an argument.")
    nulls = [each is None for each in arguments]  # which the ORM writes as IS NULL
    if (key := (build.__code__, build.__code__.co_filename, use, *nulls)) not in _kept:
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
    return build(*(None if each is None else _Place(index) for index, each in enumerate(arguments)))


def _fill(params: Sequence[object], arguments: Sequence[object]) -> list[Any]:
    return [_as_stored(arguments[each.index]) if type(each) is _Place else each for each in params]


def _as_stored(value: object) -> object:
    if not isinstance(value, UUID | date):
        return value
    connection = connections[DEFAULT_DB_ALIAS]
    if isinstance(value, UUID):
        return value if connection.features.has_native_uuid_field else value.hex
    ops = connection.ops
    return ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else ops.adapt_datefield_value(value)


class _Select:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        if self.compiler.has_extra_select:
            raise TypeError("A prepared query that is distinct must select what it is ordered by.")
        self.converters = self.compiler.get_converters([column[0] for column in self.compiler.select])
        self.make = instances.maker(queryset, self.compiler)

    def run(self, arguments: Sequence[object]) -> list[Any]:
        found = execute(self.sql, _fill(self.params, arguments)).fetchall()
        return list(map(self.make, self.compiler.apply_converters(found, self.converters)))
