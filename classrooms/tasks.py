from celery import shared_task


@shared_task(expires=30)
def sweep() -> None:
    """Send again each draft of a key that was dropped."""
