from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chats.rendering import render, render_markdown, sanitiser
from tests.chats.test_rendering import shown

FRAGMENTS = [
    *("*", "**", "_", "`", "```", "```py\n", "$", "$$", r"\(", r"\)", r"\[", r"\]", "\\", "{", "}", "^", "&", "%"),
    *("\n", "\n\n", " ", "    ", "- ", "1. ", "> ", "# ", "|", "\n-|-\n", "---", "a", "2", "\ue0000\ue003", "\x02"),
    *("[a](", "![a](", "https://example.org/", "javascript:x", ")", '"', "<script>", "<img src=x onerror=x>"),
    *(r"\text{", r"\frac", r"\color{red}", r"\style{color:red}", r"\href{x}", r"\begin{array}", r"\end{array}"),
]


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_jumble_of_markup_renders_and_is_inert(source):
    html = render_markdown(source)
    assert "as-typed" not in html
    assert not set(html) & set("\x02\x03\ue000\ue001\ue002\ue003\ue004")
    for tag, attributes in elements(html):
        assert tag not in {"script", "img", "style", "h1", "h2"}
        assert not attributes.keys() & {"id", "style", "src", "onerror"}
        assert attributes.get("href", "https://").startswith("https://")


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", "<!-- 42 -->", "[a](javascript:alert(1))", "[a](/ops/)", "<a@example.org>"]
)
def test_html_and_links_that_are_not_to_the_web_stay_text(text):
    assert elements(render_markdown(text)) == [("p", {})]
    assert shown(text) == text


@pytest.mark.parametrize("source", ["[a]({})", "![a]({})", "<{}>"])
def test_links_and_images_become_links_that_pass_nothing_on(source):
    url = "https://example.org/a_(b)?c=1&d=2"
    assert elements(render_markdown(source.format(url)))[1:] == [
        ("a", {"href": url, "rel": "noopener noreferrer nofollow"})
    ]


@pytest.mark.parametrize(
    "text",
    [
        "&#52;&#x32; &frac12; &amp;#52;",
        r"\(\text{&#x34;&#x32;}\)",
        r"\(\unicode{x34}\unicode{x32}\)",
        r"\(\char52\)",
        r"\(\def\a{4}\a2\)",
        r"\(\newcommand{\a}{4}\a2\)",
        r"\(\mbffour\mbftwo\)",
    ],
)
def test_text_in_disguise_is_shown_as_typed(text):
    assert shown(text) == text


@pytest.mark.parametrize("source", ["4\x022", "\\(4%\n2\\)", r"\(4\vphantom{x}2\)", "4[](https://example.org)2"])
def test_digits_typed_apart_are_not_joined(source):
    html = render_markdown(source)
    assert "42" not in shown(source) or "<mspace" in html


def test_a_direction_override_cannot_reverse_digits():
    assert "\u202e" not in render_markdown("\u202e24")


@pytest.mark.parametrize("unit", ["*", "**a ", "[", "[a](", "$", "$$a", "`", "> ", "- ", "\\boxed{", "\\(", "# a\n"])
def test_thousands_of_one_mark_still_render(unit):
    assert shown(unit * 2000 + "\nend").endswith("end")


def test_a_small_table_cannot_be_padded_into_a_huge_one():
    assert "<td" not in render_markdown("|a" * 300 + "|\n" + "|-" * 300 + "|\n" + "|\n" * 300)


def test_an_enormous_reply_is_shown_as_typed():
    assert elements(render_markdown("<b>*a* " * 5000)) == [("p", {"class": "as-typed"})]


def test_a_fault_in_a_library_shows_the_reply_as_typed(monkeypatch):
    monkeypatch.setattr(render, "sanitise", lambda html: 1 / 0)
    assert render_markdown("<b>") == '<p class="as-typed">&lt;b&gt;</p>'


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join), min_size=2, max_size=2))
def test_a_reply_owes_nothing_to_the_one_rendered_before_it(sources):
    before, source = sources
    render_markdown(before)
    with_used_parsers = render_markdown(source)
    render._parsers._idle.clear()
    sanitiser._cleaners._idle.clear()
    assert with_used_parsers == render_markdown(source)
