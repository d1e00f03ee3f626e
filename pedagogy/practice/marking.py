"""Marks what is typed into a question's answer box."""

from pedagogy.answers.kinds.fact import FactKey
from pedagogy.answers.questions import questions_of
from pedagogy.answers.vocabulary import HESITATION, content_words
from pedagogy.marker import Marking, Verdict
from pedagogy.marker.marking import attempts_in
from pedagogy.practice.variants import Keyed
from pedagogy.programs import snippets
from pedagogy.tasks import Task, TaskType
from sandbox import python

SPARE_WORDS = 1  # such as a first name


def verdict_on(question: Keyed, answer: str) -> Verdict:
    """NO_ANSWER is for maths with no value in it, and for many words where the key is a term.

    Code is run, so keep this out of a transaction.
    """
    details = question.details
    if details.tests:
        code = snippets.program_in(answer) if "```" in answer else answer
        return Verdict.RIGHT if python.passes(code, details.tests) else Verdict.WRONG
    task = details.task(question.text)
    if _could_be_several_guesses(task, answer):
        return Verdict.NO_ANSWER
    attempts, shows_working = attempts_in(task, answer, is_quoted=True)  # the box holds nothing but an answer
    verdict = Marking.of(task, attempts, shows_working=shows_working).outcome
    is_a_try = details.task_type is not TaskType.MATH or any(map(str.isdigit, answer))
    return Verdict.WRONG if verdict is Verdict.NO_ANSWER and is_a_try else verdict


def _could_be_several_guesses(task: Task, answer: str) -> bool:
    """It looks only at how many words there are, so that being asked again does not say whether one was right."""
    keys = [key for question in questions_of(task) for key in question.keys]
    terms = [key for key in keys if isinstance(key, FactKey) and not key.is_statement]
    if not terms or len(terms) < len(keys):
        return False
    words, offered = set(content_words(answer)), {word for key in terms for word in key.rivals}
    if words & offered and any(words.issuperset(wording) for key in terms for wording in key.wordings):
        return True  # both sides of "prime or composite?"
    needed = sum(max(map(len, key.wordings)) for key in terms)
    return len(words - set(content_words(task.problem)) - HESITATION) > needed + SPARE_WORDS
