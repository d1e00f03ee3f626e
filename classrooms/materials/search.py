"""Finds passages. Which files count is asked of the database each time, so every process sees a change at once."""

import functools
from contextlib import suppress
from itertools import chain, zip_longest
from operator import or_
from uuid import UUID

import cachetools.func
from django.db.models import Q, QuerySet

from accounts.models import User
from classrooms.models import Classroom, Material, MaterialIndex, Passage
from pedagogy.retrieval.index import Index, rank
from pedagogy.retrieval.query import Query

INDEXES_KEPT = 1000  # in each process


def search(materials: QuerySet[Material], *queries: Query, most: int = 5) -> list[Passage]:
    """The passages that bear on the queries, best first, and none if none does. The queries take turns."""
    if not (queries := tuple(filter(None, queries))):
        return []
    ids, indexes = [], []
    for index_id in MaterialIndex.objects.filter(material__in=materials).values_list("pk", flat=True):
        with suppress(MaterialIndex.DoesNotExist):  # it has just been deleted
            indexes.append(_load(index_id))
            ids.append(index_id)
    rankings = [rank(indexes, query.words, most=most) for query in queries]
    stored = _fetch({(ids[hit.file], hit.place) for ranking in rankings for hit in ranking.best})
    found = [
        [
            passage
            for hit in ranking.best
            if (passage := stored.get((ids[hit.file], hit.place))) and query.is_met_by(passage.text, ranking.rarity)
        ]
        for query, ranking in zip(queries, rankings, strict=True)
    ]
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*found)))))[:most]


def passages_about(topic: str, classroom: Classroom, student: User, *, most: int = 5) -> list[Passage]:
    """From the class's notes that this student may read."""
    return search(classroom.materials.for_students().readable_by(student), Query(topic), most=most)


@cachetools.func.lru_cache(maxsize=INDEXES_KEPT)
def _load(index_id: UUID) -> Index:
    return Index.from_bytes(bytes(MaterialIndex.objects.get(pk=index_id).arrays))


def _fetch(wanted: set[tuple[UUID, int]]) -> dict[tuple[UUID, int], Passage]:
    """By the index's id, so that a file that has just been replaced gives nothing, and never the wrong passage."""
    if not wanted:
        return {}
    any_of = functools.reduce(or_, (Q(material__index=index_id, place=place) for index_id, place in wanted))
    passages = Passage.objects.filter(any_of).select_related("material__index").defer("material__index__arrays")
    return {(passage.material.index.pk, passage.place): passage for passage in passages.order_by()}
