from pathlib import PurePath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy

from classrooms.materials.actions import MOST_IN_A_CLASS
from classrooms.models import Classroom, Material
from documents import LARGEST_FILE, MOST_PAGES, Unreadable
from documents.limits import check_size
from school.edit_forms import EditForm
from school.stored_texts import translated

LIMITS = format_lazy(
    gettext_lazy("PDF, Word, PowerPoint, Markdown or text, up to {size} MB and {most_pages} pages."),
    size=LARGEST_FILE // 2**20,
    most_pages=MOST_PAGES,
)


class MaterialForm(EditForm, forms.Form):
    upload = forms.FileField(label=gettext_lazy("File"), help_text=LIMITS)
    title = forms.CharField(
        label=gettext_lazy("Title"),
        max_length=100,
        required=False,
        help_text=gettext_lazy("Leave it empty to use the file's name."),
    )
    audience = forms.ChoiceField(
        label=gettext_lazy("Who it is for"),
        choices=[("", gettext_lazy("Choose one")), *Material.Audience.choices],
        help_text=gettext_lazy(
            "Students can read and download notes that are for them. A mark scheme is for the tutor only."
        ),
    )
    assignment = forms.TypedChoiceField(label=gettext_lazy("Used in"), required=False, coerce=int, empty_value=None)

    def __init__(self, *args: Any, classroom: Classroom, material: Material | None = None, **kwargs: Any) -> None:
        if material:
            stored = {"title": material.title, "audience": material.audience, "assignment": material.assignment_id}
            kwargs["initial"] = stored
        super().__init__(*args, **kwargs)
        self.classroom, self.material = classroom, material
        assignments = classroom.assignments.values_list("pk", "title")
        self.fields["assignment"].choices = [("", gettext("Every chat in the class")), *assignments]  # type: ignore[attr-defined]
        self.fields["upload"].bound_field_class = forms.BoundField  # a file has no stored value to compare
        if material:
            self.fields["upload"].label, self.fields["upload"].required = gettext("Replace the file"), False
            self.fields["title"].required, self.fields["title"].help_text = True, ""

    def clean_upload(self) -> "UploadedFile[bytes] | None":
        upload: UploadedFile[bytes] | None = self.cleaned_data["upload"]
        try:
            if upload:
                check_size(upload.size or 0)
        except Unreadable as error:
            raise forms.ValidationError(translated(error)) from None
        if not self.material and self.classroom.materials.count() >= MOST_IN_A_CLASS:
            raise forms.ValidationError(
                gettext("A class can have {most_in_a_class} files of notes. Delete one first.").format(
                    most_in_a_class=MOST_IN_A_CLASS
                )
            )
        return upload

    @property
    def to_save(self) -> dict[str, Any]:
        """The arguments for `actions.add`, or those that were changed for `actions.change`."""
        values = self.changes if self.material else dict(self.cleaned_data)
        if not self.material and not values["title"]:
            values["title"] = PurePath(values["upload"].name).stem.replace("_", " ")[:100]
        return {"assignment_id" if name == "assignment" else name: value for name, value in values.items()}
