"""Each system's export, with its headings and invented people."""

import pytest

from classrooms.rosters import Student, read_file

ONEROSTER = "sourcedId,status,enabledUser,orgSourcedIds,role,username,givenName,familyName,identifier,email"


def read(*lines):
    return read_file("\r\n".join(lines).encode())


def students(*lines):
    roster = read(*lines)
    assert roster.problems == []
    return roster.students


def test_google_classroom_loses_its_rows_of_dates_points_and_averages():
    assert students(
        "Last Name,First Name,Email Address,Map quiz",
        "Date,,,3-Feb-2025",
        "Points,,,20",
        "Class average,,,15",
        "Tembo,Ivy,ivy@school.test,15",
    ) == [Student("Ivy", "Tembo", "ivy@school.test", "", row=5)]


@pytest.mark.parametrize(
    ("heading", "gap", "name", "dummy"),
    [
        ("Student", "", '"van Dam, Lotte"', '"Student, Test"'),
        ("LastName,FirstName", ",", "van Dam,Lotte", "Student,Test"),
    ],
)
def test_canvas_loses_its_points_and_its_test_student(heading, gap, name, dummy):
    assert students(
        f"{heading},ID,SIS User ID,SIS Login ID,Section,Lab (31)",
        f"{gap},,,,,Manual Posting",
        f"    Points Possible{gap},,,,,5.00",
        f"{name},88,0042,lvandam,Biology,4.00",
        f"{dummy},89,,,Biology,",
    ) == [Student("Lotte", "van Dam", "", "lvandam", row=4, sis_id="0042", section="Biology")]


def test_a_translated_test_student_is_known_by_its_login():
    found = students("Student,SIS Login ID", '"Tembo, Ivy",ivy', f'"Prueba, Estudiante de",{"a1" * 20}')
    assert [student.given for student in found] == ["Ivy"]


def test_a_row_of_points_in_an_unknown_language_is_queried():
    roster = read("Student,SIS Login ID,Lab", "Mulige poeng,,5", '"Tembo, Ivy",ivy,4')
    assert "Row 2 (“Mulige poeng”) has no address" in roster.notes[0]


@pytest.mark.parametrize(
    ("lines", "sis_id"),
    [
        (["Student,ID,SIS Login ID", "Ivy Tembo,88,ivy"], ""),
        (["Name,ID", "Ivy Tembo,1"], ""),
        (["Name,ID", "Ivy Tembo,88"], "88"),
    ],
)
def test_only_the_schools_own_number_is_a_student_id(lines, sis_id):
    assert students(*lines)[0].sis_id == sis_id


@pytest.mark.parametrize(
    "headings",
    [
        '"First name","Last name","ID number",Institution,"Email address"',
        'Nombre,Apellido(s),"Número de ID",Institución,"Dirección de correo"',
        "Vorname,Nachname,ID-Nummer,Institution,E-Mail-Adresse",
        'Prénom,Nom,"Numéro d’identification",Institution,"Adresse de courriel"',
    ],
)
def test_moodle_in_several_languages(headings):
    assert students(headings, "Ivy,Tembo,K7,,ivy@school.test") == [
        Student("Ivy", "Tembo", "ivy@school.test", "", row=2, sis_id="K7")
    ]


def test_a_student_with_a_second_role_stays_unless_it_is_an_adults():
    found = students("Name,Roles", 'Ivy Tembo,"Student, Class rep"', 'Hal Berg,"Student, Teacher"')
    assert [student.given for student in found] == ["Ivy"]


def test_school_data_sync_v1():
    assert students(
        "SIS ID,School SIS ID,First Name,Last Name,Username,Password,Secondary Email,Student Number,Status",
        "501,9,Ivy,Tembo,ITembo,secret,,77,Active",
        "502,9,Hal,Berg,HBerg,secret,,78,Inactive",
    ) == [Student("Ivy", "Tembo", "", "ITembo", row=2, sis_id="501")]


def test_school_data_sync_v2_1_warns_that_it_has_no_roles():
    roster = read("sourcedId,username,givenName,familyName,password,email", "501,ivy@school.test,Ivy,Tembo,secret,")
    assert roster.students == [Student("Ivy", "Tembo", "", "ivy@school.test", row=2, sis_id="501")]
    assert "does not say who is a student" in roster.notes[0]


def test_oneroster_keeps_only_current_students_and_says_who_was_left_out():
    roster = read(
        ONEROSTER,
        'u1,active,true,"o1,o2",student,ivy,Ivy,Tembo,,ivy@school.test',
        "u2,active,true,o1,teacher,hal,Hal,Berg,,",
        "u3,active,true,o1,guardian,una,Una,Tembo,,",
        "u4,tobedeleted,true,o1,student,rex,Rex,Oduya,,",
        "u5,active,false,o1,student,kit,Kit,Sato,,",
    )
    assert roster.students == [Student("Ivy", "Tembo", "ivy@school.test", "ivy", row=2, sis_id="u1")]
    assert [note[:5] for note in roster.notes] == ["Row 3", "Row 4", "Row 5", "Row 6"]


def test_clever_repeats_a_student_for_each_contact():
    assert students(
        "School_id,Student_id,Student_number,Last_name,First_name,Student_email,Contact_name,Contact_email,Username",
        "9,501,77,Tembo,Ivy,ivy@school.test,Una Tembo,una@home.test,ivy",
        "9,501,77,Tembo,Ivy,ivy@school.test,Obi Tembo,obi@home.test,ivy",
    ) == [Student("Ivy", "Tembo", "ivy@school.test", "ivy", row=2, sis_id="501")]


def test_addresses_under_an_unknown_heading_are_reported_and_not_taken():
    roster = read("Name,Parent email", "Ivy Tembo,una@home.test")
    assert roster.students[0].email == ""
    assert "“Parent email” were not read" in roster.notes[0]


@pytest.mark.parametrize(
    ("headings", "row", "cause"),
    [
        ("SIS ID,First Name,Last Name,Teacher Number", "5,Hal,Berg,6", "teachers or staff"),
        ("School_id,Teacher_id,First_name,Last_name", "9,5,Hal,Berg", "teachers or staff"),
        ("sourcedId,name,type,parentSourcedId", "o1,Elm High,school,", "schools or classes"),
        ("SIS ID,Name,School Number", "9,Elm High,9", "schools or classes"),
        ("SIS ID,School SIS ID,Username", "501,9,ivy", "no heading for names"),
    ],
)
def test_the_wrong_file_of_an_export_is_refused(headings, row, cause):
    roster = read(headings, row)
    assert roster.students == []
    assert cause in roster.problems[0]
