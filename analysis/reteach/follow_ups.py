"""A follow-up is a draft assignment for the students who made one mistake."""

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext

from analysis.models import DRAFT_FOLLOW_UP, AssignmentJob, FollowUp
from analysis.reteach import calls
from analysis.reteach.mistakes import Mistake
from classrooms import assigning, live
from classrooms.models import Assignment
from gateway.errors import Garbled
from gateway.messages import shorten
from pedagogy.calls import reteaching
from school import jobs
from school.jobs import Lease

MOST_EXAMPLES = 3


@transaction.atomic
def begin(source: Assignment, mistakes: list[Mistake]) -> Assignment:
    """If this mistake has a draft already, the students join it. The title leaves the mistake out, as it is a hint."""
    Assignment.objects.select_for_update(no_key=True).get(pk=source.pk)  # two teachers' clicks take turns
    name, students = mistakes[0].name, {each.student.pk for each in mistakes}
    if begun := source.follow_ups.filter(mistake__iexact=name, assignment__is_draft=True).first():
        begun.assignment.students.add(*students)
        live.changed(source.classroom_id)
        return begun.assignment
    earlier = source.follow_ups.count()
    wording = gettext("Follow-up {number} to {title}") if earlier else gettext("Follow-up to {title}")
    title = Truncator(wording.format(number=earlier + 1, title=source)).chars(100)
    made = Assignment(classroom=source.classroom, title=title, helpfulness=source.helpfulness, is_draft=True)
    assigning.save(made, [], students=students)
    examples = list(dict.fromkeys(each.problem.text_for_a_model for each in mistakes))[:MOST_EXAMPLES]
    FollowUp.objects.create(assignment=made, source=source, mistake=name, examples=examples)
    jobs.enqueue(AssignmentJob, made.pk, DRAFT_FOLLOW_UP)
    return made


def draft(lease: Lease[AssignmentJob]) -> None:
    """The model writes only the problems. Their keys are then worked out or drafted, as any problem's is."""
    follow_up = lease.job.assignment.follow_up

    def question(room: int) -> str:
        share = room // (len(follow_up.examples) + 1)
        return reteaching.follow_up_question(follow_up.mistake, [shorten(each, share) for each in follow_up.examples])

    drafted = calls.ask(lease, "follow_up", question, reteaching.FollowUpProblems)
    if not (texts := reteaching.usable_problems(drafted, follow_up.examples)):
        raise Garbled("The model wrote no new problem.")
    edits = lease.while_waiting_for(lambda: [assigning.ProblemEdit({"text": text}) for text in texts])
    with lease.holding(then=AssignmentJob.Status.DONE) as job:
        if job.assignment.is_draft and not job.assignment.problems.exists():  # the teacher may have written their own
            assigning.save(job.assignment, edits)
        calls.tell_pages(job)
