import io
import zipfile

from django.test import Client

from accounts import merging
from accounts.models import SchoolAccount, User
from classrooms import actions as classes
from classrooms import enrolling
from classrooms.rosters import read_pasted
from ops import actions
from ops.privacy import erasing, export
from school.models import SiteSettings
from tests.conftest import PASSWORD
from tests.pages import OpenPage
from tests.sign_on.conftest import who


def rostered(classroom, teacher):
    students = read_pasted("Ana Lopez <ana@school.test>").students
    enrolling.enrol(classroom, students, by=teacher, choose=lambda entry: None)
    return User.objects.get(email="ana@school.test")


def test_a_person_is_known_by_subject_and_not_by_address(provider, ana):
    assert who(provider.sign_in()) == ana
    assert who(provider.sign_in(email="married@school.test")) == ana
    assert not who(provider.sign_in(sub="a new pupil with her old address"))
    assert Client().login(username=ana.username, password=PASSWORD)


def test_an_address_must_be_vouched_for_and_in_a_listed_domain(provider, ana):
    SiteSettings.objects.update(sign_on_makes_accounts=True)
    for claims in [{"email_verified": None}, {"email_verified": "false"}, {"email": "ana@not.school.test"}]:
        assert not who(provider.sign_in(**claims))
    assert who(provider.sign_in())
    SiteSettings.objects.update(sign_on_domains="")
    assert "cannot be used here" in provider.sign_in().text


def test_no_link_is_made_to_an_admin_or_by_a_shared_address(provider, people):
    SiteSettings.objects.update(sign_on_makes_accounts=True)
    for holders in (["admin"], ["student", "classmate"]):
        User.objects.update(email="")
        User.objects.filter(username__in=holders).update(email="ana@school.test")
        assert "Meno password first" in provider.sign_in().text
    assert not SchoolAccount.objects.exists()


def test_a_disabled_account_stays_out_whether_linked_or_not(provider, ana):
    for is_active in (False, True, False):
        User.objects.filter(pk=ana.pk).update(is_active=is_active)
        assert bool(who(provider.sign_in())) == is_active


def test_an_unknown_person_gets_a_students_account_only_if_an_admin_says_so(provider, client_for):
    assert "no account for ana@school.test" in provider.sign_in().text
    page = OpenPage(client_for("admin"), "/ops/settings/")
    assert "each domain in full" in page.press("Save", sign_on_domains="*").text
    page.press("Save", sign_on_domains="@School.test, b.test", sign_on_makes_accounts="on")
    new = who(provider.sign_in(client := Client(), email="admin@school.test", given_name="Al", role="admin"))
    assert (new.username, new.first_name, new.role, new.has_password) == ("admin2", "Al", "student", False)
    assert "could not sign in again" in client.post("/accounts/school/unlink/", follow=True).text


def test_an_address_from_a_teacher_opens_only_what_the_slip_opens(provider, classroom, people):
    student = rostered(classroom, people["own_teacher"])
    assert who(provider.sign_in()) == student
    SchoolAccount.objects.all().delete()
    student.set_password("one of her own")
    student.save()
    assert not who(provider.sign_in())
    student.email = "lopez@school.test"
    actions.change(student, fields=["email"], by=people["admin"])
    assert who(provider.sign_in(email="lopez@school.test")) == student


def test_an_address_from_a_teacher_opens_nothing_after_a_reset_until_an_admin_trusts_it(
    provider, classroom, people, client_for
):
    student = rostered(classroom, people["own_teacher"])
    provider.sign_in()
    classes.reset_password(student, by=people["admin"])
    page = OpenPage(client_for("admin"), f"/ops/people/{student.pk}/").press("Save", first_name="Anna")
    assert not who(provider.sign_in())
    page.press("Save", trusts_email="on")
    assert who(provider.sign_in()) == student


def test_an_admin_unlinks_a_school_account_so_that_its_successor_can_link(provider, ana, client_for):
    provider.sign_in(browser := Client())
    page, older = (OpenPage(client_for("admin"), f"/ops/people/{ana.pk}/unlink/") for _ in range(2))
    page.press("Unlink")
    assert not who(browser.get("/"))
    assert who(provider.sign_in(sub="2")) == ana
    assert "ana@school.test, since" in older.press("Unlink").text


def test_an_address_from_a_teacher_never_opens_a_teachers_account(provider, classroom, people):
    student = rostered(classroom, people["own_teacher"])
    provider.sign_in()
    student.role = "teacher"
    actions.change(student, fields=["role"], by=people["admin"])
    assert not who(provider.sign_in())


def test_a_merge_does_not_make_an_address_trusted(provider, classroom, people):
    merging.merge(rostered(classroom, people["own_teacher"]), into=people["classmate"])
    assert not who(provider.sign_in())


def test_linking_ones_own_needs_the_password_and_can_be_undone(provider, client_for, people):
    admin = client_for("admin")
    assert "not your password" in admin.post("/accounts/school/", {"password": "guess"}).text
    assert "is linked." in provider.link(admin, PASSWORD).text
    assert "another Meno account" in provider.link(client_for("student"), PASSWORD).text
    assert who(provider.sign_in()) == people["admin"]
    admin.post("/accounts/school/unlink/")
    assert not who(provider.sign_in())


def test_a_sign_in_left_unfinished_cannot_link_to_the_devices_next_user(provider, client):
    address = client.get("/accounts/school/start/").url
    client.post("/accounts/login/", {"username": "student", "password": PASSWORD})
    assert "has expired" in provider.come_back(client, address).text
    assert not SchoolAccount.objects.exists()


def test_resetting_a_password_removes_the_link(provider, client_for, people):
    provider.link(client_for("student"), PASSWORD)
    assert who(provider.sign_in())
    classes.reset_password(people["student"], by=people["own_teacher"])
    assert not who(provider.sign_in())


def test_the_link_is_merged_exported_and_erased(provider, ana, people):
    provider.sign_in()
    merging.merge(ana, into=(kept := people["classmate"]))
    assert who(provider.sign_in()) == kept
    export.write(kept, file := io.BytesIO())
    assert b"School account: ana@school.test" in zipfile.ZipFile(file).read("read-me-first.html")
    erasing.erase(kept, by=people["admin"])
    assert not SchoolAccount.objects.exists()


def test_an_account_with_no_password_is_linked_only_just_after_signing_in(provider, ana, wait):
    ana.set_unusable_password()
    ana.save()
    provider.sign_in(client := Client())
    SchoolAccount.objects.all().delete()  # as for an account that a platform made
    assert "Refresh" in client.post("/accounts/school/")
    wait(minutes=11)
    page = client.post("/accounts/school/")
    assert "Refresh" not in page
    assert "sign out and come back in" in page.text
