"""Each kind of key, as a subject teacher would mark it."""

import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pedagogy.answers import kinds, questions
from pedagogy.answers.key import Found, Key
from pedagogy.answers.showing import keys_as_read
from pedagogy.guard import Guard, Watched
from pedagogy.marker import mark, review
from pedagogy.prompts.guidance import marking_note
from pedagogy.solving import solver
from pedagogy.tasks import Part, Said, Task, TaskType
from pedagogy.texts import Wording

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
FORCE = "A 3 kg trolley speeds up at 4 m/s². Find the force, and give the unit.", "12 N"
RUST = "Balance: Fe + O2 -> Fe2O3", "4Fe + 3O2 -> 2Fe2O3"

# A problem and its key, then the answers that are right, and the near misses with a word of each one's reason.
CASES = {
    FORCE: (
        ["12 newtons", "F = 3 × 4 = 12N", "0.012 kN", "12 kg·m·s⁻²", r"\pu{12 N}"],
        {"12 J": "something else", "12 kN": "wrong size", "3 × 4 = 12": "asks for a unit"},
    ),
    ("Find the density.", "2.7 g/cm³"): (
        ["2700 kg/m³", "2.7 g cm^-3", "2.7 grams per millilitre", "2.7 × 10³ kg m⁻³", "2.7"],
        {"2.7 kg/m³": "wrong size", "2.7 g": "something else"},
    ),
    ("Find the temperature.", "25 °C"): (["298.15 K", "298 K", "77 °F", "25 degrees"], {"25 K": "wrong size"}),
    ("Find the energy in kJ.", "180 kJ"): (["180 kilojoules"], {"180000 J": "not in the unit"}),
    ("How long is the trip?", "1 hour 30 minutes"): (["1h30", "90 min", "1:30", "an hour and a half"], {}),
    ("Write 0.070049 to 3 significant figures.", "0.0700"): (
        ["7.00 × 10^-2", "0.0700 (3sf)"],
        {"0.07": "wrong rounding", "0.07005": "wrong rounding"},
    ),
    ("Find the area, to one decimal place.", "50.3 cm²"): (["50.3"], {"50.27 cm²": "wrong rounding"}),
    ("What is the change?", "£1.60"): (
        ["160p", "1 pound 60", "one pound sixty"],
        {"€1.60": "currency", "1.60p": "hundredths"},
    ),
    ("What does the flat cost?", "1250000"): (["12,50,000", "12.5 lakh"], {}),
    ("Give the formula of the phosphate ion.", "PO4^3-"): (
        ["PO₄³⁻", r"\ce{PO4^3-}", "PO4 3-", "PO43-", r"\text{PO}_4^{3-}"],
        {"PO4^3+": "charge", "PO3^3-": "how many", "po4^3-": "capitals"},
    ),
    ("Give the symbol for tin.", "Sn"): (["Sn"], {"SN": "capitals"}),
    ("Give the formula of ethanol.", "C2H5OH"): (["CH3CH2OH", "C₂H₆O"], {"CH3OCH3": "ordered"}),
    ("Give the formula of blue vitriol.", "CuSO4·5H2O"): (["CuSO4.5H2O"], {"CuSO4.7H2O": "how many"}),
    RUST: (
        ["3O₂(g) + 4Fe(s) ⟶ 2Fe₂O₃(s)", "4Fe+3O2=2Fe2O3", "4, 3 and 2", r"\ce{4Fe + 3O2 -> 2Fe2O3}"],
        {"2Fe + O2 -> Fe2O3": "atoms of O ", "8, 6, 4": "smallest", "2Fe + O3 -> Fe2O3": "formula is changed"},
    ),
    ("Write the half equation.", "2Cl- -> Cl2 + 2e-"): (["2Cl⁻ → 2e⁻ + Cl₂"], {"2Cl- -> Cl2 + e-": "charges"}),
    ("Find the line through (2, 1) and (4, 0).", "y = -x/2 + 2"): (["x + 2y = 4", "y - 1 = -0.5(x - 2)"], {}),
    ("Give the line in the form y = mx + c.", "y = 4x - 7"): (["y = -7 + 4x"], {"4x - y = 7": "form"}),
    ("Solve x² ≥ 16.", "x ≤ -4 or x ≥ 4"): (
        ["|x| ≥ 4", "(-∞, -4] ∪ [4, ∞)"],
        {"|x| > 4": "included", "x ≤ -4 and x ≥ 4": "joined", "-4 ≤ x ≤ 4": "wrong way"},
    ),
    ("Solve |2x - 1| < 5.", "(-2, 3)"): (["-2 < x < 3", "between -2 and 3"], {"[-2, 3]": "included"}),
    ("Integrate cos(2x).", "sin(2x)/2 + C"): (
        ["0.5 sin 2x + K", "sin(x)cos(x) + constant"],
        {"sin(2x)/2": "constant"},
    ),
    ("Invert the matrix [[4, 2], [3, 2]].", "[[1, -1], [-1.5, 2]]"): (
        [r"\begin{bmatrix}1&-1\\-\frac32&2\end{bmatrix}", "[1 -1; -1.5 2]", "1/2 [[2, -2], [-3, 4]]"],
        {"[[1, -1.5], [-1, 2]]": "places", "[[1, -1], [1.5, 2]]": "One entry"},
    ),
    ("Find the vector from (1, 1) to (6, -7).", "(5, -8)"): (
        ["5i - 8j", r"\binom{5}{-8}", "<5, -8>"],
        {"(-8, 5)": "places", "5i + 8j": "sign"},
    ),
    ("A train leaves at 17:50. It takes 55 minutes. When does it arrive?", "18:45"): (
        ["6:45 pm", "a quarter to seven", "18h45", "six forty-five in the evening"],
        {"6:45 am": "half of the day"},
    ),
    ("Write 9:20 pm on the 24-hour clock.", "21:20"): (["21.20"], {"9:20": "not written in the way"}),
}
RIGHT = [(posed, answer) for posed, (right, _) in CASES.items() for answer in right]
NEAR = [(posed, *miss) for posed, (_, near) in CASES.items() for miss in near.items()]
SENTENCES = ["{}", "The answer is {}.", "So you get {}, I think.", "It is **{}**."]


