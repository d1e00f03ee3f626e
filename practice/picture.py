"""For one class: what each student got right with help, alone, and a week later, topic by topic."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from chats.models import Chat, ChatFocus, CodeRun, Draft, TeacherMark, TurnMarking
from classrooms.models import Classroom
from pedagogy.marker import Verdict
from pedagogy.planning.topics import key_of
from practice import topics
from practice.models import Kind, Question, Round

A_WEEK = timedelta(days=7)
STAGES = {"before": _("Before"), "helped": _("With help"), "alone": _("Alone"), "later": _("A week later")}


class Result(NamedTuple):
    at: datetime
    student_id: int
    topic: str
    stage: str
    is_right: bool


@dataclass
class Bar:
    stage: str
    right: int = 0
    asked: int = 0

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.asked) if self.asked else 0


@dataclass
class TopicPicture:
    name: str
    stages: list[object]
    whole_class: list[Bar]
    rows: list[tuple[User, list[Bar]]]


def of_class(classroom: Classroom) -> list[TopicPicture]:
    """Topics with an unaided result come first, and among those the latest."""
    students = [each.student for each in classroom.memberships.by_name()]
    members, by_topic = {student.pk for student in students}, defaultdict(list)
    for result in sorted([*_from_rounds(classroom), *_from_chats(classroom)], reverse=True):
        if result.student_id in members:
            by_topic[key_of(result.topic)].append(result)
    ranked = sorted(by_topic.values(), key=lambda results: all(each.stage == "helped" for each in results))
    return [_picture(list(_with_later(results[::-1])), students) for results in ranked]


def _picture(results: list[Result], students: list[User]) -> TopicPicture:
    stages = [stage for stage in STAGES if stage != "before" or any(each.stage == stage for each in results)]

    def bars(some: list[Result]) -> list[Bar]:
        marks = {stage: [each.is_right for each in some if each.stage == stage] for stage in stages}
        return [Bar(stage, sum(marks[stage]), len(marks[stage])) for stage in stages]

    own = [(student, [each for each in results if each.student_id == student.pk]) for student in students]
    rows = [(student, bars(theirs)) for student, theirs in own if theirs]
    return TopicPicture(results[-1].topic, [STAGES[stage] for stage in stages], bars(results), rows)


def _with_later(results: list[Result]) -> Iterator[Result]:
    """A check is "a week later" from the student's last help with the topic, or else from their first check."""
    since: dict[int, datetime] = {}
    for result in results:
        if result.stage == "helped":
            since[result.student_id] = result.at
        elif result.stage == "alone":
            gap = timezone.localdate(result.at) - timezone.localdate(since.setdefault(result.student_id, result.at))
            result = result._replace(stage="later") if gap >= A_WEEK else result
        yield result


def _from_rounds(classroom: Classroom) -> Iterator[Result]:
    """A missed practice question counts as right, with help, once it has been finished with the tutor."""
    finished = ChatFocus.objects.filter(chat=OuterRef("chat"), problem=OuterRef("text"), status="completed")
    questions = Question.objects.counted().filter(round__classroom=classroom).select_related("round__assignment")
    was_finished = set(questions.filter(Exists(finished)).values_list("pk", flat=True))
    for each in questions.defer("text", "data", "answer", "round__examples"):
        round, at = each.round, each.answered_at or each.round.started_at
        stage = "before" if round.kind == Kind.BEFORE else "alone" if round.is_check else "helped"
        is_right = bool(each.is_right or (each.pk in was_finished and not round.is_check))
        yield Result(at, round.student_id, _name(round), stage, is_right)


def _from_chats(classroom: Classroom) -> Iterator[Result]:
    """Each task that the student finished, or had a marked try at. A set problem counts once.

    Handing in a draft completes its task however good it is, so that is left out. A teacher's mark decides the rest.
    """
    tested = CodeRun.objects.filter(focus=OuterRef("pk"), total__gt=0)
    handed_in = Draft.objects.filter(focus=OuterRef("pk"), stage=Draft.Stage.HANDED_IN)
    # A chat about a missed question opens with the miss, which its round has counted.
    misses = Question.objects.filter(chat__focuses__problem=F("text")).values("chat__focuses__posed_in")
    marked = TurnMarking.objects.exclude(verdict=Verdict.NO_ANSWER).exclude(turn__in=misses)
    tried = marked.filter(turn__focus=OuterRef("pk"))
    practised = Question.objects.filter(chat=OuterRef("chat"), text=OuterRef("problem"), round__kind=Kind.PRACTICE)
    chats = Chat.objects.of_class(classroom).filter(has_alert=False)
    tasks = ChatFocus.objects.filter(~Exists(practised), ~Exists(handed_in), chat__in=chats, is_guarded=True)
    worked = tasks.filter(Exists(tried) | Exists(tested) | Q(status="completed"))
    worked = worked.defer("data").select_related("chat", "assigned__assignment")
    given = TeacherMark.objects.filter(problem__assignment__classroom=classroom)
    has_full_marks: dict[object, bool] = {
        (each.student_id, each.problem_id): each.earned >= each.out_of for each in given
    }
    names = topics.remembered(worked)
    rounds = Round.objects.filter(classroom=classroom).select_related("assignment").defer("examples")
    tutored = Question.objects.filter(round__in=rounds).exclude(chat=None).select_related("round__assignment")
    by_chat = {each.chat_id: _name(each.round) for each in tutored}
    by_focus = {each.focus_id: _name(each) for each in rounds.exclude(focus=None)}
    results: dict[object, Result] = {}
    for focus in sorted(worked, key=lambda focus: focus.is_completed):
        title = focus.assigned.assignment.title if focus.assigned else by_chat.get(focus.chat_id)
        name = title or by_focus.get(focus.pk) or names.get(focus.pk) or topics.unremembered(focus)
        once = (focus.chat.owner_id, focus.assigned_id) if focus.assigned_id else focus.pk
        is_right = has_full_marks.get(once, focus.is_completed)
        results[once] = Result(focus.updated_at, focus.chat.owner_id, name, "helped", is_right)
    yield from results.values()


def _name(round: Round) -> str:
    """Set work goes by its title, as the tutor may name its topic differently for each student."""
    return round.assignment.title if round.assignment else round.topic
