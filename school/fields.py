import re
from typing import Any

from django import forms


class TypedText(forms.CharField):
    """Text as it was typed: its first line keeps its indentation, and a line break counts as one character."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(strip=False, widget=forms.Textarea(attrs={"rows": rows, "dir": "auto"}), **kwargs)

    def to_python(self, value: Any) -> str:
        text = re.sub(r"\r\n?", "\n", super().to_python(value) or "").rstrip()
        indentation = text[: len(text) - len(text.lstrip())].rpartition("\n")[2]
        return indentation + text.lstrip()


def errors_of(form: forms.BaseForm) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors)
