"""A worksheet, as it was read."""

from documents.document import PICTURE, Document, Portable
from translatable import translatable

MOST_PAGES = 30
MOST_CHARACTERS = 200_000
MOST_LINES = 3000
MOST_QUESTIONS = 200
MOST_MARKS = 100


class Question(Portable):
    text: str
    key: str = ""
    marks: int | None = None
    tolerance: str = ""
    pictures: list[int] = []  # places in the document's pictures


class Worksheet(Portable):
    title: str = ""
    problems: list[Question] = []
    warnings: list[str] = []
    is_guessed: bool = False  # nothing was numbered, so each paragraph was taken for a problem

    def add(self, text: str, key: str = "", marks: float | None = None) -> None:
        """Adds a problem, and moves its pictures out of its text."""
        number, found = len(self.problems) + 1, PICTURE.findall(text)
        for description in (description for description, place in found if place == "lost"):
            advice = translatable("Type it in or add it as a picture, or save the file as a PDF and bring that.")
            self.warnings.append(
                translatable("Problem {number} has something that Meno could not copy: {thing}. {advice}").format(
                    number=number, thing=description or translatable("a picture"), advice=advice
                )
            )
        if marks and (marks != int(marks) or marks > MOST_MARKS):
            self.warnings.append(
                translatable(
                    "Problem {number} is worth {marks:g}, but marks are whole numbers up to {most_marks}."
                ).format(number=number, marks=marks, most_marks=MOST_MARKS)
            )
        if PICTURE.search(key):
            self.warnings.append(
                translatable("The picture in the answer to problem {number} was left out.").format(number=number)
            )
        pictures = list(dict.fromkeys(int(place) for _, place in found if place != "lost"))
        lines = (PICTURE.sub("", line).rstrip() for line in text.splitlines() if not PICTURE.fullmatch(line.strip()))
        self.problems.append(
            Question(
                text="\n".join(lines).strip("\n") or "See the picture.",
                key=PICTURE.sub("", key).strip(),
                marks=min(max(round(marks), 1), MOST_MARKS) if marks else None,
                pictures=pictures,
            )
        )


class Opened(Portable):
    document: Document
    quiz: Worksheet | None = None  # an export needs no splitting


def quoted(text: str, longest: int = 60) -> str:
    words = " ".join(PICTURE.sub("(a picture)", text).split())
    return f"“{words[:longest]}{'…' * (len(words) > longest)}”"
