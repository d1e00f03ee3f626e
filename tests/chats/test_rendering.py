import re
from html import unescape

import pytest

from chats.rendering import render_markdown


def shown(source):
    return unescape(re.sub(r"<[^>]+>", "", render_markdown(source))).strip()


def outline(source):
    return re.sub(
        r"\n|</?(?:div|span|code)[^>]*>| (?:tabindex|role|aria-label)=\"[^\"]*\"", "", render_markdown(source)
    )


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4",
        "(a+b)*(c+d)*e and 2 * 3 * 4",
        "x**2 + y**2",
        "Pass *args and **kwargs",
        "List<int> and a < b > c",
        "__init__ and snake_case_name and _private",
        "Fill in ____ and ____",
        "#include <stdio.h>",
        "grid[i](x) and [1]: a note",
        r"Match \d+\.\d+ in C:\temp",
        "12\n+ 34",
        "This is **half finished",
        "AT&T",
    ],
)
def test_what_only_looks_like_markup_stays_as_typed(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("**Step 1:** go *slowly*", "<strong>Step 1:</strong> go <em>slowly</em>"),
        ("***both*** _one_ ~~no~~", "<strong><em>both</em></strong> <em>one</em> <del>no</del>"),
        ("**2*3*4** and **x**2**", "<strong>2*3*4</strong> and <strong>x**2</strong>"),
        ("**very *much***", "<strong>very <em>much</em></strong>"),
        ("这是**重点**吗", "这是<strong>重点</strong>吗"),
        ("one\ntwo", "one<br>two"),
    ],
)
def test_emphasis_and_line_breaks(source, html):
    assert outline(source) == f"<p>{html}</p>"


def test_a_list_needs_no_blank_line_before_or_after():
    assert outline("Try:\n- a\n- b\nWhich?") == "<p>Try:</p><ul><li>a</li><li>b</li></ul><p>Which?</p>"


@pytest.mark.parametrize("indent", ["  ", "   ", "    ", "\t"])
def test_lists_nest_at_any_usual_indent(indent):
    source = f"1. a\n{indent}- b\n{indent * 2}- c\n2. d"
    assert outline(source) == "<ol><li>a<ul><li>b<ul><li>c</li></ul></li></ul></li><li>d</li></ol>"


def test_a_list_keeps_its_numbers_around_code():
    assert outline("1. a\n```\nx\n```\n2. b") == '<ol><li>a</li></ol><pre>x</pre><ol start="2"><li>b</li></ol>'
    assert outline("1. a\n   ```\n   x\n\n     y\n   ```\n2. b") == "<ol><li>a<pre>x  y</pre></li><li>b</li></ol>"


def test_a_list_shows_no_number_that_was_not_typed_unless_all_are_one():
    assert outline("41. a\n41. b") == '<ol start="41"><li>a</li><li value="41">b</li></ol>'
    assert outline("1. a\n1. b") == "<ol><li>a</li><li>b</li></ol>"


def test_headings_start_below_the_pages_own():
    assert outline("# C#\n### Loops\ntext") == "<h3>C#</h3><h4>Loops</h4><p>text</p>"


def test_a_table_needs_no_blank_lines_and_aligns_by_class():
    html = outline("See:\n| a | b |\n|---|--:|\n| $|x|$ | 1<br>2 |\nWhy?")
    assert html.count("<td") == 2
    assert '<td class="align-right">1<br>2</td>' in html
    assert html.endswith("</table><p>Why?</p>")


def test_code_is_coloured_by_class():
    assert '<span class="token-keyword">def</span>' in render_markdown("```python\ndef f(): ...\n```")


@pytest.mark.parametrize("fence", ["```python\n{}\n```", "~~~\n{}\n~~~", "```nonsense\n{}", "Here: ```js\n{}\n```"])
def test_code_is_shown_exactly(fence):
    code = 'if a < b && c:\n\n    print("$x$ **y** &amp; \\(z\\)")'
    assert shown(fence.format(code)).endswith(code)


def test_code_in_a_quote_loses_only_the_quote_marks():
    assert shown("> ```\n> a\n>   b\n> ```") == "a\n  b"


def test_inline_code_is_not_read_as_markup():
    assert render_markdown("`$a$ *b* <i>`") == "<p><code>$a$ *b* &lt;i&gt;</code></p>"


@pytest.mark.parametrize("source", ["```\nx\n```", "    x", "a|b\n-|-\n1|2", "$$x$$", r"\(1+2+3+4+5+6+7+8+9+10\)"])
def test_whatever_may_scroll_can_be_reached_by_keyboard(source):
    assert 'tabindex="0"' in render_markdown(source)
