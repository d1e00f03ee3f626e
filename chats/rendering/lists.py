"""Lists as models write them: nested at any indent from two spaces, and numbered as typed."""

import re
from textwrap import dedent
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor

# "+ 34" is a line of a column sum and "* * *" is a rule; as bullets they would lose their signs.
ITEM = re.compile(
    r"(?P<indent> *+)(?![-*](?: +[-*]){2,} *$)(?:[-*•]|\+(?! +\d)|(?P<number>[0-9]{1,9})[.)]) +(?=\S)", re.M
)
DEEPEST_NESTING = 8


class ListProcessor(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return len(self.parser.state) < DEEPEST_NESTING and bool(ITEM.match(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        items = _take_items(blocks)
        is_numbered = items[0][0]["number"] is not None
        element = SubElement(parent, "ol" if is_numbered else "ul")
        expected = 1
        for marker, lines in items:
            item = SubElement(element, "li")
            if is_numbered:
                number = int(marker["number"])
                if len(element) == 1 and number != 1:
                    element.set("start", str(number))
                elif number not in {1, expected}:  # a repeated "1." asks to be counted
                    item.set("value", str(number))
                expected = expected + 1 if number == 1 else number + 1
            self._fill(item, marker.string[marker.end() :] + "\n" + dedent("\n".join(lines)))

    def _fill(self, item: Element, text: str) -> None:
        self.parser.state.set("item")
        self.parser.parseChunk(item, text.rstrip())
        self.parser.state.reset()
        if len(item) and item[0].tag == "p" and len(item.findall("p")) == 1:
            item.text = item[0].text
            del item[0]


def _take_items(blocks: list[str]) -> list[tuple[re.Match[str], list[str]]]:
    """Remove one list from the front of the blocks. Return each item's marker and the lines under it."""
    items: list[tuple[re.Match[str], list[str]]] = []
    while blocks:
        lines = blocks.pop(0).split("\n")
        for index, line in enumerate(lines):
            marker = ITEM.match(line)
            if marker and (not items or _is_sibling(marker, items[-1][0])):
                items.append((marker, []))
            elif not line.strip() or _indent(line) >= len(items[-1][0]["indent"]) + 2:
                items[-1][1].append(line)
            else:
                blocks.insert(0, "\n".join(lines[index:]))
                return items
        items[-1][1].append("")
    return items


def _is_sibling(marker: re.Match[str], previous: re.Match[str]) -> bool:
    is_same_kind = (marker["number"] is None) == (previous["number"] is None)
    return is_same_kind and len(marker["indent"]) < len(previous["indent"]) + 2


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
