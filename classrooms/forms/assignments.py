from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from classrooms import assigning
from classrooms.forms.keys import Tolerance
from classrooms.forms.pictures import Pictures
from classrooms.forms.programs import Code, Tests
from classrooms.forms.rubrics import Rubric
from classrooms.models import Assignment, Problem
from pedagogy.rubrics.points import MOST_MARKS
from school.edit_forms import EditForm, TickedIds
from school.fields import TypedText

MOST_PROBLEMS = 50
LONGEST_PROBLEM = 4000  # characters


class DatesForm(forms.ModelForm[Assignment]):
    class Meta:
        model = Assignment
        fields: tuple[str, ...] = ("opens_at", "closes_at")
        labels = {
            "title": gettext_lazy("Title"),
            "opens_at": gettext_lazy("Opens"),
            "closes_at": gettext_lazy("Closes"),
        }
        help_texts = {
            "opens_at": gettext_lazy("Leave it empty to open now."),
            "closes_at": gettext_lazy("Leave it empty to stay open."),
        }
        widgets = dict.fromkeys(
            ["opens_at", "closes_at"], forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        )

    def clean(self) -> None:
        super().clean()
        opens, closes = self.cleaned_data.get("opens_at"), self.cleaned_data.get("closes_at")
        if opens and closes and closes <= opens:
            self.add_error("closes_at", gettext("It must close after it opens."))


class AssignmentForm(EditForm, DatesForm):
    students = TickedIds(
        label=gettext_lazy("Set it for some students only"),
        help_text=gettext_lazy("Tick no one to set it for the whole class."),
    )

    class Meta(DatesForm.Meta):
        fields = ("title", "opens_at", "closes_at")

    def __init__(self, data: Any = None, *, instance: Assignment, **kwargs: Any) -> None:
        super().__init__(data, instance=instance, **kwargs)
        members = instance.classroom.memberships.by_name()
        self.fields["students"].choices = [(each.student_id, each.student.name) for each in members]  # type: ignore[attr-defined]
        self.initial["students"] = (
            [] if instance.is_for_everyone else [each.student_id for each in instance.memberships]
        )


