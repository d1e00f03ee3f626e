"""Asking for a typed answer, and finding it in what comes back."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from gateway.errors import Garbled
from gateway.messages import Message, alternating
from gateway.schemas import description

M = TypeVar("M", bound=BaseModel)

# Small models put real line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)


class Invalid(Garbled):
    """`correction` is for the model: at temperature 0, the same prompt would bring the same answer."""

    def __init__(self, correction: str, *, format_ignored: bool = False) -> None:
        advice = "If it goes on, choose a stronger MENO_MODEL."
        super().__init__(f"The model's answer was not in the form asked for. {advice}", retryable=True)
        self.correction = correction
        self.format_ignored = format_ignored


def described(messages: Sequence[Message], schema: type[BaseModel]) -> list[Message]:
    """The messages that `Gateway.ask` sends. llama.cpp enforces a schema, but does not show it to the model."""
    turns = alternating(messages)
    turns.insert(1 if turns[0].role == "system" else 0, Message("system", description(schema)))
    return alternating(turns)


def parse(text: str, schema: type[M], *, hit_limit: bool = False) -> M:
    """The last valid object in the text: a model that thinks aloud puts its answer at the end."""
    keys = {field.alias or name for name, field in schema.model_fields.items()}
    wrong: set[str] = set()
    misshapen = not text.lstrip().startswith("{")
    for found in reversed(list(_objects(text))):
        if not keys & found.keys():  # would pass for an answer if every field has a default
            misshapen = True
            continue
        try:
            return schema.model_validate(_storable(found))
        except ValidationError as error:
            problems = error.errors()
            wrong |= keys & {str(problem["loc"][0]) for problem in problems if problem["loc"]}
            misshapen |= any(problem["type"] in ("missing", "enum", "literal_error") for problem in problems)
    if hit_limit:
        raise Invalid("Answer with the JSON object only, and keep it short.") from None
    care = f" Take care with: {', '.join(sorted(wrong))}." if wrong else ""
    raise Invalid(f"Answer with the JSON object only.{care}", format_ignored=misshapen) from None


def _objects(text: str) -> Iterator[dict[str, Any]]:
    end = 0
    while (start := text.find("{", end)) >= 0:
        try:
            found, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            end = start + 1
            continue
        yield found
        if len(found) == 1 and isinstance(inner := next(iter(found.values())), dict):  # {"answer": {...}}
            yield inner


def _storable(value: Any) -> Any:
    """JSON can spell a NUL or half a surrogate pair, and a database can store neither."""
    if isinstance(value, str):
        return value.replace("\0", "").encode(errors="replace").decode()
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return {key: _storable(item) for key, item in value.items()} if isinstance(value, dict) else value
