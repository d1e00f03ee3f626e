from typing import Any

from django import forms

from accounts import slips
from accounts.forms import NewUserForm
from accounts.models import User
from classrooms.models import Classroom
from classrooms.models.classroom import LONGEST_INSTRUCTIONS
from school.fields import TypedText


class NameForm(forms.Form):
    name = forms.CharField(label="Class name", max_length=100)


class SettingsForm(NameForm):
    instructions = TypedText(
        label="Extra instructions for the tutor",
        max_length=LONGEST_INSTRUCTIONS,
        required=False,
        help_text="For example: use metric units, and factor before reaching for the formula. Keep answers out of it.",
    )
    voice_is_on = forms.BooleanField(label="Students may talk to the tutor", required=False)


class TeacherForm(forms.Form):
    username = forms.CharField(label="Co-teacher's username")

    def clean_username(self) -> User:
        if (
            teacher := User.objects.staff()
            .filter(username=User.normalize_username(self.cleaned_data["username"]))
            .first()
        ):
            return teacher
        raise forms.ValidationError("No teacher has that username. An admin can make them an account.")


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Class code", widget=forms.TextInput(attrs={"autocapitalize": "characters", "autocomplete": "off"})
    )

    def clean_code(self) -> Classroom:
        joinable = Classroom.objects.filter(is_joinable=True, is_archived=False)
        if classroom := joinable.filter(join_code=slips.plain(self.cleaned_data["code"])).first():
            return classroom
        raise forms.ValidationError("No open class has that code. Check it, or ask your teacher for the new one.")


class NewStudentForm(NewUserForm):
    class Meta(NewUserForm.Meta):
        fields = ("first_name", "last_name", "username")  # type: ignore[assignment]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["first_name"].required = True
        self.fields["username"].widget.attrs.pop("autofocus", None)
