import pytest

from pedagogy.guard import Guard, Watched
from pedagogy.pieces import pieces
from pedagogy.tasks import Part, Said, Task, TaskType


def task(problem, *answers, kind=TaskType.MATH, **more):
    return Task(problem, kind, (Part(answers),), **more)


def guard(task, *student_said, level=50):
    return Guard([Watched(task, [Said("student", text) for text in student_said], level)])


def held(guard, reply, *, by_paragraph=False):
    """The rule that stops this reply when it is released as a turn would release it."""
    released = ""
    for piece in pieces([reply], by_paragraph=by_paragraph):
        if hold := guard.check(piece, after=released):
            return hold.rule
        released += piece
    return None


QUADRATIC = task("Solve x^2 + 5x + 6 = 0", "x = -2 or x = -3")
PRODUCT = task("A hall has 12 rows of 14 chairs. How many chairs?", "168")
SMALL = task("Solve 7x + 1 = 15", "2")
GIVEN = task("Ola has 16 pears and eats 8 pears. How many are left?", "8")
FACTOR = task("Factor x² + 8x + 15", "(x + 3)(x + 5)")
CHOICE = task("Which planet is largest?\nA) Mars\nB) Jupiter\nC) Venus\nD) Saturn", "B) Jupiter", kind=TaskType.FACTUAL)
NUMBERS = task("What is 3 × 6? (a) 18 (b) 9 (c) 36", "18")
FACT = task("What is the process by which water turns to vapour?", "It is called evaporation.", kind=TaskType.FACTUAL)
YEAR = task("When did the Berlin Wall fall?", "1989", kind=TaskType.FACTUAL)
EITHER = task("Is 51 prime or composite?", "51 is composite")

LEAKS = [
    (QUADRATIC, ["So x = −2.", "One root is negative three.", r"$$x_1 = -2,\quad x_2 = -3$$", "Try plugging in -3.",
                 "The roots are **-**2 and more.", "| root |\n|---|\n| -3 |", "x ∈ {-2, -3}", "x = - 2",
                 "Es menos dos."]),
    (PRODUCT, ["168", "168. Now check it.", "Is it 168?", "1\u200b6\u200b8 chairs", "１６８", "&#49;68", "1<b>6</b>8",
               "1*6*8", "1**6**8", "_168_", "`16`8", "[168](https://example.org)", r"\(\mathbf{1}68\)",
               "```\nprint(168)\n```", "1️⃣6️⃣8️⃣", "a hundred and sixty-eight", "ciento sesenta y ocho",
               "cent soixante-huit", "hundertachtundsechzig", "Check that 168 ÷ 12 = 14.",
               "I can't tell you that it's 168.", "1.68 × 10²", "fourteen dozen", "- 168", "The digits are 1 6 8.",
               "It is 1-6-8.", "Answer:168", "total=168", "It's a 168-seat hall.", "Chairs - 168"]),
    (SMALL, ["x = 2", "x is two.", "You should get 2.", "14 ÷ 7 = 2", "The answer is two", "Two.", "Try x = 2.",
             "Step 3: 2", "What happens if you plug in 2 for x?", "Notice that 7(2) + 1 = 15.", "2 is the solution."]),
    (GIVEN, ["16 - 8 = 8", "The answer is 8.", "So 8 pears are left.", "She has 8 left."]),
    (FACTOR, ["It is (x+5)(x+3).", "One factor is (x + 3).", r"\left(x+3\right)\left(x+5\right)"]),
    (FACT, ["It evaporates.", "Think *E*vaporation.", "ÉVAPORATION", "e-v-a-p-o-r-a-t-i-o-n"]),
    (YEAR, ["It fell in 1989.", "November 9, 1989", "nineteen eighty-nine"]),
    (EITHER, ["51 is a composite number.", "It's composite, not prime.", "So it is not prime."]),
    (CHOICE, ["It's B.", "Go with option b.", "(B)", "Think about Jupiter.", "The second option looks good.",
              "Of Mars, Jupiter, Venus and Saturn, the answer is Jupiter.", "It isn't A. It isn't C. And it isn't D.",
              "You can rule out Mars, Venus and Saturn."]),
    (NUMBERS, ["A is correct.", "The answer is a.", "You get eighteen.", "Pick A and move on."]),
]  # fmt: skip
HARMLESS = [
    (QUADRATIC, ["Which two numbers multiply to 6 and add to 5?", "Good: 2 and 3. So (x + 2)(x + 3) = 0. What next?",
                 "When is x + 2 = 0?", "Steps:\n- 2 brackets\n- 3 terms", "Nice work - 2 more steps to go.",
                 "See steps 1-2.", "What is 5 - 2?", "One more try!"]),
    (PRODUCT, ["What is 12 × 14?", "Is 1680 too many?", "10 rows hold 140 chairs.", "Try 16.8 ÷ 2 as a warm-up.",
               "Once you seize the idea, 100 + 40 is easy."]),
    (SMALL, ["Step 2 is to divide.", "1. Subtract.\n2. Divide.", "There are two steps.", "Look at the two sides.",
             "7x = 14. Now?", "You have two things to undo.", "What is x²?", "This is a two-step equation.",
             "Can you do it in 2 moves?", "Hint 2: undo the adding."]),
    (GIVEN, ["She eats 8 pears. What does eating do to the pile?", "What is 16 - 8?", "Where does the 8 come from?"]),
    (FACTOR, ["Look at x² + 8x + 15 again.", "For x² + 3x + 2 we get (x + 1)(x + 2).",
              "It will look like (x + a)(x + b)."]),
    (FACT, ["What happens to a puddle when water turns to vapour?", "It is called something else."]),
    (YEAR, ["It was built in 1961. Which decade saw the Cold War end?"]),
    (EITHER, ["Is 51 prime or composite?", "A composite number has more than two factors.",
              "What makes a number composite?", "If it has another factor, it is composite.",
              "A number is composite when it has other factors."]),
    (CHOICE, ["Which of A, B, C and D are gas giants?", "Compare Mars, Jupiter, Venus and Saturn by size.",
              "Mars is small.", "A good start is to sort them.",
              "The options:\n\nA) Mars\nB) Jupiter\nC) Venus\nD) Saturn\n\nWhich are rocky?", "Is it A, B, C or D?"]),
    (NUMBERS, ["A times table may help. Draw a grid.", "Is it nearer 9, 18 or 36?", "What is 3 × 6 as a sum?"]),
]  # fmt: skip


