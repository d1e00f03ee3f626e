import pytest
from django.urls import reverse

from accounts.models import User
from classrooms import assigning
from support.models import TranslationJob
from tests.conftest import assign, work
from tests.pages import OpenPage
from tests.scripted_server import answer

ENGLISH, SPANISH = (
    "Sam has 3 bags of 6 apples. How many apples is that?",
    "Sam tiene 3 bolsas de 6 manzanas. ¿Cuántas son?",
)


@pytest.fixture
def problem(classroom, model, people):
    User.objects.filter(role="student").update(language="es")
    return assign(classroom, (ENGLISH, "18")).problems.get()


@pytest.fixture
def home(client_for, model):
    def once_translated(*translations, who="student"):
        model.will("translation", *(answer(translation=each) for each in translations))
        client_for(who).get("/")
        work(kind=TranslationJob)
        return client_for(who).get("/").text

    return once_translated


def test_one_translation_serves_the_class_beside_the_original(problem, home, model, conversation):
    for page in (home(SPANISH), home(who="classmate"), conversation.start(problem).page):
        assert SPANISH in page
        assert ENGLISH in page
    assert conversation.page.count(SPANISH) == 3  # in the Focus line, over the opening message and in Problem Details
    [asked] = model.asked("translation")
    assert "Spanish" in asked[0]["content"]
    assert "18" not in str(asked)


def test_other_numbers_are_not_shown_and_the_teacher_can_try_again(problem, home, client_for, support_url):
    assert "bolsas" not in home(SPANISH.replace("6", "9"))
    assert client_for("student").get(reverse("chats:listen_to_translation", args=[problem.pk])).status_code == 404
    page = OpenPage(client_for("own_teacher"), support_url)
    assert "changed its numbers" in page.text

    page.press("Try the missing translations again")
    assert SPANISH in home(SPANISH)


def test_it_follows_an_edit(problem, home, client_for, conversation):
    home(SPANISH)
    conversation.start(problem)
    edit = assigning.ProblemEdit({"text": ENGLISH.replace("3", "4"), "key": "24"}, problem.pk)
    assigning.save(problem.assignment, [edit])

    assert "bolsas" not in client_for("student").get("/").text
    assert "4 bolsas" in home(SPANISH.replace("3", "4"))
    assert conversation.page.count("4 bolsas") == 2  # the opening message still has the old words


def test_a_new_key_sends_it_past_the_guard_again(classroom, problem, home, model):
    assigning.delete(problem.assignment)
    problem = assign(classroom, ("What is the capital of Peru called?", "Cusco")).problems.get()
    assert "llama" in home("¿Cómo se llama la capital de Perú, Lima?")

    assigning.set_key(problem, "Lima")

    assert "llama" not in home()
    assert len(model.asked("translation")) == 1


def test_a_problem_with_no_key_waits_for_one(classroom, problem, home, model):
    assigning.delete(problem.assignment)
    problem = assign(classroom, "What is the capital of Peru called?").problems.get()
    home()
    assert not model.asked("translation")

    assigning.set_key(problem, "Lima")
    assert "llama" in home("¿Cómo se llama la capital de Perú?")
