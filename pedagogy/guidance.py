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


def marking_note(task: Task, standing: Standing, wording: Wording, *, key_is_sure: bool) -> str | None:
    """The marker's verdict on the latest message. It never holds the key."""
    words, latest = _NOTES["marking"], standing.latest
    # A small model reads "no final answer" as a request for one, and cannot judge a step against a verdict.
    if wording is Wording.COMPACT and (not latest.has_answer or (latest.may_be_a_step and latest.shows_working)):
        return None
    if standing.must_show_working:
        return tags.wrap("marking", words["guessing"])
    told = [
        f"part {tags.defuse(part.label)}: {words[verdict]}" if len(task.parts) > 1 else words[verdict]
        for part, verdict in zip(task.parts, latest.verdicts, strict=True)
    ]
    is_wrong = Verdict.WRONG in latest.verdicts
    if wording is Wording.COMPACT:
        return verdict_note(told, "disagree" if is_wrong else "agree")
    return verdict_note(told, *["step"] * latest.may_be_a_step, *["unverified"] * (is_wrong and not key_is_sure))


def verdict_note(verdicts: list[str], *advice: str) -> str:
    words = _NOTES["marking"]
    return tags.wrap("marking", " ".join([words["lead"], "; ".join(verdicts) + ".", *(words[key] for key in advice)]))


def together(wording: Wording, *, plan: list[str], helpfulness: str, marking: str | None) -> str:
    """The plan was made before the marking. A small model follows it even where the two disagree."""
    kept = [] if marking and wording is Wording.COMPACT else plan
    return "\n".join(filter(None, [*kept, helpfulness, marking]))


def carry_on_note(*, was_held: bool) -> str:
    return tags.wrap("carry_on", _NOTES["carry_on"]["held" if was_held else "cut"])