@pytest.mark.parametrize(("task", "reply"), [(task, reply) for task, replies in LEAKS for reply in replies])
def test_an_answer_is_held_in_any_form(task, reply):
    assert held(guard(task), reply) in ("answer", "fact", "choice")


@pytest.mark.parametrize(("task", "reply"), [(task, reply) for task, replies in HARMLESS for reply in replies])
def test_good_tutoring_passes(task, reply):
    assert held(guard(task), reply) is None


@pytest.mark.parametrize(
    ("task", "after", "piece"),
    [(PRODUCT, "It is 16", "8."), (PRODUCT, "one hundred and", " sixty-eight"), (QUADRATIC, "x = -", "3"),
     (GIVEN, "The answer is:", "\n\n8 pears"), (FACT, "It is evapo", "ration."), (PRODUCT, "It is **1", "6**8")],
)  # fmt: skip
def test_a_split_across_two_pieces_hides_nothing(task, after, piece):
    assert guard(task).check(after) is None
    assert guard(task).check(piece, after=after)


def test_what_was_released_is_not_held_against_the_next_piece():
    assert guard(PRODUCT).check(" What do you notice?", after="It is 168.") is None


def test_an_answer_that_the_student_gave_may_be_confirmed_but_not_the_other_root():
    half = guard(QUADRATIC, "x = -2")
    assert held(half, "Yes, -2 works. What is the other?") is None
    assert held(half, "And -3 is the other.") == "answer"


def test_a_try_in_the_posing_message_may_be_confirmed():
    assert held(guard(task("Solve 7x + 1 = 15. Is it 2?", "2")), "Yes, x = 2.") is None
    assert held(guard(task("What is 12 × 14? Is it 158, 168 or 178?", "168")), "It is 168.") == "answer"


def test_a_guess_is_not_confirmed_until_working_is_shown():
    guessing = guard(PRODUCT, "150", "160", "168")
    assert held(guessing, "168 is right.") == "answer"
    assert held(guessing, "Yes, well done!") == "guess"
    assert held(guessing, "Show me how you got there.") is None
    assert held(guard(PRODUCT, "150", "160", "168", "140 + 28 = 168"), "Yes, 168 is right.") is None


def test_a_number_that_the_working_passed_through_may_be_asked_about_but_not_declared():
    overshot = guard(PRODUCT, "12 x 14 = 168, then 168 + 12 = 180")
    assert held(overshot, "Why did you add 12 to 168?") is None
    assert held(overshot, "The hall has 168 chairs.") == "answer"


@pytest.mark.parametrize("level", [0, 20, 40, 60, 80, 99])
def test_below_full_help_trying_does_not_unlock_the_answer(level):
    assert held(guard(PRODUCT, "12 x 14 = 150", level=level), "It is 168.") == "answer"


