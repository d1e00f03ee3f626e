import pytest

from documents import Unreadable, worksheets
from documents.readers.archive import repack
from tests.documents.files import Word, fraction, triangle

SHEETS = {
    "an examiner's mark scheme": (
        "1. Solve 2x + 1 = 7\n2. Find the current.\n3. Find the area.\n4. Name the gas.\nMark scheme\n"
        "1. 2x = 6 M1\nx = 3 A1 cao\n2. 12/48 (1) = 0.25 A (1)\n3. a) 4 × 6 M1 24 A1 b) 3 × (2)\n4. oxygen (1)",
        [
            ("Solve 2x + 1 = 7", "x = 3", None),
            ("Find the current.", "12/48 = 0.25 A", None),
            ("Find the area.", "a) 24\nb) 3 × (2)", None),
            ("Name the gas.", "oxygen", None),
        ],
    ),
    "answers along a row, without rules": (
        "1. Name the vitamin.\n2. Add 3 and 4.\n3. Halve 6.\nAnswers\nQuestion\t1\t2\t3\nAnswer\tVitamin B1\t7\t3",
        [("Name the vitamin.", "Vitamin B1", None), ("Add 3 and 4.", "7", None), ("Halve 6.", "3", None)],
    ),
    "marks, parts and an answer sheet": (
        "Name: ________  Date: ______\nFractions\nAnswer all questions.\n\n1. Add 1/2 and 1/4. [2]\n______\n"
        "2. A cake has 8 slices.\na) How many are in half? (1 mark)\nb) And in a quarter? (2 marks)\n\n"
        "Answer key\n1. 3/4\n2. a) 4 b) 2",
        [
            ("Add 1/2 and 1/4.", "3/4", 2),
            ("A cake has 8 slices.\na) How many are in half?\nb) And in a quarter?", "a) 4 [1]\nb) 2 [2]", 3),
        ],
    ),
    "numbers that start again": (
        "Quiz\nSection A\nSolve each equation.\n1) 2x = 8\n2) 3x = 9\nSection B\n1) Name a prime.\n"
        "ANSWERS\nSection A\n1) 4  2) 3\nSection B\n1) 7",
        [
            ("Solve each equation.\n2x = 8", "4", None),
            ("Solve each equation.\n3x = 9", "3", None),
            ("Name a prime.", "7", None),
        ],
    ),
    "steps inside a problem": (
        "1. Order these steps:\n1. Boil\n2. Pour\n3. Stir\n2. What is a[3]?\n3. A pen costs\n4.50 euros. Find two.",
        [
            ("Order these steps:\n1. Boil\n2. Pour\n3. Stir", "", None),
            ("What is a[3]?", "", None),
            ("A pen costs\n4.50 euros. Find two.", "", None),
        ],
    ),
    "a grid numbered down its columns": (
        "1. 2 + 2\t3. 4 + 4\n2. 3 + 3\t4. 5 + 5\nAnswers: 1. 4, 2. 6, 3. 8, 4. 10",
        [("2 + 2", "4", None), ("3 + 3", "6", None), ("4 + 4", "8", None), ("5 + 5", "10", None)],
    ),
    "an answer under each question": (
        "Q1. Which is a gas?\nA. Iron\nB. Neon\nAnswer: B\nQ2. Double 4.\nSolution: 8\nQ3. Halve 6.\nAnswer: ______",
        [("Which is a gas?\nA. Iron\nB. Neon", "B", None), ("Double 4.", "8", None), ("Halve 6.", "", None)],
    ),
    "answers in a table": (
        "**Question 1** (2 marks)\nWhat is 6 × 7?\n\n**Question 2**\nWhat is 9²?\n(Total for Question 2 is 4 marks)\n"
        "## Mark scheme\n| Question | Answer | Marks |\n|---|---|---|\n| 1 | 42 | 2 |\n| 2 | 81 | 4 |",
        [("What is 6 × 7?", "42", 2), ("What is 9²?", "81", 4)],
    ),
    "a table of data": (
        "1. Find the rule.\n\n| x | y |\n|---|---|\n| 1 | 3 |\n| 2 | 5 |\n\n2. Why?",
        [("Find the rule.\n\n| x | y |\n|---|---|\n| 1 | 3 |\n| 2 | 5 |", "", None), ("Why?", "", None)],
    ),
    "numbered advice, and a total for the paper": (
        "Test\n1. Answer all questions.\n2. Use no calculator.\n\n1. Add 2 and 3. [1]\n2. Add 4 and 5. [1]\n"
        "Total: 2 marks\nTeacher answer sheet\n1.- 5\n2.- 9",
        [("Add 2 and 3.", "5", 1), ("Add 4 and 5.", "9", 1)],
    ),
    "an exam's bare numbers": (
        "1 Work out 3 × 4\n(1)\n2 Work out 5 × 6\n(2)\nANSWERS\n1 12\n2 30",
        [("Work out 3 × 4", "12", 1), ("Work out 5 × 6", "30", 2)],
    ),
    "no numbers at all": (
        "What is 2 + 2?\nWhat is 3 + 3?\n\nAnswers\n4\n6",
        [("What is 2 + 2?", "4", None), ("What is 3 + 3?", "6", None)],
    ),
    "an answer sheet that is still blank": (
        "1. Add 2 and 3.\n2. Add 4 and 5.\nAnswer sheet\n1. ______\n2. ______",
        [("Add 2 and 3.", "", None), ("Add 4 and 5.", "", None)],
    ),
    "German": (
        "Aufgabe 1 (3 Punkte)\nBerechne 2,5 · 4.\nAufgabe 2: Kürze 4/8.\nLösungen\nAufgabe 1: 10\nAufgabe 2: 1/2",
        [("Berechne 2,5 · 4.", "10", 3), ("Kürze 4/8.", "1/2", None)],
    ),
    "Chinese": (
        "1、计算 3+4。（5分）\n2、计算 6×7。（5分）\n参考答案\n1、7\n2、42",
        [("计算 3+4。", "7", 5), ("计算 6×7。", "42", 5)],
    ),
    "a language that is not listed": (
        "1. Paljonko on 2 + 2?\n2. Paljonko on 3 + 3?\n3. Paljonko on 4 + 4?\nVastaukset\n1. 4\n2. 6\n3. 8",
        [("Paljonko on 2 + 2?", "4", None), ("Paljonko on 3 + 3?", "6", None), ("Paljonko on 4 + 4?", "8", None)],
    ),
}


