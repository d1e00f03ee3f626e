import pytest

from chats.rendering import render_markdown
from tests.chats.test_rendering import shown


@pytest.mark.parametrize(
    ("source", "display"),
    [
        (r"\(x^2\)", "inline"),
        ("$x^2$", "inline"),
        ("$ x^2 $", "inline"),
        ("the $n$th term", "inline"),
        ("It costs $5 when $x = 2$.", "inline"),
        (r"So \boxed{\frac{1}{2}}", "inline"),
        (r"\[x^2\]", "block"),
        ("$$\n\nx^2\n\n$$", "block"),
        ("> $$\n> x^2\n> $$", "block"),
        ("\\begin{align*}\na &= 1 \\\\\nb &= 2\n\\end{align*}", "block"),
        (r"\[\begin{aligned} a &= 1 \\[4pt] b &= 2 \end{aligned}\]", "block"),
        (r"\begin{equation} a = 1 \end{equation}", "block"),
    ],
)
def test_every_usual_delimiter_gives_mathml(source, display):
    assert render_markdown(source).count(f'<math display="{display}">') == 1
    assert not set(shown(source)) & set("\\&>^[")


@pytest.mark.parametrize(
    "text",
    ["$5 and $10", "$5-$10", "$24 + $4 = $28", "5$, then 10$", "$5 or 10$", "$ 5 + $ 3", "US$5 or A$7", "$HOME/$USER"],
)
def test_money_stays_money(text):
    assert render_markdown(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\$9 and \(\$5\)", "$9 and $5"),
        (r"\(50% + 1\)", "50%+1"),
        (r"\(\text{5\%}\)", "5%"),
        (r"\(a<b\)", "a<b"),
        (r"\(90^\circ\)", "90°"),
        (r"\begin{align} a &= 7 \end{align}", "a=7"),
    ],
)
def test_a_formula_shows_its_symbols_and_no_others(source, text):
    assert shown(source) == text


@pytest.mark.parametrize("text", ["$$x + ", r"\(x", r"\(\frac{1}\)", r"\(x^\)", r"\(\nonsense{x}\)", r"\(\left(x\)"])
def test_broken_maths_is_shown_as_typed(text):
    assert shown(text) == text.strip()


def test_a_stray_opener_does_not_swallow_the_next_formula():
    assert shown("Stray $$ here.\n\nThen $$x$$") == "Stray $$ here.\nThen x"


def test_a_blank_to_fill_in_does_not_carry_its_answer():
    html = render_markdown(r"\(\boxed{\phantom{42}}\)")
    assert 'class="boxed"' in html
    assert "42" not in html
