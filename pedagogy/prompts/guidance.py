"""The notes that go to the tutor with one message."""

from collections.abc import Sequence

from pedagogy import tags, texts
from pedagogy.languages import ANY_LANGUAGE
from pedagogy.marker import Standing, Verdict
from pedagogy.marker.exercises import Exercise
from pedagogy.modes import Mode
from pedagogy.planning import helpfulness
from pedagogy.planning.methodologies import Methodology
from pedagogy.planning.scientist import Plan
from pedagogy.tasks import Task
from pedagogy.texts import Wording

_NOTES = texts.table("notes")
LONGEST_LINE = 200  # characters


def helpfulness_note(
    level: int,
    methodology: Methodology | None,
    wording: Wording,
    *,
    has_tried: bool,
    questions_only: bool = False,
    mode: Mode = Mode.TUTOR,
    plan: Plan | None = None,
    is_set_work: bool = True,
) -> str:
    """The one place where helpfulness, support, methodology and strategy are combined.

    The ceiling wins, and support says where to start beneath it. The methodology shapes the reply and the strategy
    fills it. Chat mode has only the ceiling, and only for set work.
    """
    is_waiting_for_a_try = level == helpfulness.FULL and not has_tried
    band = str(helpfulness.band_of(level).lowest)
    ceiling = _NOTES["guidance"]["not_yet_tried"] if is_waiting_for_a_try else _NOTES["ceiling"][band]
    if questions_only:
        lines = [_NOTES["guidance"]["questions_only"]]
    elif mode is Mode.CHAT:
        lines = _in_chat(level, ceiling, wording, is_set_work)
    elif is_waiting_for_a_try:
        lines = [ceiling]
    else:
        # A small model has the plan in its system prompt, and does best with notes just like those in its samples.
        lines = [ceiling, *_beneath_the_ceiling(level, methodology, wording, plan if wording is Wording.FULL else None)]
    return " ".join([tags.wrap("helpfulness", str(level)), *lines])


def _beneath_the_ceiling(level: int, methodology: Methodology | None, wording: Wording, plan: Plan | None) -> list[str]:
    words, lines = _NOTES["guidance"], []
    if wording is Wording.FULL and level < helpfulness.FULL:
        if level >= helpfulness.BANDS[1].lowest:
            lines.append(_NOTES["support"][plan.support if plan else "unknown"])
        lines.append(words["may_teach"])
    if plan:
        lines += [words["follow_strategy"], *([words["keep_off_avoided"]] if plan.avoid else [])]
    if level < helpfulness.WORKED_EXAMPLES:
        if methodology and "example" in methodology.parts:
            # The everyday comparison that is asked for in its place may be the very strategy to avoid.
            lines.append(words["no_example" if plan and plan.avoid else "no_worked_example"])
        if plan and plan.strategy.works_an_example:
            lines.append(words["coach_by_asking"])
    return lines


def _in_chat(level: int, ceiling: str, wording: Wording, is_set_work: bool) -> list[str]:
    words, is_full = _NOTES["chat"], wording is Wording.FULL
    if not is_set_work:
        return [words["plain"], *[words["if_set_work"]] * (is_full and level < helpfulness.FULL)]
    lead = [words["set_work"]] if level < helpfulness.FULL else []
    return [*lead, ceiling, words["offer"], *[words["other_questions"]] * is_full]


