"""Undoes a page's layout, so that each problem and each part starts a line."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from documents.worksheets.labels import label_of, part_of
from documents.worksheets.words import pattern

RULE = re.compile(r"\|[-:| ]+\|?")
WHOLLY_BOLD = re.compile(r"\s*(?:#{1,6} +)?\*\*((?:(?!\*\*).){1,80})\*\*:?\s*")
BOLD_LABEL = re.compile(r"^(\s*(?:[-*] )?)\*\*([^*]{1,25}?)\*\*")
NUMBER = pattern(r"(?:@question\.? ?)?(\d{1,3} ?\(?[a-h]?\)?)[.)]?")
COLUMNS = {"marks": pattern(r"@marks"), "answer": pattern(r"@answer|@answers")}
GAP = re.compile(r"\t\s*| {2,}")
PAGE_FURNITURE = pattern(
    r"[#\s*–—-]*@ending[\s*.!–—-]*|(?:[#\s]*@name(?: ?/ ?\w+)?\s*(?:[:：][\s_.…/\d]*|[_.…][\s_.…/]+)){2,}"
    r"|[#\s]*@name ?[:：]?\s*[_.…]{4,}\s*"
)


def lines_of(text: str) -> list[str]:
    lines: list[str] = []
    for at, block in enumerate(re.split(r"^ *```", text, flags=re.MULTILINE)):
        if at % 2:
            # Code is kept as one piece, so that nothing in it is taken for a label or a mark.
            lines.append(f"```{block.rstrip()}\n```")
            continue
        plain = [unmarked(line) for line in re.sub(r"(?m)^(\S.*)\n={3,}$", r"# \1", block).splitlines()]
        plain = [line for line in plain if not PAGE_FURNITURE.fullmatch(line[:200])]
        for is_table, group in groupby(plain, key=lambda line: line.startswith("|")):
            run = list(group)
            lines += _table(run) if is_table else _side_by_side(run)
    return lines


def unmarked(line: str) -> str:
    if bold := WHOLLY_BOLD.fullmatch(line):
        line = f"# {bold[1]}"
    line = re.sub(r"^#{1,6} +", "# ", BOLD_LABEL.sub(r"\1\2", line.rstrip()))
    line = re.sub(r"^(\s*\d+)\\([.)])", r"\1\2", line).replace(r"\_", "_")
    line = re.sub(r"^\s*_{2,}\s*(?=\d+[.)]\s)", "", line)  # a blank for the answer, before the number
    if (item := re.match(r"\s*[-*•] +", line)) and part_of(line[item.end() :]):
        return "  " + line[item.end() :]
    return "" if re.fullmatch(r"\s*[-=*]{3,}", line) else line.lstrip() if line.lstrip().startswith("|") else line


def _side_by_side(lines: list[str]) -> Iterator[str]:
    rows = [_cells_of_line(line) for line in lines]
    for is_grid, group in groupby(rows, key=lambda row: len(row) > 1):
        cells = [cell for row in group for cell in row]
        yield from _in_order(cells) if is_grid else cells


def _cells_of_line(line: str) -> list[str]:
    if not (label_of(line) or part_of(line)):
        return [line]
    starts = [0]
    for gap in GAP.finditer(line):
        rest, before = line[gap.end() :], line[starts[-1] : gap.start()]
        label, earlier = label_of(rest), label_of(before)
        has_words = earlier.rest if earlier else len(before.strip()) > 4
        if has_words and (part_of(rest) or (label and earlier and label.rest and label.style == earlier.style)):
            starts.append(gap.end())
    return [line[start:end].rstrip() for start, end in pairwise([*starts, len(line)])]


def _in_order(cells: list[str]) -> list[str]:
    """A grid may be numbered down its columns, though it is stored along its rows."""
    numbers = [label.number for cell in cells if (label := label_of(cell))]
    if len(set(numbers)) == len(cells):
        return [cell for _, cell in sorted(zip(numbers, cells, strict=True))]
    letters = [part_of(cell) for cell in cells]
    is_lettered = all(len(letter) == 1 for letter in letters) and len(set(letters)) == len(cells)
    return sorted(cells, key=part_of) if is_lettered else cells


def _table(lines: list[str]) -> list[str]:
    """A table that only holds problems or answers in place is taken apart. A table of data stays."""
    rows = [
        [cell.strip().replace(r"\|", "|").replace("<br>", "\n") for cell in re.split(r"(?<!\\)\|", line.strip("| "))]
        if line.endswith("|") and not line.startswith("|  |")
        else [cell.strip().replace("<br>", "\n") for cell in line[1:].removesuffix("|").split("|")]
        for line in lines
        if not RULE.fullmatch(line)
    ]
    if not rows:
        return []
    labelled = [cell for row in rows for cell in row if _is_an_item(cell)]
    if items := _numbered_rows(rows) or _numbered_columns(rows):
        return [line for item in _in_order(items) for line in item.splitlines()]
    if labelled and 3 * len(labelled) >= sum(bool(cell) for row in rows for cell in row):
        cells = [cell for row in rows for cell in row if cell]
        return [line for cell in _in_order(cells) for line in cell.splitlines()]
    if all(PAGE_FURNITURE.fullmatch(cell + " ____") for row in rows for cell in row if cell.strip("_. ")):
        return []
    return ["\n".join(lines).replace("<br>", " ")]


def _is_an_item(cell: str) -> bool:
    label = label_of(cell)
    return bool(label and label.rest and label.style != "bare") or bool(part_of(cell) and len(cell) > 4)


def _numbered_rows(rows: list[list[str]]) -> list[str]:
    """Rows such as | 1 | Solve 2x = 8 | 2 |, perhaps under headings, perhaps with two problems to a row."""
    has_headings = not NUMBER.fullmatch(rows[0][0])
    headings, body = (rows[0], rows[1:]) if has_headings else ([], rows)
    kinds = {at: kind for at, each in enumerate(headings) for kind, shape in COLUMNS.items() if shape.fullmatch(each)}
    if not body or not NUMBER.fullmatch(body[0][0]):
        return []
    if not all(NUMBER.fullmatch(row[0]) or not row[0] or part_of(row[0] + " ") or "otal" in row[0] for row in body):
        return []
    is_wordy = sum(len(cell) for row in body for cell in row[1:]) > 15 * len(body)
    is_punctuated = not body[0][0].isdigit()
    is_headed_so = bool(headings) and ("answer" in kinds.values() or bool(NUMBER.fullmatch(headings[0] + " 1")))
    if not (is_headed_so or is_punctuated or (is_wordy and not headings)):
        return []
    is_paired = len(body[0]) % 2 == 0 and len(body[0]) > 2 and all(map(NUMBER.fullmatch, body[0][::2]))
    if is_paired and "marks" not in kinds.values():
        body, kinds = [row[at : at + 2] for row in body for at in range(0, len(row), 2) if row[at]], {}
    return [_item(row, kinds) for row in body if "otal" not in row[0]]


def _item(row: list[str], kinds: dict[int, str]) -> str:
    number = NUMBER.fullmatch(row[0])
    text = (
        re.sub(r"^(\d+) ?\(?([a-h]?)\)?", lambda m: f"{m[1]}. " + f"({m[2]})" * bool(m[2]), number[1])
        if number
        else row[0]
    )
    has_question = any(
        cell and at not in kinds and part_of(cell + " ") != cell.strip("().") for at, cell in enumerate(row) if at
    )
    for at, cell in enumerate(row[1:], start=1):
        if cell and kinds.get(at) == "marks":
            text += f"\n[{cell.strip('[]()/ ')} marks]" if cell.strip("[]()/ ").isdigit() else ""
        elif cell:
            text += f"\nAnswer: {cell}" if kinds.get(at) == "answer" and has_question else f" {cell}"
    return text


def _numbered_columns(rows: list[list[str]]) -> list[str]:
    """An answer grid: | Question | 1 | 2 | over | Answer | B | D |."""
    if len(rows) % 2 or len(rows[0]) < 3 or not COLUMNS["answer"].fullmatch(rows[1][0]):
        return []
    pairs = [pair for top, below in zip(rows[::2], rows[1::2], strict=True) for pair in zip(top, below, strict=False)]
    return [f"{number}. {answer}" for number, answer in pairs if number.isdigit()]
