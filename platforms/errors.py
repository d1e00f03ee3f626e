"""Each message is written for whoever reads the page, and quotes nothing that a platform said about a person.

One that a job may store is marked `translatable`, and the page translates it.
"""


class Refused(Exception):
    """Trying again will not help until someone changes something."""


class Unavailable(Refused):
    """The platform is away or busy, which may pass."""
