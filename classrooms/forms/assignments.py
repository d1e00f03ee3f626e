from typing import Any

from django import forms

from classrooms.models import Assignment
from school.fields import TypedText

MOST_PROBLEMS = 50
LONGEST_PROBLEM = 4000  # characters


class AssignmentForm(forms.ModelForm[Assignment]):
    class Meta:
        model = Assignment
        fields = ("title", "opens_at", "closes_at")
        labels = {"opens_at": "Opens", "closes_at": "Closes"}
        help_texts = {"opens_at": "Leave it empty to open now.", "closes_at": "Leave it empty to stay open."}
        widgets = dict.fromkeys(
            ["opens_at", "closes_at"], forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        )

    def clean(self) -> None:
        super().clean()
        opens, closes = self.cleaned_data.get("opens_at"), self.cleaned_data.get("closes_at")
        if opens and closes and closes <= opens:
            self.add_error("closes_at", "It must close after it opens.")


class ProblemForm(forms.Form):
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    text = TypedText(label="Problem", max_length=LONGEST_PROBLEM, required=False, rows=2)
    key = TypedText(label="Key (optional)", max_length=LONGEST_PROBLEM, required=False, rows=2)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["key"] and not self.cleaned_data["text"]:
            self.add_error("text", "This key has no problem. Write the problem, or empty both boxes to remove it.")


def rows_of(problems: forms.BaseFormSet[ProblemForm]) -> list[tuple[int | None, str, str]]:
    filled: list[dict[str, Any]] = [form.cleaned_data for form in problems if form.cleaned_data]
    return [(row["id"], row["text"], row["key"]) for row in filled]


class BaseProblemForms(forms.BaseFormSet[ProblemForm]):
    def clean(self) -> None:
        if not any(self.errors) and not 0 < sum(bool(text) for _, text, _ in rows_of(self)) <= MOST_PROBLEMS:
            raise forms.ValidationError(f"An assignment has from 1 to {MOST_PROBLEMS} problems.")


ProblemForms = forms.formset_factory(ProblemForm, formset=BaseProblemForms, extra=1)
