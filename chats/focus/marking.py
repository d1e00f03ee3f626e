"""Marks each student message once, and all of them again when the key changes. Call these with the chat locked."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils import timezone

from chats.focus import focus_status
from chats.models import ChatFocus, Message, Turn, TurnMarking
from chats.turn.context import TurnContext
from pedagogy import marker
from pedagogy.marker import Aim, Evidence, Standing
from pedagogy.marker.evidence import LONGEST_QUOTE, NO_EVIDENCE
from pedagogy.marker.exercises import Exercise


def mark(context: TurnContext, evidence: Evidence = NO_EVIDENCE, exercise: Exercise | None = None) -> None:
    """Adds this turn's message to the standing that the last one left. Save the turn afterwards."""
    turn, focus = context.turn, context.turn.focus
    if hasattr(turn, "marking"):
        return
    if exercise:
        turn.tutors_problem = exercise
        turn.is_ticked = exercise.was_just_answered and exercise.key_is_sure and exercise.standing.is_newly_right
    if not focus or turn.pk < focus.posed_in_id:
        return
    if turn.pk == focus.posed_in_id:
        standing = _begin(focus, context.question.text, evidence)
    elif (previous := focus.latest_marking) and previous.pk < turn.pk:
        tutor_said = [said.text for said in context.said_about_focus if said.role == "tutor"]
        message = context.question.text
        standing = marker.hear(focus.task, previous.standing, message, tutor_said=tutor_said, evidence=evidence)
        turn.made_progress = True if standing.just_earned else turn.made_progress
    else:  # it is being tried again after later messages, or earlier ones have no stored marking
        turn.save(update_fields=["focus"])
        mark_again(focus, {turn.pk: evidence})
        turn.marking = TurnMarking.objects.get(turn=turn)
        turn.is_ticked |= _earns_a_tick(focus, turn.marking.standing)
        return
    turn.is_ticked |= _earns_a_tick(focus, standing)
    turn.marking = TurnMarking.of(turn.pk, standing)
    turn.marking.save(force_insert=True)
    _follow(focus, turn.marking, made_progress=bool(turn.made_progress))


def mark_earlier_try(focus: ChatFocus, answer: str) -> None:
    """For a new task that comes with an answer given outside the chat, so that the tutor is told how it was marked."""
    standing = _after_earlier_try(focus, answer, Evidence(Aim.TASK, answer[:LONGEST_QUOTE]))
    (marking := TurnMarking.of(focus.posed_in_id, standing)).save(force_insert=True)
    _follow(focus, marking, made_progress=False)


def mark_again(focus: ChatFocus, new_evidence: Mapping[int, Evidence] | None = None) -> None:
    """Marks the whole conversation about a task from its start, with what was found in each message at the time."""
    evidence = defaultdict(Evidence, new_evidence or {})
    evidence |= {row.pk: row.standing.evidence for row in TurnMarking.objects.filter(turn__focus=focus)}
    task, since = focus.task, Message.objects.filter(turn__focus=focus, turn__gte=focus.posed_in_id).conversation()
    standing, tutor_said = marker.begin(task), list[str]()
    standings: dict[int, Standing] = {focus.posed_in_id: standing}
    for turn_id, role, text in since.values_list("turn", "role", "text"):
        if role == Message.Role.TUTOR:
            tutor_said.append(text)
        elif turn_id == focus.posed_in_id:
            standing = standings[turn_id] = _begin(focus, text, evidence[turn_id])
        else:
            standing = marker.hear(task, standing, text, tutor_said=tutor_said, evidence=evidence[turn_id])
            standings[turn_id] = standing
    markings = TurnMarking.objects.bulk_create(
        [TurnMarking.of(turn_id, each) for turn_id, each in standings.items()],
        update_conflicts=True,
        unique_fields=["turn"],
        update_fields=["verdict", "data"],
    )
    _move_ticks(focus, {turn_id: each for turn_id, each in standings.items() if each.evidence.aim is not Aim.EXERCISE})
    _follow(focus, markings[-1], made_progress=False)


def _begin(focus: ChatFocus, message: str, evidence: Evidence) -> Standing:
    if focus.assigned_id:
        return marker.begin(focus.task, evidence, pasted_as=message)
    added = message[len(focus.problem) :] if message.startswith(focus.problem) else ""
    if evidence.aim is Aim.TASK and added and evidence.quote in added:
        return _after_earlier_try(focus, evidence.quote, evidence)
    return marker.begin(focus.task, evidence)


def _after_earlier_try(focus: ChatFocus, answer: str, evidence: Evidence) -> Standing:
    """The message that posed the task holds the problem, and then an answer that is no part of it."""
    return marker.hear(focus.task, marker.begin(focus.task), answer, evidence=evidence)


def _earns_a_tick(focus: ChatFocus, standing: Standing) -> bool:
    return focus.is_guarded and focus.details.key_is_sure and standing.is_newly_right


def _move_ticks(focus: ChatFocus, standings: Mapping[int, Standing]) -> None:
    """The turns that change take the revision that the chat is about to be published at, so open pages redraw them."""
    ticked = {turn_id for turn_id, standing in standings.items() if _earns_a_tick(focus, standing)}
    for is_ticked, turn_ids in ((True, ticked), (False, standings.keys() - ticked)):
        changed = Turn.objects.filter(pk__in=turn_ids).exclude(is_ticked=is_ticked)
        changed.update(is_ticked=is_ticked, revision=focus.chat.revision + 1)


def _follow(focus: ChatFocus, latest: TurnMarking, *, made_progress: bool) -> None:
    """Brings the focus up to date with its latest marking."""
    before, details = (focus.status, focus.data), focus.details
    for part, is_done in zip(details.parts, latest.standing.done, strict=True):
        part.done = is_done
    if details != focus.details:
        focus.details = details
    focus.latest_marking, focus.updated_at = latest, timezone.now()
    has_begun = latest.pk > focus.posed_in_id or latest.standing.has_tried
    is_first_try = focus.status == ChatFocus.Status.NOT_STARTED and has_begun
    if not focus.is_completed and (is_first_try or made_progress):
        focus.status = ChatFocus.Status.IN_PROGRESS
    if (focus.status, focus.data) == before:
        focus.save(update_fields=["latest_marking", "updated_at"])
    else:
        focus_status.publish(focus, texts_may_differ=focus.data != before[1])
