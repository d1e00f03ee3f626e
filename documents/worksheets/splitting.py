"""The steps from a worksheet's text to its problems. This runs in the sandbox."""

import re

from documents.document import Unreadable
from documents.worksheets import answers, options, schemes
from documents.worksheets.labels import PART, Label, label_of, part_of
from documents.worksheets.marks import TOTAL, take_marks
from documents.worksheets.numbering import starts_in
from documents.worksheets.outline import Item, Lead, outline, take_title, without_numbered_advice
from documents.worksheets.sheet import MOST_LINES, MOST_MARKS, Worksheet, quoted
from translatable import translatable

BLANK = re.compile(r"_{3,}|\.{5,}|…[….]+|(?:\. ){5,}")
BULLET = re.compile(r"\s*[-*•●▪]\s+")


def split(content: bytes) -> Worksheet:
    if sum(bool(line.strip()) for line in content.splitlines()) > MOST_LINES:
        raise Unreadable(
            translatable("This has more than {most_lines:,} lines. Bring one worksheet at a time.").format(
                most_lines=MOST_LINES
            )
        )
    lines, answer_lines, is_headed = answers.take_sheet(content.decode())
    sheet, lines = Worksheet(), without_numbered_advice(lines, starts_in(lines))
    if starts := starts_in(lines) or _lettered(lines) or _bulleted(lines):
        sheet.title, items = outline(lines, starts)
    else:
        sheet.title, items = _paragraphs(lines)
        sheet.is_guessed = bool(items)
    if answer_lines and not is_headed:
        sheet.warnings.append(
            translatable("The last list repeats the problems' numbers, so it was taken for their answers.")
        )
    keys = _keys(items, answer_lines, sheet.warnings)
    has_codes = schemes.uses_codes(answer_lines)
    for place, item in enumerate(items):
        _add(sheet, item, keys.get(place, []), has_codes)
    if (keys or (is_headed and not sheet.warnings)) and (
        unkeyed := [str(at) for at, each in enumerate(sheet.problems, start=1) if not each.key]
    ):
        sheet.warnings.append(
            translatable("The answer sheet has no answer for problem {text}.").format(text=", ".join(unkeyed))
        )
    for lead in {id(item.lead): item.lead for item in items if item.lead.lines}.values():
        if not any(item.lead is lead and lead.for_problem("\n".join(item.lines)) for item in items):
            sheet.warnings.append(
                translatable("This is in no problem, and was left out: {text}").format(
                    text=quoted(" ".join(lead.lines), 250)
                )
            )
    return sheet


def _add(sheet: Worksheet, item: Item, answer: list[str], has_codes: bool) -> None:
    lines, marks = take_marks(item.lines)
    lines, inline = answers.take_inline(lines)
    answer = [BLANK.sub("", line) for line in answer]  # a sheet for students to fill in
    marks_in_answer = take_marks(answer)[1]
    shares = _marks_by_part(item.lines) or _marks_by_part(answer)
    answer = take_marks([schemes.without_step_marks(line) for line in answer])[0]
    text = _tidy(lines)
    if text:
        whole = "\n".join(filter(None, [_tidy(item.lead.for_problem(text)), text]))
        key = answers.as_key(answer or inline, lines)
        key, notes = schemes.take_allowances(schemes.without_method(key) if has_codes else key)
        sheet.add(options.set_out(whole, key), _with_marks(key, shares), marks or marks_in_answer or item.lead.marks)
        sheet.warnings += [
            translatable("This note was left out of key {count}: {note}").format(
                count=len(sheet.problems), note=quoted(note)
            )
            for note in notes
        ]
    else:
        sheet.warnings.append(
            translatable("Nothing could be read after the number {number}, so it was left out.").format(
                number=item.number
            )
        )


def _marks_by_part(lines: list[str]) -> list[int]:
    """Empty unless each part has whole marks of its own. A total for the problem is no part's."""
    marks = [take_marks([TOTAL.sub("", line) for line in part])[1] or 0 for part in answers.by_part(lines)[1:]]
    return [*map(int, marks)] if all(each in range(1, MOST_MARKS) for each in marks) else []


