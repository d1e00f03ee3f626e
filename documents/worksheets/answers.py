"""Finds the answer sheet, and gives each problem its key."""

import re
from dataclasses import dataclass

from documents.worksheets import grids, layout
from documents.worksheets.labels import LETTER, PART, label_of, part_of
from documents.worksheets.numbering import starts_in
from documents.worksheets.words import pattern

HEADING = pattern(
    r"\W*(?:(?!@section\b)[^.?]{1,70}?(?:\s[-–—|]|[:：(])\s*)?@answers"
    r"(?:\W*$|\s*[-–—(/][^?]{1,70}$|\s(?i:to|for|zu[mr]?|des?|du)\s[^?]{1,60}$|\s*[:：]\s*(?P<rest>.+))"
)
ENDS_A_TITLE = pattern(r"# (?!@section\b)(?!.*(?i:short|long|written|your|the) \w+$).{1,70} @answers")
INLINE = pattern(r"(?:^[#\s]*|(?<=[.?!)\]])\s+|\t)[(\[]?@answer\s*[:：]\s*(.*)")
SECTION = pattern(r"@section \w{1,4}\b")
# Answers are numbered more loosely than problems are: "3 12", "3-B" and "3b 12".
LOOSE = pattern(
    rf"[#\s]*(?:@question\.? ?|[A-F](?=\d+[.)]\s))?\(?(\d{{1,3}})"
    rf"(?:({LETTER})[.):]?(?=\s)|\.-(?=\s)|[.:](?!\d)|[)、．：]|[-–](?=[A-E]\b)|\s[-–=](?=\s)|(?=[\s(]|$))\s*"
)


@dataclass
class Answer:
    number: int
    lines: list[str]


def take_sheet(text: str) -> tuple[list[str], list[str], bool]:
    """The lines before the answer sheet, the sheet's own, and whether a heading said that it is one."""
    lines, written = layout.lines_of(text), text.splitlines()
    before, sheet, is_headed = _find_sheet(lines)
    if is_headed:
        # Only now is it known which tables hold answers. They are read again as they were written.
        heading = lines[len(before)]
        places = [at for at, line in enumerate(written) if layout.unmarked(line) == heading][before.count(heading) :]
        if places and (listed := [*grids.as_lists(after := written[places[0] + 1 :])]) != after:
            on_the_heading = sheet[: len(sheet) - len(lines[len(before) + 1 :])]
            sheet = on_the_heading + layout.lines_of("\n".join(listed))
    return before, sheet, is_headed


def _find_sheet(lines: list[str]) -> tuple[list[str], list[str], bool]:
    for at, line in enumerate(lines):
        heading = HEADING.match(line) if len(line) < 2000 else None
        if not (heading or ENDS_A_TITLE.fullmatch(line)) or (label_of(line) and not line.startswith("# ")):
            continue
        rest = (heading and heading["rest"]) or ""
        sheet = [rest, *lines[at + 1 :]] if LOOSE.match(rest) else lines[at + 1 :]
        before, answers = starts_in(lines[:at]), read_sheet(sheet)
        # "Solution:" under each problem is followed by the next problem. A sheet goes back to an earlier one.
        if before and answers and answers[0].number <= [*before.values()][-1].number:
            is_one_answer = INLINE.match(line) and starts_in(lines).keys() & range(at + 1, at + 4)
            if not (is_one_answer and rest and not LOOSE.match(rest)):
                return lines[:at], sheet, True
        elif not starts_in(sheet) and not INLINE.match(line) and any(map(str.strip, lines[1:at])):
            return lines[:at], sheet, True
    return _unheaded_sheet(lines)


