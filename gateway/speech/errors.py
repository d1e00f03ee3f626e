"""Why speech failed, beyond the ways in which any call can."""

from gateway.errors import ModelError, Refused, Unavailable


class BadRecording(ModelError):
    """The message is for the student."""


class RecordingTooLong(BadRecording):
    """Over the limit in seconds or in bytes."""


class UnreadableRecording(BadRecording):
    """Damaged, or not sound in a form that browsers record."""


class NotInstalled(Refused):
    """Local speech was asked for without the `voice` extra."""


class NotReady(Unavailable):
    """A local model is still being fetched. The message says how far it has got, and is fit for a student."""
