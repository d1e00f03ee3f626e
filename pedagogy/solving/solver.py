"""Works out the key by computer algebra, for a task that is only a sum, an equation, an expression or a reaction.

Its key overrules the model's, so it answers only when it has understood every word that could change the task.
SymPy is handed a tree built by our own parser, and never text.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from pedagogy.answers.cues import Context
from pedagogy.answers.posing import Item, items_of, split_try
from pedagogy.answers.problems import Problem
from pedagogy.languages import ANY_LANGUAGE, comparable, words_of
from pedagogy.notation.expressions import Expr
from pedagogy.notation.plain import plain
from pedagogy.notation.reading import Mention, Reading
from pedagogy.notation.science.chemistry import reactions_in
from pedagogy.solving.pool import ALGEBRA
from sandbox import Stopped

LONGEST_PROBLEM = 600
VERBS = ("factor", "expand", "simplify")
CHANGES_THE_TASK = re.compile(
    r"""[^\w\s.,:;?!¿¡'"={}]|\b(?:sum|product) of|\broots? of\s*(?:\?|$)|\bfactors? (?:of|in)\b"""
)
UNREAD_SIGN = re.compile(r"[\d)]!|±|\+/?-|\d ?(?:\.\.\.|…)")
SOLVE_FOR = r"@solve_for ([b-z])\b(?!')"
BOLD_LABEL = re.compile(r"\*\*(\(?\w{1,3}[.):])\*\*")
SETTING = r"\?|@find+simplify+expand+factor+set_a_task"


def work_out(problem: str) -> tuple[str, ...] | None:
    """The key, or None when in any doubt or past the sandbox's limits."""
    return work_out_each([problem])[0]


def work_out_each(problems: Sequence[str]) -> list[tuple[str, ...] | None]:
    """The keys to a worksheet. It gives up at the first part that is too costly, as all the rest may be too."""
    keys: list[tuple[str, ...] | None] = [None] * len(problems)
    with suppress(Stopped):
        for index, problem in enumerate(problems):
            if job := _job_for(problem):
                key = ALGEBRA.run(f"pedagogy.solving.algebra:{job[0]}", *job[1])
                keys[index] = tuple(key) if key else None
    return keys


def work_out_together(problems: Sequence[str]) -> list[tuple[str, ...] | None]:
    """The keys to many small problems, in one call to the sandbox. Past its limits, none has a key."""
    with suppress(Stopped):
        keys = ALGEBRA.run("pedagogy.solving.algebra:run_all", [_job_for(problem) for problem in problems])
        return [tuple(key) if key else None for key in keys]
    return [None] * len(problems)


def is_plain_sum(problem: str) -> bool:
    """Whether the problem asks for the value of one calculation, and nothing else."""
    return what_is_asked(problem) == "calculate"


def what_is_asked(problem: str) -> str:
    """One of VERBS, "solve", "calculate" or "balance". Nothing unless every word is understood."""
    function, arguments = _job_for(problem) or ("", ())
    return str(arguments[1]) if function == "rewrite" else function


def verb_in(wording: str) -> str:
    """Which way of rewriting an expression is asked for: "factor", "expand", "simplify" or none."""
    return next((verb for verb in VERBS if ANY_LANGUAGE.words(verb) & set(words_of(wording))), "")