class ProblemForm(EditForm, forms.Form):
    """One problem of an assignment. Each name in `STORED` is a field both of this form and of the model."""

    STORED = (
        "number",
        "text",
        "key",
        "tolerance",
        "starter_code",
        "tests",
        "hidden_tests",
        "pictures",
        "marks",
        "rubric",
        "done_when",
    )

    number = forms.IntegerField(required=False, min_value=1, max_value=10_000, widget=forms.HiddenInput)
    text = TypedText(label=gettext_lazy("Problem"), max_length=LONGEST_PROBLEM, required=False, rows=2)
    key = TypedText(label=gettext_lazy("Key (optional)"), max_length=LONGEST_PROBLEM, required=False, rows=2)
    tolerance = Tolerance()
    pictures = Pictures()
    starter_code = Code(
        label=gettext_lazy("Starter code"), help_text=gettext_lazy("What the student's editor holds at first.")
    )
    tests = Tests(label=gettext_lazy("Tests"), help_text=gettext_lazy("Students see these."))
    hidden_tests = Tests(
        label=gettext_lazy("Hidden tests"), help_text=gettext_lazy("Students see only whether these pass.")
    )
    marks = forms.IntegerField(
        label=gettext_lazy("Marks"),
        required=False,
        min_value=1,
        max_value=MOST_MARKS,
        help_text=gettext_lazy(
            "If you leave it empty, each part earns one, or the marking points are added up. "
            "To give a part more, end its line of the key with its marks, as in [3]."
        ),
    )
    rubric = Rubric(
        label=gettext_lazy("Marking points"),
        help_text=gettext_lazy(
            "For an open question or an essay, one on each line: “Names the energy source -> sunlight [2]”. "
            "The tutor is not told what follows the arrow. If you write none, Meno drafts some."
        ),
    )
    done_when = TypedText(
        label=gettext_lazy("Done when"),
        max_length=1000,
        required=False,
        help_text=gettext_lazy("One on each line. Students see these."),
    )
    results = forms.ChoiceField(
        label=gettext_lazy("Students have begun this problem. If you change its text:"),
        choices=[
            ("keep", gettext_lazy("Keep their results. It is the same problem.")),
            ("afresh", gettext_lazy("Start afresh. It is a new problem, and the old results stay in the Report.")),
        ],
        required=False,
        widget=forms.RadioSelect,
    )
    remove = forms.BooleanField(label=gettext_lazy("Remove"), required=False)

    def __init__(self, *, problem: Problem | None, **kwargs: Any) -> None:
        """`problem` is None for a new one, and for one that someone else has removed since the page was opened."""
        stored = {name: getattr(problem, name) for name in self.STORED} if problem else {}
        if problem:  # the teacher edits what the model drafted
            stored |= {"rubric": problem.shown_rubric, "done_when": problem.shown_done_when}
        kwargs.update(initial=stored, empty_permitted=False)
        super().__init__(**kwargs)
        self.problem = problem

    @property
    def is_kept(self) -> bool:
        return bool(self.cleaned_data["text"]) and not self.cleaned_data["remove"]

    @property
    def has_code(self) -> bool:
        return any(self[name].value() for name in ("starter_code", "tests", "hidden_tests"))

    def clean(self) -> None:
        if self.errors or self.cleaned_data["remove"]:
            return
        if self.cleaned_data["key"] and not self.is_kept:
            self.add_error("text", gettext("This key has no problem. Write the problem, or tick Remove."))
        elif self.cleaned_data["pictures"] and not self.is_kept:
            self.add_error("text", gettext("This picture has no problem. Write the problem, or tick Remove."))
        elif self.has_code and not self.is_kept:
            self.add_error("text", gettext("This code has no problem. Write the problem, or tick Remove."))
        elif self.is_kept and "text" in self.changed_data and self._needs_a_choice():
            self.add_error("results", gettext("Choose what happens to the students' results."))

    def _needs_a_choice(self) -> bool:
        return bool(self.problem and self.problem.has_work and not self.cleaned_data["results"])

    def edit(self) -> assigning.ProblemEdit:
        changes = {name: value for name, value in self.changes.items() if name in self.STORED}
        return assigning.ProblemEdit(
            {name: value for name, value in changes.items() if value is not None or name != "number"},
            problem_id=self.problem.pk if self.problem else None,
            removes=not self.is_kept,
            starts_afresh="text" in self.changes and self.cleaned_data["results"] == "afresh",
        )


class BaseProblemForms(forms.BaseFormSet[ProblemForm]):
    """Each row names its problem by id, so a row means the same problem however the list has changed meanwhile."""

    def __init__(self, data: Any, *, assignment: Assignment) -> None:
        self.stored = {str(each.pk): each for each in assignment.problems.current()} if assignment.pk else {}
        super().__init__(data, initial=[{}] * (len(self.stored) or 2))

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        if index is None:
            return {"problem": None}
        if self.is_bound:
            return {"problem": self.stored.get(self.data.get(f"{self.add_prefix(index)}-id", ""))}
        return {"problem": [*self.stored.values()][index] if index < len(self.stored) else None}

    def clean(self) -> None:
        if any(self.errors):
            return
        unlisted = set(self.stored.values()) - {form.problem for form in self}
        if not 0 < len(unlisted) + sum(form.is_kept for form in self) <= MOST_PROBLEMS:
            raise forms.ValidationError(
                gettext("An assignment has from 1 to {most_problems} problems.").format(most_problems=MOST_PROBLEMS)
            )

    def edits(self) -> list[assigning.ProblemEdit]:
        return [form.edit() for form in self if form.problem or form.is_kept]


ProblemForms: Any = forms.formset_factory(ProblemForm, formset=BaseProblemForms, extra=1, absolute_max=200, max_num=200)
