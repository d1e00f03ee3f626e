"""Reads a Word file, with its equations, pictures, automatic numbers and tables."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any

import docx
from lxml.etree import QName

from documents.document import Page, picture_mark
from documents.readers import writing
from documents.readers.album import Album
from documents.readers.equations import M, as_maths
from documents.readers.word_numbering import Numbering, W, value
from translatable import translatable

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
NEW_PAGE = "\f"
CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-", "lastRenderedPageBreak": NEW_PAGE}
# Tracked deletions, settings, and the second copy of a drawing that Word keeps for older programs.
UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt"}
CODE_FONT = re.compile("courier|consolas|mono|menlo|lucida console", re.IGNORECASE)
LONGEST_HEADING = 80


def pages(file: BytesIO, album: Album) -> list[Page]:
    """Pages end where Word last showed them to end, or else at the breaks that were typed."""
    document = docx.Document(file)
    text = WordText(document, album).blocks(document.element.body)
    texts = [each for each in text.split(NEW_PAGE) if each.strip()]
    return [Page(number=number, text=each) for number, each in enumerate(texts, start=1)]


class WordText:
    def __init__(self, document: Any, album: Album) -> None:
        self._relations = document.part.rels
        self._numbering = Numbering(document)
        self._album = album

    def blocks(self, parent: Any) -> str:
        lines = []
        for is_code, group in groupby(_within(parent, "p", "tbl"), key=self._is_code):
            texts = [self._paragraph(each) if each.tag == W + "p" else self._table(each) for each in group]
            lines += ["```", *texts, "```"] if is_code else texts
        return "\n".join(lines)

    def _table(self, table: Any) -> str:
        rows = [[self.blocks(cell) for cell in _within(row, "tc")] for row in _within(table, "tr")]
        turns_page = any(NEW_PAGE in cell for row in rows for cell in row)
        return writing.table([[cell.replace(NEW_PAGE, "") for cell in row] for row in rows]) + NEW_PAGE * turns_page

    def _paragraph(self, paragraph: Any) -> str:
        label = self._numbering.label(paragraph)
        text = self._inline(paragraph)
        if text.lstrip().startswith(NEW_PAGE) or value(paragraph, "pPr/pageBreakBefore") in ("", "1", "true"):
            before, after = NEW_PAGE, ""
        else:
            before, after = "", NEW_PAGE * (NEW_PAGE in text)
        text = text.replace(NEW_PAGE, "").rstrip()
        is_heading = text and self._is_heading(paragraph, text)
        return before + (f"# {label.lstrip()}{text.strip()}" if is_heading else label + text) + after

    def _is_heading(self, paragraph: Any, text: str) -> bool:
        if self._numbering.setting(paragraph, "pPr/outlineLvl") not in (None, "9"):
            return True
        if self._numbering.setting(paragraph, "name") in ("Title", "Subtitle"):
            return True
        runs = _written_runs(paragraph)
        is_bold = bool(runs) and all(value(run, "rPr/b") in ("", "1", "true") for run in runs)
        return is_bold and len(text) <= LONGEST_HEADING and paragraph.getparent().tag != W + "tc"

    def _is_code(self, block: Any) -> bool:
        if block.tag != W + "p" or self._numbering.setting(block, "pPr/numPr/numId"):
            return False
        if self._numbering.setting(block, "name") in ("Source Code", "HTML Preformatted", "Preformatted Text"):
            return True
        fonts = [run.find(f"{W}rPr/{W}rFonts") for run in _written_runs(block)]
        return bool(fonts) and all(each is not None and CODE_FONT.search(each.get(W + "ascii", "")) for each in fonts)

    def _inline(self, parent: Any) -> str:
        # Word cuts one exponent into several runs as readily as it does a sentence.
        groups = groupby(parent.iterfind("*"), key=lambda child: value(child, "rPr/vertAlign") or "")
        shifts = {"superscript": writing.raised, "subscript": writing.lowered}
        return "".join(shifts.get(shift, str)("".join(map(self._piece, group))) for shift, group in groups)

    def _piece(self, element: Any) -> str:
        name = QName(element).localname
        if element.tag == M + "oMath":
            return as_maths(element) + ("\n" if element.getparent().tag == M + "oMathPara" else "")
        if name in UNSEEN or value(element, "rPr/vanish") in ("", "1", "true"):
            return ""
        match name:
            case "t":
                return writing.from_symbol_font(element.text or "")
            case "br":
                return NEW_PAGE if element.get(W + "type") == "page" else "\n"
            case "sym" if element.get(W + "font") == "Symbol":
                return writing.from_symbol_font(chr(int(element.get(W + "char"), 16) | 0xF000))
            case "drawing" | "pict" | "object":
                return self._drawing(element)
        return CHARACTERS.get(name) or self._inline(element)

    def _drawing(self, drawing: Any) -> str:
        if any(re.search("Equation|Math", each.get("ProgID", "")) for each in drawing.iter("{*}OLEObject")):
            return picture_mark(None, translatable("an equation from the old Equation Editor or MathType"))
        description = next((each.get("descr") or each.get("title") for each in drawing.iter("{*}docPr")), "") or ""
        boxes = [self.blocks(box) for box in drawing.iter(W + "txbxContent")]
        if any(len(box.split()) > 3 for box in boxes):  # a text box, and not a label on a diagram
            return "\n" + "\n".join(boxes) + "\n"
        ids = [each.get(R + "embed") or each.get(R + "id") for each in drawing.iter("{*}blip", "{*}imagedata")]
        held = [self._relations[each] for each in ids if each in self._relations]
        if files := [each.target_part.blob for each in held if not each.is_external]:
            return " ".join(self._album.add(file, description) for file in files)
        if any(int(each.get("cy", 0)) < 50_000 for each in drawing.iter("{*}extent")) or _is_rule(drawing):
            return ""  # a line to write on
        return picture_mark(
            None, description or " ".join([translatable("a drawing made of shapes, or a chart"), *boxes])
        )


def _within(parent: Any, *names: str) -> Iterator[Any]:
    """The children of those names, also where a content control or a tracked change wraps them."""
    for child in parent.iterfind("*"):
        if (name := QName(child).localname) in names:
            yield child
        elif name in ("sdt", "sdtContent", "customXml", "ins"):
            yield from _within(child, *names)


def _written_runs(paragraph: Any) -> list[Any]:
    return [run for run in paragraph.iter(W + "r") if (run.findtext(W + "t") or "").strip()]


def _is_rule(drawing: Any) -> bool:
    return any(each.get("{urn:schemas-microsoft-com:office:office}hr") for each in drawing.iter("{*}rect"))
