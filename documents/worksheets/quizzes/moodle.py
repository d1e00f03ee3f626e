"""Reads Moodle's XML export."""

import base64
from typing import Any

from documents.readers.album import Album
from documents.worksheets.quizzes.kinds import Quiz, number_in
from documents.worksheets.quizzes.markup import text_of
from documents.worksheets.sheet import Worksheet
from translatable import translatable

NAMES = {
    "cloze": translatable("embedded answers (cloze)"),
    "multianswer": translatable("embedded answers (multianswer, or cloze)"),
    "ddwtos": translatable("drag and drop into text (ddwtos)"),
    "ddimageortext": translatable("drag and drop onto image (ddimageortext)"),
    "ddmarker": translatable("drag and drop markers (ddmarker)"),
    "gapselect": translatable("select missing words (gapselect)"),
}


def read(root: Any, album: Album) -> Worksheet:
    quiz = Quiz()
    for question in root.iter("question"):
        if question.get("type") == "category":
            quiz.sheet.title = question.findtext("category/text", "").rpartition("/")[2].strip()
        else:
            _add(quiz, question, album)
    return quiz.finished()


def _add(quiz: Quiz, question: Any, album: Album) -> None:
    kind, marks = question.get("type", "unnamed"), number_in(question.findtext("defaultgrade"))
    text = _text(question.find("questiontext"), album) or question.findtext("name/text", "")
    answers = [(each, number_in(each.get("fraction")) or 0) for each in question.findall("answer")]
    best = max((share for _, share in answers), default=0)
    accepted = [each for each, share in answers if share == best > 0]
    written = [each.findtext("text", "").strip() for each in accepted]
    match kind:
        case "description":
            quiz.passage(text)
        case "essay":
            quiz.open(text, marks)
        case "multichoice":
            takes_several = question.findtext("single", "true").strip() in ("false", "0")
            options = [(_text(each, album), share > 0 and (takes_several or share == best)) for each, share in answers]
            quiz.choice(text, options, marks)
        case "truefalse" if written:
            quiz.true_or_false(text, written[0].lower() == "true", marks)
        case "numerical" if written and (value := number_in(written[0])) is not None:
            quiz.number(text, value, number_in(accepted[0].findtext("tolerance")) or 0, marks)
        case "shortanswer" | "numerical" | "truefalse":
            quiz.short(text, [answer.strip("*") for answer in written], marks)
        case "matching" | "match":
            pairs = [(_text(each, album), each.findtext("answer/text", "")) for each in question.iter("subquestion")]
            quiz.parts(translatable("matching"), text, pairs, [answer for _, answer in pairs], marks)
        case _:
            quiz.lacks(NAMES.get(kind, kind), f"{question.findtext('name/text', '')}: {text}")


def _text(holder: Any, album: Album) -> str:
    if holder is None:
        return ""
    text = str(holder.findtext("text", ""))
    if holder.get("format") in ("plain_text", "markdown"):
        return text.strip()
    files = {each.get("name", ""): base64.b64decode(each.text or "") for each in holder.iter("file")}
    return text_of(text, files, album)
