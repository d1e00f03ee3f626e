"""The writes that a turn makes many times. Unlike `save`, they send no signal."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from school import prepared

M = TypeVar("M", bound=Model)


def add(row: M) -> M:
    sql, fields = _insert(type(row), 1)
    if connections[DEFAULT_DB_ALIAS].features.can_return_columns_from_insert:
        [[row.pk]] = prepared.execute(f"{sql} RETURNING {row._meta.pk.column}", _values(fields, row)).fetchall()
    else:
        row.pk = prepared.execute(sql, _values(fields, row)).lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def put(model: type[Model], keys: list[dict[str, Any]], **fields: Any) -> None:
    """Create or update the row for each set of keys, in one query where `update_or_create` takes up to six."""
    sql, columns = _insert(model, len(keys))
    made = [model(**key, **fields) for key in keys]
    prepared.execute(sql + _or_update(model, tuple(keys[0]), tuple(fields)), _values(columns, *made))


def change(row: Model, **fields: Any) -> None:
    """Set these fields, and write only them."""
    for name, value in fields.items():
        setattr(row, name, value)
    sql, columns = _update(type(row), tuple(fields))
    prepared.execute(sql, _values(columns, row))


def _values(fields: list[Field[Any, Any]], *rows: Model) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows for field in fields]


@cache
def _insert(model: type[Model], count: int) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
    values = ", ".join([f"({_each('%s', fields)})"] * count)
    return f"INSERT INTO {model._meta.db_table} ({_each('{}', fields)}) VALUES {values}", fields  # noqa: S608


@cache
def _or_update(model: type[Model], keys: tuple[str, ...], changed: tuple[str, ...]) -> str:
    update = _each("{0} = EXCLUDED.{0}", _named(model, changed))
    return f" ON CONFLICT ({_each('{}', _named(model, keys))}) DO UPDATE SET {update}"


@cache
def _update(model: type[Model], changed: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    fields, key = _named(model, changed), [model._meta.pk]
    sql = f"UPDATE {model._meta.db_table} SET {_each('{} = %s', fields)} WHERE {_each('{} = %s', key)}"  # noqa: S608
    return sql, fields + key


def _named(model: type[Model], names: tuple[str, ...]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def _each(form: str, fields: list[Field[Any, Any]]) -> str:
    return ", ".join(form.format(f'"{field.column}"') for field in fields)
