"""What is sent to a model."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

_ASCII_PIECE = re.compile(r" ?(?:[A-Z]?[a-z]{1,4}|[A-Z]{1,2})| {2,8}|[\x00-\x7f]")


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # JSON as the model wrote it, unchecked
    extra: Mapping[str, Any] | None = field(default=None, repr=False)  # Gemini rejects a call sent back without it


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    text: str
    tool_calls: tuple[ToolCall, ...] = ()  # what an assistant message asked for
    tool_call_id: str = ""  # the call that a tool message answers


def estimate_tokens(text: str) -> int:
    """A count that errs high. Small vocabularies spend a token on each digit and sign, and more on other scripts."""
    extra_bytes = len(text.encode(errors="replace")) - len(text)
    return len(_ASCII_PIECE.findall(text)) + extra_bytes + extra_bytes // 4


def alternating(messages: Iterable[Message]) -> list[Message]:
    """The one shape that every chat template takes: a leading system message, then turns that start with the user's."""
    turns: list[Message] = []
    for message in messages:
        if not (message.text.strip() or message.tool_calls or message.role == "tool"):
            continue
        if message.role == "system" and turns and turns[-1].role != "system":
            # Moving it to the top would change the prefix that the server has cached.
            message = replace(message, role="user")
        if turns and turns[-1].role == message.role != "tool":
            earlier = turns.pop()
            text = "\n\n".join(filter(None, [earlier.text, message.text]))
            message = Message(message.role, text, earlier.tool_calls + message.tool_calls)
        turns.append(message)
    first = 1 if turns and turns[0].role == "system" else 0
    if len(turns) == first or turns[first].role != "user":
        turns.insert(first, Message("user", "..."))
    return turns
