from dataclasses import astuple
from typing import Any

from django import forms
from django.core import signing
from django.utils.text import Truncator
from django.utils.translation import gettext, gettext_lazy

from classrooms import rosters
from classrooms.matching import Entry, Known
from classrooms.rosters import CHOOSABLE, MOST_BYTES, Choice, Roster, Row, Student

MOST_COLUMNS_OFFERED = 60


class RosterForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A file"),
        required=False,
        help_text=gettext_lazy(
            "CSV, Excel (.xlsx), or the ZIP from OneRoster or School Data Sync. At most 5,000 rows and 5 MB."
        ),
    )
    pasted = forms.CharField(
        label=gettext_lazy("Or paste the names"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8}),
        help_text=gettext_lazy("One student to a line, or cells copied from a spreadsheet."),
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["pasted"].strip()):
            raise forms.ValidationError(gettext("Choose a file or paste the names, but not both."))

    def read(self) -> Roster:
        file = self.cleaned_data["file"]
        return (
            rosters.read_file(file.read(MOST_BYTES + 1)) if file else rosters.read_pasted(self.cleaned_data["pasted"])
        )


def signed_table(table: list[Row]) -> str:
    """The page carries the list from step to step, so nothing is stored until it is imported. Blank for one column."""
    if not any(len(row.filled) > 1 for row in table):
        return ""
    rows = [(row.number, row.cells[:MOST_COLUMNS_OFFERED]) for row in table]
    return signing.dumps(rows, salt="roster table", compress=True)


class ColumnsForm(forms.Form):
    """Asks which column holds what. It raises BadSignature if the table was damaged."""

    table = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, table: str, data: Any = None, *, guessed: dict[str, int] | None = None) -> None:
        super().__init__(data, initial={"table": table, **(guessed or {})})
        self.rows = [Row(*row) for row in signing.loads(table, salt="roster table")]
        top = self.rows[self.rows.index(rosters.likely_headings(self.rows)) :][:3]
        samples = [", ".join(filter(None, (row.at(at) for row in top))) for at in range(MOST_COLUMNS_OFFERED)]
        choices = [(at, Truncator(sample).chars(60)) for at, sample in enumerate(samples) if sample]
        for kind, label in CHOOSABLE.items():
            self.fields[kind] = forms.TypedChoiceField(
                label=label, choices=[("", gettext("None")), *choices], coerce=int, empty_value=None, required=False
            )
        first = Truncator(", ".join(top[0].filled)).chars(60)
        self.fields["has_headings"] = forms.TypedChoiceField(
            label=gettext("What is row {number}: “{cells}”?").format(number=top[0].number, cells=first),
            choices=[("", gettext("Choose one")), ("on", gettext("Headings")), ("off", gettext("A student"))],
            coerce=lambda chosen: chosen == "on",
        )
        self.order_fields(["has_headings"])

    def read(self) -> Roster:
        columns = {kind: self.cleaned_data[kind] for kind in CHOOSABLE if self.cleaned_data[kind] is not None}
        return rosters.read_again(self.rows, Choice(columns, self.cleaned_data["has_headings"]))


class ConfirmationForm(forms.Form):
    """Carries the previewed list back, so that what is imported is what was shown."""

    preview = forms.CharField(widget=forms.HiddenInput)

    @classmethod
    def of(cls, entries: list[Entry]) -> "ConfirmationForm":
        rows = [
            (astuple(entry.listed), entry.match and entry.match.account.pk, [each.account.pk for each in entry.offers])
            for entry in entries
        ]
        return cls(initial={"preview": signing.dumps(rows, salt="roster preview", compress=True)})

    def clean_preview(self) -> Any:
        try:
            rows = signing.loads(self.cleaned_data["preview"], salt="roster preview")
        except signing.BadSignature:
            raise forms.ValidationError(gettext("The preview was damaged. Choose the list again.")) from None
        self.students = [Student(*fields) for fields, _, _ in rows]
        return rows

    def choose(self, entry: Entry) -> Known | None:
        _, suggested, offered = self.cleaned_data["preview"][entry.position]
        if entry.match and entry.match.is_enrolled and entry.match.account.pk not in offered:
            return entry.match  # there was nothing to choose, or they have joined since the preview
        chosen = str(self.data.get(f"row_{entry.position}", suggested))
        return next((known for known in entry.offers if str(known.account.pk) == chosen), None)
