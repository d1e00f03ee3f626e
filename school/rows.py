"""The writes that a turn makes many times. Unlike `save`, they send no signal."""

from functools import cache
from typing import Any

from django.db.models import Field, Model

from school import prepared


def put(model: type[Model], keys: list[dict[str, Any]], **fields: Any) -> None:
    """Create or update the row for each set of keys, in one query where `update_or_create` takes up to six."""
    sql, columns = _upsert(model, tuple(keys[0]), tuple(fields))
    for key in keys:
        _write(sql, columns, model(**key, **fields))


def change(row: Model, **fields: Any) -> None:
    """Set these fields, and write only them."""
    for name, value in fields.items():
        setattr(row, name, value)
    _write(*_update(type(row), tuple(fields)), row)


def _write(sql: str, fields: list[Field[Any, Any]], row: Model) -> None:
    with prepared.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields])


@cache
def _upsert(model: type[Model], keys: tuple[str, ...], changed: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in model._meta.fields if not field.primary_key]
    values = f"({_each('{}', fields)}) VALUES ({_each('%s', fields)})"
    update = _each("{0} = EXCLUDED.{0}", _named(model, changed))
    conflict = f"ON CONFLICT ({_each('{}', _named(model, keys))}) DO UPDATE SET {update}"
    return f"INSERT INTO {model._meta.db_table} {values} {conflict}", fields


@cache
def _update(model: type[Model], changed: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    fields, key = _named(model, changed), [model._meta.pk]
    sql = f"UPDATE {model._meta.db_table} SET {_each('{} = %s', fields)} WHERE {_each('{} = %s', key)}"  # noqa: S608
    return sql, fields + key


def _named(model: type[Model], names: tuple[str, ...]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def _each(form: str, fields: list[Field[Any, Any]]) -> str:
    return ", ".join(form.format(f'"{field.column}"') for field in fields)
