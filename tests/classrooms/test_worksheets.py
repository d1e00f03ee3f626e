import json
from datetime import timedelta
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Assignment, Diagram, Problem, WorksheetJob, WorksheetUpload
from classrooms.worksheets import uploads
from classrooms.worksheets.asking import Asker, Span, Spans
from ops.backups import tables
from ops.privacy import export
from tests.conftest import work
from tests.documents.files import Word, triangle
from tests.pages import OpenPage


def shapes():
    word = Word("Shapes")
    word.item("Solve 2x = 8. [1]")
    word.item("Find the longest side. [3]")
    word.picture("A right triangle with sides 3 and 4")
    word.heading("Answers")
    word.item("x = 4")
    word.item("5")
    return bytes(word)


@pytest.fixture
def teacher(client_for):
    return client_for("own_teacher")


@pytest.fixture
def bring(teacher, classroom):
    def upload(content):
        url = reverse("classrooms:upload_worksheet", args=[classroom.pk])
        preview = teacher.post(url, {"file": SimpleUploadedFile("sheet", content)}).url
        assert "Waiting to be read" in teacher.get(preview).text
        work(kind=WorksheetJob)
        return preview

    return upload


def test_nothing_reaches_students_until_it_is_confirmed_and_then_only_once(bring, teacher, client_for):
    preview = bring(shapes())
    first = OpenPage(teacher, preview)
    picture, student = Diagram.objects.get().get_absolute_url(), client_for("student")
    assert not Assignment.objects.exists()
    assert student.get(picture).status_code == 404

    first.press("Save assignment")
    first.press("Save assignment")

    assert [(each.text, each.key, each.marks) for each in Problem.objects.all()] == [
        ("Solve 2x = 8.", "x = 4", 1),
        ("Find the longest side.", "5", 3),
    ]
    assert student.get(picture).status_code == 200
    assert 'alt="A right triangle with sides 3 and 4"' in student.get(reverse("chats:home")).text


def test_the_second_teacher_to_save_a_preview_keeps_their_edits_in_a_draft(bring, teacher):
    preview = bring(shapes())
    first, second = OpenPage(teacher, preview), OpenPage(teacher, preview)
    first.press("Save assignment")

    refused = second.press("Save assignment", title="", **{"form-0-text": "Solve 4x = 16."})
    assert "had already been set" in refused.press("Save assignment", title="Mine").text

    saved = Problem.objects.filter(number=1).values_list("text", "assignment__is_draft")
    assert list(saved) == [("Solve 2x = 8.", False), ("Solve 4x = 16.", True)]


def test_the_tutor_is_told_of_a_picture(bring, teacher, model, new_conversation):
    OpenPage(teacher, bring(shapes())).press("Save assignment")
    conversation = new_conversation("student")
    conversation.start(Problem.objects.last())
    assert "A right triangle with sides 3 and 4" in model.everything_told_to_the_tutor


def test_a_refused_edit_keeps_the_pictures(bring, teacher, classroom):
    OpenPage(teacher, bring(shapes())).press("Save assignment")
    edit = reverse("classrooms:edit_assignment", args=[classroom.pk, Assignment.objects.get().pk])
    pictures = Problem.objects.last().pictures
    OpenPage(teacher, edit).press("Save assignment", title="").press("Save assignment", title="Triangles")
    assert (Assignment.objects.get().title, Problem.objects.last().pictures) == ("Triangles", pictures)


def test_two_teachers_who_change_one_problems_pictures_are_told(bring, teacher, classroom):
    OpenPage(teacher, bring(shapes())).press("Save assignment")
    edit = reverse("classrooms:edit_assignment", args=[classroom.pk, Assignment.objects.get().pk])
    described = json.dumps([Problem.objects.last().pictures[0] | {"description": "A wedge"}])
    first, second = OpenPage(teacher, edit), OpenPage(teacher, edit)
    first.press("Save assignment", **{"form-1-pictures": described})
    assert "changed after you opened" in second.press("Save assignment", **{"form-1-pictures": "[]"}).text
    assert Problem.objects.last().pictures[0]["description"] == "A wedge"


def test_a_refusal_is_shown_and_the_file_is_not_kept(bring, teacher):
    assert "damaged or incomplete" in teacher.get(bring(shapes()[:4000])).text
    assert not bytes(WorksheetUpload.objects.get().content)


def test_a_photo_is_read_by_the_vision_model(bring, teacher, model):
    drawn = {"description": "A triangle", "left": 5, "top": 5, "right": 95, "bottom": 95}
    model.will("worksheet_page", json.dumps({"text": "1. Name it. [2]\n[diagram 1]\n2. Why?", "diagrams": [drawn]}))
    page = teacher.get(bring(triangle()))
    first, _ = WorksheetUpload.objects.get().found["problems"]
    assert (first["text"], first["marks"], first["pictures"][0]["description"]) == ("Name it.", 2, "A triangle")
    assert 'alt="Page 1"' in page.text


def test_a_model_cannot_add_an_answer_or_a_line_of_its_own(monkeypatch):
    spans = [Span(first_line=1, last_line=1, answer="Lima"), Span(first_line=2, last_line=2, answer="Quito")]
    monkeypatch.setattr(Asker, "_ask", lambda *_: Spans(problems=spans))
    sheet = Asker().split("Capital of Peru?\nAnd of Ecuador?\nPeru's is Lima.", "")
    assert [each.key for each in sheet.problems] == ["Lima", ""]
    assert Asker().split("One line only", "") is None


def test_old_uploads_go_and_pictures_in_use_stay(bring, teacher):
    OpenPage(teacher, bring(shapes())).press("Save assignment")
    bring(shapes())
    for kind in (WorksheetUpload, Diagram):
        kind.objects.update(created_at=timezone.now() - timedelta(days=8))
    uploads.clear_away()
    assert not WorksheetUpload.objects.exists()
    assert str(Diagram.objects.get().pk) == Problem.objects.last().pictures[0]["id"]


def test_the_command_prints_what_it_read_and_makes_one_draft(classroom, tmp_path, monkeypatch):
    monkeypatch.setattr("ops.database.migrate", lambda: None)
    file, printed = tmp_path / "sheet.docx", StringIO()
    file.write_bytes(shapes())
    call_command("import_assignment", file, "--dry-run", "--json", stdout=printed)
    assert json.loads(printed.getvalue()) == {
        "title": "Shapes",
        "problems": [
            {"text": "Solve 2x = 8.", "key": "x = 4", "marks": 1, "pictures": 0},
            {"text": "Find the longest side.", "key": "5", "marks": 3, "pictures": 1},
        ],
        "warnings": [],
    }
    for _ in range(2):
        call_command("import_assignment", file, "--classroom", classroom.name, stdout=printed)
    assert classroom.assignments.get().is_draft


def test_an_upload_is_exported_and_erased_with_its_teacher_but_the_assignment_stays(bring, teacher, people):
    OpenPage(teacher, bring(shapes())).press("Save assignment")
    file = BytesIO()
    export.write(people["own_teacher"], file)
    assert "records/classrooms.worksheetupload.json" in ZipFile(file).namelist()
    people["own_teacher"].delete()
    assert (WorksheetUpload.objects.count(), Problem.objects.count(), Diagram.objects.count()) == (0, 2, 1)


def test_a_picture_survives_a_backup(classroom):
    Diagram.objects.create(classroom=classroom, jpeg=triangle("JPEG"))
    file = BytesIO()
    table = tables.dump(Diagram, file)
    tables.load(Diagram, table, file.getvalue().splitlines())
    assert bytes(Diagram.objects.get().jpeg) == triangle("JPEG")