def found(sheet):
    return [(each.text, each.key, each.marks) for each in sheet.problems]


@pytest.mark.parametrize("layout", SHEETS)
def test_a_worksheet_is_split(layout):
    text, problems = SHEETS[layout]
    assert found(worksheets.split(text)) == problems


@pytest.mark.parametrize("row", ["\t".join, lambda cells: f"| {' | '.join(cells)} |"], ids=["tabs", "rules"])
@pytest.mark.parametrize(
    ("grid", "marks"),
    [
        ("1,2,3,4/B,12 cm,7,3", None),
        ("Q1,Q2,Q3/B,12 cm,7/Q4/3", None),
        ("Question,1,2/Answer,B,12 cm/Marks,2,2/Question,3,4/Answer,7,3/Marks,2,2", 2),
        ("No.,Answer,No.,Answer/1,B,3,7/2,12 cm,4,3", None),
        ("1,B,2,12 cm,3,7/4,3", None),
        ("1 B,3 7/2 12 cm,4 3", None),
        ("Question,Answer,Marks/1,B,2/2,12 cm,2/3,7,2/4,3,2", 2),
    ],
)
def test_an_answer_grid_gives_each_problem_its_key(grid, marks, row):
    text = "1. Pick one.\n2. Measure it.\n3. Add.\n4. Halve.\nAnswers\n"
    text += "\n".join(row(each.split(",")) for each in grid.split("/"))
    keys = [(each.key, each.marks) for each in worksheets.split(text).problems]
    assert keys == [(key, marks) for key in ("B", "12 cm", "7", "3")]


def test_a_grid_whose_cells_do_not_pair_up_gives_a_warning_and_no_keys():
    sheet = worksheets.split("1. Pick one.\n2. Add.\n3. Halve.\nAnswers\n1\t2\t3\nB\t7")
    assert [each.key for each in sheet.problems] == ["", "", ""]
    assert "no answer for problem 1, 2, 3" in sheet.warnings[0]


@pytest.mark.parametrize(
    ("parts", "answers", "key"),
    [
        ("(a) Double 8. [3]\n(b) Halve 6. [1]", "(a) 16 (b) 3", "(a) 16 [3]\n(b) 3 [1]"),
        ("(a) Double 8. (3 marks) (b) Halve 6. (1 mark)\n(Total 4 marks)", "(a) 16 (b) 3", "(a) 16 [3]\n(b) 3 [1]"),
        ("(a) Double 8.\n(b) Halve 6.", "(a) 16 [3]\n(b) 3 [1]", "(a) 16 [3]\n(b) 3 [1]"),
        ("(a) Double 8. [2]\n(b) Halve 6. [2]", "(a) 16 (b) 3", "(a) 16\n(b) 3"),
        ("(a) Double 8.\n(b) Halve 6. [4]", "(a) 16 (b) 3", "(a) 16\n(b) 3"),
    ],
)
def test_parts_that_are_worth_different_marks_keep_them(parts, answers, key):
    problem = worksheets.split(f"1. Add 2 and 5.\n2. Work these out.\n{parts}\nAnswers\n1. 7\n2. {answers}").problems[1]
    assert (problem.key, problem.marks) == (key, 4)


