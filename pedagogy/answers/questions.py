"""Turns a task and its key, as a model or a teacher typed it, into questions that text can be compared with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pedagogy.answers.amounts import Tolerance
from pedagogy.answers.claims import distinct, final_claims
from pedagogy.answers.cues import Context
from pedagogy.answers.key import MOST_ANSWERS, Key
from pedagogy.answers.kinds import every_kind
from pedagogy.answers.kinds.choice import ChoiceKey, Option
from pedagogy.answers.kinds.number import NumberKey
from pedagogy.answers.posing import items_of, split_try
from pedagogy.answers.problems import Problem
from pedagogy.answers.shorthand import take_tolerance, without_working
from pedagogy.answers.values import ValueKey
from pedagogy.answers.vocabulary import content_words
from pedagogy.languages import ANY_LANGUAGE, comparable
from pedagogy.notation.numerals import Notation
from pedagogy.notation.plain import fold, plain
from pedagogy.notation.reading import Mention, Reading
from pedagogy.tasks import Part, Task, TaskType

LONGEST_KEY = 600
KEY_LABEL = r" ?(?:@the+right+option+answer+is:? ){0,6}\(?([a-h])(?:\Z|[).:,]| -| \()"  # "The answer is B: Lima"


@dataclass(frozen=True)
class Question:
    """One part of a task. A student has answered it once every key is matched."""

    label: str
    problem: Problem
    keys: tuple[Key, ...]

    @property
    def notation(self) -> Notation:
        return self.problem.notation


def questions_of(task: Task) -> tuple[Question, ...]:
    if not task.questions_read:
        readings: dict[tuple[str, Notation], Reading] = {}
        posed = plain(split_try(task.problem)[0])
        task.questions_read[:] = [_question(task, posed, part, readings) for part in task.parts]
    return tuple(task.questions_read)


def _question(task: Task, posed: str, part: Part, readings: dict[tuple[str, Notation], Reading]) -> Question:
    stem, items = items_of(posed)
    own = posed
    if len(task.parts) > 1:
        posed = "\n".join([stem, *(item.text for item in items)])
        listed = [item.text for item in items if item.label.lower() == part.label.strip("(). ").lower()]
        own = f"{stem}\n{plain(part.question) or ''.join(listed[:1])}"
    answers = [plain(answer)[:LONGEST_KEY].strip() for answer in part.answers if answer.strip()]
    if task.task_type in (TaskType.CODING, TaskType.CREATIVE):
        answers = []
    margins = {answer: take_tolerance(answer) for answer in answers}
    problem = replace(Problem.read(own, [bare for bare, _ in margins.values()], whole=posed), readings=readings)
    is_maths = task.task_type.is_maths
    if choice := _choice_key(own, answers, is_maths):
        return Question(
            part.label, Problem.read(items_of(own)[0], [option.text for option in choice.options]), (choice,)
        )
    problem = replace(problem, tolerance=Tolerance.read(part.tolerance))
    keys = [
        replace(key, written=answer)
        for answer, (bare, margin) in margins.items()
        for key in _keys(bare, replace(problem, tolerance=margin) if margin else problem, is_maths)
    ]
    keys = _named_only_if_it_matters(
        [key for at, key in enumerate(keys) if not _leads_to(key, keys[at + 1 :])], problem
    )
    numbers = [key.expr.value for key in keys if isinstance(key, NumberKey)]
    if len(numbers) > 1 and all(number == int(number or 0) for number in numbers):
        problem = replace(problem, notation=replace(problem.notation, commas_separate=True))
    return Question(part.label, problem, tuple(keys))


def _leads_to(key: Key, later: Sequence[Key]) -> bool:
    """True of "4 * 6" on the line above "24 cm²"."""
    if not isinstance(key, NumberKey) or key.expr.form is not None:
        return False
    results = [each for each in later if isinstance(each, NumberKey) and each.expr.form is not None]
    return any(each.expr.equals(key.expr) and each.name in ("", key.name) and each.place is None for each in results)


def _choice_key(text: str, answers: Sequence[str], is_maths: bool) -> ChoiceKey | None:
    """The lettered items are options only if the key picks among them."""
    stem, items = items_of(text)
    if not items or not answers or not items[0].label.isalpha():
        return None
    # Whatever follows the last option on another line, or after its full stop, is the student talking.
    texts = [re.split(r"\n|(?<=\w\w)[.?!] ", item.text)[0].removesuffix(" or").strip(" ,") for item in items]
    problem = Problem.read(stem, texts)
    options = tuple(
        Option(item.label.upper(), text, tuple(_option_keys(text, problem, is_maths)), problem)
        for item, text in zip(items, texts, strict=True)
    )
    choice, right = ChoiceKey(options, frozenset()), set()
    for answer in answers:
        label = ANY_LANGUAGE.pattern(KEY_LABEL).match(comparable(answer))
        same = [option.label for option in options if fold(option.text).strip(".") == fold(answer).strip(".")]
        picked = same or ([label[1].upper()] if label else list(choice.find(Reading(answer, problem.notation))))
        if not picked or not set(picked) < {option.label for option in options}:
            return None
        right.update(picked)
    return replace(choice, right=frozenset(right))


def _option_keys(text: str, problem: Problem, is_maths: bool) -> list[Key]:
    """Options such as 3 * 4 and 2 * 6 differ in how they are written, so only their wording can point at them."""
    if any(mention.is_calculation and not mention.expr.letters for mention in Reading(text, problem.notation).mentions):
        return []
    return _keys(text, problem, is_maths)


def _keys(answer: str, problem: Problem, is_maths: bool) -> list[Key]:
    """By the first kind that can read the answer. Numbers and algebra are read a value at a time."""
    reading = Reading(answer, problem.notation)
    may_be_maths = is_maths or _is_only_an_amount(reading, problem) or _is_only_maths(reading)
    for kind in every_kind():
        if issubclass(kind, ValueKey) and not may_be_maths:
            continue
        if keys := _value_keys(reading, problem) if kind is NumberKey else kind.read(reading, problem):
            return [replace(key, written=answer) for key in keys]
    return []


def _is_only_maths(reading: Reading) -> bool:
    """True of "y = 2x + 3", whatever type of task a model took it for."""
    is_related = any(mention.left for mention in reading.mentions)
    return is_related and not any(word.isalpha() and len(word) > 2 for word in content_words(reading.text))


def _is_only_an_amount(reading: Reading, problem: Problem) -> bool:
    """True of "1945" and "206 bones", false of "Apollo 11" and "14 July 1789"."""
    if len(reading.mentions) != 1:
        return False
    mention = reading.mentions[0]
    before, after = (
        [word for word in content_words(text) if not problem.says(word) and word not in ("about", "year", "answer")]
        for text in (reading.text[: mention.start], reading.text[mention.end :])
    )
    return not before and len(after) <= (0 if mention.is_spelled else 1) and mention.expr.op != "letter"


def _value_keys(reading: Reading, problem: Problem) -> Sequence[Key]:
    if problem.offers_in_words(reading.text):
        return []
    kinds = [kind for kind in every_kind() if issubclass(kind, ValueKey)]
    keys = (
        next(filter(None, (kind.read_value(mention, problem) for kind in kinds)), None)
        for mention in _answers_in(reading, problem)
    )
    return [key for key in keys if key]


def _answers_in(reading: Reading, problem: Problem) -> list[Mention]:
    """Every value of a list, but only the outcome of a key that explains itself."""
    values = [
        mention
        for mention in reading.mentions
        if not (mention.has_right or mention.is_operand or Context(reading, mention.start, mention.end).is_label)
    ]
    values = [mention for mention in values if mention.expr.op != "letter"] or values[-1:] * (len(reading.text) < 8)
    if values and values[-1].name:  # in "2x = 6; x = 3", the first is working
        values = [mention for mention in values if mention.name or not (mention.left and mention.left.expr.letters)]
    values = distinct(without_working(values[:MOST_ANSWERS], problem))
    if len(values) < 2 or len(content_words(re.sub(r"\b\w\b|\d", "", reading.text))) <= len(values):
        return values
    fresh = [mention for mention in values if not problem.states(mention.expr)] or values
    if len(fresh) == 1 or problem.asks_for_several or all(mention.name for mention in fresh):
        return fresh
    return final_claims(reading, problem, lambda each: each.expr.form is not None, 1, is_number=True) or fresh[-1:]


def _named_only_if_it_matters(keys: list[Key], problem: Problem) -> list[Key]:
    """Gives each coordinate both its letter and its place, so that (2, 5) and "y = 5, x = 2" compare."""
    numbers = [key for key in keys if isinstance(key, NumberKey)]
    names = sorted({key.name for key in numbers if key.name})
    if len(names) < 2 and all(key.place is None for key in numbers):
        return list(dict.fromkeys(replace(key, name="") if isinstance(key, NumberKey) else key for key in keys))
    if not names:
        letters = problem.reading_letters
        names = sorted(letters) if len(letters) == len(numbers) else ["x", "y", "z"]
    return [_placed(key, names) if isinstance(key, NumberKey) else key for key in keys]


def _placed(key: NumberKey, names: list[str]) -> NumberKey:
    if key.name:
        return replace(key, place=names.index(key.name))
    return replace(key, name=names[key.place]) if key.place is not None and key.place < len(names) else key
