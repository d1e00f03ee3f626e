"""Whose account a launch opens, and what it may do."""

import pytest
from django.urls import reverse

from accounts.models import Role, SchoolAccount, User
from classrooms import actions
from classrooms.models import Classroom, Membership
from platforms.models import Course, Platform
from platforms.protocol.claims import COURSE_ROLE, LTI
from tests.conftest import assign
from tests.pages import OpenPage
from tests.platforms.conftest import account, signed_in, students
from tests.platforms.mock import STUDENT, TEACHER
from tests.sites import PASSWORD

SCHOOL_ROLES = [
    "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor",
    "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator",
]
ADDRESS = "someone@school.example"


def join_accounts(browser, username, password=PASSWORD):
    return OpenPage(browser, "/lti/connect/").press("Join my accounts", username=username, password=password)


def test_a_teachers_first_launch_makes_one_class_however_often_it_is_pressed(lms):
    assert "not set up for this course" in lms.launch("ana").text
    first, colleagues = lms.launch("tess", [TEACHER, *SCHOOL_ROLES]), lms.launch("tom", TEACHER)
    for page in (first, first, colleagues):
        assert page.press("Make a new class").url == Classroom.objects.get().get_absolute_url()
    assert {(each.username, each.role) for each in Classroom.objects.get().teachers.all()} == {
        ("tess.sample", Role.TEACHER),
        ("tom.sample", Role.TEACHER),
    }
    assert User.objects.count() == 2


def test_a_teacher_joins_their_accounts_and_links_their_own_class(lms, classroom, other_classroom):
    browser = lms.launch("tess", TEACHER).client
    assert "match" in join_accounts(browser, "own_teacher", "a guess").text
    assert "cannot be opened" in join_accounts(browser, "admin").text
    assert "cannot be joined" in join_accounts(browser, "student").text
    lms.launch("tom", TEACHER)
    assert "already belongs" in join_accounts(browser, with_password(account("tom"))).text
    page = join_accounts(browser, "own_teacher")
    assert "no longer there" in page.press("Link", classroom=other_classroom.pk).text
    page.press("Link")
    assert Course.objects.get().classroom == classroom
    assert signed_in(lms.launch("tess", TEACHER).client) == "own_teacher"
    assert not User.objects.filter(username="tess.sample").exists()


def with_password(user):
    user.set_password(PASSWORD)
    user.save()
    return user.username


def test_a_student_who_was_in_the_class_can_join_their_accounts(lms, course, people):
    User.objects.filter(username="student").update(first_name="Ana", last_name="Sample")
    actions.join(course.classroom, people["student"])
    page = lms.launch("ana")
    assert "already had a Meno account" in page.text
    assert "/lti/connect/" in page.client.get("/classrooms/").text
    join_accounts(page.client, "student")
    assert (signed_in(lms.launch("ana").client), students(course)) == ("student", ["Ana"])


def test_a_courses_teacher_has_rights_in_that_class_alone(lms, course, classroom):
    browser, shared = lms.launch("tess", TEACHER).client, assign(classroom, ("Theirs", "KEY"), is_shared=True)
    assert browser.get(classroom.get_absolute_url()).status_code == 404
    assert browser.get(reverse("classrooms:copy_assignment", args=[shared.pk])).status_code == 404
    assert browser.post("/classrooms/", {"name": "Mine"}).status_code == 404
    assert browser.get(reverse("classrooms:preview_roster", args=[course.classroom_id])).status_code == 404
    share = reverse("classrooms:share_assignment", args=[course.classroom_id, assign(course.classroom, "Mine").pk])
    assert browser.post(share).status_code == 404
    lms.launch("ana")
    reset = reverse("classrooms:reset_password", args=[course.classroom_id, account("ana").pk])
    assert browser.post(reset).status_code == 404


