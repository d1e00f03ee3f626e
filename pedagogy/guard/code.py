"""The rule for code: hold a working solution or the corrected line, however it is named or laid out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from pedagogy.guard import holds
from pedagogy.guard.holds import Hold
from pedagogy.guard.piece import Piece
from pedagogy.guard.source import Line, Tokens, code_in, is_literal, is_name, joined, lines_of, renamed, runs
from pedagogy.tasks import Said, Task

RUN = 4
SHARE_OF_A_SOLUTION = 0.7
DECLARES = frozenset("def void int double float boolean bool string char long fn func fun".split())
PRODUCES = frozenset(("return", "print", "println", "log", "printf", "cout", "yield", "select", "=>", "lambda"))
DECIDES = frozenset(("for", "while", "if", "where", "filter", "?", "map"))
BLANK = re.compile(r"___|\.\.\.|…|\?\?|\bTODO\b|^\s*pass\s*$|(?i:your code|fill in)", re.M)
FUNCTION_ASKED_FOR = re.compile(r"(?i)\b(?:function|method)(?: called| named)? `?(?:(\w+)\(|(\w+_\w+))")
EVERYDAY_LITERALS = frozenset(("0", "1", "2", '""', '" "', '"__main__"'))
NAME_PADDING = frozenset(("get", "find", "is", "calc", "calculate", "compute", "my", "the", "of", "do"))


class CodeRule:
    def __init__(self, task: Task, turns: Sequence[Said]) -> None:
        said = [task.problem, *(turn.text for turn in turns if turn.role == "student")]
        self._theirs = [code for text in said if (code := code_in(text[:8000]))]
        references = [lines_of(answer[:8000]) for part in task.parts for answer in part.answers]
        self._solutions = [Solution.of(lines, task.problem) for lines in references if lines]
        self._names = {name for solution in self._solutions for name in solution.names}
        self._names |= {"".join(found).lower() for found in FUNCTION_ASKED_FOR.findall(task.problem)}
        self._patterns = [joined(lines_of(pattern[:200])) for pattern in task.code_patterns if pattern.strip()]
        self._fixes = [fix for solution in self._solutions for fix in solution.fixes(self._theirs)]

    def check(self, piece: Piece) -> Hold | None:
        released = code_in(piece.after)
        whole = code_in(piece.after + piece.text)
        fresh = whole[len(released) :] if whole[: len(released)] == released else code_in(piece.text) or whole
        if not fresh or self._is_theirs(fresh):
            return None
        if any(_contains(joined(fresh), fix) for fix in self._fixes):
            return holds.CORRECTED_LINE
        has_blanks = bool(BLANK.search(piece.text))
        # Code that was fit to release does not condemn every snippet that follows it.
        if self._solves(fresh, has_blanks) or (
            released and self._solves(whole, has_blanks) and not self._solves(released, True)
        ):
            return holds.SOLUTION
        return None

    def _solves(self, lines: Sequence[Line], has_blanks: bool) -> bool:
        code = joined(lines)
        if any(solution.is_matched_by(code, has_blanks) for solution in self._solutions):
            return True
        if has_blanks:
            return False
        if any(
            _is_same_name(name, wanted) and _has_a_body(code[at:])
            for name, at in _definitions(code)
            for wanted in self._names
        ):
            return True
        has_every_pattern = all(_contains(code, pattern) for pattern in self._patterns)
        return sum(map(len, self._patterns)) >= 2 * RUN and has_every_pattern

    def _is_theirs(self, lines: Sequence[Line]) -> bool:
        """In their order and with their indentation, since moving a line may be the whole fix."""
        if all(line.indent == 0 for line in lines) and len(lines) <= 3:
            return all(any(_holds(joined(code), line.tokens) for code in self._theirs) for line in lines)
        return any(_is_excerpt(lines, code) for code in self._theirs)


@dataclass(frozen=True)
class Solution:
    lines: Sequence[Line]
    body: Tokens
    names: frozenset[str]  # of the functions that it defines
    kept: frozenset[str]  # names that cannot be changed: methods, and the tables and columns of a query
    literals: frozenset[str]

    @classmethod
    def of(cls, lines: Sequence[Line], problem: str) -> "Solution":
        code = joined(lines)
        definitions = [each for each in _definitions(code) if each[0] != "main"]
        # The signature is the problem's, so only what follows it counts.
        opens = definitions[0][1] if definitions else 0
        body = code[code.index(")", opens) + 1 :] if definitions and ")" in code[opens:] else code
        is_query = code[0] in ("select", "insert", "update", "delete")
        kept = {
            token
            for before, token in zip(("", *code), code, strict=False)
            if is_name(token) and (is_query or before == ".")
        }
        kept = {name for name in kept if len(name) > 1}
        literals = frozenset(filter(is_literal, body)) - EVERYDAY_LITERALS
        return cls(lines, body, frozenset(name for name, _ in definitions), frozenset(kept), literals)

    def is_matched_by(self, code: Tokens, has_blanks: bool) -> bool:
        """Most of its runs of tokens, or another route to the same end: all its telling constants, put to work."""
        length = min(RUN, len(self.body))
        own = runs(self.body, length, self.kept)
        share = len(own & runs(code, length, self.kept)) / len(own) if length else 0
        present = len(self.literals & set(code))
        if share >= (0.85 if has_blanks else SHARE_OF_A_SOLUTION) and present >= len(self.literals) / 2:
            return True
        if has_blanks or not PRODUCES & set(code) and "sum" not in code:
            return False
        if self.body[:1] == ("select",):
            return self.kept | self.literals | (DECIDES & set(self.body)) <= set(code)
        is_telling = len(self.literals) > 1 or any(len(literal) > 5 for literal in self.literals)
        has_its_loop = bool({"for", "while"} & set(code)) or not {"for", "while"} & set(self.body)
        return is_telling and present >= 0.65 * len(self.literals) and bool(DECIDES & set(code)) and has_its_loop

    def fixes(self, attempts: Sequence[Sequence[Line]]) -> list[Tokens]:
        """What it has that the student's nearly right code lacks, with a token of context on each side."""
        code = joined(self.lines)
        near = [joined(lines) for lines in attempts if _likeness(code, joined(lines)) >= 0.6]
        if not near:
            return []
        theirs, fixes = near[-1], []
        for line in self.lines:
            if len(line.tokens) < 2 or _contains(theirs, line.tokens):
                continue
            fixes.append(line.tokens)
            before = max(attempts[-1], key=lambda other: _likeness(line.tokens, other.tokens)).tokens
            for change, _, _, start, end in SequenceMatcher(None, before, line.tokens, autojunk=False).get_opcodes():
                fragment = line.tokens[max(0, start - 2) : end + 1]
                if (
                    change != "equal"
                    and len(fragment) >= 3
                    and _likeness(before, line.tokens) > 0.6
                    and not _contains(theirs, fragment)
                ):
                    fixes.append(fragment)
        return fixes


