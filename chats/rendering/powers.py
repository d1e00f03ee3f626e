"""Shows a problem's x^2 as x², since a student may never have met the caret."""

import re

# A tag, or an element whose text must stay as it is.
NOT_WORDS = re.compile(r"(?s)(<code\b.*?</code>|<math\b.*?</math>|<svg\b.*?</svg>|<a\b.*?</a>|<[^>]*>)")
# Not 5^3, which is no power in Python, nor x^1/2 or e^2x, where the power's end is in doubt.
POWER = re.compile(r"(?<=[A-Za-z)])\^(-?[0-9]+)(?![\w/^]|[.,][0-9])")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def with_powers_raised(html: str) -> str:
    """All of them or none, so that one problem does not use two notations."""
    pieces = NOT_WORDS.split(html)
    pieces[::2] = [POWER.sub(lambda power: power[1].translate(RAISED), words) for words in pieces[::2]]
    return html if any("^" in words for words in pieces[::2]) else "".join(pieces)
