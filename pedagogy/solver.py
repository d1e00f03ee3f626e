"""Works out the key by computer algebra, for a task that is nothing but a sum, an equation or an expression.

Its key overrules the model's, so it answers only when it has understood every word that could change the task.
SymPy is handed a tree built by our own parser, and never text.
"""

import re
from collections.abc import Sequence

from pedagogy.answers.expressions import Expr
from pedagogy.answers.plain import fold, plain, visible
from pedagogy.answers.posing import items_of, split_try
from pedagogy.answers.problems import Problem
from pedagogy.answers.reading import Mention, Reading
from pedagogy.answers.vocabulary import word_set, words_of

LONGEST_PROBLEM = 600
VERBS = {
    "factor": word_set("factor factorise factorize factoriza factorizar factoriser faktorisiere"),
    "expand": word_set("expand multiply product desarrolla desarrollar développe développer ausmultiplizieren"),
    "simplify": word_set(
        "simplify reduce lowest simplest simplifica simplificar simplifie simplifier vereinfache kürze"
    ),
}
# Words that ask for the plain answer, and the chatter around them. Any other word may change the task.
HARMLESS = word_set(
    """solve solving solution solutions work out calculate compute evaluate find what whats s is are equal equals value
    values root roots of the a an this these that following equation equations system simultaneous quadratic linear
    expression problem question sum for in and by using with factoring factorising elimination substitution completing
    formula fully completely terms form it its to do does how i m im me my we you u can could would will please pls plz
    just only give tell show need want help answer answers homework hw math maths algebra hi hey hello ok okay so now
    next another new thanks thank stuck on don t dont can cant know understand get have got due tomorrow tonight quick
    quickly hurry try let lets teacher step steps here no idea really sorry but be
    resuelve resolver calcula calcular cuánto cuál es la el las de en ecuación ecuaciones sistema y por favor dame dime
    solo respuesta ayuda ayúdame con hola puedes
    résous résoudre résolvez calcule calculer combien font fait vaut l le les équation équations système et donne moi
    juste réponse il te plaît stp bonjour aide peux tu
    löse lösen berechne rechne was wie viel ist ergibt die das gleichung gleichungssystem und nach auf bitte gib mir sag
    einfach nur antwort lösung hallo hilf kannst du"""
)
CHOOSING = re.compile(r"\b(?:which|choose|select|pick|circle|multiple choice|cual|elige|lequel|laquelle|welche[rs]?)\b")
SETTING = re.compile(
    r"\?|\b(?:solve|find|work out|calculate|simplify|expand|factor\w*|evaluate|write|name|explain|describe|what|how)\b"
)


def work_out(problem: str) -> tuple[str, ...] | None:
    """The key, or None when in any doubt."""
    if len(problem) > LONGEST_PROBLEM:
        return None
    text = plain(split_try(problem)[0])
    reading = Problem.read(text).reading
    # A lone letter belongs to the wording, as in "solve for x".
    maths = [each for each in reading.mentions if each.expr.op != "letter" or each.left or each.has_right]
    named = {each.expr.letter for each in reading.mentions if each not in maths} - {"a", "i", "y"}
    rest = _text_around(reading, maths)
    words = set(words_of(rest)) - {each.expr.letter for each in reading.mentions}
    verbs = [verb for verb, names in VERBS.items() if words & names]
    if not maths or reading.is_too_complex or words - HARMLESS.union(*VERBS.values()):
        return None
    if re.search(r"""[^\w\s.,:;?!¿¡'"={}]|\bof the (?:root|solution)|\bsum of""", rest) or re.search(
        r"[\d)]!|±|\+/?-", text
    ):
        return None
    if any(
        each.is_ambiguous or each.unit or each.or_else or each.is_operand or each.relation not in ("", "=")
        for each in maths
    ):
        return None
    # Importing SymPy takes a second, which most messages should not pay.
    from pedagogy import algebra

    if equations := _equations(maths):
        letters = {letter for sides in equations for side in sides for letter in side.letters}
        return algebra.solve(equations) if not verbs and (not named or named == letters) else None
    expr = maths[0].expr
    if len(maths) > 1 or named or expr.op == "ratio":
        return None
    if expr.letters:
        return algebra.rewrite(expr, verbs[0]) if verbs else None
    is_a_sum = expr.form is None or (verbs == ["simplify"] and expr.op != "number")
    return (
        algebra.calculate(
            expr, as_decimal="." in text[expr.start : expr.end] or "%" in text or "," in text[expr.start : expr.end]
        )
        if is_a_sum and "factor" not in verbs
        else None
    )


def worksheet(problem: str) -> list[tuple[str, str]]:
    """Each part's label and question. A shared instruction such as "Solve:" leads every question."""
    stem, items = items_of(visible(problem).replace("**", "") if "**" in problem[:3] else problem)
    stem = stem.strip()
    asking = [item for item in items if SETTING.search(fold(item.text))]
    if items and items[0].label.isalpha() and len(asking) < len(items):
        has_its_own_question = stem.endswith("?") or bool(Problem.read(plain(stem)).reading.mentions)
        are_sums = all(_is_a_sum_to_do(item.text) for item in items)
        if (
            CHOOSING.search(fold(stem))
            or not (are_sums or SETTING.search(fold(stem)))
            or (has_its_own_question and not (are_sums and not re.search(r"\d", stem)))
        ):
            return []
    return [(item.label, f"{stem} {item.text}".strip()) for item in items]


def _is_a_sum_to_do(text: str) -> bool:
    return any(mention.is_calculation for mention in Problem.read(plain(text)).reading.mentions)


def _text_around(reading: Reading, maths: Sequence[Mention]) -> str:
    edges = [0, *(edge for mention in maths for edge in (mention.start, mention.end)), len(reading.text)]
    return fold(" ".join(reading.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))


def _equations(maths: Sequence[Mention]) -> list[tuple[Expr, Expr]]:
    """Empty unless everything written is one side of one equation."""
    equations = [(each.left.expr, each.expr) for each in maths if each.left and not each.has_right]
    return equations if 2 * len(equations) == len(maths) else []