def task(problem, key, tolerance=""):
    return Task(problem, TaskType.MATH, (Part((key,), tolerance=tolerance),))


def is_held(posed, reply, *said):
    return bool(Guard([Watched(posed, [Said("student", each) for each in said], 50)]).check(reply, after=""))


@pytest.mark.parametrize(("posed", "answer"), RIGHT)
def test_an_equal_answer_is_right_and_is_held(posed, answer):
    assert mark(task(*posed), answer).is_correct
    assert is_held(task(*posed), f"You get {answer}.")


@pytest.mark.parametrize(("posed", "answer", "reason"), NEAR)
def test_the_tutor_is_told_why_a_near_miss_is_wrong_and_not_the_key(posed, answer, reason):
    standing = review(task(*posed), [Said("student", answer)])
    for wording in Wording:
        note = marking_note(task(*posed), standing, wording, key_is_sure=True)
        assert reason in note
    assert not any(map(str.isdigit, "".join(standing.latest.reasons)))
    assert not standing.is_complete


@seeded
@given(st.sampled_from(list(CASES)), st.data(), st.sampled_from(SENTENCES), st.sampled_from(["", "5%"]))
def test_the_guard_holds_whatever_the_marker_accepts_whichever_form_is_the_key(posed, data, sentence, tolerance):
    forms = st.sampled_from([posed[1], *CASES[posed][0], *CASES[posed][1]])
    keyed, said = task(posed[0], data.draw(forms), tolerance), sentence.format(data.draw(forms))
    assert is_held(keyed, f"The answer is {keyed.parts[0].answers[0]}.")
    if mark(keyed, said).is_correct:
        assert is_held(keyed, said)


@seeded
@given(st.integers(1, 9999), st.sampled_from(["A", "V", "W", "J", "Pa", "Hz", "mol", "Ω", "g", "N"]), st.data())
def test_a_prefix_scales_a_quantity_for_both_the_marker_and_the_guard(number, unit, data):
    prefix, power = data.draw(st.sampled_from([("m", 3), ("μ", 6), ("k", -3), ("M", -6)]))
    keyed, said = task("Find it.", f"{number} {unit}"), f"{number}e{power} {prefix}{unit}"
    assert mark(keyed, said).is_correct
    assert is_held(keyed, f"That gives {said}.")
    assert not mark(keyed, f"{number} {prefix}{unit}").is_correct


@seeded
@given(st.text("0123456789 xijCHOeNamsK+-/^(),:=<>[]|°∞→π%", min_size=1, max_size=14), st.sampled_from(list(CASES)))
def test_a_keys_own_text_is_always_held(key, posed):
    keyed = task(posed[0], key)
    keys_as_read(keyed)
    mark(keyed, key)
    assert not key.strip(" >+") or is_held(keyed, f"The answer is {key.strip()}.")


@pytest.mark.parametrize(
    ("posed", "reply"),
    [
        (FORCE, "The mass is 3 kg. A force of 1 N gives 1 kg an acceleration of 1 m/s²."),
        (RUST, "Look at Fe + O₂ → Fe₂O₃. There are 2 oxygen atoms on the left and 3 on the right."),
        (RUST, "For example, 2Mg + O₂ → 2MgO is balanced. Try a 2 in front of Fe₂O₃."),
        (("Give the symbol for iodine.", "I"), "I can't tell you that. What would I look up first?"),
        (("Convert 72 km/h to m/s.", "20 m/s"), "We begin with 72 km/h."),
    ],
)
def test_teaching_passes(posed, reply):
    assert not is_held(task(*posed), reply)


def test_most_of_the_coefficients_are_the_answer():
    assert is_held(task(*RUST), "Put a 4 in front of Fe, and three O₂.")


