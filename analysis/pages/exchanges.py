"""The Chat Analysis page: a row for each exchange."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from analysis.models import MessageAnalysis
from analysis.pages import chart, summary, wording
from chats import access
from chats.live import page
from chats.models import Chat, HeldPiece, Job, Message, Turn
from learners import records
from learners.models import StyleEntry, TopicEntry
from pedagogy.marker import Verdict
from pedagogy.planning.methodologies import METHODOLOGIES
from school.stored_texts import translated

Role = Message.Role
VERDICTS = {
    Verdict.RIGHT: gettext_lazy("Right"),
    Verdict.PARTLY: gettext_lazy("Right so far"),
    Verdict.WRONG: gettext_lazy("Wrong"),
}


@dataclass
class Exchange:
    number: int
    turn: Turn
    rows: dict[str, Message]
    held: list[HeldPiece]
    has_failed: bool
    saves: list[TopicEntry | StyleEntry]

    @property
    def rating(self) -> MessageAnalysis | None:
        return getattr(self.rows.get(Role.STUDENT), "analysis", None)

    @property
    def shaping(self) -> MessageAnalysis | None:
        return getattr(self.rows.get(Role.TUTOR), "analysis", None)

    @property
    def verdict(self) -> str:
        """The stored marking in words, or nothing if the message held no answer."""
        if not (standing := self.turn.marked):
            return ""
        if standing.latest.is_step:
            return gettext("A step, not a try at the answer.")
        exercise, outcome = self.turn.tutors_problem, standing.latest.outcome
        about = gettext(", on a problem that Meno set") if exercise and exercise.was_just_answered else ""
        is_a_guess = standing.must_show_working and outcome is not Verdict.WRONG
        caveat = gettext(" It follows guesses, so Meno asks for working first.") if is_a_guess else ""
        return f"{VERDICTS[outcome]}{about}.{caveat}" if outcome in VERDICTS else ""

    @property
    def methodology(self) -> str:
        key = self.shaping.methodology if self.shaping else ""
        if key not in METHODOLOGIES:
            return key
        return f"{key.upper()} ({', '.join(translated(part).capitalize() for part in METHODOLOGIES[key].parts)})"

    @property
    def hidden(self) -> list[tuple[str, str]]:
        """What only the tutor was told, each with its heading."""
        rows = [row for row in self.rows.values() if row.permission == Message.Permission.ADMIN]
        return [(str(wording.HIDDEN_MESSAGES.get(row.role, row.role)), row.text) for row in rows]


def context(chat: Chat, user: User, *, since: int = -1) -> dict[str, Any]:
    """`since` is the revision that the page already has."""
    changed = {"turn__chat": chat, "turn__revision__gt": since}
    rows: dict[int, dict[str, Message]] = defaultdict(dict)
    for row in Message.objects.filter(**changed).exclude(text="").select_related("analysis"):
        rows[row.turn_id][row.role] = row
    others_work = access.other_classes_work(user, chat)
    held = defaultdict(list)
    for piece in HeldPiece.objects.filter(**changed).exclude(turn__focus__in=others_work):  # they may hold the key
        held[piece.turn_id].append(piece)
    failed = Job.objects.filter(**changed, status=Job.Status.FAILED, task__startswith="analysis.")
    failed_turns = set(failed.values_list("turn", flat=True))

    saves = records.entries_by_turn(list(rows))

    exchanges, number = [], 0
    for turn in chat.turns.select_related("picture", "marking", "focus"):
        number += turn.status != Turn.Status.ASIDE
        if turn.pk in rows:
            if turn.focus_id in others_work:  # the selector may have solved the problem in its brief
                rows[turn.pk].pop(Role.BRIEF, None)
            found = (rows[turn.pk], held[turn.pk], turn.pk in failed_turns, saves.get(turn.pk, []))
            exchanges.append(Exchange(number, turn, *found))
    asked = Message.objects.filter(turn__chat=chat, role=Role.STUDENT)
    return {
        "chat": chat,
        "summary": summary.of(chat),
        "exchanges": exchanges,
        "focuses": [page.focus_shown(each, supervises=each.pk not in others_work) for each in chat.focuses.reverse()],
        "chart": chart.across(list(asked.values_list("analysis__competency", "helpfulness"))),
    }