def test_roles_belong_to_one_course_and_follow_the_platform(lms, course):
    lms.launch("ana")
    ana = lms.launch("ana", TEACHER, course="chess").press("Make a new class").client
    chess = Classroom.objects.get(name="Chess")
    assert ana.get(course.classroom.get_absolute_url()).status_code == 404
    assert ana.get(chess.get_absolute_url()).status_code == 200
    assert students(course) == ["Ana"]
    lms.launch("ana", course="chess")
    assert ana.get(chess.get_absolute_url()).status_code == 404
    assert lms.launch("ana", f"{COURSE_ROLE}#Mentor").response.status_code == 403
    assert students(course) == []


def test_roles_outside_the_course_and_a_moderators_role_do_not_teach(lms, course):
    lms.launch("ana", [STUDENT, *SCHOOL_ROLES])
    lms.launch("ben", [STUDENT, f"{COURSE_ROLE}/Instructor#TeachingAssistant"])
    assert account("ana").role == account("ben").role == Role.STUDENT
    assert lms.launch("cy", SCHOOL_ROLES).response.status_code == 403


@pytest.mark.parametrize(
    ("holders", "is_trusted", "verified", "role", "is_linked"),
    [
        (["student"], True, None, STUDENT, True),
        (["student"], False, True, STUDENT, False),
        (["own_teacher"], False, True, TEACHER, False),
        (["own_teacher"], True, None, TEACHER, True),
        (["student"], False, None, STUDENT, False),
        (["student"], True, False, STUDENT, False),
        (["student", "classmate"], True, None, STUDENT, False),
        (["own_teacher"], True, None, STUDENT, False),
        (["admin"], True, True, TEACHER, False),
    ],
)
def test_an_address_links_only_if_it_is_vouched_for(
    lms, course, people, holders, is_trusted, verified, role, is_linked
):
    User.objects.filter(username__in=holders).update(email=ADDRESS)
    Platform.objects.update(vouches_for_people=is_trusted)
    page = lms.launch("ana", role, {"email": ADDRESS.upper(), "email_verified": verified})
    assert signed_in(page.client) == (holders[0] if is_linked else "ana.sample")
    assert User.objects.filter(email__iexact=ADDRESS).count() == len(holders)


def test_an_address_from_a_teachers_roster_opens_no_account_whose_owner_chose_a_password(lms, course, people):
    User.objects.filter(username="student").update(email=ADDRESS, email_is_from_teacher=True)
    Platform.objects.update(vouches_for_people=True)
    assert signed_in(lms.launch("ana", changes={"email": ADDRESS, "email_verified": True}).client) == "ana.sample"


def test_an_admin_gives_a_courses_teacher_the_rest_of_a_teachers_rights(teachers_page, client_for):
    OpenPage(client_for("admin"), f"/ops/people/{account('tess').pk}/").press("Save", teaches_courses_only=None)
    assert teachers_page.client.post("/classrooms/", {"name": "Mine"}).status_code == 302


def test_a_trusted_student_id_finds_a_student_of_the_class(lms, course, people):
    Membership.objects.create(classroom=course.classroom, student=people["student"], is_managed=True, roster_id="S7")
    with_id = {LTI + "lis": {"person_sourcedid": "S7"}}
    assert signed_in(lms.launch("ana", changes=with_id).client) == "ana.sample"
    Platform.objects.update(vouches_for_people=True)
    assert signed_in(lms.launch("ben", changes=with_id).client) == "student"
    assert signed_in(lms.launch("cy", changes=with_id).client) == "cy.sample"


def test_someone_who_became_an_admin_is_turned_away(lms, course):
    User.objects.update(role=Role.ADMIN)
    assert signed_in(lms.launch("tess", TEACHER).client) == ""


def test_the_same_subject_on_another_registration_is_another_person(lms, course):
    other = Platform.objects.get()
    other.pk, other.client_id = None, "another-school"
    other.save()
    page = lms.launch("tess", TEACHER, {"aud": "another-school"}, login={"client_id": "another-school"})
    assert signed_in(page.client) == "tess.sample2"
    assert "Make a new class" in page.text


