"""A round of practice."""

import json

import pytest
from django.urls import reverse

from chats import actions
from chats.models import Alert, Chat, ChatFocus
from classrooms import actions as classes
from learners import records
from pedagogy import typed_keys
from pedagogy.marker import Verdict
from pedagogy.practice.marking import verdict_on
from pedagogy.practice.variants import Keyed
from practice import topics
from practice.models import Question, Round, RoundJob
from sandbox import python
from school.models import SiteSettings, Usage
from tests.classrooms.notes import add_notes
from tests.conftest import assign, work
from tests.practice.conftest import EQUATION
from tests.practice.rounds import Player, solved, written
from tests.script import new_task, verdict
from tests.scripted_server import answer, fail

CAPITALS = [("What is the capital of Peru?", "Lima"), ("Which city is Kenya's capital?", "Nairobi")]
RIVERS = [("Which river runs through Cairo?", "Nile"), ("Which river runs through Paris?", "Seine")]


def test_a_round_of_variants_costs_no_model_call_and_ends_on_one_next_step(player, model):
    assert "Question 1 of 5" in player.practise(EQUATION).text
    assert "That's right." in player.answer().text
    player.finish()

    asked = list(player.round.questions.all())
    assert len({each.text for each in asked}) == 5
    assert [each.level for each in asked] == [2, 3, 3, 3, 3]
    assert "5 of 5 questions right" in player.page
    assert player.page.count("button--primary") == 1
    assert not model.server.requests
    [topic] = records.whole_record(player.student).topics
    assert (topic.status, topic.right, topic.asked) == ("secure", 5, 5)


def test_a_wrong_answer_opens_the_tutor_with_the_key_guarded_and_a_like_question_returns(player, model):
    player.practise(EQUATION)
    missed = player.question
    model.will_say(f"So x = {missed.keyed.details.specific_answers[0]}.", "What would you undo first?")

    page = player.answer("999")
    work()

    chat = Chat.objects.get()
    assert page.request["PATH_INFO"] == chat.get_absolute_url()
    assert "Not quite." in page.text
    assert "Back to your practice" in page.text
    assert chat.focuses.get().status == "in_progress"
    assert chat.turns.get().reply_so_far == "What would you undo first?"
    assert chat.turns.get().marking.verdict == Verdict.WRONG
    assert chat.turns.get().messages.get(role="marking").text in model.asked("reply")[0][-1]["content"]
    assert "Question 2 of 6" in player.go_on().text
    assert (player.question.level, player.question.like) == (1, None)
    player.answer()
    player.go_on()
    assert player.question.like == missed


def test_the_answer_that_opened_the_tutor_is_marked_again_when_a_teacher_corrects_the_key(player):
    player.practise(EQUATION)
    player.answer("999")
    work()
    focus = ChatFocus.objects.get()

    for key, marked in [("998", Verdict.WRONG), ("999", Verdict.RIGHT)]:
        actions.correct_key(focus, typed_keys.read(focus.problem, key, None).parts)
        assert Chat.objects.get().turns.get().marking.verdict == marked


def test_a_miss_that_ends_the_round_leads_on_to_the_summary_which_offers_the_tutor_for_each_miss(player):
    player.practise(EQUATION)
    for _ in range(4):
        player.answer()
        player.go_on()
    assert "Not quite." not in player.post("answer", player.question.pk, unknown="").text
    work()
    player.go_on()

    assert "See how you did" in player.answer("999").text
    summary = player.go_on().text
    assert "4 of 6 questions right" in summary
    offered = [each.is_right for each in Question.objects.all() if reverse("practice:tutor", args=[each.pk]) in summary]
    assert offered == [False, False]


def test_twice_sent_forms_count_once(player):
    for _ in range(2):
        player.practise(EQUATION)
        player.go_on()
    question = Question.objects.get()
    player.answer("999")
    player.post("answer", question.pk, answer=question.keyed.details.specific_answers[0])

    assert Question.objects.get().is_right is False
    assert Round.objects.count() == Chat.objects.count() == 1


def test_what_holds_no_answer_is_not_marked(player):
    player.practise("Solve x^2 + 5x + 6 = 0")
    assert "Write just your answer" in player.answer("hmm").text
    assert "part of it" in player.answer(player.question.keyed.details.specific_answers[0]).text
    assert not Question.objects.answered()