def _unheaded_sheet(lines: list[str]) -> tuple[list[str], list[str], bool]:
    """In a language that is not listed, a sheet is the same numbers again, each with far less after it."""
    starts = list(starts_in(lines).items())
    questions, answers = starts[: len(starts) // 2], starts[len(starts) // 2 :]
    if len(questions) < 3 or [each.number for _, each in questions] != [each.number for _, each in answers]:
        return lines, [], False
    between = lines[questions[-1][0] + 1 : answers[0][0]]
    heading = next((at for at in reversed(range(len(between))) if between[at].strip()), None)
    asked, answered = (sum(len(label.rest) for _, label in each) for each in (questions, answers))
    is_a_task = any(label.rest.endswith(("?", "=", "_")) for _, label in answers)
    if heading is None or any(map(SECTION.search, between)) or is_a_task or answered * 3 > asked:
        return lines, [], False
    if len(between[heading].split()) > 3 or between[heading].endswith("."):
        return lines, [], False
    return lines[: questions[-1][0] + 1 + heading], lines[answers[0][0] :], False


def read_sheet(lines: list[str]) -> list[Answer]:
    answers: list[Answer] = []
    is_open = False
    for line in (piece for each in lines for row in _rows(each) for piece in _pieces(row)):
        found, last = LOOSE.match(line), answers[-1].number if answers else None
        label = label_of(line)
        is_plain = bool(label and (label.style != "bare" or "\t" in line[:5]))
        if found and (is_plain or not is_open or _may_follow(int(found[1]), found[2], last, line)):
            rest = f"({found[2]}) " * bool(found[2]) + line[found.end() :]
            if not (is_open and int(found[1]) == last and part_of(rest)):
                answers.append(Answer(int(found[1]), []))
            answers[-1].lines.append(rest)
            is_open = True
        elif SECTION.match(line) or (line.startswith("# ") and not part_of(line) and is_open and answers[-1].lines[-1]):
            is_open = False
        elif is_open and line.strip():
            answers[-1].lines.append(line)
    return answers


def _may_follow(number: int, letter: str | None, last: int | None, line: str) -> bool:
    if letter and last is not None and number > last:
        return True
    return bool(last is None or number == last + 1 or (number == last and (letter or PART.search(line[:8]))))


def _rows(line: str) -> list[str]:
    """On an answer sheet, every table is a table of answers."""
    if not line.startswith("|"):
        return [line]
    rows = [
        [cell.strip() for cell in row[1:-1].split("|")] for row in line.splitlines() if not layout.RULE.fullmatch(row)
    ]
    return [f"{row[0]}. {' '.join(row[1:])}" for row in rows if row[0].isdigit()] or [line]


def _pieces(line: str) -> list[str]:
    """ "1. B 2. D 3. A" is three answers."""
    pieces = []
    while first := re.match(r"\s*(Q?\(?)(\d{1,3})([.):、-]|\t)", line):
        label = re.escape(f"{first[1]}{int(first[2]) + 1}{first[3]}")
        if not (
            following := re.compile(rf"(?<=[^\s=+×*/(-])[\s,;，；]+(?={label}(?!\d)\s*\S)").search(
                line, first.end() + 1
            )
        ):
            break
        pieces.append(line[: following.start()])
        line = line[following.end() :]
    return [*pieces, line]


def take_inline(lines: list[str]) -> tuple[list[str], list[str]]:
    """Takes out each "Answer: 12" that follows its question. Returns what is left, and the answers."""
    kept: list[str] = []
    answers: list[str] = []
    part, is_open = "", False
    for line in lines:
        if part_of(line):
            part, is_open = part_of(line), False
        if found := None if line.startswith(("```", "|")) else INLINE.search(line):
            given = found[1].strip()
            given = given[:-1] if re.match(r"\s*[(\[]", found[0]) and given.endswith((")", "]")) else given
            is_blank = bool(re.search(r"_{3}|\.{4}|…{2}", given))
            answers += [] if is_blank or not given else [f"({part}) {given}"]
            kept.append(line[: found.start()])
            is_open = not is_blank
        elif is_open and line.strip("_.… \t"):
            answers.append(line)  # the working under "Solution:" must not reach the students
        else:
            kept.append(line)
    if sum(map(bool, map(part_of, answers))) < 2:  # one answer after the last option is the whole problem's
        answers = [re.sub(r"^\(\w*\) ", "", answer, count=1) for answer in answers]
    return kept, [answer.removeprefix("() ") for answer in answers]


def as_key(lines: list[str], question: list[str]) -> str:
    """A line for each part. Meno reads each line of a key as an answer that is needed, so working stays on its line."""
    if inline := take_inline(lines)[1]:
        lines = inline
    if any(line.startswith("```") for line in lines):
        return "\n".join(line.partition("\n")[2].removesuffix("```") for line in lines if line.startswith("```"))
    asked = [" ".join(line.removeprefix("# ").split()) for line in question if len(line) > 12]
    given = []
    for line in (" ".join(line.removeprefix("# ").split()) for line in lines):
        if repeated := next(
            (each for each in asked if line.startswith(each) and (line != each or not part_of(line))), ""
        ):
            line = f"({part_of(line)}) " * bool(part_of(line)) + line.removeprefix(repeated).strip(" -–→:")
        given.append(line)
    return "\n".join("; ".join(part) for part in by_part(given) if part)


def by_part(lines: list[str]) -> list[list[str]]:
    """What stands before part (a), and then each part, with any (i) and (ii) of its own."""
    parts: list[list[str]] = [[]]
    for piece in (piece for line in lines for piece in _parts(line)):
        if len(part_of(piece + " ")) == 1 and part_of(piece + " ") not in "iv":
            parts.append([])
        parts[-1] += [piece] if piece else []
    return parts


def _parts(line: str) -> list[str]:
    pieces = []
    while len(letter := part_of(line)) == 1:
        following = chr(ord(letter) + 1)
        if not (found := re.search(rf"(?<![-+×*/=,] )(?<![-+×*/=])[\s,;]+(?=\({following}\)|{following}[.)]\s)", line)):
            break
        pieces.append(line[: found.start()].rstrip(",;"))
        line = line[found.end() :]
    return [*pieces, line]
