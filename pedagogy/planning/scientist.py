"""The Learning Scientist plans a lesson from the record and the time, because a tutor in mid-chat over-helps."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from pedagogy.planning.record import Record
from pedagogy.planning.strategies import BLOCKERS, STRATEGIES, Strategy
from pedagogy.planning.topics import Status, Topic
from translatable import translatable

LOW_SUPPORT_FROM = 70  # mean confidence
MEDIUM_SUPPORT_FROM = 45
FEW_HINTS = 1.5


class Support(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Start(StrEnum):
    FRESH = "fresh"  # there is no opening topic
    DUE = "due"
    CHOSEN = "chosen"  # the student asked to review it
    OWN_TASK = "own_task"  # it waits until the student's task is done


@dataclass(frozen=True)
class Reasons:
    """For teachers. They never enter the prompt."""

    support: str
    opening: str
    avoid: str
    strategy: str


@dataclass(frozen=True)
class Plan:
    support: Support
    start: Start
    opening: Topic | None
    avoid: Strategy | None
    strategy: Strategy
    reasons: Reasons


def plan(record: Record, now: datetime, *, review: str = "", has_own_task: bool = False) -> Plan:
    """`review` names a topic that the student chose to go over. One that is not in the record is ignored."""
    support, why_support = _support(record, now)
    start, opening, why_opening = _opening(record, now, review, has_own_task)
    avoid, why_avoid = _avoid(opening)
    strategy, why_strategy = _strategy(record, support, opening, avoid)
    return Plan(support, start, opening, avoid, strategy, Reasons(why_support, why_opening, why_avoid, why_strategy))


def _support(record: Record, now: datetime) -> tuple[Support, str]:
    if not (topics := record.topics):
        return Support.HIGH, translatable("No topic is recorded yet.")
    confidence = sum([topic.confidence_at(now) for topic in topics]) / len(topics)
    hints = sum([topic.hints for topic in topics]) / len(topics)
    # Two decimals, or a mean just short of a threshold would read as on it.
    mean = translatable("Their topics average {text:g} out of 100 today").format(text=round(confidence, 2))
    if confidence >= LOW_SUPPORT_FROM:
        facts = translatable("{mean} ({low_support_from} or more), with {text:g} hints each").format(
            mean=mean, low_support_from=LOW_SUPPORT_FROM, text=round(hints, 2)
        )
        if hints <= FEW_HINTS:
            return Support.LOW, translatable("{facts} (at most {few_hints}).").format(facts=facts, few_hints=FEW_HINTS)
        return Support.MEDIUM, translatable("{facts} (over {few_hints}).").format(facts=facts, few_hints=FEW_HINTS)
    if confidence >= MEDIUM_SUPPORT_FROM:
        return Support.MEDIUM, translatable(
            "{mean} ({medium_support_from} or more, but under {low_support_from})."
        ).format(mean=mean, medium_support_from=MEDIUM_SUPPORT_FROM, low_support_from=LOW_SUPPORT_FROM)
    return Support.HIGH, translatable("{mean} (under {medium_support_from}).").format(
        mean=mean, medium_support_from=MEDIUM_SUPPORT_FROM
    )


def _opening(record: Record, now: datetime, review: str, has_own_task: bool) -> tuple[Start, Topic | None, str]:
    if review and (chosen := record.topic(review)):
        return Start.CHOSEN, chosen, translatable("The student chose to review “{name}”.").format(name=chosen.name)
    if not (due := record.due(now)):
        return Start.FRESH, None, translatable("No topic is due.")
    why = translatable("Of the topics that are due, “{name}” has the lowest confidence today: {text}.").format(
        name=due[0].name, text=due[0].confidence_at(now)
    )
    if has_own_task:
        return Start.OWN_TASK, due[0], translatable("{why} The student's own task comes first.").format(why=why)
    return Start.DUE, due[0], why


def _avoid(opening: Topic | None) -> tuple[Strategy | None, str]:
    if not opening:
        return None, translatable("There is no earlier lesson to go over in another way.")
    if last := STRATEGIES.get(opening.strategy):
        return last, translatable("The strategy last used on “{name}” was {other_name}.").format(
            name=opening.name, other_name=last.name
        )
    return None, translatable("No strategy is recorded on “{name}”.").format(name=opening.name)


def _strategy(record: Record, support: Support, opening: Topic | None, avoid: Strategy | None) -> tuple[Strategy, str]:
    lack = ""
    if support is Support.HIGH:
        lack = translatable("support is high")
    elif opening and opening.status is Status.STRUGGLING:
        lack = translatable("the student is struggling with the topic")
    allowed = [each for each in STRATEGIES.values() if each is not avoid and not (lack and each.needs_foundation)]
    strategy, why = _best_of(allowed, record, opening)
    return strategy, translatable("{why} Those that need a foundation are left out, as {lack}.").format(
        why=why, lack=lack
    ) if lack else why


def _best_of(allowed: list[Strategy], record: Record, opening: Topic | None) -> tuple[Strategy, str]:
    # Were any record enough, the only strategy ever tried would be "best" however often it had failed.
    winning = [(each, t) for each in allowed if (t := record.tallies.get(each.key)) and t.wins > t.losses]
    if winning:
        best, tally = max(winning, key=lambda pair: (pair[1].wins - pair[1].losses, -pair[1].losses))
        return best, translatable(
            "It has worked best for this student (times it helped: {wins}; times it did not: {losses})."
        ).format(wins=tally.wins, losses=tally.losses)
    blocker = BLOCKERS.get(opening.blocker) if opening else None
    if blocker and (default := STRATEGIES[blocker.default_strategy]) in allowed:
        return default, translatable(
            "No approach stands out for this student yet, and this one suits a student who {name}."
        ).format(name=blocker.name)
    return allowed[0], translatable("No approach stands out for this student yet, so the tutor starts with this one.")