def with_key(text, key):
    return worksheets.split(f"1. {text}\n2. Add 2 and 5.\nAnswers\n1. {key}\n2. 7").problems[0].text


@pytest.mark.parametrize("gap", ["\n", "\t", "   ", " "])
@pytest.mark.parametrize("mark", ["", ")"])
def test_options_are_set_out_for_the_marker_however_they_were_printed(gap, mark):
    printed = gap.join(f"{letter}{mark} {amps} A" for letter, amps in zip("ABCD", (2, 4, 6, 8), strict=True))
    text = with_key(f"A lamp is lit. What is the current?{gap}{printed}", "B")
    assert text == "A lamp is lit. What is the current?\nA) 2 A\nB) 4 A\nC) 6 A\nD) 8 A"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("A bus goes from B to C in an hour. How long does it take?", "1"),
        ("A bus goes from B to C in an hour. Where does it stop?", "C"),
        ("A is (1, 2). B is (3, 4). C is (0, 9). Which is highest?", "C"),
    ],
)
def test_letters_in_a_sentence_are_not_options(text, key):
    assert with_key(text, key) == text


def test_too_many_lines_are_refused():
    with pytest.raises(Unreadable, match="more than 3,000 lines"):
        worksheets.split("1. a\n" * 3001)


def test_a_word_file_keeps_its_maths_and_its_diagram():
    word = Word("Shapes")
    word.item("Double ", fraction("1", "4"), ".\t[1]")
    word.item("Find the longest side. [3]")
    word.picture("A right triangle")
    word.heading("Answers")
    word.table(["1", "0.5"], ["2", "5 cm"])
    sheet = worksheets.split(worksheets.open_file(bytes(word)).document.text)
    assert found(sheet) == [(r"Double \(\frac{1}{4}\).", "0.5", 1), ("Find the longest side.", "5 cm", 3)]
    assert (sheet.title, [each.pictures for each in sheet.problems], sheet.warnings) == ("Shapes", [[], [0]], [])


def test_gift_comes_with_its_keys():
    gift = "// a comment\n::One::2 \\= 1 + {=1 ~3#No}.\n\nIce floats.{T}\n\nSee{=look =watch}\n\nPi?{#3.14:0.01}"
    quiz = worksheets.open_file(gift.encode()).quiz
    assert [each.key for each in quiz.problems] == ["A) 1", "True", "look or watch", "3.14"]
    assert quiz.problems[0].text == "2 = 1 + _____.\nA) 1\nB) 3"
    assert quiz.problems[3].tolerance == "0.01"


def test_moodle_xml_names_a_type_that_meno_lacks():
    xml = """<quiz><question type="shortanswer"><questiontext><text><![CDATA[<p>H<sub>2</sub>O is?</p>]]></text>
    </questiontext><defaultgrade>2.0</defaultgrade><answer fraction="100"><text>water</text></answer></question>
    <question type="ddmarker"><name><text>Map</text></name></question></quiz>"""
    quiz = worksheets.open_file(xml.encode("utf-16")).quiz
    assert found(quiz) == [("H₂O is?", "water", 2)]
    assert "drag and drop markers" in quiz.warnings[0]


def test_a_canvas_zip_comes_with_its_keys_and_pictures():
    xml = """<questestinterop><assessment title="Angles"><item><presentation><material><mattext texttype="text/html">
    Right?&lt;img src="$IMS-CC-FILEBASE$/a%20b.png?x=1" alt="A corner"&gt;</mattext></material><response_lid ident="r">
    <response_label ident="1"><material><mattext>No</mattext></material></response_label>
    <response_label ident="2"><material><mattext>Yes</mattext></material></response_label></response_lid></presentation>
    <respcondition><conditionvar><varequal respident="r">2</varequal></conditionvar><setvar>100</setvar></respcondition>
    </item></assessment></questestinterop>"""
    opened = worksheets.open_file(repack({"q/q.xml": xml.encode(), "web_resources/a b.png": triangle()}).getvalue())
    assert found(opened.quiz) == [("Right?\nA) No\nB) Yes", "B) Yes", None)]
    assert [each.description for each in opened.document.pictures] == ["A corner"]


def test_a_note_to_the_marker_is_shown_to_the_teacher_and_is_no_part_of_the_key():
    sheet = worksheets.split("1. Find the area.\n2. Halve 6.\nAnswers\n1. 24 cm² (allow 23.9 to 24.1)\n2. 3")
    assert sheet.problems[0].key == "24 cm²"
    assert sheet.warnings == ["This note was left out of key 1: “(allow 23.9 to 24.1)”"]
