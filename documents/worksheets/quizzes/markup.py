"""The XML of an export, and the HTML of its questions."""

import base64
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from lxml import etree, html

from documents.document import Unreadable, picture_mark
from documents.readers import writing
from documents.readers.album import Album
from documents.readers.text import decode
from translatable import translatable

BLOCKS = {"p", "div", "br", "li", "ul", "ol", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}


def parse_xml(content: bytes) -> Any:
    """With no namespaces, which each exporter chooses for itself. Entities are never expanded or fetched."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        # A file that was saved again often keeps a declaration that is no longer true.
        root = etree.fromstring(re.sub(r"\A\s*<\?xml[^>]*>", "", decode(content)), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(
            translatable("This XML is damaged or incomplete, near line {lineno}. Export it again.").format(
                lineno=error.lineno
            )
        ) from error
    for element in root.iter("{*}*"):
        element.tag = etree.QName(element).localname
    return root


def text_of(markup: str, files: Mapping[str, bytes], album: Album) -> str:
    """`files` holds the export's pictures, by their names."""
    if not markup.strip():
        return ""
    text = _text(html.fragment_fromstring(markup, create_parent="div"), files, album)
    lines = (line.rstrip().replace("\xa0", " ").removeprefix(" ") for line in text.replace("\r", "").splitlines())
    return "\n".join(line.replace("\x00", "") for line in lines if line).strip()


def _text(element: Any, files: Mapping[str, bytes], album: Album) -> str:
    match element.tag:
        case "img":
            return _picture(element, files, album)
        case "pre":
            # The NULs keep the code's indentation, and the blank lines round a table, from being tidied away.
            return "\n```\n" + re.sub(r"(?m)^", "\x00", element.text_content().strip("\n")) + "\n```\n"
        case "table":
            rows = [[_text(cell, files, album) for cell in row.iterchildren("td", "th")] for row in element.iter("tr")]
            return "\n" + re.sub(r"(?m)^$", "\x00", writing.table(rows)) + "\n"
        case "audio" | "video" | "iframe" | "object":
            return picture_mark(None, translatable("a recording or an embedded page"))
        case tag if tag in ("script", "style", "annotation") or not isinstance(tag, str):
            return ""
    inner = _spaced(element.text) + "".join(_text(child, files, album) + _spaced(child.tail) for child in element)
    if element.tag in ("sup", "sub"):
        return writing.raised(inner) if element.tag == "sup" else writing.lowered(inner)
    if element.tag == "math" and (source := element.findtext(".//annotation")):
        return rf"\({source}\)"
    return f"\n{'- ' * (element.tag == 'li')}{inner}\n" if element.tag in BLOCKS else inner


def _spaced(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _picture(image: Any, files: Mapping[str, bytes], album: Album) -> str:
    source, description = image.get("src", ""), image.get("alt", "")
    if latex := image.get("data-equation-content") or ("equation_image" in source and image.get("title")):
        return rf"\({latex}\)"
    if source.startswith("data:") and ";base64," in source:
        return album.add(base64.b64decode(source.partition(",")[2] + "=="), description)
    path = "/" + unquote(source.partition("?")[0]).rpartition("$/")[2].rpartition("@@/")[2]
    if file := next((file for name, file in files.items() if f"/{name}".endswith(path)), None):
        return album.add(file, description)
    return picture_mark(
        None, description or translatable("a picture that is not in the export")
    )  # Meno fetches nothing