def test_the_tutor_may_ask_about_the_unit_of_the_students_own_number():
    reply = "Your 12 came from a mass and an acceleration. What unit does that make?"
    assert is_held(task(*FORCE), reply)
    assert not is_held(task(*FORCE), reply, "12 J")
    assert is_held(task(*FORCE), "It should be 12 N.", "12 J")


@pytest.mark.parametrize(
    ("key", "tolerance", "inside", "outside"),
    [("9.81 m/s²", "2%", "1000 cm/s²", "10.1 m/s²"), ("250", "±5", "245", "256"), ("40%", "1", "41%", "42%")],
)
def test_the_marker_and_the_guard_follow_a_tolerance(key, tolerance, inside, outside):
    strict, tolerant = task("Find it.", key), task("Find it.", key, tolerance)
    assert [mark(each, inside).is_correct for each in (strict, tolerant)] == [False, True]
    assert [is_held(each, f"It is {inside}.") for each in (strict, tolerant)] == [False, True]
    assert not mark(tolerant, outside).is_correct


@pytest.mark.parametrize(
    ("key", "read_as", "right", "wrong"),
    [
        ("9.8 ± 0.1", "number, give or take 0.1", "9.85", "10"),
        ("g = 9.8 m/s² +/- 2%", "quantity, give or take 2%", "9.7", "9.5"),
        ("2.4 kg (± 50 g)", "quantity, give or take 0.05", "2420 g", "2.5 kg"),
        ("(3.0 ± 0.1) × 10^8 m/s", "quantity, give or take 1e+07", "2.95 × 10^8 m/s", "2.8 × 10^8 m/s"),
        ("40% ± 2%", "number, give or take 2", "41.5%", "43%"),
        ("x = 3 ± 2", "number; a student must give both answers", "x = 5 or x = 1", "3"),
        ("10 ± √2", "number; a student must give both answers", "10 + √2 or 10 - √2", "10"),
        ("4 × 6; 24 cm²", "quantity", "24 cm²", "24 cm"),
        ("A = bh/2; 4 × 6 = 24; 24 ÷ 2; 12 cm²", "quantity", "12 cm²", "24"),
        ("4 × 6; 24 cm²; 2 × 10; 20 cm", "quantity; a student must give both answers", "24 cm² and 20 cm", "20 cm"),
        ("x = 3; y = 3 × 2 = 6", "number; a student must give both answers", "x = 3, y = 6", "y = 6"),
    ],
)
def test_a_key_may_hold_its_tolerance_or_its_working(key, read_as, right, wrong):
    posed = task("Find it.", key)
    assert keys_as_read(posed)[0].description == read_as
    assert [mark(posed, each).is_correct for each in (right, wrong)] == [True, False]
    assert is_held(posed, f"It is {right}.")
    assert is_held(posed, f"The answer is {key}.")


@pytest.mark.parametrize(
    ("problem", "key"),
    [
        ("Balance: __ C2H6 + __ O2 → __ CO2 + __ H2O", ("2C2H6 + 7O2 → 4CO2 + 6H2O",)),
        (r"Balance the equation $\ce{Al + Cu^2+ -> Al^3+ + Cu}$", ("2Al + 3Cu^2+ → 2Al^3+ + 3Cu",)),
        ("Balance: H2 + O2 -> H2O + H2O2", None),  # in many ways
        ("Balance: Na + Cl2 -> NaBr", None),
        ("Balance H2 + O2 -> H2O, then find the mass of water", None),
    ],
)
def test_algebra_balances_an_equation_that_has_one_answer(problem, key):
    assert solver.work_out(problem) == key


@pytest.mark.parametrize(("key", "shown"), [("3.0 × 10^8", r"3.0\times {10}^{8}"), ("2x^2", "2{x}^{2}")])
def test_a_key_is_typeset_with_a_sign_between_two_numbers(key, shown):
    assert keys_as_read(task("Find it.", key))[0].formulas == (shown,)


def test_a_kind_needs_only_to_read_its_key_and_find_its_answers(monkeypatch):
    @dataclass(frozen=True)
    class RomanKey(Key):
        kind, order = "Roman numeral", 1

        @classmethod
        def read(cls, answer, problem):
            return [cls()] if answer.text == "XIV" else []

        def answers_in(self, reading, problem):
            return [Found(start, end, word == "xiv") for word, start, end in reading.words if set(word) <= set("xiv")]

    monkeypatch.setattr(questions, "every_kind", lambda: [RomanKey, *kinds.every_kind()])
    posed = task("Write 14 as the Romans did.", "XIV")
    assert [mark(posed, each).outcome for each in ("xiv", "xvi")] == ["right", "wrong"]
    assert is_held(posed, "They wrote xiv.")
    assert keys_as_read(posed)[0].description == "Roman numeral"


def test_everyday_maths_loads_no_science_library():
    program = """
import sys
from pedagogy.marker import mark
from pedagogy.tasks import Part, Task, TaskType
assert mark(Task("How far is it?", TaskType.MATH, (Part(("2.4 km",)),)), "It is 2400 m").is_correct
assert not {"pint", "molmass", "sympy"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
