"""One turn, as the workers run it: the selector and the focus call side by side, then the reply."""

from chats import calls, focus, lineup, notes
from chats.jobs import Lease
from chats.lesson import Lesson
from chats.models import Job, Turn
from chats.reply import Reply
from gateway import errors

FAILURES: dict[type[Exception], Turn.Failure] = {
    errors.Unavailable: Turn.Failure.UNAVAILABLE,
    errors.TimedOut: Turn.Failure.TIMED_OUT,
    errors.Busy: Turn.Failure.BUSY,
    errors.Refused: Turn.Failure.REFUSED,
    errors.Filtered: Turn.Failure.FILTERED,
    errors.TooLong: Turn.Failure.TOO_LONG,
    errors.Garbled: Turn.Failure.GARBLED,
}


def select_methodology(lease: Lease) -> None:
    selection = None if notes.is_briefed(lease.turn) else calls.select_methodology(lease)
    with lease.writing(then=Job.Status.DONE) as turn:
        if selection:
            notes.save_brief(turn, selection)
        lineup.reply_once_prepared(turn)


def extract_focus(lease: Lease) -> None:
    finding = None if lease.turn.focus_is_known else focus.find(lease)
    with lease.writing(then=Job.Status.DONE) as turn:
        if finding:
            focus.record(turn, finding)
        lineup.reply_once_prepared(turn)


def write_reply(lease: Lease) -> None:
    standing, lesson = focus.mark_latest(lease.turn), Lesson.of(lease.turn)
    with lease.writing() as turn:
        focus.record_marking(turn, standing)
        notes.save_for_reply(turn, standing, lesson.plan)
    Reply(lease, lesson, standing).write()
    with lease.writing(then=Job.Status.DONE) as turn:
        lineup.end(turn, Turn.Status.DONE)
        lineup.begin_next(turn.chat)


# What follows when one of those three fails for good.


def keep_methodology(turn: Turn, error: Exception) -> None:
    notes.save_fallback_brief(turn)
    lineup.reply_once_prepared(turn)


def go_on_without_focus(turn: Turn, error: Exception) -> None:
    focus.carry_on(turn)
    lineup.reply_once_prepared(turn)


def fail(turn: Turn, error: Exception) -> None:
    failure = next((code for kind, code in FAILURES.items() if isinstance(error, kind)), Turn.Failure.INTERNAL)
    lineup.end(turn, Turn.Status.FAILED, failure)
    lineup.begin_next(turn.chat)
