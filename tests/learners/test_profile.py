import pytest

from accounts.models import User
from learners import records
from learners.forms import ProfileForm
from learners.models import Learner, StyleEntry
from pedagogy import prompts, texts
from pedagogy.planning.record import Profile


def submit(student, **data):
    form = ProfileForm(student, data)
    assert form.is_valid(), form.errors
    form.save()
    return records.whole_record(student)


@pytest.mark.parametrize(
    ("given", "told"),
    [("Ana María", "Ana María"), ("Ana Quispe", "Ana"), ("QUISPE, Ana", "Ana"), ("ana@school.example", ""), ("", "")],
)
def test_the_tutor_is_told_a_first_name_and_no_other(db, given, told):
    record = records.whole_record(User.objects.create_user("aq2031", first_name=given, last_name="Quispe"))
    prompt = prompts.system_prompt(texts.Wording.FULL, record=record).lower()
    assert record.profile.first_name == told
    assert not any(secret in prompt for secret in ("quispe", "aq2031", "@"))


def test_a_student_edits_their_profile(student):
    student.first_name = "Anastasia"
    assert ProfileForm(student)["first_name"].value() == "Anastasia"
    record = submit(student, first_name="Ana", age_band="11_13", interests="Chess", goal="Pass")
    assert (record.profile, record.goal) == (Profile("Ana", "11 to 13", "", "Chess"), "Pass")
    assert submit(student).profile == Profile("Anastasia")


def test_a_typed_language_has_its_box_only_while_it_is_in_force(student):
    assert "language" not in ProfileForm(student).fields
    Learner.objects.create(student=student, language="Spanish")
    student.refresh_from_db()
    student.language = "fr"
    assert "language" not in ProfileForm(student).fields
    assert submit(student, goal="Pass").profile.language == "Spanish"
    student.language = ""
    assert submit(student, language="", **{"initial-language": "Spanish"}).profile.language == ""


@pytest.mark.parametrize(
    ("field", "longest"),
    [
        ("first_name", 40),
        ("interests", 200),
        ("goal", 200),
        ("aspiration", 200),
        ("instructions", 500),
    ],
)
def test_each_limit_is_stated_and_kept(student, field, longest):
    assert f"At most {longest} characters" in ProfileForm(student)[field].help_text
    assert ProfileForm(student, {field: "x" * longest}).is_valid()
    assert list(ProfileForm(student, {field: "x" * (longest + 1)}).errors) == [field]


def test_a_line_break_counts_as_one_character(student):
    assert len(submit(student, instructions="x" * 498 + "\r\nx").instructions) == 500


def test_an_address_is_not_a_first_name(student):
    assert "first_name" in ProfileForm(student, {"first_name": "ana@school.example"}).errors


def test_a_form_left_open_keeps_an_aspiration_saved_meanwhile(save, student):
    assert 'name="initial-aspiration"' in str(ProfileForm(student)["aspiration"])
    save.note(aspiration="Vet")
    assert submit(student, goal="Pass", aspiration="", **{"initial-aspiration": ""}).aspiration == "Vet"


def test_deleting_the_aspiration_removes_it_from_the_log(save, student):
    save.note(aspiration="Vet")
    assert submit(student, aspiration="", **{"initial-aspiration": "Vet"}).aspiration == ""
    assert StyleEntry.objects.get().aspiration == ""
