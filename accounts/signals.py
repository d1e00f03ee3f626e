from django.dispatch import Signal

# Sent with `user` before each frame. A receiver returns what any page of theirs should know, as a dict.
asked_for_news = Signal()
