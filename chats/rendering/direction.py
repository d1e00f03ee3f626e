"""Keeps typed maths in order among Arabic or Hebrew words, where a browser would show 3x + 7 as x + 73."""

import re

RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]")
BETWEEN_TAGS = re.compile(r"(?:\A|(?<=>))[^<>]+")
OPERATOR = re.compile(r"[-+−×÷*/^=≤≥⁻]|&[lg]t;|\d[A-Za-z]")
RUN = re.compile(r"(?<![&#A-Za-z0-9])[-−(]?[A-Za-z0-9](?:[-+−×÷*/^=≤≥⁻⁰¹²³⁴⁵⁶⁷⁸⁹ .()A-Za-z0-9]|&[lg]t;)*")


def with_maths_left_to_right(html: str) -> str:
    return BETWEEN_TAGS.sub(_in_text, html) if RIGHT_TO_LEFT.search(html) else html


def _in_text(text: re.Match[str]) -> str:
    return RUN.sub(_isolated, text[0]) if RIGHT_TO_LEFT.search(text[0]) else text[0]


def _isolated(run: re.Match[str]) -> str:
    maths = run[0].rstrip(" .(")
    if maths.count(")") > maths.count("("):  # the last closes a bracket around the words
        maths = maths.removesuffix(")")
    return f'<bdi dir="ltr">{maths}</bdi>{run[0][len(maths) :]}' if OPERATOR.search(maths) else run[0]
