"""Turns the rows of a prepared query into what its queryset would give."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import (
    FlatValuesListIterable,
    ModelIterable,
    NamedValuesListIterable,
    ValuesListIterable,
)
from django.db.models.utils import create_namedtuple_class

Maker = Callable[[Sequence[Any]], Any]


def maker(queryset: QuerySet[Any, Any], compiler: Any) -> Maker:
    """`compiler` has written the query's SQL."""
    kind: type = queryset._iterable_class
    if kind is ModelIterable and not compiler.annotation_col_map:
        return _models(compiler.klass_info, compiler.select)
    if kind is NamedValuesListIterable:
        return create_namedtuple_class(*queryset.query.values_select)._make
    if kind is FlatValuesListIterable:
        return itemgetter(0)
    if kind is ValuesListIterable:
        return tuple
    raise TypeError("A prepared query gives models without annotations, or `values_list`.")


def _models(layout: dict[str, Any], columns: list[Any]) -> Maker:
    """As unpickling does, it leaves out `__init__`, which takes longer than the query."""
    model: type[Model] = layout["model"]
    start, end = layout["select_fields"][0], layout["select_fields"][-1] + 1
    names = [column.target.attname for column, *_ in columns[start:end]]
    key = start + names.index(model._meta.pk.attname)
    related = [
        (_models(each, columns), each["local_setter"], each["remote_setter"])
        for each in layout.get("related_klass_infos", [])
    ]

    def make(row: Sequence[Any]) -> Model | None:
        if row[key] is None:
            return None
        made, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        made.__dict__.update(zip(names, row[start:end], strict=True), _state=state)
        for make_other, link, link_back in related:
            link(made, other := make_other(row))
            if other:
                link_back(other, made)
        return made

    return make
