import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pedagogy.pieces import is_finished, pieces

FRAGMENTS = [
    *("Word", "a", "1", "e.g.", "Dr.", ".", ". ", "?", "!", "¿", "。", "「", "」", '"', ")", " ", "\n", "\n\n", "\r\n"),
    *("*", "**", "_", "`", "```", "```py\n", "~~~", "$", "$$", "\\", r"\(", r"\)", r"\[", r"\]", "[", "]", "|"),
    *("\n|-|-|\n", "- ", "> ", r"\begin{", r"\begin{align}", r"\end{align}"),
]


def released_before_failure(text):
    def deltas():
        yield from text
        raise ConnectionError

    released = []
    with pytest.raises(ConnectionError):
        released.extend(pieces(deltas()))
    return released


@pytest.mark.parametrize(
    "expected",
    [
        ["Good start.", " What next?", "  Try it!", "\n"],
        ["Steps:", "\n1. Add 3.5 to x.", " Then stop.", "\n2. Check"],
        ["Ask Dr. Lee, e.g. Today.", " Use 5! ways, etc. and more."],
        ["**1.** Go on.", "\n**Step 2.** Stop."],
        ["Run `a. B` now.", " **One. Two.**", " *Three. Four.*", " See [A. b](https://example.org)."],
        [r"Is \(a. B\) or $c. D$ right?", " It is $5.", " Or $6."],
        ["What is 2 + ? = 5?", ' She said "Go."', " Then left."],
        ["¿Es 3. O 4?", " ¡Bien!", " Sigue."],
        ["很好。", "下一步呢？", "试试！"],
        ["Try:", "\n```python\na = 1. \n\nb = 2\n```", "\nWhy?"],
        ["1. Try:", "\n   ````\n   ```\n   ````", "\n2. Run."],
        ["Look.", "\n| No. A | b |\n|---|---|\n| One. Two | 2 |", "\nWhy?"],
        ["a|b\n-|-\n1|2", "\n\nWhy?"],
        ["So", "\n$$\na = 1. B\n\nc\n$$", "\n\\[\nx\n\\].", "\n\\begin{align}\na \\\\\nb\n\\end{align}", "\nWhy?"],
        ["So far.", "\n$$\nx = 1.\ny ="],
        ["So far.", " **Now. Then"],
    ],
)
def test_a_reply_is_cut_between_sentences_and_blocks(expected):
    assert list(pieces(["".join(expected)])) == expected


def test_essay_help_is_cut_between_paragraphs():
    expected = ["One. Two.\nThree.", "\n\n```\na\n\nb\n```", "\n \nFour. Five"]
    assert list(pieces("".join(expected), by_paragraph=True)) == expected


@pytest.mark.parametrize(
    ("received", "released"),
    [
        ("First. ", ["First."]),
        ("First. Sec", ["First."]),
        ("It is 3.", []),
        ("It is $5. W", ["It is $5."]),
        ("Is 2 * 3 six? ", ["Is 2 * 3 six?"]),
        ("Use *args. Then go.\n", ["Use *args.", " Then go."]),
        ("An **open mark. Go.\n", ["An **open mark.", " Go."]),
        ("Stray $$ here. Go.\n\n", ["Stray $$ here.", " Go."]),
        ("```\na\n```\n", ["```\na\n```"]),
        ("Try:\n```\na = 1.\n", ["Try:"]),
    ],
)
def test_a_piece_is_released_once_it_is_whole_and_no_sooner(received, released):
    assert released_before_failure(received) == released


@settings(derandomize=True, max_examples=1000, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join), st.booleans(), st.data())
def test_pieces_rebuild_the_reply_however_it_was_chunked(text, by_paragraph, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)))))
    chunks = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    whole = list(pieces([text], by_paragraph=by_paragraph))
    assert "".join(whole) == text
    assert all(whole)
    assert list(pieces(chunks, by_paragraph=by_paragraph)) == whole
    assert list(pieces(text, by_paragraph=by_paragraph)) == whole


@pytest.mark.parametrize(
    "piece",
    [
        " Why?",
        "It is $5.",
        '"Go."',
        "**Done.**",
        "好。",
        "\n```\na\n```",
        "$$x$$",
        "|a|b|\n|-|-|\n|1|2|",
        "A.\nSo it is.",
        "\n",
    ],
)
def test_a_whole_sentence_or_block_is_finished(piece):
    assert is_finished(piece)


@pytest.mark.parametrize(
    "piece",
    [" So the", "Try:", "\n2.", "Use e.g.", "**Done.", "```\na = 1.", "$$\nx = 1.", "|a|b|\n|-|-|\n|1", "Done. And"],
)
def test_a_piece_that_breaks_off_is_not_finished(piece):
    assert not is_finished(piece)
