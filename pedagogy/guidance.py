"""The notes that go to the tutor with one message."""

from pedagogy import helpfulness, prompts, tags
from pedagogy.marker import Standing, Verdict
from pedagogy.methodologies import Methodology
from pedagogy.prompts import Wording
from pedagogy.tasks import Task

_NOTES = prompts.table("notes")


def helpfulness_note(
    level: int, methodology: Methodology, wording: Wording, *, has_tried: bool, questions_only: bool = False
) -> str:
    """The one place where the ceiling, the support level and the methodology are combined. The ceiling wins."""
    words = _NOTES["guidance"]
    if questions_only:
        lines = [words["questions_only"]]
    elif level == helpfulness.FULL and not has_tried:
        lines = [words["not_yet_tried"]]
    else:
        lines = [_NOTES["ceiling"][str(helpfulness.band_of(level).lowest)]]
        if wording is Wording.FULL and helpfulness.BANDS[1].lowest <= level < helpfulness.FULL:
            lines.append(words["start_small"])
        if "example" in methodology.parts and level < helpfulness.WORKED_EXAMPLES:
            lines.append(words["no_worked_example"])
    return " ".join([tags.wrap("helpfulness", str(level)), *lines])


def marking_note(task: Task, standing: Standing, *, key_is_sure: bool) -> str:
    """The marker's verdict on the latest message. It never holds the key."""
    words = _NOTES["marking"]
    verdicts = standing.latest.verdicts
    if standing.must_show_working:
        return tags.wrap("marking", words["guessing"])
    told = [
        f"part {tags.defuse(part.label)}: {words[verdict]}" if len(verdicts) > 1 else words[verdict]
        for part, verdict in zip(task.parts, verdicts, strict=True)
    ]
    doubt = [words["unverified"]] if Verdict.WRONG in verdicts and not key_is_sure else []
    return tags.wrap("marking", " ".join([words["lead"], "; ".join(told) + ".", *doubt]))


def carry_on_note(*, was_held: bool) -> str:
    return tags.wrap("carry_on", _NOTES["carry_on"]["held" if was_held else "cut"])
