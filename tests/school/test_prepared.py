import uuid
from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from chats.models import Chat, Turn
from gateway.calls import Usage as Tokens
from school import prepared, rows
from school.models import Usage
from tests.conftest import assign
from tests.script import QUADRATIC


def laid_bare(found, above=()):
    """Models are equal if their ids are, so this gives their fields, their state and the rows that came with them."""
    if isinstance(found, list):
        return [laid_bare(each) for each in found]
    if not isinstance(found, Model) or any(found is each for each in above):
        return found
    related = {name: laid_bare(each, (*above, found)) for name, each in found._state.fields_cache.items()}
    return type(found), vars(found) | {"_state": (found._state.db, found._state.adding)}, related


def test_each_prepared_query_of_a_lesson_finds_what_the_orm_finds(in_class, classroom, monkeypatch):
    """It would not if its function read the clock, or branched on an argument."""
    assign(classroom, (QUADRATIC, "x = -2 or x = -3"))
    in_class.send("is it 4?")
    compared = set()

    def beside(name, plain):
        kept = getattr(prepared, name)

        def both(build, *arguments):
            found = kept(build, *arguments)
            assert laid_bare(found) == laid_bare(plain(build(*arguments))), build
            compared.add(build.__code__)
            return found

        monkeypatch.setattr(prepared, name, both)

    beside("select", list)
    beside("first", lambda queryset: queryset.first())
    beside("exists", lambda queryset: queryset.exists())
    assign(classroom, ("What is 6 times 7?", "42"), opens_at=timezone.now())
    assert in_class.send("x = -2").status == Turn.Status.DONE
    assert "x = -2" in in_class.page
    assert len(compared) > 25


def test_a_query_is_built_once_and_takes_ids_and_times(quadratic):
    def active_since(pk, since):
        active_since_built.append(pk)
        return Chat.objects.filter(pk=pk, active_at__gt=since)

    chat, now = quadratic.chat, timezone.now()
    assert prepared.select(active_since, chat.pk, now - timedelta(hours=1)) == [chat]
    assert prepared.select(active_since, chat.pk, now) == []
    assert prepared.select(active_since, uuid.uuid4(), now - timedelta(hours=1)) == []
    assert len(active_since_built) == 1


active_since_built = []


def test_a_query_may_not_close_over_a_variable():
    owner = 1
    with pytest.raises(TypeError, match="Pass it as an argument"):
        prepared.select(lambda: Chat.objects.filter(owner=owner))


def test_text_stays_text(quadratic):
    title = "'; DROP TABLE chats_chat; -- %s {0}"
    rows.change(quadratic.chat, title=title)
    assert prepared.first(lambda title: Chat.objects.filter(title=title), title) == quadratic.chat


def test_tokens_go_to_one_row_of_a_double(people):
    count, used = Usage.counter("reply", user_id=people["student"].pk, classroom_id=None), Tokens("m", 10, 1, False)
    count(used)
    double = Usage.objects.get()
    double.pk = None
    double.save()
    count(used)
    assert (Usage.objects.count(), Usage.objects.tokens()) == (2, 33)


def test_none_finds_what_is_null(quadratic):
    for level, found in [(None, [quadratic.chat]), (0, []), (None, [quadratic.chat])]:
        assert prepared.select(lambda level: Chat.objects.filter(helpfulness=level), level) == found


def test_calls_made_for_nobody_share_a_row(db):
    count = Usage.counter("key", user_id=None, classroom_id=None)
    for _ in range(3):
        count(Tokens("m", 10, 1, False))
    assert Usage.objects.get().calls == 3


def test_locking_a_chat_cannot_pass_for_a_check_of_rights(quadratic, people):
    with transaction.atomic(), pytest.raises(TypeError, match="no filter"):
        Chat.objects.visible_to(people["own_teacher"]).lock(quadratic.chat.pk)