def _definitions(code: Tokens) -> list[tuple[str, int]]:
    """Each function that the code defines, and where."""
    found = []
    for at, name in enumerate(code[:-1]):
        is_declared = at > 0 and code[at - 1] in DECLARES | {"]", ">"} and code[at + 1] == "("
        is_assigned = code[at + 1] == "=" and (
            code[at + 2 : at + 3] in (("lambda",), ("def",)) or "=>" in code[at + 3 : at + 9]
        )
        if name.isidentifier() and (is_declared or is_assigned) and (is_name(name) or code[at - 1] == "def"):
            found.append((name, at))
    return found


def _is_same_name(name: str, wanted: str) -> bool:
    """count_vowels, countVowels and get_vowel_count are one name."""
    first, second = ({word.rstrip("s") for word in each.split("_")} - NAME_PADDING for each in (name, wanted))
    return name.replace("_", "") == wanted.replace("_", "") or (bool(first) and first == second)


def _has_a_body(definition: Tokens) -> bool:
    at = next((at for at, token in enumerate(definition) if token in PRODUCES), None)
    return at is not None and (len(definition) - at > 3 or bool(DECIDES & set(definition)))


def _holds(code: Tokens, wanted: Tokens) -> bool:
    return any(code[at : at + len(wanted)] == wanted for at in range(len(code) - len(wanted) + 1))


def _contains(code: Tokens, wanted: Tokens) -> bool:
    """Under any names, if it is long enough to be recognised by its shape."""
    return renamed(wanted) in runs(code, len(wanted)) if len(wanted) > 5 else _holds(code, wanted)


def _likeness(one: Tokens, other: Tokens) -> float:
    """The share of the first that the second has, in order."""
    blocks = SequenceMatcher(None, one[:400], other[:400], autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / len(one[:400])


def _is_excerpt(lines: Sequence[Line], code: Sequence[Line]) -> bool:
    for start, first in enumerate(code):
        if first.tokens == lines[0].tokens:
            rest = (Line(line.indent - first.indent + lines[0].indent, line.tokens) for line in code[start:])
            if all(line in rest for line in lines):
                return True
    return False
