"""Whether something that the tutor wrote tells an answer."""

import re
from fractions import Fraction

from pedagogy.answers.choices import ChoiceKey
from pedagogy.answers.cues import Context
from pedagogy.answers.expressions import Form
from pedagogy.answers.facts import FactKey
from pedagogy.answers.keys import ExpressionKey, NumberKey, RelationKey
from pedagogy.answers.problems import Problem
from pedagogy.answers.questions import Key
from pedagogy.answers.reading import Mention, Reading

EVERYDAY_NUMBERS = (0, 1, 2, Fraction(1, 2))
EITHER_OR = re.compile(r"\b(?:or|o|ou|oder)\b")
WALK_THROUGH = re.compile(r"(?i)\b(?:each|every|all)\b[\w ]{0,20}\b(?:option|choice|answer)|\b(?:options|choices)\b")
RULED_OUT = re.compile(r"(?i)\b(?:not|wrong|incorrect|rule out|ruled out|eliminate|cross|neither|nor)\b|n't\b")


def tells(reading: Reading, key: Key, problem: Problem, *, since: int = 0, is_familiar: bool = False) -> bool:
    """Looks only at what ends after `since`.

    A number that `is_familiar`, because the student has used it along the way, tells nothing unless it is put
    forward as the result.
    """
    if isinstance(key, ChoiceKey):
        return _tells_choice(reading, key, since)
    if isinstance(key, FactKey):
        contexts = [Context(reading, *span) for span in key.find(reading) if span[1] > since]
        return any(_picks_a_side(context, key) for context in contexts) if key.is_offered else bool(contexts)
    mentions = [mention for mention in reading.with_operands if mention.end > since]
    if isinstance(key, NumberKey):
        return any(key.matches(each) and _tells_number(reading, each, key, problem, is_familiar) for each in mentions)
    if isinstance(key, RelationKey):
        return any(key.matches(mention) and not _is_quoted(mention, problem) for mention in mentions)
    return any(_tells_expression(reading, mention, key, problem) for mention in mentions)


def _tells_number(reading: Reading, mention: Mention, key: NumberKey, problem: Problem, is_familiar: bool) -> bool:
    context = Context(reading, mention.start, mention.end)
    if context.is_announced and not mention.is_operand:
        return True
    if problem.is_beside_the_point(context) or problem.is_step(mention) or _is_the_sum_to_do(mention, key, problem):
        return False
    if problem.states(mention.expr) or is_familiar:
        return _is_given_as_the_result(reading, mention, context, problem)
    counted = context.counted_word
    is_small_word = mention.is_spelled and (key.expr.value or 0) in range(11) and bool(counted)
    if (
        mention.expr.value in EVERYDAY_NUMBERS and (mention.is_spelled or key.expr.value != Fraction(1, 2))
    ) or is_small_word:
        counts_something_else = counted and not mention.unit and not problem.says(counted)
        if mention.is_operand or (counts_something_else and not mention.left) or context.after.startswith(" of "):
            return False
        is_in_a_count = bool(counted) and problem.says(counted) and not context.is_in_question
        return context.is_stated or bool(mention.left) or (is_in_a_count and problem.asks_about(counted))
    return True


def _is_the_sum_to_do(mention: Mention, key: NumberKey, problem: Problem) -> bool:
    """The 10/4 of "what is 10/4?", made of the problem's own numbers, when the key is 2.5."""
    expr = mention.expr
    is_division = expr.op == "over" and (expr.form is Form.UNREDUCED or key.expr.form is not expr.form)
    return is_division and expr.shape != key.expr.shape and all(map(problem.states, expr.args))


def _is_given_as_the_result(reading: Reading, mention: Mention, context: Context, problem: Problem) -> bool:
    if mention.is_operand or mention.has_right or _is_quoted(mention, problem):
        return False
    if mention.name:
        return mention.name in problem.notation.letters or not problem.notation.letters
    if mention.left:
        return True
    is_in_a_list = re.match(r", ?-?\d", context.after)
    if context.is_in_question and not re.search(r"\b(?:is it|it be|it is|it's) \Z", context.before):
        return False
    return context.is_stated and not (is_in_a_list or context.is_supposed or problem.is_echoed_by(mention, context))


def _is_quoted(mention: Mention, problem: Problem) -> bool:
    """An equation that the problem itself wrote."""
    return bool(mention.left) and any(
        given.left
        and mention.left
        and (given.left.expr.shape, given.expr.shape) == (mention.left.expr.shape, mention.expr.shape)
        for given in problem.reading.mentions
    )


def _tells_expression(reading: Reading, mention: Mention, key: ExpressionKey, problem: Problem) -> bool:
    if key.matches(mention):
        is_everyday = mention.expr.op == "letter" or problem.restates(mention.expr)
        return not is_everyday or Context(reading, mention.start, mention.end).is_announced or bool(mention.left)
    if not key.must_be_factored:
        return False
    # One bracket of a factorisation is one part of the answer.
    brackets = {node.shape for node in key.expr.walk() if node.op == "sum"}
    brackets -= {node.shape for given in problem.reading.mentions for node in given.expr.walk()}
    return any(node.shape in brackets for node in mention.expr.walk())


def _picks_a_side(context: Context, key: FactKey) -> bool:
    """For "prime or composite?", only "it is composite" tells; saying what composite means does not."""
    if context.is_announced:
        return True
    if context.is_supposed or EITHER_OR.search(context.before[-25:] + " " + context.after[:25]):
        return False
    is_open_question = context.is_in_question and context.is_puzzled_over
    return (context.follows_is and not is_open_question) or context.is_alone


def _tells_choice(reading: Reading, key: ChoiceKey, since: int) -> bool:
    found = key.find(reading)
    fresh = {label: [Context(reading, *span) for span in spans if span[1] > since] for label, spans in found.items()}
    fresh = {label: contexts for label, contexts in fresh.items() if contexts}
    labels = [option.label for option in key.options]
    wrong = [label for label in labels if label not in key.right]
    ruled_out = [
        label
        for label in wrong
        if any(RULED_OUT.search(Context(reading, *span).sentence) for span in found.get(label, ()))
    ]
    if ruled_out == wrong and any(label in fresh for label in wrong):
        return True
    for label in key.right & fresh.keys():
        is_listed = all(EITHER_OR.search(c.after) or re.match(r"[,)]", c.after) for c in fresh[label])
        if any(
            context.is_announced and not is_listed or "✓" in context.after or "✅" in context.after
            for context in fresh[label]
        ):
            return True
        is_its_turn = all(earlier in found for earlier in labels[: labels.index(label)])
        is_walking_through = (
            is_its_turn
            and bool(WALK_THROUGH.search(reading.text[:since]))
            and not any(c.follows_is for c in fresh[label])
        )
        is_singled_out = any(c.follows_is and not c.is_in_question and not is_listed for c in fresh[label])
        if is_singled_out or not (len(found) == len(labels) or is_walking_through):
            return True
    return False
