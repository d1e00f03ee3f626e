import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pedagogy.marker import mark
from pedagogy.pieces import pieces
from pedagogy.spoken import as_typed, clips, heard_part, words_for
from pedagogy.spoken.clips import LONGEST_CLIP, LONGEST_FIRST_CLIP
from tests.pedagogy.test_marker import LINEAR, QUADRATIC, task


@pytest.mark.parametrize("form", ["${}$", "$${}$$", r"\({}\)", r"\[{}\]", "{}", "`{}`", "**{}**"])
def test_maths_is_read_alike_however_it_is_marked(form):
    assert words_for(f"Try {form.format('x^2 + 5x')} first.") == "Try x squared plus 5 x first."


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        (r"$\frac{3}{4}$, 1/2, 2 1/3 or ¾", "3 quarters, 1 half, 2 and 1 third or 3 quarters"),
        (r"$\frac{x}{12}$", "x over 12"),
        (r"$\frac{x+1}{2}$", "the fraction x plus 1, over 2"),
        (r"$\sqrt{16}$, sqrt(2), √x", "the square root of 16, the square root of 2, the square root of x"),
        (r"$\sqrt{b^2-4ac}$", "the square root of the quantity b squared minus 4 eigh c"),
        (r"$\sqrt[3]{27}$", "the cube root of 27"),
        ("2^10, x³, 10^-3, x**2", "2 to the power of 10, x cubed, 10 to the power of minus 3, x squared"),
        ("$(-3)^2$ is not -3^2", "the quantity minus 3, squared is not minus 3 squared"),
        ("(x+2)(x-2)", "the quantity x plus 2, times the quantity x minus 2"),
        ("f(x) = 2(x + 3)", "f of x equals 2 times the quantity x plus 3"),
        ("$x_1$, y_2, H₂O", "x sub 1, y sub 2, H sub 2 O"),
        (r"$x \le 5$, y >= 3", "x is less than or equal to 5, y is greater than or equal to 3"),
        ("$|x|$", "the absolute value of x"),
        (r"$\sin(\theta)$", "sine of theta"),
        (r"$0.\overline{3}$", "0.3 with the 3 repeating"),
        ("2*3*4, 3 x 4", "2 times 3 times 4, 3 times 4"),
        ("12 ÷ 4 = ?", "12 divided by 4 equals what?"),
        ("___ + 3 = 5", "blank plus 3 equals 5"),
        ("1 km at 9.8 m/s^2", "1 kilometre at 9.8 metres per second squared"),
        (r"$5 \text{ cm}^2$, $20^\circ\text{C}$, 15%", "5 centimetres squared, 20 degrees Celsius, 15 percent"),
        ("5m + 2", "5 m plus 2"),
        ("It is $5 or $3.50, not £1.", "It is 5 dollars or 3 dollars and 50 cents, not 1 pound."),
        (r"$\$0.25$ or $5-$10", "25 cents or 5 dollars to 10 dollars"),
        ("\n\n## A **bold** _idea_ 🎉", "A bold idea"),
        ("\n    - [This](https://school.test) or https://school.test/a_b.", "This or the link on the screen."),
        ("What does `range` do in `for i in range(3):`?", "What does range do in the code on the screen?"),
        ("\n\n```python\nprint('$x$')\n```", "the code on the screen"),
        ("| x | y |\n|---|---|\n| 1 | 2 |", "the table on the screen"),
        ("\n\n---", ""),
    ],
)
def test_what_is_said(piece, words):
    assert words_for(piece) == words


def test_ordinary_prose_is_left_alone():
    prose = "A well-known x-axis (see part a), and/or 3-4 steps, at 10:30 on 3/4/2020. It's the 2nd of the 1990s."
    assert words_for(prose) == prose


@pytest.mark.parametrize("piece", [r"$\unicode{x37}$", "&#55;", r"$\mbfseven$", r"$\def\a{7}\a$"])
def test_what_the_guard_could_not_read_is_not_decoded_aloud(piece):
    assert words_for(piece) in ("", "the formula on the screen")


def test_another_language_gets_no_english_words():
    assert words_for(r"Prueba $x + \frac{1}{2} < 4$ con 5 cm.", "es") == "Prueba x + 1 ÷ 2 < 4 con 5 cm."


MARKS = [*"$*_`#|{}[]()^~<>\\\n x2-", "\\frac", "\\sqrt", "\\(", "\\)", "```", "$$", "word", "\\begin{cases}"]


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(MARKS), max_size=25).map("".join))
def test_no_markup_is_ever_voiced(reply):
    assert not set("".join(clip.words for clip in clips(reply))) & set("$*_`#|{}[]^~<>\\")