def test_resetting_a_password_shuts_out_whoever_joined_with_the_old_one(lms, course, people):
    join_accounts(lms.launch("ben").client, "student")
    assert signed_in(lms.launch("ben").client) == "student"
    ana = signed_in(lms.launch("ana").client)
    for each in (people["student"], account("ana")):
        actions.reset_password(each, by=people["admin"])
    assert [signed_in(lms.launch(each).client) for each in ("ben", "ana")] == ["ben.sample", ana]


@pytest.mark.parametrize("keeps_platforms", [False, True])
def test_a_merge_gives_no_way_in_that_outlasts_a_reset(lms, course, people, client_for, keeps_platforms):
    lms.launch("ana")
    spare, kept = (people["student"], account("ana")) if keeps_platforms else (account("ana"), people["student"])
    actions.merge_students(spare, into=kept, by=people["admin"])
    lms.launch("ana", changes={"given_name": "Renamed"})
    assert (account("ana"), account("ana").first_name) == (kept, "Ana")
    page = OpenPage(client_for("admin"), reverse("ops:reset_password", args=[kept.pk]))
    assert "Moodle</bdi> will be unlinked" in page.text
    page.press("Reset password")
    assert signed_in(lms.launch("ana").client) != kept.username


def test_an_admin_sees_and_unlinks_a_platforms_person(lms, course, client_for):
    browser, ana, admin = lms.launch("ana").client, account("ana"), client_for("admin")
    assert "Its user ana" in admin.get(reverse("ops:person", args=[ana.pk])).text
    assert "courses in Moodle first" in admin.post(reverse("ops:remove"), {"people": ana.pk}).text
    page, older = (OpenPage(admin, reverse("ops:unlink", args=[ana.pk])) for _ in range(2))
    assert "Its user" not in page.press("Unlink").text
    assert (signed_in(browser), students(course)) == ("", ["Ana"])
    assert signed_in(lms.launch("ana").client) == "ana.sample2"
    older.press("Unlink")
    assert account("ana").username == "ana.sample2"


def test_a_student_id_opens_no_account_whose_password_the_teacher_could_not_reset(lms, course, people):
    Membership.objects.create(classroom=course.classroom, student=people["student"], is_managed=False, roster_id="S7")
    Platform.objects.update(vouches_for_people=True)
    assert signed_in(lms.launch("ana", changes={LTI + "lis": {"person_sourcedid": "S7"}}).client) == "ana.sample"


def test_a_student_who_starts_to_teach_loses_what_their_password_could_have_linked(lms, course, people):
    join_accounts(lms.launch("ana").client, "student")
    SchoolAccount.objects.create(user=people["student"], issuer="https://school.example", subject="their teacher")
    Platform.objects.create(name="Canvas").identities.create(subject="t", user=people["student"], made_account=False)
    lms.launch("ana", TEACHER, course="chess")
    assert not SchoolAccount.objects.exists()
    assert people["student"].platform_identities.get().subject == "ana"


def test_a_device_left_signed_in_cannot_be_joined_to_a_passers_account(lms, course, people, wait):
    page = OpenPage(lms.launch("ana").client, "/lti/connect/")
    wait(minutes=11)
    assert "has expired" in page.press("Join my accounts", username="student", password=PASSWORD).text
    assert account("ana").username == "ana.sample"


def test_a_courses_teacher_gets_no_password_of_a_student_who_joined_in_meno(lms, course, people):
    actions.join(course.classroom, people["student"])
    reset = reverse("classrooms:reset_password", args=[course.classroom_id, people["student"].pk])
    assert lms.launch("tess", TEACHER).client.post(reset).status_code == 404


def test_a_student_who_leads_a_club_can_still_practise_and_be_supported(lms, course):
    assert 'href="/practice/"' not in lms.launch("tess", TEACHER).text
    lms.launch("ana")
    assert 'href="/practice/"' in lms.launch("ana", TEACHER, course="chess").press("Make a new class").text
    support = reverse("support:student", args=[course.classroom_id, account("ana").pk])
    assert lms.launch("tess", TEACHER).client.get(support).status_code == 200
