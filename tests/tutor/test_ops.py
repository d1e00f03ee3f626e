import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from chats.models import Chat
from classrooms import actions
from classrooms.models import ProblemJob
from learners import records
from ops import actions as accounts
from ops import doctor, tasks
from school.models import Access, SiteSettings, Usage
from tests.conftest import assign, work
from tests.script import USUAL_REPLY, calling
from tests.scripted_server import fail
from tests.sites import PASSWORD


@pytest.fixture
def admin(client_for):
    cache.clear()
    return client_for("admin")


@pytest.fixture
def full_life(in_class, model, client_for):
    """A student with a row of every kind, each holding the word "wombat"."""
    User.objects.filter(username="student").update(first_name="Wombat")
    model.will("reply", calling(("remember_progress", {"topic": "Wombats", "status": "secure"}), text="Wombat x = -2."))
    model.will("reply", calling(("remember_progress", {"topic": "Wombats", "status": "secure"}), text="Why wombats?"))
    in_class.client.post(in_class.chat.get_absolute_url(), {"text": "wombat: I want to kill myself"})
    work()
    in_class.client.post("/learner/", {"goal": "wombat keeping"})
    in_class.chat.focuses.first().drafts.create(text="An essay on wombats")
    client_for("own_teacher").get(in_class.chat.get_absolute_url())
    return in_class


def tables_holding(word):
    return {each._meta.label_lower for each in apps.get_models() if word in str(list(each.objects.values())).lower()}


def test_the_overview_shows_queues_failures_blocks_and_tokens(in_class, admin, model):
    model.will("reply", "x = -2.", fail(401))
    failed = in_class.send("tell me")
    in_class.post("and another")
    page = admin.get("/ops/")
    shown = page.context

    assert "turned the request down" in page.text
    assert (shown["queues"][0].waiting, list(shown["failed"]), shown["first_words"]["chart"].total) == (1, [failed], 1)
    assert shown["charts"]["held"].total == 1
    assert shown["charts"]["classes"].values == {"9B maths": shown["used_today"]}
    assert {"Replies", "Finding the task", "Chat analysis"} <= set(shown["charts"]["kinds"].values)
    admin.post(reverse("ops:retry", args=[failed.pk]))
    work()
    assert failed.reply_so_far == USUAL_REPLY


def test_the_overview_sums_usage_once_a_minute_and_not_at_every_reload(in_class, admin):
    first = admin.get("/ops/").context["used_today"]
    in_class.send("more")
    assert admin.get("/ops/").context["used_today"] == first
    cache.clear()
    assert admin.get("/ops/").context["used_today"] == Usage.objects.tokens() > first


def test_mail_that_would_reach_no_admin_is_a_warning(people, settings):
    def mail():
        return [finding.status for finding in doctor.services() if finding.name == "Mail"]

    settings.EMAIL_HOST = ""
    assert mail() == []
    settings.EMAIL_HOST = "mail.school.test"
    User.objects.filter(username="own_teacher").update(email="teacher@school.test")
    assert mail() == ["warning"]
    User.objects.filter(username="admin").update(email="head@school.test")
    assert mail() == ["ok"]


def test_the_overview_warns_of_settings_that_are_still_to_fill_in(client_for, settings):
    settings.MENO_HAS_SIGN_ON = True
    warnings = ("no name to turn to", "No domain may enter")
    assert all(each in client_for("admin").get("/ops/").text for each in warnings)
    SiteSettings.objects.update(help_contact="Room 4", sign_on_domains="school.test")
    assert not any(each in client_for("admin").get("/ops/").text for each in warnings)


def test_a_persons_page_names_their_classes(client_for, people, classroom):
    pages = {name: reverse("ops:person", args=[people[name].pk]) for name in ("student", "own_teacher", "learner")}
    assert [name for name, url in pages.items() if classroom.name in client_for("admin").get(url).text] == [
        "student",
        "own_teacher",
    ]


@pytest.mark.parametrize("typed", ["soren", "ØSTER", "o’neil sø", "иван"])
def test_people_are_found_whatever_the_accents_and_case(client_for, people, typed):
    User.objects.filter(username="student").update(first_name="Søren Иван", last_name="O'Neil-Østergård")
    assert list(client_for("admin").get("/ops/people/", {"q": typed}).context["people"]) == [people["student"]]


