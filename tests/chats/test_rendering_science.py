"""Chemistry, units, bars in tables, code in problems, and figures."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from chats.rendering import render_markdown, render_problem
from chats.rendering.maths.typed import typed_maths
from pedagogy.spoken.clips import clips
from tests.chats.test_growing import grown

LAYOUT = {"msub": "{}_{}", "msup": "{}^{}", "msubsup": "{}_{}^{}", "mfrac": "[{}]/[{}]", "mover": "{}[{}]"}


def sketch(html):
    """The layout of the first formula, on one line."""

    def draw(node):
        parts = [draw(child) for child in node]
        return LAYOUT[node.tag].format(*parts) if node.tag in LAYOUT else (node.text or "") + "".join(parts)

    return draw(fromstring(re.search("<math.*?</math>", html)[0].replace("&nbsp;", " ")))


def figure(block):
    return f"```figure\n{block}\n```"


@pytest.mark.parametrize(
    ("source", "layout"),
    [
        (r"\ce{2H2 + O2 -> 2H2O}", "2H_2+O_2→2H_2O"),
        (r"\ce{SO4^2-}", "SO_4^2−"),
        (r"\ce{SO₄²⁻}", "SO_4^2−"),
        (r"\ce{[AgCl2]-}", "[AgCl_2]^−"),
        (r"\ce{Na+ + OH-(aq)}", "Na^++OH^−(aq)"),
        (r"\ce{1/2O2}", "[1]/[2]O_2"),
        (r"\ce{^{227}_{90}Th+}", "_90^227Th^+"),
        (r"\ce{CH3-CH=CH2}", "CH_3−CH=CH_2"),
        (r"\ce{CuSO4*5H2O}", "CuSO_4·5H_2O"),
        (r"\ce{A <=>[Fe] B v}", "A⇌[Fe]B↓"),
        (r"\pu{1.2E3 kJ mol-1}", "1.2×10^3kJmol^−1"),
        (r"\pu{123 kJ//mol}", "123[kJ]/[mol]"),
        (r"\pu{25 ^\circ C}", "25°C"),
        (r"\pu{5 %}", "5%"),
    ],
)
def test_mhchem_is_typeset_inside_and_outside_dollars(source, layout):
    assert sketch(render_markdown(f"See {source} here.")) == sketch(render_markdown(f"${source}$")) == layout


def test_chemistry_cannot_disguise_text():
    assert "<math" not in render_markdown(r"\ce{$\char52$}")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (r"\ce{2H2 + O2 -> 2H2O(l)}", "2 H 2 plus O 2 gives 2 H 2 O liquid"),
        (r"$\pu{9.8 m s-2}$", "9.8 metres per second squared"),
        (figure("bar: 3/4"), "A bar of 4 equal parts, with 3 shaded."),
        (figure("graph: y = x^2"), "A graph, with x from minus 5 to 5, that shows y equals x squared."),
    ],
)
def test_it_is_spoken(source, said):
    assert [clip.words for clip in clips(source)] == [said]


def test_an_escaped_bar_is_one_bar_only_in_a_table():
    html = render_markdown("| a | b | c |\n|---|---|---|\n| \\|x\\| | `a \\| b` | $\\|x\\|$ |\n\n$\\|v\\|$")
    table, after = html.split("</table>")
    assert ("<td>|x|</td>" in table, "<code>a | b</code>" in table, sketch(table)) == (True, True, "|x|")
    assert sketch(after) == "‖v‖"


@pytest.mark.parametrize(
    "code",
    [
        "# count\nfor i in range(3):\n    if i:\n        print(i * 2 * i)\n\n    print(__name__)\nprint('done')",
        "FOR i = 1 TO 3\n  OUTPUT i\nNEXT i",
        "int f() {\n    return 1;\n}",
    ],
)
@pytest.mark.parametrize("problem", ["What does this print?\n{}\nSay why.", "Fix this:\n\n```\n{}\n```", "{}"])
def test_code_in_a_problem_keeps_its_indentation(problem, code):
    [shown] = re.findall("<code>(.*?)</code>", render_problem(problem.format(code)), re.DOTALL)
    assert shown.replace("&#x27;", "'") == code


@pytest.mark.parametrize(
    "problem", ["Solve:\n  2x + y = 5\n  x - y = 1", "1. Add\n   - two\n     more", "a) x\n   y", "$$\nx\n  + y\n$$"]
)
def test_other_indented_text_is_not_taken_for_code(problem):
    assert render_problem(problem) == render_markdown(problem)


@pytest.mark.parametrize(
    ("block", "alternative"),
    [
        ("graph: y = 2x + 1; (1, 3); x from 0 to 4", "A graph, with x from 0 to 4, that shows y = 2x + 1, (1, 3)."),
        ("graph\n2x + 3y = 6\nx = 2", "A graph, with x from -5 to 5, that shows 2x + 3y = 6, x = 2."),
        ("number line: 0 to 10; 3; x >= 4", "A number line from 0 to 10 that marks 3, x ≥ 4."),
        ("bar: 2/3", "A bar of 3 equal parts, with 2 shaded."),
    ],
)
def test_a_figure_is_drawn_with_a_text_alternative(block, alternative):
    html = render_markdown(figure(block))
    assert re.search(r'<svg viewBox="[\d ]+" role="img" aria-label="(.*?)">', html)[1] == alternative
    assert "style=" not in html


def test_shapes_are_drawn_where_they_belong():
    line = render_markdown(figure("line: 0 to 10; 2 < x <= 7"))
    ticks = {label: x for x, label in re.findall(r'class="tick" x="([\d.]+)"[^>]*>(\d+)', line)}
    assert re.findall(r'<circle class="(\w+)" cx="([\d.]+)"', line) == [("hollow", ticks["2"]), ("filled", ticks["7"])]
    bars = render_markdown(figure("bar: 5/4"))
    assert (bars.count('"part shaded"'), bars.count('"part"')) == (5, 3)
    assert re.search(r'curve-0" d="(.*?)"', render_markdown(figure("graph: y = 1/(x - 0.1)")))[1].count("M") == 2


@pytest.mark.parametrize(
    "block",
    [
        "",
        "pie: 3/4",
        "bar: 1/0",
        "bar: 1/999",
        "graph: y = __import__('os')",
        "graph: y = 9^9^9^9",
        "graph: y = " + "(" * 99 + "x" + ")" * 99,
        "graph: x^2 + y^2 = 25",
        "graph: y = x; x from 1 to 1",
        "line: <script>",
        "line: 5 < x < 2",
    ],
)
def test_a_block_that_cannot_be_drawn_says_so(block):
    assert re.sub("<.*?>", "", render_markdown(figure(block))) == "A figure could not be drawn here."


@pytest.mark.parametrize(
    "reply",
    [
        r"Take \ce{CuSO4 . 5H2O} and \pu{3 m. s-1}. What is it?",
        f"Look:\n{figure('graph: y = x^2')}\nWhat do you see? And here:\n\n{figure('nonsense')}\n\nWell?",
        "1. Look.\n   ```figure\n   bar: 1/2\n   ```\n2. Count.",
        "See:\n\n| a |\n|---|\n| $\\|x\\|$ |\n\nAnd $\\|x\\|$?",
    ],
)
def test_it_comes_out_the_same_a_piece_at_a_time(reply):
    assert grown(reply)[0] == render_markdown(reply)


@pytest.mark.parametrize(
    ("typed", "layout", "is_ambiguous"),
    [
        ("1/2x", "[1]/[2]x", True),
        ("is it y = 1/(2x)?", "y=[1]/[2x]", False),
        ("2^3x <= 0.50", "2^3x≤0.50", False),
        ("3 - (x - 1)", "3−(x−1)", False),
        ("x_1 = 2 1/2", "x_1=2[1]/[2]", False),
        ("2H_2 + O_2 → 2H_2O", "2H_2+O_2→2H_2O", False),
    ],
)
def test_typed_maths_is_shown_as_the_marker_reads_it(typed, layout, is_ambiguous):
    shown = typed_maths(typed)
    assert (list(map(sketch, shown.formulas)), shown.is_ambiguous) == ([layout], is_ambiguous)


def test_a_number_in_a_sentence_is_not_worth_showing():
    assert typed_maths("I have 3 cats").formulas == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Solve x^2 + (x + 1)^10 = y^-1.", "Solve x² + (x + 1)¹⁰ = y⁻¹."),
        ("Is `x^2` the same as x^2?", "Is <code>x^2</code> the same as x²?"),
        *[(each, each) for each in ("What is 5^3?", "Simplify x^2 + x^1/2", "Sketch e^2x", "Find x^2.5")],
    ],
)
def test_a_problems_powers_are_raised_unless_one_is_in_doubt(typed, shown):
    assert render_problem(typed) == f"<p>{shown}</p>"
