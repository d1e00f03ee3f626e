"""Finds maths that is typed among the words, such as x^2 + 5x, and writes it as LaTeX."""

import re
import unicodedata
from collections.abc import Callable

RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "₀₁₂₃₄₅₆₇₈₉"
FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
NAMES = "sqrt|sin|cos|tan|log|ln|pi"

_WORDS = "a[mnst]|b[ey]|do|go|he|i[fnst]|m[ey]|no|o[fhknr]|so|to|u[ps]|we|st|nd|rd|th|[de][el]|l[aeo]|e[nst]|un|s[ei]"
# One or two letters may be algebra. More are a word, unless they are joined to a number or a power.
_LETTERS = (
    rf"(?<![^\W\d{RAISED}{LOWERED}])(?<!\w['’])"
    rf"(?:{NAMES}|[a-zA-Z]{{3}}(?=[\^{RAISED}])|(?!(?i:{_WORDS}))[a-zA-Z]{{2}}|[a-zA-Z])"
    rf"(?![^\W\d_{RAISED}{LOWERED}]|['’]\w)"
)
_ATOM = rf"(?:\d++(?:[.,]\d++)*+|{_LETTERS}|[πθ{FRACTIONS}])"
_JOINED = rf"[(|√][-−]?(?=[\w(])|[)|}}{RAISED}{LOWERED}]|(?:\^|_|\*\*)[{{(]?[-−]?(?=[\w(])"
_TERM = rf"(?:[-−]?(?:[(|√][-−]?)*+{_ATOM}(?:{_ATOM}|{_JOINED})*+)"
_OPERATOR = r"(?:[-+−*×·÷/=<>≤≥≠≈±]| [-+−–*×·÷/=<>≤≥≠≈±] | ?[-+−×·÷=<>≤≥≠≈±] | [+×·÷=<>≤≥≠≈±]|(?<=\d) (?=\d+/\d))"
RUN = re.compile(rf"(?<![\w\\])(?<!\w-){_TERM}(?:{_OPERATOR}{_TERM})*+(?![^\W_])")
SHOWS_MATHS = re.compile(
    rf"[+−–*×·÷/=<>≤≥≠≈±^_√|{RAISED}{LOWERED}{FRACTIONS}]|\w\(|\)\(|(?:^|[ (])-|(?<!\d)-\d|\d-[a-z]|^\d+[a-z]$"
)
NOT_MATHS = re.compile(r"\d+/\d+/\d+|\d{4}s|[a-zA-Z]+/[a-zA-Z]{2}|\d+p")
GROUP = r"\(((?:[^()]|\([^()]*\))*)\)"
REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\*\*", "^"),
        ("–", "-"),
        (rf"(?:sqrt|√){GROUP}", r"\\SQRT{\1}"),
        (r"(?:sqrt|√)(\d+(?:\.\d+)?|\w)", r"\\SQRT{\1}"),
        ("SQRT", "sqrt"),
        (r"(sin|cos|tan|log|ln|pi)", r"\\\1 "),
        (rf"\^{GROUP}", r"^{\1}"),
        (r"([\^_])([-−]?(?:\d+(?:\.\d+)?|[a-zA-Z]))", r"\1{\2}"),
        (r"(?<![\d./])(\d+)/(\d+)(?![\d^/]|\.\d)", r"\\frac{\1}{\2}"),
    ]
]


def replace_typed_maths(text: str, say: Callable[[str], str]) -> str:
    def replace(found: re.Match[str]) -> str:
        run = found[0]
        if not SHOWS_MATHS.search(run) or NOT_MATHS.fullmatch(run):
            return run
        return f" {say(_as_latex(run))} "

    return RUN.sub(replace, text)


def _as_latex(run: str) -> str:
    run = re.sub(f"[{RAISED}]+", lambda found: f"^{{{unicodedata.normalize('NFKC', found[0])}}}", run)
    run = re.sub(f"[{LOWERED}]+", lambda found: f"_{{{unicodedata.normalize('NFKC', found[0])}}}", run)
    run = re.sub(f"[{FRACTIONS}]", lambda found: " " + unicodedata.normalize("NFKC", found[0]).replace("⁄", "/"), run)
    for pattern, replacement in REWRITES:
        run = pattern.sub(replacement, run)
    return run
