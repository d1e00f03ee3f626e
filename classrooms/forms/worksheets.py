import json
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from documents import Unreadable
from documents.limits import check_size
from documents.worksheets.sheet import MOST_CHARACTERS
from school.fields import TypedText
from school.stored_texts import translated


class WorksheetForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("A file"), required=False, max_length=255)
    text = TypedText(label=gettext_lazy("Or paste the text"), required=False, max_length=MOST_CHARACTERS, rows=8)

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text")
        if self.errors:
            return
        if bool(file) == bool(text):
            self.add_error("file", gettext("Choose a file or paste some text, but not both."))
            return
        try:
            check_size(file.size if file else 1)
        except Unreadable as refusal:
            self.add_error("file", translated(refusal))

    def name_and_content(self) -> tuple[str, bytes]:
        if file := self.cleaned_data["file"]:
            return file.name, file.read()
        return gettext("Pasted text"), self.cleaned_data["text"].encode("utf-8-sig")


def as_if_typed(problems: list[dict[str, Any]]) -> dict[str, Any]:
    """What a new assignment's form would send if the teacher had typed these problems into it."""
    data: dict[str, Any] = {"form-TOTAL_FORMS": len(problems), "form-INITIAL_FORMS": 0}
    for row, problem in enumerate(problems):
        fields = problem | {"number": row + 1, "pictures": json.dumps(problem["pictures"])}
        data |= {f"form-{row}-{name}": "" if value is None else value for name, value in fields.items()}
    return data