REPLY = (
    "You have found one pair of numbers that multiply to make six, and now you can check whether they also add up "
    "to five.\n\n---\n\nTry $2 + 3$. What do you get?"
)


def test_a_long_first_sentence_is_split_at_a_clause():
    first, second, *_ = clips(REPLY)
    assert first.words.endswith("six,")
    assert second.words.startswith("and now")


def test_text_with_no_spaces_is_still_cut_short():
    lengths = [len(clip.words) for clip in clips("字" * 1000)]
    assert (sum(lengths), lengths[0], max(lengths)) == (1000, LONGEST_FIRST_CLIP, LONGEST_CLIP)


def test_clips_keep_their_places_as_a_reply_grows():
    released = ""
    for piece in pieces([REPLY]):
        released += piece
        assert clips(released) == clips(REPLY)[: len(clips(released))]


@pytest.mark.parametrize(("count", "ending"), [(0, ""), (1, ""), (2, "to five."), (3, "$2 + 3$."), (9, "you get?")])
def test_only_whole_sentences_count_as_heard(count, ending):
    assert heard_part(REPLY, clips(REPLY)[:count])[-8:] == ending


@pytest.mark.parametrize(
    ("problem", "transcript", "typed"),
    [
        (QUADRATIC, "minus 2 and minus 3.", "-2 and -3"),
        (QUADRATIC, "Minus two and minus three.", "-2 and -3"),
        (QUADRATIC, "x equals negative 2", "x = -2"),
        (QUADRATIC, "X equals minus 2 or X equals minus 3.", "x = -2 or x = -3"),
        (QUADRATIC, "x equal minus 2, or x equal minus 3.", "x = -2 or x = -3"),
        (QUADRATIC, "Negative two, negative three.", "-2, -3"),
        (QUADRATIC, "Two and three.", "2 and 3"),
        (QUADRATIC, "I think the two answers are minus 2 and minus 3 because they multiply to 6.", "-2 and -3"),
        (LINEAR, "Seven.", "7"),
        (LINEAR, "Um, is it, uh, eight?", "is it 8?"),
        (LINEAR, "4x equals 28.", "4x = 28"),
        (LINEAR, "Four x equals twenty-eight, so x is seven.", "4x = 28 so x = 7"),
        (task("What is 1/2 + 1/4?", "3/4"), "Three quarters.", "3/4"),
        (task("What is 1/2 + 1/4?", "3/4"), "3 quarters.", "3/4"),
        (task("What is 1/2 + 1/4?", "3/4"), "Three-fourths.", "3/4"),
        (task("What is 1/2 + 1/4?", "3/4"), "3 over 4.", "3/4"),
        (task("What is 10 ÷ 4?", "2.5"), "Two point five.", "2.5"),
        (task("What is 10 ÷ 4?", "2.5"), "Two and a half.", "2.5"),
        (task("What is 10 ÷ 4?", "2.5"), "2 and a half.", "2.5"),
        (task("What is 10 ÷ 4?", "2.5"), "5 halves.", "2.5"),
        (task("What is 1/3 + 1/3?", "2/3"), "2-3rds.", "2/3"),
        (task("What is 3 - 5?", "-2"), "Minus-two.", "-2"),
        (task("Simplify x^2 × x^3", "x^5"), "x to the fifth.", "x^5"),
        (task("Simplify x^2 × x^3", "x^5"), "X to the 5th power.", "x^5"),
        (task("Expand x(x + 5)", "x^2 + 5x"), "x squared plus 5x.", "x^2 + 5x"),
        (task("Expand x(x + 5)", "x^2 + 5x"), "X squared plus five X.", "x^2 + 5x"),
        (task("Expand x(x + 5)", "x^2 + 5x"), "x squared plus 5 x.", "x^2 + 5x"),
        (task("Simplify sqrt(8)", "2*sqrt(2)"), "Two times the square root of two.", "2 sqrt(2)"),
    ],
)
def test_a_transcript_is_marked_like_the_typed_form(problem, transcript, typed):
    assert mark(problem, as_typed(transcript, problem.problem)).verdicts == mark(problem, typed).verdicts


@pytest.mark.parametrize(
    "transcript",
    ["I have 3 quarters and a dime.", "Add 2 to the third number.", "Twenty two and a half.", "The 1 quarter left."],
)
def test_words_that_only_look_like_those_forms_are_kept(transcript):
    assert as_typed(transcript) == transcript
