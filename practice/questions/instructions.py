"""Says what a question asks, in its reader's language, where computer algebra has understood it."""

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from pedagogy.languages import language_of
from pedagogy.solving import solver

INSTRUCTIONS = {
    "solve": _("Find the value of each letter."),
    "calculate": _("Work out the value."),
    "expand": _("Multiply out the brackets."),
    "factor": _("Write it as a product of factors."),
    "simplify": _("Write it in its simplest form."),
}


def for_reader(question: str) -> str:
    """Nothing if the question is in their language already. A variant keeps the words of its original."""
    instruction = INSTRUCTIONS.get(solver.what_is_asked(question))
    return str(instruction) if instruction and language_of(question).code != get_language() else ""