def _job_for(problem: str) -> tuple[str, tuple[object, ...]] | None:
    """The function of algebra.py that finds the key, and its arguments."""
    if len(problem) > LONGEST_PROBLEM:
        return None
    posed = plain(split_try(problem)[0])
    if ANY_LANGUAGE.finds("@balance", posed):
        return _balancing_job(posed)
    reading = Problem.read(posed).reading
    # A lone letter belongs to the wording, as in "solve for x".
    maths = [each for each in reading.mentions if each.expr.op != "letter" or each.left or each.has_right]
    wording = _text_around(reading, maths)
    if not maths or not _is_understood(wording, reading) or not all(_is_plain(reading, each) for each in maths):
        return None
    verb = verb_in(wording)
    wanted = set(ANY_LANGUAGE.pattern(SOLVE_FOR).findall(wording))
    if equations := _equations(maths):
        letters = {letter for sides in equations for side in sides for letter in side.letters}
        return ("solve", (equations,)) if not verb and wanted in (set(), letters) else None
    expr = maths[0].expr
    if len(maths) > 1 or wanted:
        return None
    if expr.letters:
        return ("rewrite", (expr, verb)) if verb else None
    if verb == "factor" or not (expr.form is None or (verb == "simplify" and expr.op != "number")):
        return None
    as_decimal = bool(set(".,%") & set(reading.text[expr.start : expr.end]))
    return "calculate", (expr, as_decimal)


def _balancing_job(posed: str) -> tuple[str, tuple[object, ...]] | None:
    if len(reactions := reactions_in(posed)) != 1:
        return None
    wording = f"{posed[: reactions[0].start]} {posed[reactions[0].end :]}"
    is_understood = set(words_of(wording.replace("_", ""))) <= ANY_LANGUAGE.words(
        "plain_request+balance+balancing_request"
    )
    return ("balance", (reactions[0],)) if is_understood and not re.search(r"[+→>]", wording) else None


def worksheet(problem: str) -> list[tuple[str, str]]:
    """Each part's label and question. A shared instruction such as "Solve:" leads every question."""
    stem, items = items_of(BOLD_LABEL.sub(r"\1", problem))
    if items and items[0].label.isalpha() and _are_options(stem.strip(), items):
        return []
    return [(item.label, f"{stem.strip()} {item.text}".strip()) for item in items]


def _is_understood(wording: str, reading: Reading) -> bool:
    words = set(words_of(wording)) - reading.notation.letters
    is_changed = CHANGES_THE_TASK.search(wording) or UNREAD_SIGN.search(reading.text)
    return (
        words <= ANY_LANGUAGE.words("plain_request+factor+expand+simplify")
        and not is_changed
        and not reading.is_too_complex
    )


def _is_plain(reading: Reading, mention: Mention) -> bool:
    is_doubtful = mention.is_ambiguous or mention.unit or mention.is_operand or mention.relation not in ("", "=")
    is_doubtful = is_doubtful or any(each.or_else for each in (mention, *mention.operands))
    is_a_reference = Context(reading, mention.start, mention.end).is_numbered and not mention.expr.letters
    return not (is_doubtful or is_a_reference or mention.expr.op == "ratio")


def _are_options(stem: str, items: Sequence[Item]) -> bool:
    if all(ANY_LANGUAGE.finds(SETTING, item.text) for item in items):
        return False
    if ANY_LANGUAGE.finds("@balance", stem) and not ANY_LANGUAGE.finds("@choose", stem):
        return False
    if ANY_LANGUAGE.finds("@choose", stem) or Problem.read(plain(stem)).reading.mentions:
        return True
    # "Work out: a) 3 + 4" and "Name the capital of: a) Peru" set several things; "Who wrote it? a) Poe" offers them.
    sets_several = ANY_LANGUAGE.finds(SETTING, stem) and not stem.endswith("?")
    return not (sets_several or all(_is_a_sum_to_do(item.text) for item in items))


def _is_a_sum_to_do(text: str) -> bool:
    return any(mention.is_calculation for mention in Problem.read(plain(text)).reading.mentions)


def _text_around(reading: Reading, maths: Sequence[Mention]) -> str:
    edges = [0, *(edge for mention in maths for edge in (mention.start, mention.end)), len(reading.text)]
    return comparable(" ".join(reading.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))


def _equations(maths: Sequence[Mention]) -> list[tuple[Expr, Expr]]:
    """Empty unless everything written is one side of one equation."""
    equations = [(each.left.expr, each.expr) for each in maths if each.left and not each.has_right]
    return equations if 2 * len(equations) == len(maths) else []
