"""How one model wants its requests written, learned from what it rejects and how it answers."""

import threading
from base64 import b64encode
from collections.abc import Set
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from gateway.calls import Call
from gateway.messages import Message, alternating
from gateway.schemas import strict_schema
from gateway.server import Server

Format = Literal["json_schema", "json_object", "none"]
_FORMATS: tuple[Format, ...] = ("json_schema", "json_object")

REASONING_TOKENS = 8192
# A student can coax a lone closing tag out of any model, and that must not end streaming for the school for good.
REPLIES_TO_CLEAR_DOUBT = 20


class Dialect:
    """Shared by every thread that calls the model."""

    def __init__(self) -> None:
        self.avoids: frozenset[str] = frozenset()  # fields of a request, and formats by schema
        self.reasons = False
        self._doubt = 0
        self._lock = threading.Lock()

    @property
    def reasons_untagged(self) -> bool:
        return self._doubt > 0

    def learn_to_avoid(self, things: Set[str]) -> None:
        with self._lock:
            self.avoids |= things

    def note_reply(self, *, lone_tag: bool) -> None:
        with self._lock:
            self._doubt = REPLIES_TO_CLEAR_DOUBT if lone_tag else max(0, self._doubt - 1)


def reasoning_allowance(server: Server) -> int:
    return min(REASONING_TOKENS, server.window // 4)


def format_name(mode: Format, schema: type[BaseModel]) -> str:
    # By schema, so that one which a server cannot enforce does not cost the others their enforcement.
    return f"{mode}:{schema.__module__}.{schema.__qualname__}"


def best_format(schema: type[BaseModel], avoids: Set[str]) -> Format:
    return next((mode for mode in _FORMATS if format_name(mode, schema) not in avoids), "none")


def request_body(
    server: Server, call: Call, messages: list[Message], limit: int, schema: type[BaseModel] | None, avoids: Set[str]
) -> dict[str, Any]:
    if "system" in avoids and messages[0].role == "system":
        messages = alternating([Message("user", messages[0].text), *messages[1:]])
    # A typed answer is no use until it is whole. But a serial server may notice a hang-up only while it streams.
    streams = schema is None or server.serial or bool(server.slots)
    body = {
        "model": call.model or server.model,
        "messages": [_written(message) for message in messages],
        "stream": streams,
        "stream_options": {"include_usage": True} if streams else None,
        # The older name comes first because Ollama ignores the newer one without a word.
        "max_completion_tokens" if "max_tokens" in avoids else "max_tokens": limit,
        "temperature": call.temperature,
        "store": False if server.base_url is None else None,  # or an OpenAI project's own setting may keep the chats
        "id_slot": server.slots.get(call.kind),
        "tools": written_tools(call) or None,
        "response_format": schema and _response_format(server, schema, best_format(schema, avoids)),
    }
    return {field: value for field, value in body.items() if value is not None and field not in avoids}


def written_tools(call: Call) -> list[dict[str, Any]]:
    functions = [
        {"name": tool.name, "description": tool.description, "parameters": _parameters(tool.arguments)}
        for tool in call.tools
    ]
    return [{"type": "function", "function": function} for function in functions]


@cache
def _parameters(arguments: type[BaseModel]) -> dict[str, Any]:
    return arguments.model_json_schema()


def _response_format(server: Server, schema: type[BaseModel], mode: Format) -> dict[str, Any] | None:
    if mode != "json_schema":
        return None if mode == "none" else {"type": mode}
    name = "".join(letter for letter in schema.__name__ if letter.isascii() and letter.isalnum())[:64]
    strict = strict_schema(schema, bounded=bool(server.slots))
    return {"type": mode, mode: {"name": name, "strict": True, "schema": strict}}


def _written(message: Message) -> dict[str, Any]:
    # Half of an emoji, which a browser can send, cannot be encoded.
    written: dict[str, Any] = {"role": message.role, "content": message.text.encode(errors="replace").decode()}
    if message.images:
        urls = [f"data:image/jpeg;base64,{b64encode(image).decode()}" for image in message.images]
        text = [{"type": "text", "text": written["content"]}] if message.text.strip() else []
        written["content"] = [*({"type": "image_url", "image_url": {"url": url}} for url in urls), *text]
    if message.tool_call_id:
        written["tool_call_id"] = message.tool_call_id
    if message.tool_calls:
        written["content"] = written["content"] or None
        written["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            | ({"extra_content": dict(call.extra)} if call.extra else {})
            for call in message.tool_calls
        ]
    return written
