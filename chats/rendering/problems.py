"""A problem as a teacher typed it, where code is often pasted with no fence around it."""

import re

from chats.rendering.powers import with_powers_raised
from chats.rendering.render import render_markdown

FENCED = re.compile(r"(?s)((?:```|~~~).*?(?:```|~~~|\Z)|\$\$.*?\$\$|\\\[.*?\\\]|\\begin\{.*?\\end\{\w+\*?\})")
ITEM = re.compile(r"\s*(?:[-*+•>|]|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]) ")
# A line is a sentence by its shape: it opens with a capitalised word, ends with a stop, or holds LaTeX.
SENTENCE = re.compile(r"\A\**(?:[A-Z][a-z']*[ ,:](?! ?[=(])|[^\x00-\x7f])|\A[^#/]*[.?!]\**\Z|\$[^$]+\$|\\\(")


def render_problem(text: str) -> str:
    stretches = FENCED.split(re.sub(r"\r\n?", "\n", text))
    stretches[::2] = map(_with_code_fenced, stretches[::2])
    return with_powers_raised(render_markdown("".join(stretches)))


def _with_code_fenced(text: str) -> str:
    """Markdown would drop the indentation of code, and make headings of its comments."""
    lines, run = list[str](), list[str]()
    for line in text.split("\n"):
        is_inside_code = _indent(line) > 0 and any(map(str.strip, run))
        if not is_inside_code and (ITEM.match(line) or SENTENCE.search(line.rstrip())):
            lines += [*_fenced_if_nested(run), line]
            run = []
        else:
            run.append(line)
    return "\n".join(lines + _fenced_if_nested(run))


def _fenced_if_nested(run: list[str]) -> list[str]:
    depths = [_indent(line) for line in run if line.strip()]
    if not depths or max(depths) - min(depths) < 2:
        return run
    return ["", "```", *(line.expandtabs(4)[min(depths) :] for line in run), "```", ""]


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())
