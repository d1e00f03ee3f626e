"""The tolerance of a key, and trying an answer against a key that is still being typed."""

from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from pedagogy import focus, marker, typed_keys
from pedagogy.answers import amounts
from pedagogy.focus import FocusData
from pedagogy.marker import Verdict
from pedagogy.tasks import TaskType
from school.fields import TypedText

LONGEST_TEXT = 4000  # characters
VERDICTS = {
    Verdict.RIGHT: gettext_lazy("Right"),
    Verdict.PARTLY: gettext_lazy("Right so far, but an answer is missing"),
    Verdict.WRONG: gettext_lazy("Not right"),
    Verdict.NO_ANSWER: gettext_lazy("Meno finds no answer in that"),
}


class Tolerance(forms.CharField):
    def __init__(self) -> None:
        explained = gettext_lazy("How far a number may be from the key: 2%, or 0.1 in the key's own unit.")
        super().__init__(label=gettext_lazy("Tolerance"), required=False, max_length=20, help_text=explained)

    def validate(self, value: str) -> None:
        tolerance = amounts.Tolerance.read(value)
        if value and not tolerance:
            raise forms.ValidationError(
                gettext("Write the tolerance as a number such as 0.1, or a percentage such as 2%.")
            )
        if tolerance and tolerance.is_percentage and tolerance.amount >= 100:
            raise forms.ValidationError(gettext("A tolerance must be less than 100%."))


class KeyTrial(forms.Form):
    """One row of the assignment form as it stands. `drafted` is Meno's own key, for a row whose key is empty."""

    text = TypedText(max_length=LONGEST_TEXT, required=False)
    key = TypedText(max_length=LONGEST_TEXT, required=False)
    drafted = TypedText(max_length=LONGEST_TEXT, required=False)
    task_type = forms.ChoiceField(choices=[(each.value, each.value) for each in TaskType], required=False)
    tolerance = Tolerance()
    tried = TypedText(max_length=LONGEST_TEXT, required=False)

    def outcome(self) -> dict[str, Any]:
        """For chats/_tried_key.html. A field with an error is left out."""
        tolerance_error = " ".join(map(str, self.errors.get("tolerance", [])))
        problem, tried = self._typed("text"), self._typed("tried")
        # A row with a type is saved, and was worked out then.
        algebras = None if self._typed("task_type") else focus.from_algebra(problem)
        details = self._details(algebras)
        shown = {"details": details, "problem": problem, "tried": tried, "tolerance_error": tolerance_error}
        if details and self._typed("key") and typed_keys.is_contradicted(problem, details, by=algebras):
            shown["other"] = algebras
        if not (details and details.parts and tried):
            return shown
        if not marker.can_mark(task := details.task(problem)):
            return shown | {"verdict": gettext("Plain code cannot mark this, so the model judges it")}
        marking = marker.mark(task, tried)
        return shown | {"verdict": VERDICTS[marking.outcome], "reasons": marking.reasons}

    def _details(self, algebras: FocusData | None) -> FocusData | None:
        problem, task_type, details = self._typed("text"), self._typed("task_type"), algebras
        if typed := self._typed("key") or ("" if details else self._typed("drafted")):
            known = details or (FocusData(task_type=TaskType(task_type)) if task_type else None)
            details = typed_keys.read(problem, typed, known)
        return details and details.within(self._typed("tolerance"))

    def _typed(self, name: str) -> str:
        return str(self.cleaned_data.get(name, ""))
