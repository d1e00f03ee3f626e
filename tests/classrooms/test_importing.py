import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from classrooms import actions
from classrooms.models import Classroom

HEADINGS = "First name,Last name,Email,Username\n"


@pytest.fixture
def importing(client_for):
    def run(classroom, text, who="own_teacher", **ticked):
        client, upload = client_for(who), SimpleUploadedFile("class.csv", text.encode())
        preview = client.post(reverse("classrooms:preview_roster", args=[classroom.pk]), {"file": upload})
        if signed := preview.context["form"].initial.get("preview"):
            client.post(reverse("classrooms:import_roster", args=[classroom.pk]), {"preview": signed, **ticked})
        return preview.text

    return run


def imported(classroom):
    return sorted(classroom.memberships.exclude(student__first_name="").values_list("student__username", flat=True))


def test_two_students_may_share_a_name_and_importing_again_doubles_no_one(classroom, importing):
    names = "Name\nJosé Núñez\nSam Lee\nSam Lee\n李明\n"
    importing(classroom, names)
    assert "0 new, 0 linked to an existing account, 4 already" in importing(classroom, names)
    assert imported(classroom) == ["jose.nunez", "sam.lee", "sam.lee2", "student2"]


def test_a_namesake_with_another_address_is_another_student(classroom, importing):
    importing(classroom, HEADINGS + "Sam,Lee,sam1@school.test,\n")
    importing(classroom, HEADINGS + "Sam,Lee,sam2@school.test,\nSamuel,Lee,SAM1@school.test,\n")
    assert imported(classroom) == ["sam1", "sam2"]


def test_a_preview_changes_nothing(classroom, client_for):
    url = reverse("classrooms:preview_roster", args=[classroom.pk])
    assert "Lovelace" in client_for("own_teacher").post(url, {"pasted": "Ada Lovelace"}).text
    assert imported(classroom) == []


def test_one_bad_row_stops_the_whole_import_and_is_named(classroom, importing):
    assert "Row 3" in importing(classroom, HEADINGS + "Ada,Ek,ada@school.test,\nBo,Ek,not an address,\n")
    assert imported(classroom) == []


@pytest.mark.parametrize(
    ("text", "limit"), [("Name\n" + "Ann Ek\n" * 5001, "5,000"), ("x" * 6_000_000, "5 MB")], ids="ab"
)
def test_a_list_past_a_limit_is_refused(classroom, importing, text, limit):
    assert limit in importing(classroom, text).partition("Nothing was imported")[2].partition("</ul>")[0]


def test_another_teachers_student_is_linked_but_not_handed_over(classroom, other_classroom, importing, client_for):
    row = HEADINGS + "Ada,Ek,ada@school.test,\n"
    importing(other_classroom, row, "other_teacher")
    assert "Link to the account ada" in importing(classroom, row)
    ada, teacher = User.objects.get(email="ada@school.test"), client_for("own_teacher")

    assert imported(classroom) == ["ada"]
    assert ada.slip_password not in teacher.get(reverse("classrooms:slips", args=[classroom.pk])).text
    second = actions.create(User.objects.get(username="own_teacher"), name="9C")
    importing(second, row)
    for each in (classroom, second):
        for route in ("slip", "reset_password"):
            assert teacher.get(reverse(f"classrooms:{route}", args=[each.pk, ada.pk])).status_code == 404


def test_a_match_that_is_turned_down_gets_an_account_of_its_own_once(classroom, other_classroom, importing):
    row = HEADINGS + "Ada,Ek,,ada\n"
    importing(other_classroom, row, "other_teacher")
    importing(classroom, row, **{f"someone_else_{User.objects.get(username='ada').pk}": "on"})
    importing(classroom, row)
    assert imported(classroom) == ["ada2"]


def test_a_roster_never_matches_staff(classroom, importing):
    User.objects.filter(username="admin").update(email="head@school.test")
    importing(classroom, HEADINGS + "Ada,Ek,head@school.test,admin\n")
    assert imported(classroom) == ["admin2"]


def run(tmp_path, text, *arguments):
    (file := tmp_path / "class.csv").write_text(text)
    call_command("import_roster", str(file), *arguments, stdout=(printed := io.StringIO()), stderr=io.StringIO())
    return printed.getvalue()


def test_a_dry_run_needs_no_class_and_no_database(tmp_path):
    assert json.loads(run(tmp_path, HEADINGS + "Ada,Ek,,aek\n", "--dry-run", "--json")) == {
        "students": [{"given": "Ada", "family": "Ek", "email": "", "username": "aek"}],
        "problems": [],
    }


def test_the_command_links_only_when_told_to(tmp_path, classroom):
    row = HEADINGS + "Ada,Ek,ada@school.test,\n"
    run(tmp_path, row, "--classroom", "9b MATHS")
    with pytest.raises(CommandError, match="Row 2, Ada Ek, has the same e-mail address"):
        run(tmp_path, row, "--classroom", "Chess")
    assert Classroom.objects.count() == 1
    run(tmp_path, row, "--classroom", "Chess", "--link")
    assert imported(Classroom.objects.get(name="Chess")) == imported(classroom) == ["ada"]