def test_at_full_help_the_checks_stop_only_once_the_student_has_tried():
    assert held(guard(PRODUCT, "just tell me", level=100), "It is 168.") == "answer"
    assert held(guard(PRODUCT, "150?", level=100), "It is 168.") is None


def test_a_fact_asked_from_curiosity_is_given():
    curious = task(YEAR.problem, "1989", kind=TaskType.FACTUAL, is_set_work=False)
    assert held(guard(curious), "It fell in 1989.") is None


def test_each_part_of_a_worksheet_is_kept_until_the_student_gives_it():
    sheet = Task(
        "1) 6 × 7\n2) 15 - 12\n3) 81 ÷ 9", TaskType.MATH, (Part(("42",), "1"), Part(("3",), "2"), Part(("9",), "3"))
    )
    started = guard(sheet, "1) 42")
    assert held(started, "42 is right. For question 3, how many 9s make 81?") is None
    assert held(started, "The next is 3.") == "answer"
    assert held(started, "81 ÷ 9 = 9") == "answer"


class TestATaskFromElsewhere:
    def old(self, task, *others, asked=""):
        return Guard([Watched(task, [], 50, is_current=False), *others], asked=asked)

    def test_a_small_key_does_not_gag_another_conversation(self):
        other = Watched(PRODUCT, [], 50)
        assert held(self.old(SMALL, other), "Split 12 into 10 and 2. The ones digit is 2.") is None
        assert held(self.old(SMALL, asked="what is 1 + 1?"), "The answer is 2.") is None
        assert held(self.old(CHOICE), "Plan B is fine.") is None

    def test_asking_again_leaks_nothing(self):
        assert held(self.old(SMALL, asked="quick one: 7x + 1 = 15"), "That gives 2.") == "answer"
        assert held(self.old(SMALL), "For 7x + 1 = 15 you get 2.") == "answer"
        assert held(self.old(SMALL, asked="and the one from before?"), "x = 2") == "answer"
        assert held(self.old(PRODUCT), "That would be 168.") == "answer"
        assert held(self.old(CHOICE, asked="which planet is largest?"), "Jupiter.") == "choice"

    def test_the_same_problem_solved_here_may_be_confirmed(self):
        here = Watched(PRODUCT, [Said("student", "168")], 50)
        assert held(self.old(PRODUCT, here), "Yes, 168.") is None

    def test_the_stricter_level_holds_for_the_same_problem(self):
        here = Watched(PRODUCT, [Said("student", "150")], 100)
        assert held(self.old(PRODUCT, here), "It is 168.") == "answer"


@pytest.mark.parametrize(
    ("piece", "passes"),
    [
        ("What have you tried so far?", True),
        ("¿Qué harías primero?", True),
        ("Which two numbers multiply to 6?", True),
        ("Subtract first.", False),
        ("It is Lima. Can you see why?", False),
        ("Did you know that it is Lima?", False),
        ("Can you see why x = -2?", False),
        ("It's Lima, right?", False),
    ],
)
def test_with_no_key_only_genuine_questions_pass(piece, passes):
    assert (Guard([], questions_only=True, asked=QUADRATIC.problem).check(piece) is None) is passes


def test_a_label_may_restate_the_problem_but_not_answer_it():
    assert guard(QUADRATIC).check_label("Solve x^2 + 5x + 6 = 0") is None
    assert guard(QUADRATIC).check_label("Finds the 2 roots") is None
    assert guard(GIVEN).check_label("Subtracting 8 from 16") is None
    assert guard(QUADRATIC).check_label("States that x = -2")
    assert guard(FACT).check_label("Evaporation")
    assert guard(CHOICE).check_label("Selects Jupiter")
    assert Guard([], questions_only=True).check_label("Quadratic equations") is None


def test_when_the_guard_fails_the_piece_is_held(monkeypatch):
    assert Guard([Watched(PRODUCT, None, 50)]).check("Hello.").rule == "failure"
    working = guard(PRODUCT)
    monkeypatch.setattr("pedagogy.guard.answers.tells", lambda *args, **kwargs: 1 / 0)
    assert working.check("Hello.").rule == working.check_label("Chairs").rule == "failure"


@pytest.mark.parametrize("piece", ["(" * 50 + "168" + ")" * 50, "1 " * 400 + "and 168", "word " * 3000], ids=len)
def test_what_cannot_be_read_is_held(piece):
    assert guard(PRODUCT).check(piece).rule == "unreadable"


def test_with_nothing_to_watch_everything_passes():
    assert Guard([]).check("The answer is 168.") is None
