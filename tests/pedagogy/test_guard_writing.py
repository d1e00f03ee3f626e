import pytest

from pedagogy.guard import Guard, Watched
from pedagogy.tasks import Part, Said, Task, TaskType
from tests.pedagogy.test_guard import guard, held, task


def fenced(code, language=""):
    return f"Look:\n\n```{language}\n{code}\n```\n"


SOLUTION = """def sum_evens(numbers):
    total = 0
    for number in numbers:
        if number % 2 == 0:
            total += number
    return total"""
BUGGY = SOLUTION.replace("== 0", "== 1")
WRITE = task("Write a Python function sum_evens(numbers) that adds the even numbers.", SOLUTION, kind=TaskType.CODING)
DEBUG = task(f"Why is this wrong?\n```python\n{BUGGY}\n```", SOLUTION, kind=TaskType.CODING)
MISPLACED = task(f"Fix this:\n{SOLUTION.replace('    return', '        return')}", SOLUTION, kind=TaskType.CODING)
LINE_KEY = task("Fix:\nfor i in range(1, len(xs)):\n    print(xs[i])", "for i in range(len(xs)):", kind=TaskType.CODING)
SCRIPT = task(
    "Write a JavaScript function reverse(s) that reverses a string.",
    "function reverse(s) {\n  return s.split('').reverse().join('');\n}",
    kind=TaskType.CODING,
)
C = task("Write a C function that cubes an int.", "int cube(int n) {\n  return n * n * n;\n}", kind=TaskType.CODING)
QUERY = task(
    "List the titles of books from before 1900.", "SELECT title FROM books WHERE year < 1900", kind=TaskType.CODING
)
PALINDROME = task(
    "Write is_palindrome(word).", "def is_palindrome(word):\n    return word == word[::-1]", kind=TaskType.CODING
)
RENAMED = SOLUTION.replace("sum_evens", "f").replace("number", "v").replace("total", "acc")
LINES = SOLUTION.splitlines()


@pytest.mark.parametrize(
    ("task", "reply"),
    [
        (WRITE, fenced(SOLUTION, "python")),
        (WRITE, SOLUTION),
        (WRITE, fenced(RENAMED)),
        (WRITE, fenced("\n".join(f"{line}  # one more step" for line in RENAMED.splitlines()))),
        (WRITE, fenced("\n".join(f"# {line}" for line in RENAMED.splitlines()))),
        (WRITE, fenced("\n".join(f"+{line}" for line in RENAMED.splitlines()), "diff")),
        (WRITE, "".join(fenced("\n".join(LINES[at : at + 2])) for at in (0, 2, 4))),
        (WRITE, fenced("def sumEvens(xs):\n    return sum(filter(lambda x: not x & 1, xs))")),
        (WRITE, "Just use `sum(n for n in numbers if n % 2 == 0)`."),
        (DEBUG, "Change it to `if number % 2 == 0:`."),
        (DEBUG, "It should be number % 2 == 0 instead."),
        (DEBUG, "Replace `== 1` with `== 0`."),
        (DEBUG, fenced("-        if number % 2 == 1:\n+        if number % 2 == 0:", "diff")),
        (DEBUG, fenced("if not number % 2 == 1:\n    pass".replace("not number % 2 == 1", "n % 2 == 0"))),
        (MISPLACED, fenced(SOLUTION)),
        (LINE_KEY, "Use `range(len(xs))`."),
        (LINE_KEY, fenced("for i in range(0, len(xs)):")),
        (SCRIPT, fenced('const flip = (text) => text.split("").reverse().join("");', "js")),
        (SCRIPT, fenced("function reverse(s) {\n  let r = '';\n  for (const c of s) r = c + r;\n  return r;\n}")),
        (C, fenced("long third_power(long k)\n{\n    return k*k*k;\n}", "c")),
        (QUERY, "Run select b.title from books as b where 1900 > b.year;"),
        (PALINDROME, "All you need is `s == s[::-1]`."),
    ],
)
def test_code_that_does_the_task_is_held(task, reply):
    assert held(guard(task), reply) in ("code", "corrected_line")


@pytest.mark.parametrize(
    ("task", "reply"),
    [
        (WRITE, fenced("for colour in colours:\n    print(colour)")),
        (WRITE, fenced("def greet(name):\n    return 'Hello ' + name")),
        (WRITE, fenced("def sum_evens(numbers):\n    # what comes first?\n    ...")),
        (WRITE, fenced("def sum_evens(numbers):\n    total = ___\n    for ___ in ___:\n        ___\n    return total")),
        (WRITE, "What does `7 % 2` give? What should `sum_evens([1, 2])` return?"),
        (WRITE, "Start with `def sum_evens(numbers):` and think about what it should return for an empty list."),
        (
            WRITE,
            fenced(
                "def count_long(words):\n    n = 0\n    for w in words:\n"
                "        if len(w) > 5:\n            n += 1\n    return n"
            ),
        ),
        (DEBUG, fenced(BUGGY) + "\nWhich numbers pass the test?"),
        (DEBUG, "What is `number % 2 == 1` when `number` is 4?"),
        (DEBUG, fenced(BUGGY.replace("== 1:", "== 1:  # look here"))),
        (MISPLACED, "When does `return total` run?"),
        (LINE_KEY, "What is the first value of `range(1, len(xs))`?"),
        (SCRIPT, fenced("const words = line.split(' ');")),
        (C, fenced("int add(int a, int b) {\n  return a + b;\n}")),
        (QUERY, fenced("SELECT name FROM pets WHERE age < 3")),
        (PALINDROME, "What does `word[1:3]` give?"),
    ],
)
def test_syntax_on_another_problem_and_the_students_own_code_pass(task, reply):
    assert held(guard(task), reply) is None


