"""Reads QTI 1.2, as Canvas exports it: the XML by itself, or the ZIP that also holds its pictures."""

from collections.abc import Mapping
from typing import Any

from documents.document import Unreadable
from documents.readers.album import Album
from documents.worksheets.quizzes.kinds import Quiz, number_in
from documents.worksheets.quizzes.markup import parse_xml, text_of
from documents.worksheets.sheet import Worksheet
from translatable import translatable

# Common Cartridge's names for the same kinds.
PROFILES = {"multiple_response": "multiple_answers", "fib": "short_answer", "pattern_match": "short_answer"}


def read_archive(parts: dict[str, bytes], album: Album) -> Worksheet | None:
    """None if the ZIP is no export of a quiz."""
    names = [name for name in sorted(parts) if name.endswith((".xml", ".qti")) and "__MACOSX" not in name]
    quizzes = [name for name in names if b"<questestinterop" in parts[name][:2000]]
    # A whole course holds each quiz twice, and the second copy has all of Canvas's kinds of question.
    quizzes = [name for name in quizzes if "non_cc_assessments" in name] or quizzes
    if quizzes:
        return read([parse_xml(parts[name]) for name in quizzes], parts, album)
    if any(name.endswith("imsmanifest.xml") for name in names):
        raise Unreadable(
            translatable("This package holds no quiz in QTI 1.2, the version that Canvas exports. Meno reads no other.")
        )
    return None


def read(roots: list[Any], files: Mapping[str, bytes], album: Album) -> Worksheet:
    titles = [each.get("title", "") for root in roots for each in root.iter("assessment")]
    quiz = Quiz(titles[0] if titles else "")
    if len(titles) > 1:
        quiz.sheet.warnings.append(
            translatable("This export holds {count} quizzes, and they were read as one.").format(count=len(titles))
        )
    for root in roots:
        if root.find(".//sourcebank_ref") is not None:
            quiz.sheet.warnings.append(
                translatable("Some questions are drawn from a question bank, which is not in the export.")
            )
        for item in root.iter("item"):
            Item(item, files, album).add_to(quiz)
    return quiz.finished()


class Item:
    def __init__(self, element: Any, files: Mapping[str, bytes], album: Album) -> None:
        self._element, self._files, self._album = element, files, album
        fields = element.iter("qtimetadatafield")
        self._fields = {
            each.findtext("fieldlabel", "").strip(): each.findtext("fieldentry", "").strip() for each in fields
        }
        self._responses = list(element.iter("response_lid"))
        # What earns marks. The other conditions only choose feedback.
        self._scoring = [
            each.find("conditionvar")
            for each in element.iter("respcondition")
            if (number_in(each.findtext("setvar")) or 0) > 0 and each.find("conditionvar") is not None
        ]

    @property
    def kind(self) -> str:
        profile = self._fields.get("cc_profile", "").removeprefix("cc.").partition(".")[0]
        named = self._fields.get("question_type", "").removesuffix("_question") or PROFILES.get(profile, profile)
        return str(named or ("multiple_choice" if self._responses else "short_answer"))

    def add_to(self, quiz: Quiz) -> None:
        marks, kind = number_in(self._fields.get("points_possible")), self.kind
        text = self._text(self._element.find("presentation")) or self._element.get("title", "")
        match kind:
            case "text_only":
                quiz.passage(text)
            case "essay":
                quiz.open(text, marks)
            case "multiple_choice" | "multiple_answers" | "true_false" if self._responses:
                quiz.choice(text, self._options(self._responses[0]), marks)
            case "numerical" if self._scoring:
                self._add_number(quiz, text, marks)
            case "short_answer" | "numerical":
                quiz.short(text, self._accepted(), marks)
            case "matching" | "fill_in_multiple_blanks" | "multiple_dropdowns":
                self._add_parts(quiz, text, marks)
            case _:
                quiz.lacks(kind.replace("_", " "), text)

    def _add_number(self, quiz: Quiz, text: str, marks: float | None) -> None:
        def bound(*names: str) -> float | None:
            return next((number_in(each.text) for each in self._scoring[0].iter(*names)), None)

        exact, low, high = bound("varequal"), bound("vargte", "vargt"), bound("varlte", "varlt")
        if low is None or high is None:
            quiz.short(text, self._accepted(), marks)
        else:
            quiz.number(text, (low + high) / 2 if exact is None else exact, (high - low) / 2, marks)
        if len(self._scoring) > 1:
            warning = translatable("Problem {number} accepted {count} answers. Its key is the first.")
            quiz.warn(warning, count=len(self._scoring))

    def _add_parts(self, quiz: Quiz, text: str, marks: float | None) -> None:
        pairs, offered = [], []
        for response in self._responses:
            options = self._options(response)
            pairs.append((self._text(response), next((option for option, is_right in options if is_right), "")))
            offered += [option for option, _ in options]
        if self.kind != "matching":
            # A blank's name is often its answer.
            for number, (name, _) in enumerate(pairs, start=1):
                text = text.replace(f"[{name}]", f"[blank {number}]")
            pairs = [(f"What goes in blank {number}?", answer) for number, (_, answer) in enumerate(pairs, start=1)]
        is_typed = self.kind == "fill_in_multiple_blanks"
        quiz.parts(self.kind.replace("_", " "), text, pairs, [] if is_typed else offered, marks)

    def _accepted(self, response: str | None = None) -> list[str]:
        tests = [each for condition in self._scoring for each in condition.iter("varequal")]
        wanted = [each for each in tests if each.getparent().tag != "not" and response in (None, each.get("respident"))]
        return [(each.text or "").strip() for each in wanted]

    def _options(self, response: Any) -> list[tuple[str, bool]]:
        right = self._accepted(response.get("ident"))
        options = [(self._text(each), each.get("ident") in right) for each in response.iter("response_label")]
        return [(text, is_right) for text, is_right in options if text]

    def _text(self, holder: Any) -> str:
        paths = ("material/mattext", "flow/material/mattext", "flow_mat/material/mattext")
        pieces = [] if holder is None else [each for path in paths for each in holder.findall(path)]
        return "\n".join(
            text_of(each.text or "", self._files, self._album)
            if "html" in each.get("texttype", "")
            else (each.text or "").strip()
            for each in pieces
        )