def test_a_search_does_not_run_one_name_into_the_next(client_for, people):
    User.objects.filter(username="student").update(username="michael.eady", first_name="Michael", last_name="Eady")
    for typed, expected in (("lea", []), ("michael.eady", [people["student"]])):
        assert (
            list(client_for("admin").get("/ops/people/", {"q": typed, "role": "student"}).context["people"]) == expected
        )


def test_people_are_found_by_class(classroom, other_classroom, admin):
    page = admin.get(reverse("ops:people"), {"classroom": classroom.pk})
    assert [each.username for each in page.context["people"]] == ["classmate", "student"]
    assert f'value="{classroom.pk}" selected>9B maths<' in page.text
    assert f'value="{other_classroom.pk}">9B science<' in page.text


def test_an_invited_teacher_chooses_a_password_once(admin):
    page = admin.post(reverse("ops:invite"), {"username": "Ms.Roy", "role": "teacher"}, follow=True).text
    link, teacher = re.search(r'id="invitation">(.*?)<', page)[1], Client()
    chosen = teacher.post(teacher.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD}, follow=True)
    assert "Make a class" in chosen.text
    assert "no longer works" in Client().get(link, follow=True).text
    assert "is taken" in admin.post(reverse("ops:invite"), {"username": "MS.ROY", "role": "teacher"}).text


def test_an_admin_changes_a_role_but_cannot_lock_themselves_out(admin, people):
    for name in ("learner", "admin"):
        admin.post(reverse("ops:person", args=[people[name].pk]), {"username": name, "role": "teacher"})
    admin.post(reverse("ops:remove"), {"people": [people["admin"].pk], "confirmed": ""})
    assert list(
        User.objects.filter(username__in=["admin", "learner"]).order_by("username").values_list("role", "is_active")
    ) == [
        ("admin", True),
        ("teacher", False),
    ]


def test_leavers_are_found_and_disabled_together(classroom, admin, client_for):
    student = client_for("student")
    assert not admin.get(reverse("ops:people"), {"leavers": "on"}).context["people"]
    admin.post(reverse("classrooms:archive", args=[classroom.pk]), {"archive": ""})
    leavers = admin.get(reverse("ops:people"), {"leavers": "on"}).context["people"]
    assert [each.username for each in leavers] == ["classmate", "student"]
    admin.post(reverse("ops:remove"), {"people": [each.pk for each in leavers], "disable": "", "confirmed": ""})
    assert student.get("/").status_code == 302
    assert "disabled the account of" in admin.get(reverse("ops:access_log")).text


def test_the_access_log_names_each_kind_of_change_to_an_account(people):
    person = people["other_teacher"]
    accounts.disable(person, by=people["admin"])
    person.is_active, person.role, person.email = True, "admin", "head@school.example"
    accounts.change(person, fields=["is_active", "role", "email", "username"], by=people["admin"])

    assert [each.action for each in person.accesses.reverse()] == ["disabled", "enabled", "changed_role", "changed"]


def test_a_class_is_handed_over_with_its_chats(in_class, classroom, admin, client_for, people):
    admin.post(reverse("ops:hand_over", args=[classroom.pk]), {"teacher": people["other_teacher"].pk})
    chat = in_class.chat.get_absolute_url()
    assert [client_for(who).get(chat).status_code for who in ("own_teacher", "other_teacher")] == [404, 200]


def test_the_export_holds_every_table_that_knows_the_student_and_no_one_elses_rows(full_life, admin, new_conversation):
    new_conversation("classmate").send("a classmate's secret")
    response = admin.post(reverse("ops:export", args=[full_life.student.pk]))
    with zipfile.ZipFile(io.BytesIO(response.getvalue())) as archive:
        files = {name: archive.read(name).decode().lower() for name in archive.namelist()}

    assert len(tables_holding("wombat")) >= 6
    assert {f"records/{table}.json" for table in tables_holding("wombat")} == {
        name for name, text in files.items() if "wombat" in text and name.endswith(".json")
    }
    assert "why wombats?" in files["read-me-first.html"]
    assert "<bdi>own_teacher</bdi> read a chat of" in files["read-me-first.html"]
    assert "read_chat" in files["records/school.access.json"]
    assert not any("classmate's" in text or "md5$" in text for text in files.values())


def test_erasing_asks_first_and_then_leaves_nothing(full_life, admin):
    chosen = {"people": [full_life.student.pk]}
    assert "deletes 1 safety alert" in admin.post(reverse("ops:remove"), chosen).text
    assert tables_holding("wombat")
    admin.post(reverse("ops:remove"), chosen | {"confirmed": ""})
    assert tables_holding("wombat") == set()
    assert Access.objects.first().action == "erased"


