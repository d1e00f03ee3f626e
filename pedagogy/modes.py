"""The two ways to talk with Meno. Only the person chatting moves between them."""

import re
from enum import StrEnum


class Mode(StrEnum):
    TUTOR = "tutor"
    CHAT = "chat"


def offers_tutor_mode(reply: str) -> bool:
    """The prompt has the tutor keep this name in every language, so that a page can add the button."""
    return re.search(r"\btutor[\s*-]+mode\b", reply.replace("_", " "), re.IGNORECASE) is not None
