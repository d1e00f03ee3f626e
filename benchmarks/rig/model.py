"""A scripted model server that keeps a real one's pace, and knows Meno's calls apart by their schemas."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from benchmarks.rig import lesson
from pedagogy.calls import extraction

FIRST_TOKEN, TOKENS_A_SECOND = 0.4, 50
# How long the local model's typed answers are.
TOKENS = {"selector": 41, "same task": 12, "new task": 96, "completion": 62, "analysis": 142}
TOKENS["memory"] = 60  # a guess. Only a run that outlasts an idle chat makes this call, and none times it
# By a field of the schema, which any commit that is compared has too.
KINDS = {
    "methodology": "selector",
    "change": "focus",
    "is_complete": "completion",
    "request_intent": "analysis",
    "next_step": "memory",
}
NO_TASK_YET = extraction.question(None, None, "").splitlines()[0]


@dataclass(frozen=True)
class Answer:
    tokens: Sequence[str] = ()
    status: int = 200
    ending: str = "finish"  # or "cut", or "hang"


def seconds_for(tokens: int) -> float:
    return FIRST_TOKEN + (tokens - 1) / TOKENS_A_SECOND


class Model:
    def __init__(self, port: int) -> None:
        self.port, self.url = port, f"http://127.0.0.1:{port}/v1"
        self.slowness = 1.0  # at 0 it does not pause
        self.sentences_of_maths = 0  # in place of the usual reply
        self._schemas: dict[str, dict[str, Any]] = {}

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        server = await asyncio.start_server(self._converse, "127.0.0.1", self.port, backlog=1024)
        try:
            yield
        finally:
            server.close()

    def answer(self, kind: str, tag: str, usual: list[str]) -> Answer:
        return Answer(usual)

    def _answer_to(self, body: dict[str, Any]) -> Answer:
        if body["model"] == "baseline":
            return Answer(lesson.reply("plain")[:1] * body["max_tokens"])
        said, opening = json.dumps(body["messages"]), body["messages"][0]["content"][:80]
        tag = max(lesson.TAG.findall(said), default="")
        # After bad JSON, Meno asks again without the schema.
        if schema := body.get("response_format", {}).get("json_schema"):
            self._schemas[opening] = schema
        if not (schema := self._schemas.get(opening)):
            return self.answer("reply", tag, lesson.reply(tag, self.sentences_of_maths))
        [kind] = [kind for field, kind in KINDS.items() if field in schema["schema"]["properties"]]
        if kind != "focus":
            fields, length = _example(schema["schema"]), TOKENS[kind]
        elif NO_TASK_YET in body["messages"][-1]["content"]:
            fields, length = {"change": "new", "task": lesson.TASK}, TOKENS["new task"]
        else:
            fields, length = {"change": "same", "task": None}, TOKENS["same task"]
        text = json.dumps(fields)
        return self.answer(
            kind, tag, [text[len(text) * n // length : len(text) * (n + 1) // length] for n in range(length)]
        )

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            while length := re.search(rb"(?i)content-length: (\d+)", await reader.readuntil(b"\r\n\r\n")):
                request = await reader.readexactly(int(length[1]))
                began = time.monotonic()
                answer = self._answer_to(body := json.loads(request))
                respond = _refuse if answer.status != 200 else self._stream if body.get("stream", True) else self._whole
                await respond(answer, writer, began)
                if answer.ending == "hang":
                    await reader.read()
        writer.close()

    async def _until(self, began: float, tokens: int) -> None:
        await asyncio.sleep(began + seconds_for(tokens) * self.slowness - time.monotonic())

    async def _whole(self, answer: Answer, writer: asyncio.StreamWriter, began: float) -> None:
        await self._until(began, len(answer.tokens))
        choice = {"index": 0, "message": {"content": "".join(answer.tokens)}, "finish_reason": "stop"}
        body = json.dumps({"choices": [choice], "usage": _usage(answer)}).encode()
        head = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n" % len(body)
        writer.write(head + (body if answer.ending == "finish" else body[:20]))
        if answer.ending == "cut":
            writer.close()

    async def _stream(self, answer: Answer, writer: asyncio.StreamWriter, began: float) -> None:
        def send(data: str) -> None:
            event = f"data: {data}\n\n".encode()
            writer.write(b"%x\r\n%b\r\n" % (len(event), event))

        writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n")
        for count, token in enumerate(answer.tokens, 1):
            await self._until(began, count)
            send(_words(token))
            await writer.drain()
        if answer.ending == "finish":
            send(_chunk({}, "stop", usage=_usage(answer)))
            send("[DONE]")
        if answer.ending != "hang":
            writer.write(b"0\r\n\r\n")


async def _refuse(answer: Answer, writer: asyncio.StreamWriter, began: float) -> None:
    body = json.dumps({"error": {"message": "".join(answer.tokens)}}).encode()
    head = f"HTTP/1.1 {answer.status} No\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    writer.write(head.encode() + body)
    await writer.drain()


def _usage(answer: Answer) -> dict[str, int]:
    return {"prompt_tokens": 900, "completion_tokens": len(answer.tokens)}


@lru_cache
def _words(token: str) -> str:
    return _chunk({"content": token})


def _chunk(delta: dict[str, str], finish: str | None = None, **more: object) -> str:
    choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
    return json.dumps(
        {"id": "0", "object": "chat.completion.chunk", "created": 0, "model": "", "choices": choices, **more}
    )


def _example(schema: dict[str, Any]) -> Any:
    if "enum" in schema:
        return "none" if "none" in schema["enum"] else schema["enum"][0]  # or each message would raise an alert
    if "anyOf" in schema:
        return _example(schema["anyOf"][0])
    if "properties" in schema:
        return {name: _example(field) for name, field in schema["properties"].items()}
    if "items" in schema:
        return [_example(schema["items"])] * 3
    return {"string": "looks for a pair of factors", "boolean": False, "integer": 1, "number": 0.5}.get(schema["type"])
