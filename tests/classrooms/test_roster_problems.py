import pytest

from classrooms.rosters import MOST_BYTES, MOST_ROWS, read_file, read_pasted

TOP = "First name,Last name,Email,Student ID\n\nIvy,Tembo,ivy@school.test,51\n"


@pytest.fixture(params=[read_pasted, lambda text: read_file(text.encode())], ids=["pasted", "file"])
def read(request):
    return request.param


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"{'a' * 151},Berg,,", "too long for a name"),
        (f"Hal,{'a' * 151},,", "too long for a name"),
        (f"Hal,{'a' * 200_000},,", "far too long"),
        (f"Hal,Berg,{'a' * 243}@school.test,", "too long for an e-mail address"),
        (f"Hal,Berg,,{'7' * 255}", "too long"),
        ('"Hal\nBo",Berg,,', "several lines"),
        ("InÃ©s,Roca,,", "wrong encoding"),
        ("Pawe?,Berg,,", "wrong encoding"),
        ("Hal,Berg,hal at school,", "not an e-mail address"),
        (",,hal@school.test,", "name is missing"),
        ("hal@school.test,Berg,,", "not a name"),
        ("#REF!,Berg,,", "formula"),
        ("Hal,Berg,,1.2E+11", "rounded"),
        ("Hal,Berg, Jr.,hal@school.test,52", "5 cells where the headings have 4"),
        ("Hal Berg,hal@school.test,52", "3 cells where the headings have 4"),
        ('"Hal,Berg,,', "quotation mark"),
        ('"Hal,Berg,,\nKit,Sato,,\nRex",Oduya,,', "quotation mark"),
        ("Last name,First name,Email,Student ID", "second table"),
        ("Hal,Berg,IVY@school.test,", "same e-mail address"),
        ("Ivy,Tembo,ivy@school.test,52", "two students"),
        ("Hal,Berg" + ",x" * 2000, "more than 2,000 columns"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_problem_names_the_row_and_the_cause(read, row, cause):
    (problem,) = read(TOP + row).problems
    assert problem.startswith("Row 4")
    assert cause in problem
    assert len(problem) < 300


@pytest.mark.parametrize("row", ["H\0al,Berg,,", "H\x1fal,Berg,,", "Hal,Berg,h\x07al@school.test,", "Hal,Berg,,5\x1b2"])
def test_a_character_that_cannot_be_seen_is_refused(read, row):
    (problem,) = read(TOP + row).problems
    assert "control character" in problem or "invisible character" in problem


def test_the_longest_name_and_address_are_accepted(read):
    address = f"{'a' * 64}@{'b' * 63}.{'c' * 63}.{'d' * 56}.test"
    student = read(f"{TOP}{'a' * 150},{'b' * 150},{address},").students[1]
    assert (len(student.given), len(student.family), len(student.email)) == (150, 150, 254)


def test_two_students_may_share_a_name(read):
    roster = read(TOP + "Ivy,Tembo,,")
    assert ([student.row for student in roster.students], roster.problems) == ([3, 4], [])
    assert "Rows 3 and 4 are both called Ivy Tembo" in roster.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no students"),
        ("Name,Role\nHal Berg,teacher", "Row 2 is a teacher"),
        ("First name Last name Email\nIvy Tembo ivy@school.test", "Row 1 looks like headings"),
        ("First name,Perekonnanimi\nIvy,Tembo", "no heading for last names"),
        ("Name,Name\nIvy Tembo,Hal Berg", "two columns headed"),
        ("Berg,Hal\nLast name,First name\nTembo,Ivy", "above the headings"),
        ("Algebra 1\nIvy Tembo\nHal Berg", "has a number in it"),
    ],
)
def test_a_doubtful_list_is_refused(read, text, cause):
    assert cause in read(text).problems[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Tembo,Ivy\nBerg,Hal", "no row of headings"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), ".xls"),
        (b"<html><table><tr><td>Ivy Tembo</td></tr></table></html>", "web page"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=["headless", "pdf", "xls", "html", "broken-zip"],
)
def test_a_file_of_another_kind_is_refused(content, cause):
    roster = read_file(content)
    assert roster.students == []
    assert cause in roster.problems[0]


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_the_limit_on_rows_is_exact(read, heading):
    full = heading + "Ivy Tembo\n" * MOST_ROWS
    assert len(read(full).students) == MOST_ROWS
    over = read(full + "Hal Berg")
    assert over.students == []
    assert "more than 5,000 rows" in over.problems[0]


def test_the_limit_on_size_counts_bytes(read):
    assert "larger than 5 MB" in read("é" * (MOST_BYTES // 2 + 1)).problems[0]


def test_a_flood_of_problems_is_cut_short(read):
    problems = read(TOP + "Hal,Berg,nowhere,\n" * 50).problems
    assert problems[20:] == ["There are 30 more problems."]
