from django.dispatch import Signal

# A receiver returns whether a student is waiting for a reply, which background calls give way to.
asked_if_busy = Signal()
