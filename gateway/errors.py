"""Why a call failed. Messages are Meno's own words: a server's may quote the student."""


class ModelError(Exception):
    """A call failed for good."""


class Unavailable(ModelError):
    """The server cannot be reached, broke off, or is not running."""
