import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from classrooms import actions
from classrooms.models import Classroom
from tests.classrooms.test_roster_archives import ONE_ROSTER, zipped
from tests.pages import OpenPage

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
    assert imported(classroom) == ["jose.nunez", "sam.lee", "sam.lee2", "李明"]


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
    importing(classroom, row, row_0="new")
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


@pytest.fixture
def previewing(client_for):
    def preview(classroom, who="own_teacher", **roster):
        page = OpenPage(client_for(who), reverse("classrooms:preview_roster", args=[classroom.pk]))
        return page.press("Preview", **{"file": None} | roster)

    return preview


def test_usernames_keep_every_letter(classroom, importing):
    importing(classroom, "Name\nSøren Æbelø\nŁukasz Weiß\nЙосип Петров\nليلى أحمد\nराहुल Rao\nNguyễn D’Arcy\n")
    assert set(imported(classroom)) == {
        *("soren.aebelo", "lukasz.weiss", "йосип.петров", "ليلى.أحمد", "rahul.rao", "nguyen.darcy")
    }
    for student in User.objects.all():
        student.full_clean()


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_removed_student_is_offered_their_account_again(classroom, people, importing, previewing, is_deleted):
    importing(classroom, "Name\nAda Ek")
    teacher = people["own_teacher"]
    if is_deleted:
        actions.delete(classroom, by=teacher)
        classroom = actions.create(teacher, name="9C")
    else:
        actions.remove_student(classroom.memberships.get(student__username="ada.ek"), by=teacher)
    preview = previewing(classroom, pasted="Ada Ek")
    assert "removed from" in preview.text
    assert "Reprint slip" in preview.press("Confirm and import").text
    assert imported(classroom) == ["ada.ek"]


@pytest.mark.parametrize("spelling", ["Soren O’Neil-Diaz", "Søren ONeil-Díaz", "SØREN O'NEIL DÍAZ"])
def test_a_name_spelled_a_little_differently_is_offered(classroom, importing, previewing, spelling):
    importing(classroom, "Name\nSøren O'Neil-Díaz")
    preview = previewing(classroom, pasted=spelling)
    assert "nearly the same name" in preview.text
    preview.press("Confirm and import")
    assert len(imported(classroom)) == 1


def test_each_of_two_namesakes_is_chosen_row_by_row(classroom, people, importing, previewing):
    importing(classroom, "Name\nSam Lee\nSam Lee")
    chess, second = actions.create(people["own_teacher"], name="Chess"), User.objects.get(username="sam.lee2").pk
    preview = previewing(chess, pasted="Sam Lee\nSam Lee")
    refused = preview.press("Confirm and import", row_0=second)
    assert ("cannot both be sam.lee2" in refused.text, imported(chess)) == (True, [])
    refused.press("Confirm and import", row_1="new")
    assert imported(chess) == ["sam.lee2", "sam.lee3"]


def test_a_preview_cannot_link_an_account_that_it_did_not_offer(classroom, people, previewing):
    previewing(classroom, pasted="Ada Ek").press("Confirm and import", row_0=people["learner"].pk)
    assert not people["learner"].memberships.exists()


def test_a_preview_sent_twice_or_late_doubles_no_one(classroom, importing, previewing):
    importing(classroom, "Name\nSam Lee")
    late, preview = previewing(classroom, pasted="Ada Ek"), previewing(classroom, pasted="Ada Ek\nSam Lee")
    for _ in range(2):
        preview.press("Confirm and import", row_1="new")
    late.press("Confirm and import")
    assert imported(classroom) == ["ada.ek", "sam.lee", "sam.lee2"]


def test_the_teacher_picks_the_columns_when_headings_are_unknown(classroom, previewing):
    text = "Soyadı;Adı\nYılmaz;Ayşe\n"
    asked = previewing(classroom, file=SimpleUploadedFile("9b.csv", text.encode()))
    assert "chosen twice" in asked.press("Preview", given=0, family=0, has_headings="on").text
    assert "This field is required" in asked.press("Preview", given=1, family=0).text
    for page in (asked, *(previewing(classroom, pasted=text.replace(";", mark)) for mark in ";\t,")):
        page.press("Preview", given=1, family=0, has_headings="on").press("Confirm and import")
        assert imported(classroom) == ["ayse.yilmaz"]


def test_pasted_cells_start_from_a_guess_and_keep_adults_out(classroom, previewing):
    asked = previewing(classroom, pasted="Adı\tSoyadı\tGörev\nIvy\tTembo\tstudent\nUma\tRoy\tteacher")
    asked.press("Preview", has_headings="on").press("Confirm and import")
    previewing(classroom, pasted="Jo\tMoss\nAl\tNg").press("Preview", has_headings="off").press("Confirm and import")
    assert imported(classroom) == ["al.ng", "ivy.tembo", "jo.moss"]


def test_the_teacher_picks_one_class_from_a_schools_zip(classroom, previewing):
    preview = previewing(classroom, file=SimpleUploadedFile("school.zip", zipped(ONE_ROSTER)))
    preview.press("Preview that class", section="Algebra").press("Confirm and import")
    assert imported(classroom) == ["ivy"]


def test_the_command_takes_columns_by_name_and_one_class_of_a_zip(tmp_path):
    with pytest.raises(CommandError, match="--column first="):
        run(tmp_path, text := "Soyadı;Adı\nYılmaz;Ayşe", "--dry-run")
    assert run(tmp_path, text, "--dry-run", "--column", "first=Adı", "--column", "last=Soyadı").startswith("Ayşe\tYı")
    (file := tmp_path / "school.zip").write_bytes(zipped(ONE_ROSTER))
    call_command("import_roster", file, "--dry-run", "--section", "algebra", stdout=(printed := io.StringIO()))
    assert printed.getvalue().startswith("Ivy\tTembo\t\tivy\n1 students")
