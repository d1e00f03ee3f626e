from celery import shared_task

from classrooms import assigning, drafting
from school import broker


@shared_task
def draft_key(problem_id: int) -> None:
    drafting.draft(problem_id)


@shared_task(expires=30)
def sweep() -> None:
    """Send again each draft that the broker dropped or whose worker died."""
    for problem_id in drafting.due().values_list("pk", flat=True):
        broker.send_on_commit(assigning.DRAFT_KEY, problem_id)