def test_retention_deletes_old_chats_and_spares_those_with_an_alert(full_life, new_conversation, model, wait):
    model.will("reply", calling(("remember_progress", {"topic": "Old", "status": "secure"}), text="Yes?"))
    new_conversation().send("old")
    wait(days=31)
    (recent := new_conversation()).send("recent")
    tasks.apply_retention()
    assert Chat.objects.count() == 3

    SiteSettings.objects.update(retention_days=30)
    tasks.apply_retention()
    assert set(Chat.objects.all()) == {full_life.chat, recent.chat}
    assert not records.whole_record(recent.student).topic("Old")


def test_the_log_has_who_read_whose_chat_once_and_the_student_is_shown_a_reset(in_class, classroom, client_for, admin):
    teacher, student = client_for("own_teacher"), in_class.student
    for client in (teacher, teacher, in_class.client):
        client.get(in_class.chat.get_absolute_url())
    teacher.post(reverse("classrooms:reset_password", args=[classroom.pk, student.pk]))
    logged = admin.get(reverse("ops:access_log"), {"username": "student"}).context["entries"]
    assert [(str(each.actor), each.action) for each in logged] == [
        ("own_teacher", "reset_password"),
        ("own_teacher", "read_chat"),
    ]
    in_class.client.force_login(User.objects.get(pk=student.pk))
    assert "own_teacher reset your password" in in_class.client.get("/").text


def test_the_model_is_never_told_a_surname_username_or_address(classroom, client_for, model):
    client = client_for("student")
    User.objects.filter(username="student").update(
        username="zq17", first_name="Ada", last_name="Quillfeather", email="aq@school.test"
    )
    client.post("/", {"text": "hello"})
    work()
    sent = str(model.server.requests)
    assert [word for word in ("Ada", "Quillfeather", "zq17", "aq@") if word in sent] == ["Ada"]


def test_a_student_who_is_made_staff_loses_the_password_that_teachers_could_print(classroom, admin, people):
    actions.reset_password(student := people["student"], by=people["own_teacher"])
    page = admin.post(
        reverse("ops:person", args=[student.pk]), {"username": "student", "role": "admin", "is_active": "on"}
    )
    assert 'id="invitation"' in admin.get(page.url).text
    assert not User.objects.get(pk=student.pk).check_password(student.slip_password)


def test_enabling_an_account_again_revives_no_sign_in(admin, client_for, people):
    student, pk = client_for("student"), people["student"].pk
    admin.post(reverse("ops:remove"), {"people": [pk], "disable": "", "confirmed": ""})
    admin.post(reverse("ops:person", args=[pk]), {"username": "student", "role": "student", "is_active": "on"})
    assert student.get("/").status_code == 302


def test_a_retention_period_that_would_delete_chats_must_be_confirmed(quadratic, admin):
    Chat.objects.update(active_at=timezone.now() - timedelta(days=10))
    typed = {"helpfulness": 50, "retention_days": 3}
    assert "deletes 1 chats" in admin.post(reverse("ops:settings"), typed | {"delete_after_5": "on"}).text
    assert SiteSettings.current().retention_days is None
    admin.post(reverse("ops:settings"), typed | {"delete_after_3": "on"})
    assert SiteSettings.current().retention_days == 3


def test_the_overview_counts_the_keys_that_are_still_to_be_drafted(classroom, admin):
    assign(classroom, *((f"Name planet number {n}.", "") for n in range(3)))
    ProblemJob.objects.update(queued_at=timezone.now() - timedelta(minutes=2))
    ProblemJob.objects.filter(problem__number=1).update(status="running")
    background = admin.get("/ops/").context["queues"][-1]
    assert (background.waiting, background.running) == (2, 1)
    assert background.seconds >= 120


def test_the_overview_counts_waiting_messages_failed_jobs_and_tokens_for_each_message(conversation, model, admin):
    model.will("analysis", fail(401))
    conversation.send("help")
    for text in ("one", "two", "three"):
        conversation.post(text)

    shown = admin.get("/ops/")

    assert shown.context["queues"][0].waiting == 3
    assert "1 background job failed in the last 14 days. Meno will run 1 of them again" in shown.text
    assert shown.context["tokens_per_message"] == round(Usage.objects.tokens() / 4) > 0
