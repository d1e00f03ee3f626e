from django.dispatch import Signal

# Sent with `problem`, inside the transaction that changes its key.
key_changed = Signal()