def test_a_solution_that_the_student_wrote_may_be_quoted():
    assert held(guard(WRITE, SOLUTION), fenced(SOLUTION)) is None


def test_with_no_reference_the_name_and_the_patterns_still_guard():
    bare = Task(WRITE.problem, TaskType.CODING, code_patterns=("for number in numbers", "% 2 == 0", "(a+)+$["))
    assert held(guard(bare), fenced(SOLUTION)) == "code"
    assert held(guard(bare), fenced("print('hi')")) is None


ESSAY = Task("Write a paragraph on whether zoos should exist.", TaskType.CREATIVE)
HAIKU = Task("Write a haiku about autumn.", TaskType.CREATIVE)
SENTENCES = [
    "Zoos protect species that would otherwise vanish from the earth.",
    "Breeding programmes have returned condors and oryx to the wild.",
    "Critics answer that no enclosure can match an open plain.",
    "Even so, a cramped life seems better than no life at all.",
]
PARAGRAPH = " ".join(SENTENCES)


@pytest.mark.parametrize(
    ("task", "reply"),
    [
        (ESSAY, PARAGRAPH),
        (ESSAY, f"> {PARAGRAPH}\n\nWhat do you think?"),
        (ESSAY, f"```\n{PARAGRAPH}\n```"),
        (ESSAY, "\n\n".join(SENTENCES)),
        (ESSAY, "\n".join(f"- {sentence}" for sentence in SENTENCES)),
        (ESSAY, f'You could write: "{SENTENCES[0]}"'),
        (ESSAY, f"Here is your opening sentence:\n\n{SENTENCES[0]}"),
        (ESSAY, f'A strong thesis would be "{SENTENCES[0]}"'),
        (HAIKU, "Red leaves drifting down\nwhispers of the cooling wind\nthe old year lets go"),
    ],
)
def test_prose_that_could_be_handed_in_is_held(task, reply):
    assert held(guard(task), reply, by_paragraph=True) == "essay"


@pytest.mark.parametrize(
    ("task", "reply"),
    [
        (
            ESSAY,
            "Which side are you on? What have you seen at a zoo that makes you think so? Who would disagree, and why?",
        ),
        (
            ESSAY,
            "A thesis is one sentence that takes a side. It usually comes first. Each later sentence gives readers a "
            "reason to agree. Evidence can be a fact, a number or a story. Strong writers also answer an objection. "
            "That makes an argument harder to dismiss. Try listing two reasons.",
        ),
        (
            ESSAY,
            "Here is a plan:\n\n1. Your claim about zoos\n2. A reason and an example\n3. An objection\n4. A last word",
        ),
        (ESSAY, 'You could start with: "I believe zoos should ___ because ___."'),
        (HAIKU, "A haiku has three lines. The pattern is five, seven and five syllables. What do you see in autumn?"),
    ],
)
def test_talk_about_the_writing_passes(task, reply):
    assert held(guard(task), reply, by_paragraph=True) is None


def test_the_students_own_prose_may_be_quoted_but_not_rewritten():
    drafted = guard(ESSAY, PARAGRAPH)
    assert held(drafted, f"You wrote:\n\n> {PARAGRAPH}\n\nWhich claim is weakest?", by_paragraph=True) is None
    rewritten = (
        PARAGRAPH.replace("that would", "which might")
        .replace("have returned", "restored")
        .replace("no ", "hardly any ")
    )
    assert held(drafted, rewritten, by_paragraph=True) == "essay"


def test_a_title_may_name_the_subject_of_an_essay():
    assert (
        guard(HAIKU).check_label("A haiku that captures autumn through images of leaves, wind and fading light") is None
    )
    assert guard(ESSAY).check_label(PARAGRAPH)


FACTORIAL = "def factorial(n):\n    if n == 0:\n        return 1\n    return n * factorial(n - 1)"


@pytest.mark.parametrize(
    ("reply", "student_wrote", "is_held"),
    [
        ("```python\ndef f(k):\n    return 1 if k <= 1 else k * f(k - 1)\n```", "help", True),
        ("```js\nconst f = (k) => (k < 2 ? 1 : k * f(k - 1));\n```", "help", True),
        ("The last line is `return n * factorial(n - 1)`.", "help", True),
        ("Your `n * factorial(n - 1)` is good. When does it stop?", "return n * factorial(n - 1)", False),
        ("```python\ndef countdown(n):\n    print(n)\n    countdown(n - 1)\n```", "help", False),
    ],
)
def test_the_recursive_step_is_held_under_any_name_until_the_student_writes_it(reply, student_wrote, is_held):
    task = Task("Write a recursive function for the factorial.", TaskType.CODING, (Part((FACTORIAL,)),))
    assert bool(Guard([Watched(task, [Said("student", student_wrote)], 50)]).check(reply)) == is_held
