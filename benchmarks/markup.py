"""Counts the replies that render with no raw markup showing, and times the renderer.

    python benchmarks/markup.py FILE

FILE is JSON Lines with `id` and `text`. The detector reads only the HTML and shares no rule with the renderer.
"""

import argparse
import json
import re
import statistics
import sys
import time
from html.parser import HTMLParser
from pathlib import Path

from chats.rendering import render_markdown

RAW_IN_PROSE = {
    "LaTeX": r"\\[A-Za-z]{2,}|\\[()\[\]$%]|[\^_]\{",
    "dollar maths": r"\$\$|(?<!\w)\$[^\s$\d][^$\n]*(?<!\s)\$(?!\d)|\$\d[^\s$]*\$(?!\d)",
    "emphasis": r"(?<![\w) ])\*\*|\*\*(?![\w( ])|\s\*\*\w|\w\*\*\s|(?<!\S)\*[^\W\d][^*\n]*(?<!\s)\*(?!\w)|~~",
    "backtick": r"`",
    "heading": r"^ *#{1,6} ",
    "list marker": r"^ *(?:[-*+]|\d+[.)]) +\S",
    "quote": r"^ *> ",
    "table": r"^ *\|.*\|.*\| *$|\| *:?-{3,}",
    "rule": r"^ *(?:-{3,}|={3,}) *$",
    "link": r"\]\(https?:",
    "HTML": r"&#?\w+;|</?(?:br|b|i|p|sub|sup) ?/?>",
    "stand-in": r"[\x02\x03\ue000-\uf8ff]",
}
RAW_IN_MATHS = r"\\|&|\$.*\$|\^\{|_\{"
RAW_IN_CODE = r"^ *```|[\x02\x03\ue000-\uf8ff]"


class Reader(HTMLParser):
    """Sorts a page's visible text into prose, maths and code."""

    def __init__(self) -> None:
        super().__init__()
        self.text = {"prose": "", "math": "", "code": ""}
        self.fell_back = False
        self._inside = "prose"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.fell_back |= dict(attrs).get("class") in {"latex", "as-typed"}
        if tag in {"math", "code"}:
            self.text["prose"] += "X"
            self._inside = tag
        elif tag in {"p", "br", "div", "tr"}:
            self.text["prose"] += "\n"
        elif tag in {"li", "td", "th", "h3", "h4", "h5", "h6"}:
            self.text["prose"] += "\n¶ "  # a heading may be called "1. Factors"

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self.text[tag] += "\n"
            self._inside = "prose"

    def handle_data(self, data: str) -> None:
        self.text[self._inside] += data


def raw_markup(html: str) -> list[str]:
    reader = Reader()
    reader.feed(html)
    reader.close()
    checks = [(name, pattern, "prose") for name, pattern in RAW_IN_PROSE.items()]
    checks += [("in maths", RAW_IN_MATHS, "math"), ("in code", RAW_IN_CODE, "code")]
    faults = ["shown as typed"] if reader.fell_back else []
    for name, pattern, kind in checks:
        if found := re.search(pattern, reader.text[kind], re.MULTILINE):
            faults.append(f"{name}: {found.string[max(found.start() - 20, 0) : found.end() + 20]!r}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    with parser.parse_args().file.open(encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines if line.strip()]
    clean, milliseconds = 0, []
    for case in cases:
        started = time.perf_counter()
        html = render_markdown(case["text"])
        milliseconds.append((time.perf_counter() - started) * 1000)
        faults = raw_markup(html)
        clean += not faults
        sys.stdout.writelines(f"{case['id']}: {fault}\n" for fault in faults)
    p95 = sorted(milliseconds)[int(len(cases) * 0.95)]
    sys.stdout.write(
        f"{clean} of {len(cases)} replies show no raw markup\n"
        f"Render time: median {statistics.median(milliseconds):.1f} ms, p95 {p95:.1f} ms, "
        f"slowest {max(milliseconds):.1f} ms\n"
    )


if __name__ == "__main__":
    main()