def _with_marks(key: str, shares: list[int]) -> str:
    """Parts share a problem's marks equally, unless each line of its key ends in its own."""
    lines = key.splitlines()
    if len(set(shares)) < 2 or len(lines) != len(shares) or not all(map(part_of, lines)):
        return key
    return "\n".join(f"{line} [{share}]" for line, share in zip(lines, shares, strict=True))


def _tidy(lines: list[str]) -> str:
    kept = []
    for line in lines:
        if line.startswith(("```", "|")):
            kept.append(f"\n{line}\n")
            continue
        is_indented_code = line.startswith("    ") and kept[-1:] and kept[-1].endswith(":") and not part_of(line)
        line = BLANK.sub("_____", line.removeprefix("# ").replace("\t", " "))
        line = re.sub(r"(?:^|(?<=[.?!]))(?:\s*_____)+[\s.]*$", "", line)  # room to write in
        if line.strip():
            kept.append(line.rstrip() if is_indented_code else " ".join(line.split()))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")


def _keys(items: list[Item], lines: list[str], warnings: list[str]) -> dict[int, list[str]]:
    """Numbers can start again in each section, so an answer goes to the next problem that has its number."""
    found = answers.read_sheet(lines)
    written = [line for line in lines if line.strip()]
    if len(found) < len(written) == len(items) and not any(
        (each := label_of(line)) and each.style not in ("bare", "decimal") for line in written
    ):
        return {
            place: [BULLET.sub("", PART.sub("", line, count=1) if part_of(line) else line)]
            for place, line in enumerate(written)
        }
    if written and not found:
        warnings.append(
            translatable("The answers have no numbers, so they were left out: {text}").format(
                text=quoted(" ".join(written), 250)
            )
        )
    keys: dict[int, list[str]] = {}
    last = -1
    for answer in found:
        free = [place for place, item in enumerate(items) if item.number == answer.number and place not in keys]
        if free:
            last = next((place for place in free if place > last), free[-1])
            keys[last] = answer.lines
        else:
            warnings.append(
                translatable("Answer {number} belongs to no problem: {text}").format(
                    number=answer.number, text=quoted(" ".join(answer.lines))
                )
            )
    return keys


def _lettered(lines: list[str]) -> dict[int, Label]:
    """With no numbers, a), b) and c) are the problems, unless they are the options of a question."""
    places = [at for at, line in enumerate(lines) if part_of(line)]
    if len(places) < 2 or any("?" in line for line in lines[: places[0]]) or part_of(lines[places[0]]).isupper():
        return {}
    return {at: Label(number, "", 0, PART.sub("", lines[at], count=1)) for number, at in enumerate(places, start=1)}


def _bulleted(lines: list[str]) -> dict[int, Label]:
    places = [at for at, line in enumerate(lines) if BULLET.match(line) and not line.startswith("  ")]
    if 2 * len(places) < sum(bool(line.strip()) for line in lines):
        return {}
    return {at: Label(number, "", 0, BULLET.sub("", lines[at], count=1)) for number, at in enumerate(places, start=1)}


def _paragraphs(lines: list[str]) -> tuple[str, list[Item]]:
    written = [line for line in lines if line.strip()]
    has_title = len(written) > 1 and (written[0].startswith("# ") or not re.search(r"[=+×÷^]|\\\(", written[0]))
    title, lines = take_title(lines) if has_title else ("", lines)
    is_spaced = "\n\n" in "\n".join(lines).strip()
    items: list[Item] = []
    for before, line in zip(["", *lines], lines, strict=False):
        carries_on = part_of(line) or line.startswith(("|", "`", "![")) or answers.INLINE.match(line)
        is_wrapped = is_spaced and before.strip() and not before.endswith("?")
        if items and (carries_on or is_wrapped):
            items[-1].lines.append(line)
        elif line.strip("_.… \t") and not line.startswith("# "):
            items.append(Item(len(items) + 1, [line], Lead()))
    return title, items
