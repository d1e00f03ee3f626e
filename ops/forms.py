from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UsernameField
from django.core.validators import DomainNameValidator
from django.db.models import QuerySet
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import Role, User
from accounts.names import folded
from classrooms.models import Classroom
from ops.privacy import erasing
from school.edit_forms import EditForm
from school.models import SiteSettings


class PersonForm(EditForm, forms.ModelForm[User]):
    trusts_email = forms.BooleanField(
        label="I know that this address is theirs",
        help_text="A teacher gave it. Until you tick this, it links a sign-in only while they use their first slip.",
        required=False,
    )
    field_order = ("username", "first_name", "last_name", "email", "trusts_email")

    class Meta:
        model = User
        fields = ("username", "first_name", "last_name", "email", "role", "teaches_courses_only", "is_active")
        help_texts = {"email": "Optional. Staff get safety alerts here, and single sign-on finds people by it."}
        field_classes = {"username": UsernameField}

    def __init__(self, *args: Any, by: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.instance.email and self.instance.email_is_from_teacher):
            del self.fields["trusts_email"]
        if not self.instance.teaches_courses_only:
            del self.fields["teaches_courses_only"]
        if not self.instance.pk:
            del self.fields["is_active"]
        elif self.instance == by:  # so the site always keeps an admin
            self.fields["role"].disabled = self.fields["is_active"].disabled = True
            self.fields["role"].help_text = "Only another admin can change your role or disable you."

    @property
    def fields_to_save(self) -> list[str]:
        """An address that an admin saves is trusted."""
        return ["email" if name == "trusts_email" else name for name in self.changed_data]


class ClassSelect(forms.Widget):
    """Django's own Select renders a template for each option, which for a school's classes is most of the page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        classes = Classroom.objects.values_list("pk", "name")
        rows = ((pk, " selected" * (str(pk) == value), label) for pk, label in [("", "Any"), *classes])
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


class SearchForm(forms.Form):
    q = forms.CharField(label="Name", required=False)
    role = forms.ChoiceField(choices=[("", "Any"), *Role.choices], required=False)
    classroom = forms.ModelChoiceField(Classroom.objects.all(), label="Class", widget=ClassSelect, required=False)
    leavers = forms.BooleanField(label="Only students in no current class", required=False)

    def people(self) -> QuerySet[User]:
        found = User.objects.order_by("last_name", "first_name", "username")
        if not self.is_valid():
            return found.none()
        if role := self.cleaned_data["role"]:
            found = found.filter(role=role)
        if classroom := self.cleaned_data["classroom"]:
            found = found.filter(memberships__classroom=classroom)
        if self.cleaned_data["leavers"]:
            found = found.filter(role=Role.STUDENT).exclude(memberships__classroom__is_archived=False)
        if words := [folded(word) for word in self.cleaned_data["q"].replace(".", " ").split()[:5]]:
            # In Python, as SQLite ignores neither accents nor the case of letters beyond A to Z.
            people = found.values_list("pk", "username", "first_name", "last_name")
            # The parts stay apart, or "lea" would find Michael Eady.
            names = {pk: " ".join(map(folded, [*username.split("."), *name])) for pk, username, *name in people}
            found = found.filter(pk__in=[pk for pk, name in names.items() if all(word in name for word in words)])
        return found


class SelectionForm(forms.Form):
    people = forms.ModelMultipleChoiceField(
        User.objects.all(),
        error_messages={
            "required": "Tick someone first.",
            "invalid_choice": "Someone ticked is already erased.",
        },
    )


class SettingsForm(EditForm, forms.ModelForm[SiteSettings]):
    class Meta:
        model = SiteSettings
        fields = "__all__"  # noqa: DJ007 (every field is the admins' to set)
        help_texts = {"voice_is_on": "By voice, with a microphone. They can always type."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MENO_HAS_SIGN_ON:
            self.fields = {name: field for name, field in self.fields.items() if not name.startswith("sign_on_")}

    def clean_sign_on_domains(self) -> str:
        domains = [each.removeprefix("@") for each in self.cleaned_data["sign_on_domains"].replace(",", " ").split()]
        for domain in domains:
            DomainNameValidator(accept_idna=False, message="Write each domain in full, like school.example.")(domain)
        return " ".join(domains).lower()

    def clean(self) -> None:
        """A slip of the finger must not delete a term's work."""
        super().clean()
        days = self.cleaned_data.get("retention_days")
        if days and "retention_days" in self.changed_data and (count := erasing.expired(days).count()):
            self.fields[f"delete_after_{days}"] = forms.BooleanField(
                label=f"Yes, delete {count:,} chats", required=False
            )
            if f"delete_after_{days}" not in self.data:
                self.add_error(
                    "retention_days", f"This deletes {count:,} chats for good, within minutes. Confirm below."
                )


class HandOverForm(forms.Form):
    teacher = forms.ModelChoiceField(
        User.objects.staff().order_by("username"), label="New teacher", empty_label="Choose one"
    )
