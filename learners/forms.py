from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from learners import actions, records
from learners.models import LONGEST_INSTRUCTIONS, LONGEST_NAME, AgeBand, Learner
from pedagogy.calls.tools import LONGEST_NOTE
from school.edit_forms import EditForm
from school.fields import TypedText
from school.stored_texts import translated


class ProfileForm(EditForm, forms.ModelForm[Learner]):
    class Meta:
        model = Learner
        fields = ("first_name", "age_band", "language", "interests", "goal", "aspiration", "instructions")
        field_classes = {"instructions": TypedText}
        labels = {
            "first_name": gettext_lazy("First name"),
            "language": gettext_lazy("The language that you typed earlier"),
            "interests": gettext_lazy("Interests"),
            "goal": gettext_lazy("Goal"),
            "aspiration": gettext_lazy("Aspiration"),
            "age_band": gettext_lazy("Age"),
            "instructions": gettext_lazy("Extra instructions"),
        }
        help_texts = {
            "first_name": format_lazy(
                gettext_lazy("What the tutor calls you. Leave out your surname. At most {most} characters."),
                most=LONGEST_NAME,
            ),
            "language": gettext_lazy("The tutor follows it until you choose a language, or empty this box."),
            "interests": format_lazy(
                gettext_lazy("The tutor uses these in examples. At most {most} characters."),
                most=LONGEST_NOTE,
            ),
            "goal": format_lazy(
                gettext_lazy("What you are working towards now. At most {most} characters."),
                most=LONGEST_NOTE,
            ),
            "aspiration": format_lazy(
                gettext_lazy("What you hope to be or do one day. At most {most} characters."),
                most=LONGEST_NOTE,
            ),
            "instructions": (
                format_lazy(
                    gettext_lazy(
                        "How you would like the tutor to talk to you. This can't change how much help it gives. At "
                        "most {most} characters."
                    ),
                    most=LONGEST_INSTRUCTIONS,
                )
            ),
        }

    def __init__(self, student: User, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, instance=records.learner_of(student), **kwargs)
        self.student = student
        self.fields["age_band"].widget.choices = [
            ("", gettext("Rather not say")),
            *((band, translated(label)) for band, label in AgeBand.choices),
        ]
        self.initial["first_name"] = self.instance.first_name or student.first_name[:LONGEST_NAME]
        # The setting is `User.language`. This older box shows only while the tutor is still told what it holds.
        if student.language or not self.instance.language:
            del self.fields["language"]

    def clean_first_name(self) -> str:
        name: str = self.cleaned_data["first_name"]
        if "@" in name:
            raise forms.ValidationError(gettext("Write just your first name, not an e-mail address."))
        return name

    def save(self, commit: bool = True) -> Learner:
        if commit:
            actions.update_profile(self.student, **self.changes)
        return self.instance