def marking_note(task: Task, standing: Standing, wording: Wording, *, key_is_sure: bool) -> str | None:
    """The marker's verdict on the latest message. It never holds the key."""
    words, latest = _NOTES["marking"], standing.latest
    # A small model reads "no final answer" as a request for one, and cannot judge a step against a verdict.
    if wording is Wording.COMPACT and not latest.has_answer:
        return working_note(standing)
    if latest.is_step:
        return tags.wrap("marking", " ".join([words["answers_a_step"], *_wrong_line(standing)]))
    if standing.must_show_working:
        return tags.wrap("marking", words["guessing"])
    told = [
        f"part {tags.defuse(part.label)}: {words[verdict]}" if len(task.parts) > 1 else words[verdict]
        for part, verdict in zip(task.parts, latest.verdicts, strict=True)
    ]
    is_wrong = Verdict.WRONG in latest.verdicts
    if wording is Wording.COMPACT:
        advice = ["disagree" if is_wrong else "agree"]
    else:
        advice = [*["step"] * latest.may_be_a_step, *["unverified"] * (is_wrong and not key_is_sure)]
    return verdict_note(told, *advice, then=[*latest.reasons, *_wrong_line(standing)])


def exercise_note(exercise: Exercise, wording: Wording) -> str | None:
    note = marking_note(exercise.task, exercise.standing, wording, key_is_sure=exercise.key_is_sure)
    return note and note.replace("<marking>", f"<marking>{_NOTES['marking']['exercise']} ", 1)


def working_note(standing: Standing) -> str | None:
    """For a message that has no verdict, but whose working goes wrong."""
    return next((tags.wrap("marking", line) for line in _wrong_line(standing)), None)


def _wrong_line(standing: Standing) -> list[str]:
    if not (line := standing.evidence.wrong_line):
        return []
    quoted = tags.quote("student", line.text[:LONGEST_LINE])
    return [_NOTES["marking"]["wrong_line"].format(number=line.number, line=quoted, reason=line.reason)]


def untried_note() -> str:
    """For a small model, whose selector plans feedback on work that does not exist, and whose tutor then praises it."""
    return tags.wrap("marking", _NOTES["marking"]["untried"])


def verdict_note(verdicts: list[str], *advice: str, then: Sequence[str] = ()) -> str:
    words = _NOTES["marking"]
    lines = [words["lead"], "; ".join(verdicts) + ".", *(words[key] for key in advice), *then]
    return tags.wrap("marking", " ".join(lines))


def together(wording: Wording, *, plan: list[str], helpfulness: str, marking: str | None) -> str:
    """The plan was made before the marking. A small model follows it even where the two disagree."""
    kept = [] if marking and wording is Wording.COMPACT else plan
    return "\n".join(filter(None, [*kept, helpfulness, marking]))


def pictures_note(descriptions: str) -> str | None:
    words = f"The student sees these with the problem:{descriptions}"
    return tags.quote("background", words) if descriptions else None


def figures_note(wording: Wording, plan: Plan | None, asked: str) -> str | None:
    """It is sent only when a figure is likely to be wanted, as it costs tokens. A small model cannot follow it."""
    is_wanted = (plan and plan.strategy.key == "visual") or ANY_LANGUAGE.finds("@drawing", asked)
    return _NOTES["guidance"]["figures"] if is_wanted and wording is Wording.FULL else None


def set_work_note(keys: Sequence[str]) -> str:
    return tags.wrap("set_work", " ".join(_NOTES["set_work"][key] for key in keys))


def unaided_note(question: str) -> str:
    return tags.wrap("set_work", f"{_NOTES['set_work']['unaided']} {tags.quote('task', question)}")


def teacher_note(text: str) -> str:
    return f"{_NOTES['guidance']['teacher_wrote']} {tags.quote('from_teacher', text)}"


def cut_in_note(heard: str) -> str:
    words = _NOTES["carry_on"]
    told = f"{words['heard_part']} {tags.quote('tutor', heard.strip())}" if heard.strip() else words["heard_none"]
    return tags.wrap("carry_on", told)


def carry_on_note(held_by: str | None) -> str:
    """`held_by` names the rule that held the last piece. The tutor is told the kind of thing, and never the key."""
    if not held_by:
        return tags.wrap("carry_on", _NOTES["carry_on"]["cut"])
    what = _NOTES["held"].get(held_by, _NOTES["held"]["other"])
    return tags.wrap("carry_on", _NOTES["carry_on"]["held"].format(what=what))
