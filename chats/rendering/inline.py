"""Emphasis and links, narrowed so that arithmetic and identifiers stay as typed."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

from chats.rendering.verbatim import END, MARKERS

REPLACED = (
    *("backtick", "reference", "link", "image_link", "image_reference", "short_reference", "short_image_ref"),
    *("autolink", "automail", "html", "entity", "not_strong", "em_strong", "em_strong2"),
)

# A star straight after a value multiplies it: 2*3*4, (a+b)*c, x**2.
OPENS = r"(?<![A-Za-z0-9)\]*])"
EMPHASIS = {
    rf"{OPENS}\*\*\*(?=\S)([^*\n]++)(?<=\S)\*\*\*": ("strong", "em"),
    r"(?<![A-Za-z0-9)\]])\*\*(?=[^\s*])((?:[^*\n]|\*(?!\*)|(?<=\w)\*\*(?=\d))++\*??)(?<=\S)\*\*(?!\*)": ("strong",),
    rf"{OPENS}(?<!{END})\*(?=[^\s*])((?:[^*\n]|(?<=[A-Za-z0-9)])\*(?=[A-Za-z0-9(]))++)(?<=[^\s(])\*(?![*\d])": ("em",),
    r"(?<!\w)__(?=\S)(?=[^_\n]* )([^_\n]++)(?<=\S)__(?!\w)": ("strong",),  # the space spares __init__
    r"(?<![\w\\])_(?=\S)([^_\n]++)(?<=\S)_(?!\w)": ("em",),
    r"~~(?=\S)([^~\n]++)(?<=\S)~~": ("del",),
}

URL_PART = rf"[^\s()<>\"\x02\x03{MARKERS[:-1]}]"
URL = rf"(?P<url>(?i:https?)://(?:{URL_PART}|\({URL_PART}*+\))++)"
# An image becomes a link to it, so that nothing is fetched until the student asks.
LINK = rf"""!?\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+)\]\({URL}(?: +"[^"\n]*+")?\)"""
AUTOLINK = rf"<{URL}>"


class ReplyInlines(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Other backslashes belong to regular expressions, paths or half-finished LaTeX.
        md.ESCAPED_CHARS = list("\\`*_$%#|~")
        for name in REPLACED:
            md.inlinePatterns.deregister(name, strict=False)
        md.inlinePatterns.register(Link(LINK), "link", 160)
        md.inlinePatterns.register(Link(AUTOLINK), "autolink", 120)
        for index, (pattern, tags) in enumerate(EMPHASIS.items()):
            md.inlinePatterns.register(Emphasis(pattern, tags), f"emphasis{index}", 60 - index)


class Emphasis(InlineProcessor):
    def __init__(self, pattern: str, tags: tuple[str, ...]) -> None:
        super().__init__(pattern)
        self.tags = tags

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]  # noqa: N802
        outer = inner = Element(self.tags[0])
        for tag in self.tags[1:]:
            inner = SubElement(inner, tag)
        inner.text = m[1]
        return outer, m.start(), m.end()


class Link(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]  # noqa: N802
        link = Element("a", href=m["url"], rel="noopener noreferrer nofollow")
        link.text = m.groupdict().get("label", "").strip() or AtomicString(m["url"])
        return link, m.start(), m.end()
