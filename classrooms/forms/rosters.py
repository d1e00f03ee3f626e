from dataclasses import astuple
from typing import Any

from django import forms
from django.core import signing

from classrooms import rosters
from classrooms.matching import Entry
from classrooms.rosters import MOST_BYTES, Roster, Student


class RosterForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text="CSV or Excel (.xlsx), as your school's system exports it. At most 5,000 rows and 5 MB.",
    )
    pasted = forms.CharField(
        label="Or paste the names",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8}),
        help_text="One student to a line, or cells copied from a spreadsheet.",
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["pasted"].strip()):
            raise forms.ValidationError("Choose a file or paste the names, but not both.")

    def read(self) -> Roster:
        file = self.cleaned_data["file"]
        return (
            rosters.read_file(file.read(MOST_BYTES + 1)) if file else rosters.read_pasted(self.cleaned_data["pasted"])
        )


class ConfirmationForm(forms.Form):
    """Carries the previewed list back, so that what is imported is what was shown."""

    preview = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def of(cls, entries: list[Entry]) -> "ConfirmationForm":
        rows = [(astuple(entry.listed), entry.account and entry.account.pk) for entry in entries]
        return cls(initial={"preview": signing.dumps(rows, salt=__name__, compress=True)})

    def clean_preview(self) -> Any:
        try:
            rows = signing.loads(self.cleaned_data["preview"], salt=__name__)
        except signing.BadSignature:
            raise forms.ValidationError("The preview was damaged. Choose the list again.") from None
        self.students = [Student(*fields) for fields, _ in rows]
        self.offered = {account for _, account in rows}
        return rows

    def confirms(self, entry: Entry) -> bool:
        pk = entry.account and entry.account.pk
        return pk in self.offered and f"someone_else_{pk}" not in self.data
