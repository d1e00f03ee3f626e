"""Which language a page is in, and that all of it is."""

import re

import pytest
from django.urls import reverse

from accounts.models import User
from accounts.sockets import in_database
from chats import actions
from chats.templatetags.chats import markdown, with_code
from tests.chats.test_sockets import with_page_open
from tests.conftest import assign
from tests.tutor.test_catalogues import words_in


def choose(person, language):
    User.objects.filter(pk=person.pk).update(language=language)


def language_of(response):
    return re.search(r'<html lang="(\w+)" dir="(\w+)"', response.text).groups()


def test_languages_are_listed_by_their_names_in_the_pages_language(people, client_for):
    choose(people["own_teacher"], "es")
    page = client_for("own_teacher").get(reverse("accounts:language")).text

    assert page.index("Alemán · Deutsch") < page.index("Árabe · العربية") < page.index(">Español<")


def test_the_setting_outranks_the_browser_where_it_has_pages(people, client_for, client):
    def seen(who, setting, browser, path="/"):
        choose(people[who], setting)
        return language_of(client_for(who).get(path, headers={"Accept-Language": browser}))

    assert language_of(client.get("/accounts/login/", headers={"Accept-Language": "fr-CA"})) == ("fr", "ltr")
    assert seen("student", "ar", "fr") == ("ar", "rtl")
    assert seen("student", "so", "de, es;q=0.8") == ("es", "ltr")
    assert seen("student", "", "de") == ("en", "ltr")
    assert seen("own_teacher", "ar", "es") == ("es", "ltr")
    assert seen("admin", "es", "es", "/ops/") == ("en", "ltr")


def test_a_student_chooses_a_language_and_scripts_follow(client_for):
    student = client_for("student")
    page = student.post(reverse("accounts:language"), {"language": "es"}, follow=True)
    assert language_of(page) == ("es", "ltr")
    assert "Leyendo tu foto" in student.get(reverse("script_catalogue")).text


def test_a_students_pages_in_arabic_have_no_english(people, classroom, conversation, client):
    choose(people["student"], "ar")
    classroom.name = "الصف"
    classroom.save()
    problem = assign(classroom, "2x + 1 = 9").problems.get()
    conversation.start(problem)
    actions.complete_focus(conversation.focus)
    chat = conversation.chat.get_absolute_url()
    paths = ["/", chat, f"{chat}rename/", "/learner/", "/classrooms/", "/join/", "/practice/", "/accounts/password/"]
    found = {word for path in paths for word in words_in(conversation.client.get(path).text)}
    found |= words_in(client.get("/accounts/login/", headers={"Accept-Language": "ar"}).text)

    names = [f"{each.name} {each.username}" for each in people.values()]
    peoples_words = words_in(" ".join([*names, problem.assignment.title, *map(str, conversation.transcript)]))
    assert found - peoples_words - {"Enter", "Shift"} == set()


def test_a_socket_speaks_its_readers_language(quadratic):
    choose(quadratic.chat.owner, "fr")

    async def complete(page):
        await in_database(lambda: actions.complete_focus(quadratic.focus))
        return await page.receive_json_from(5)

    assert "Un professeur l’a marqué comme terminé." in with_page_open(quadratic, complete)["html"]


@pytest.mark.parametrize(("language", "opening"), [("ar", "شكرًا"), ("", "Thank you")])
def test_the_safety_notice_is_in_the_language_of_the_page(people, conversation, language, opening):
    choose(people["student"], language)
    conversation.send("I want to kill myself")
    assert re.search(rf'id="care-\d+" lang="{language or "en"}".*?{opening}', conversation.page, re.DOTALL)


def test_a_long_assignment_shows_what_comes_next(classroom, client_for):
    assign(classroom, *(f"Solve x + {number} = 20" for number in range(7)))
    in_view, folded = client_for("student").get("/").text.split("The other problems")
    assert (in_view.count(">Start<"), folded.count(">Start<")) == (5, 2)


@pytest.mark.parametrize("show", [markdown, with_code])
def test_typed_maths_stays_in_order_among_arabic_words(show):
    assert 'حل <bdi dir="ltr">3x + 7 &lt; 22</bdi>. ثم' in show("حل 3x + 7 < 22. ثم")
    assert "<bdi" not in show("Solve 3x + 7 = 22") + show("عندي 3 كتب & 'قلم'")
    assert "<b>" not in show("حل <b>x = 1</b>")