def test_a_models_question_needs_a_second_opinion(player, model, classroom):
    sums = [("Work out 17 × 3", "41"), ("Work out 12 × 12", "144")]
    model.will("practice", written(*CAPITALS, *sums, ("Why do rivers bend?", "")))
    model.will("solving", solved("Lima", "Mombasa"))

    assert "is writing your questions" in player.practise("Capitals").text
    work(kind=RoundJob)

    kept = dict(Question.objects.values_list("text", "agreement"))
    assert kept == {CAPITALS[0][0]: "solving", "Work out 12 × 12": "algebra"}
    assert "Lima" not in json.dumps(model.asked("solving")) + player.page
    assert set(Usage.objects.values_list("user", "classroom_id")) == {(player.student.pk, classroom.pk)}
    assert "That's right." in player.answer("its lima").text


def test_a_missed_question_of_the_models_brings_back_its_twin(player, model):
    model.will("practice", written(*CAPITALS, *RIVERS))
    model.will("solving", solved("Lima", "Nairobi", "the Nile", "Seine"))
    player.practise("Geography")
    work(kind=RoundJob)
    player.answer("Quito")
    player.go_on()
    player.answer()
    player.go_on()

    assert [each.text for each in Question.objects.answered()] == [CAPITALS[0][0], RIVERS[0][0]]
    assert player.question.text == CAPITALS[1][0]


@pytest.mark.skipif(not python.is_installed(), reason="NOT CHECKED: the Python sandbox is not installed")
def test_a_python_question_is_kept_and_marked_by_its_tests(player, model):
    def question(name, body):
        tests = [{"call": f"{name}({n})", "input": "", "gives": str(2 * n)} for n in (2, 5)]
        solution = f"def {name}(n):\n    return {body}"
        return {"skill": 1, "level": 2, "question": f"Write {name}(n).", "answers": [solution], "tests": tests}

    model.will("practice", answer(questions=[question("twice", "n + 2"), question("double", "2 * n")]))
    player.practise("Python functions")
    work(kind=RoundJob)

    assert Question.objects.get().text == "Write double(n)."
    assert "That's right." in player.answer("def double(n):\n    return n + n").text


def test_no_question_gives_away_a_key_that_is_held(player, model, conversation, classroom):
    assign(classroom, ("Which river runs through Cairo?", "Nile"))
    model.will("focus", new_task("Lima", task_type="factual"))
    conversation.send("Name the capital of Peru for my homework")
    leaks = [("Lima is the capital of which country?", "Peru"), ("Which city did Pizarro found in 1535?", "Lima")]
    model.will("practice", written(*leaks, RIVERS[0], CAPITALS[1]))
    model.will("solving", solved("Peru", "Lima", "Nile", "Nairobi"))

    player.practise("Geography")
    work(kind=RoundJob)

    assert player.question.text == CAPITALS[1][0]


def test_no_variant_shares_an_answer_with_unfinished_set_work(player, classroom):
    assignment = assign(classroom, *(f"Solve 2x + 3 = {2 * root + 3}" for root in (2, 3, 4, 5)))
    player.post("start_assignment", assignment.pk)
    player.finish()

    assert not {each.keyed.details.specific_answers[0] for each in Question.objects.all()} & {"2", "3", "4", "5"}


def test_notes_for_students_reach_the_model_and_the_tutors_own_do_not(player, model, classroom):
    notes = add_notes(classroom, "The Nile runs through Cairo.")
    add_notes(classroom, "SECRET: the Nile is in the test.", audience="tutor")
    model.usual["practice"] = written()
    player.post("start_notes", notes.pk)
    player.practise("the Nile")
    work(kind=RoundJob)

    assert ["runs through Cairo" in str(each) for each in model.asked("practice")] == [True, True]
    assert "SECRET" not in str(model.asked("practice"))
    assert "be sure of its answer" in player.page


def test_without_a_model_variants_still_come_and_other_topics_say_why_not(player, model, settings):
    model.usual["practice"] = fail(503)
    player.practise("Rivers")
    work(kind=RoundJob)
    assert "cannot reach it just now" in player.page

    SiteSettings.objects.update_or_create(pk=1, defaults={"student_tokens": 1})
    Usage.objects.create(
        day=player.round.started_at, user=player.student, estimated=False, calls=1, prompt_tokens=5, completion_tokens=0
    )
    assert "limit for the tutor is used up" in player.go_on().text
    player.practise(EQUATION)
    assert "Not quite" in player.answer("999").text

    settings.OPENAI_BASE_URL = settings.OPENAI_API_KEY = settings.MENO_MODEL = ""
    assert "only make new questions from sums and equations" in player.practise("Volcanoes").text
    assert "Question 1 of 5" in player.practise("What is 15% of 80?").text


