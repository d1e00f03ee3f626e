"""Scores one student's work on one problem: by the marker, by the tests, or on marking points."""

from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from django.db import models
from django.utils.translation import gettext_lazy

from chats.marks.work import SentMessage, Work
from chats.models import ChatFocus, Proposal
from classrooms.models import Problem
from pedagogy import marker
from pedagogy.marker import Verdict
from pedagogy.rubrics import points as rubrics

FULL, NOTHING = Fraction(1), Fraction(0)


class Source(models.TextChoices):
    NONE = "none", gettext_lazy("No answer yet")
    UNMARKED = "unmarked", gettext_lazy("Not marked yet")
    MARKER = "marker", gettext_lazy("Marked against the key")
    TESTS = "tests", gettext_lazy("Marked by the tests")
    COMPLETED = "completed", gettext_lazy("A teacher marked it complete")
    TEACHER = "teacher", gettext_lazy("Given by a teacher")
    POINTS = "points", gettext_lazy("Proposed by the model, on the marking points")
    DRAFTED_KEY = "drafted_key", gettext_lazy("Proposed, as the key is the model's and nobody has confirmed it")
    CHECKER = "checker", gettext_lazy("Proposed, as only the model has judged it complete")


SETTLED = (Source.MARKER, Source.TESTS, Source.COMPLETED, Source.TEACHER)


@dataclass(frozen=True)
class Score:
    source: Source = Source.NONE
    share: Fraction | None = None  # of the problem's marks
    tries: int = 0  # up to the one that finished it
    wrong_tries: int = 0
    finished_at: datetime | None = None
    is_right_first_time: bool | None = None  # None where no try is right or wrong, as in an essay
    proposal: Proposal | None = None


class Scorer:
    def __init__(self, problem: Problem) -> None:
        details = problem.details
        self.points, self.worth = problem.points, problem.worth
        self.marks_by_part = problem.marks_by_part
        self.tests_digest = details.tests_digest if details else ""
        self.can_mark = bool(details and marker.can_mark(details.task(problem.text)))
        self.is_written_work = problem.is_written_work
        self.is_sure = bool(details and details.key_is_sure) or problem.has_own_tests

    def score(self, work: Work) -> Score:
        if self.points:
            return self._on_points(work)
        score = (
            self._by_tests(work) if self.tests_digest else self._by_marker(work) if self.can_mark else _untried(work)
        )
        completions = {focus.details.completed_automatically for focus in work.focuses if focus.is_completed}
        if False in completions:
            return replace(score, source=Source.COMPLETED, share=FULL)
        if completions and score.share != FULL and not self.is_written_work:
            return replace(score, source=Source.CHECKER, share=FULL)
        if score.source in SETTLED and not self.is_sure:
            return replace(score, source=Source.DRAFTED_KEY)
        return score

    def _on_points(self, work: Work) -> Score:
        current = (each for each in work.proposals if each.rubric_digest == rubrics.digest(self.points))
        if not (proposal := next((each for each in current if each.pk == work.main_focus.pk), None)):
            return _untried(work)
        share = Fraction(sum(award.marks for award in proposal.awards), sum(point.marks for point in self.points))
        return replace(_untried(work), source=Source.POINTS, share=share, proposal=proposal)

    def _by_marker(self, work: Work) -> Score:
        """A part that was once got right stays earned. A key that is corrected marks every message again."""
        standings = [(each, each.standing) for each in work.messages if each.standing and not each.is_start]
        finished = next((each for each, standing in standings if standing.is_complete), None)
        verdicts = [each.verdict for each, _ in standings if not finished or each.turn_id <= finished.turn_id]
        tries, wrong = len(verdicts) - verdicts.count(Verdict.NO_ANSWER), verdicts.count(Verdict.WRONG)
        done = set[int]().union(*(_parts_earned(focus, work.messages) for focus in work.focuses))
        if not (tries or done):
            return Score()
        earned = sum(marks for part, marks in enumerate(self.marks_by_part) if part in done)
        share = Fraction(earned, sum(self.marks_by_part))
        was_told = any(standing.told for each, standing in standings if each == finished)
        is_first_time = share == FULL and not wrong and not was_told
        return Score(Source.MARKER, share, tries, wrong, finished and finished.sent_at, is_first_time)

    def _by_tests(self, work: Work) -> Score:
        """The best run counts, of those against the tests as they are now."""
        if not (counted := [run for run in work.runs if run.tests_digest == self.tests_digest and run.total]):
            return Score(Source.UNMARKED) if work.runs else _untried(work)
        reopened = {focus.pk for focus in work.focuses if _is_reopened(focus)}
        shares = [
            Fraction(run.passed, run.total) for run in counted if run.passed < run.total or run.focus_id not in reopened
        ]
        share = max(shares, default=NOTHING)
        passed_at = next((run.created_at for run in counted if run.passed == run.total), None)
        tries = sum(not run.is_repeat and (not passed_at or run.created_at <= passed_at) for run in work.runs)
        return Score(
            Source.TESTS, share, tries, max(tries - bool(passed_at), 0), passed_at, share == FULL and tries == 1
        )


def _untried(work: Work) -> Score:
    """For work that plain code cannot mark. Each hand-in is a try."""
    if work.hand_ins:
        return Score(Source.UNMARKED, tries=len(work.hand_ins), finished_at=work.hand_ins[-1].saved_at)
    has_begun = (
        any(not each.is_start for each in work.messages) or work.main_focus.status != ChatFocus.Status.NOT_STARTED
    )
    return Score(Source.UNMARKED if has_begun else Source.NONE)


def _parts_earned(focus: ChatFocus, messages: list[SentMessage]) -> set[int]:
    """A teacher who reopens a problem that the marker took to be right has set those answers aside."""
    own = [(each.turn_id, each.standing) for each in messages if each.standing and each.focus_id == focus.pk]
    reopened_after = focus.reopened_after_id or 0
    if _is_reopened(focus) and any(standing.is_complete for turn_id, standing in own if turn_id <= reopened_after):
        later = [standing for turn_id, standing in own if turn_id > reopened_after]
        return {
            part
            for each in later
            for part, done in enumerate(each.done)
            if done and each.latest.verdicts[part] is Verdict.RIGHT
        }
    return {part for _, standing in own for part, is_done in enumerate(standing.done) if is_done}


def _is_reopened(focus: ChatFocus) -> bool:
    return bool(focus.reopened_after_id) and not focus.is_completed