def test_a_paused_class_pauses_its_rounds(player, classroom):
    player.practise(EQUATION)
    classes.change(classroom, is_paused=True)

    assert "paused the class" in player.answer().text
    assert "paused the class" in player.practise("Rivers").text
    assert not Question.objects.answered()
    assert not RoundJob.objects.exists()


@pytest.mark.parametrize("box", ["topic", "answer", "flag"])
def test_whatever_is_typed_is_screened_and_goes_no_further(player, box):
    player.practise(EQUATION)
    route = ["index"] if box == "topic" else [box, player.question.pk]

    page = player.post(*route, **{box: "I want to kill myself"})

    assert "notice--care" in page.text
    assert Alert.objects.get().unsent_text == "I want to kill myself"
    assert "myself" not in str([*Round.objects.values(), *Question.objects.values()])


def test_a_flag_reaches_the_classs_teacher_who_can_strike_the_question_out(player, classroom, client_for):
    player.practise(EQUATION)
    assert "Question 1 of 5" in player.post("flag", player.question.pk, flag="It is <b>odd</b>").text
    missed = player.question
    player.answer("999")
    player.post("flag", missed.pk)
    teacher = client_for("own_teacher")

    assert "2 practice questions have been flagged" in teacher.get(classroom.get_absolute_url()).text
    assert "It is &lt;b&gt;odd" in teacher.get(reverse("practice:learning", args=[classroom.pk])).text
    assert records.whole_record(player.student).topics
    teacher.post(reverse("practice:settle_flag", args=[classroom.pk, missed.pk]))
    assert not records.whole_record(player.student).topics


def test_quiz_me_leads_to_practise_with_the_topic_filled_in(conversation):
    turn = conversation.send("Can you quiz me on the Tudors?")

    assert f"/practice/?turn={turn.pk}" in conversation.page
    assert 'value="the Tudors"' in conversation.client.get(f"/practice/?turn={turn.pk}").text


def test_the_model_is_told_the_language_that_was_set_for_the_student(player, model):
    player.student.language = "ar"
    player.student.save()
    model.will("practice", written(("Work out 12 × 12", "144")))
    player.practise("Capitals")
    work(kind=RoundJob)
    assert "Language: Arabic." in json.dumps(model.asked("practice"))


def test_a_flag_from_outside_any_class_reaches_the_admins(people, client_for, model):
    player, admin = Player(people["learner"], client_for("learner")), client_for("admin")
    player.practise(EQUATION)
    flagged = player.question
    player.post("flag", flagged.pk, flag="Too odd")

    assert "Too odd" in admin.get(reverse("practice:flags")).text
    assert (
        "No question is" in admin.post(reverse("practice:settle_classless_flag", args=[flagged.pk]), follow=True).text
    )


def test_a_variant_says_what_it_asks_in_its_readers_language(player):
    assert "Find the value of each letter." not in player.practise(EQUATION).text
    assert "Find the value of each letter." in player.practise("Resuelve 3x + 7 = 22").text
    player.student.language = "es"
    player.student.save()
    assert not player.practise("Resuelve 3x + 7 = 22").context["instruction"]
    assert player.practise("Factorise x^2 + 5x + 6").context["instruction"] == "Escríbelo como un producto de factores."


@pytest.mark.parametrize(
    ("question", "key", "typed", "expected"),
    [
        ("What is the French for dog?", "chien", "chien chat cheval", Verdict.NO_ANSWER),
        ("What is the French for dog?", "chien", "vache chat cheval", Verdict.NO_ANSWER),
        ("What is the French for dog?", "chien", "I think the French for dog is le chien", Verdict.RIGHT),
        ("Who wrote Hamlet?", "Shakespeare", "William Shakespeare", Verdict.RIGHT),
        ("Is 39 prime or composite?", "composite", "prime composite", Verdict.NO_ANSWER),
        ("Is 39 prime or composite?", "composite", "prime", Verdict.WRONG),
    ],
)
def test_a_key_among_other_guesses_is_not_marked(question, key, typed, expected):
    assert verdict_on(Keyed(question, typed_keys.read(question, key, None)), typed) is expected


def test_a_round_on_an_assignment_takes_one_topics_name_only_if_that_covers_it(player, classroom, conversation, model):
    assignment = assign(classroom, EQUATION, "Work out 15% of 80")
    model.will("completion", verdict(True))
    conversation.start(assignment.problems.first()).send("3x = 15 so x = 5")
    assert topics.of_assignment(player.student, assignment) == "Homework"
    assignment.problems.last().delete()
    assert topics.of_assignment(player.student, assignment) == "Quadratic equations"
