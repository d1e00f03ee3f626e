import traceback
from enum import StrEnum
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from gateway.errors import Garbled
from gateway.messages import Message, estimate_tokens
from gateway.typed import described
from tests.gateway.test_client import QUESTION, call, gateway_for
from tests.scripted_server import ScriptedServer, answer, fail, say


@pytest.fixture
def model():
    with ScriptedServer() as model:
        yield model


class Subject(StrEnum):
    """Not for the model's eyes."""

    MATHS = "maths"
    ART = "art"


class Task(BaseModel):
    title: str = Field(description="a few words", json_schema_extra={"maxLength": 10})
    subjects: list[Subject] = []


class Reading(BaseModel):
    change: Literal["same", "new"]
    confidence: float = Field(default=1, ge=0, le=1)
    task: Task | None = None


SAME = '{"change": "same"}'


def ask(model, **settings):
    return gateway_for(model, **settings).ask(call(), Reading)


def formats(model):
    return [body.get("response_format", {}).get("type") for body in model.requests]


def sent_schema(model):
    return model.requests[0]["response_format"]["json_schema"]["schema"]


def test_the_schema_is_one_that_strict_mode_takes(model):
    model.will(SAME)
    assert ask(model) == Reading(change="same")
    subjects = {"type": "array", "items": {"type": "string", "enum": ["maths", "art"]}}
    task = {
        "type": "object",
        "properties": {"title": {"type": "string"}, "subjects": subjects},
        "required": ["title", "subjects"],
        "additionalProperties": False,
    }
    assert sent_schema(model) == {
        "type": "object",
        "properties": {
            "change": {"type": "string", "enum": ["same", "new"]},
            "confidence": {"type": "number"},
            "task": {"anyOf": [task, {"type": "null"}]},
        },
        "required": ["change", "confidence", "task"],
        "additionalProperties": False,
    }


def test_menos_own_server_is_also_given_the_lengths(model):
    model.will(SAME)
    ask(model, slots={"reply": 0})
    assert sent_schema(model)["properties"]["task"]["anyOf"][0]["properties"]["title"]["maxLength"] == 10


def test_a_long_string_from_another_server_is_accepted(model):
    model.will(answer(change="new", task={"title": "Factorising a quadratic"}))
    assert ask(model).task.title == "Factorising a quadratic"


def test_the_schema_is_described_briefly_after_the_rules():
    system, _ = described([Message("system", "Read the task."), Message("user", QUESTION)], Reading)
    assert system.text.splitlines() == [
        "Read the task.",
        "",
        "Answer with one JSON object only. Its keys:",
        'change: "same"|"new"',
        "confidence: number 0 to 1",
        'task: {title: text (a few words), subjects: list of "maths"|"art"} or null',
    ]


def test_what_is_described_is_what_is_sent_and_it_fits_the_window(model):
    model.will(SAME)
    rooms = []
    messages = [Message("user", QUESTION)]
    gateway_for(model, window=1100).ask(call(prompt=lambda room: rooms.append(room) or messages), Reading)
    expected = described(messages, Reading)
    assert model.requests[0]["messages"] == [{"role": each.role, "content": each.text} for each in expected]
    assert rooms == [1000 - estimate_tokens(expected[0].text)]


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{SAME}\n```",
        f"The set {{1, 2}} is not new, so: {SAME} Hope that helps {{}}",
        f'Not {{"change": "new"}} but {SAME}',
        f'<think>{{"change": "new"}}</think>{SAME}',
        f'{{"Reading": {SAME}}}',
        '{"change": "same", "note": "two\nlines"}',
    ],
)
def test_the_answer_is_found_among_other_things(model, text):
    model.will(text)
    assert ask(model).change == "same"


def test_a_tag_that_the_answer_quotes_is_kept(model):
    model.will(say(" ", '{"change": "new", "task": {"title": "', "<think>", '"}}'))
    assert ask(model).task.title == "<think>"


@pytest.mark.parametrize(
    "rejection",
    [fail(400, "This response_format type is unavailable now"), fail(422), fail(500, "json_schema is not supported")],
)
def test_formats_that_are_rejected_are_given_up_once_and_cost_no_retry(model, rejection):
    model.will(*[fail(503)] * 3)
    model.respond = lambda body: rejection if "response_format" in body else SAME
    gateway = gateway_for(model)
    assert gateway.ask(call(), Reading) == gateway.ask(call(), Reading)
    assert formats(model)[3:] == ["json_schema", "json_object", None, None]


@pytest.mark.parametrize("ignoring", ["It is the same task.", '{"verdict": "same"}', say()])
def test_a_server_that_silently_ignores_the_schema_is_asked_another_way(model, ignoring):
    model.respond = lambda body: ignoring if body["response_format"]["type"] == "json_schema" else SAME
    gateway = gateway_for(model)
    assert gateway.ask(call(), Reading) == gateway.ask(call(), Reading)
    assert formats(model) == ["json_schema", "json_object", "json_object"]


@pytest.mark.parametrize(
    ("slip", "correction"),
    [(answer(change="same", confidence=90), "confidence"), (say('{"change": "sa', finish="length"), "short")],
)
def test_a_slip_is_pointed_out_and_the_schema_stays(model, slip, correction):
    model.will(slip, SAME)
    assert ask(model).change == "same"
    first, second = (body["messages"] for body in model.requests)
    assert second[0] == first[0]
    assert second[1]["content"].startswith(QUESTION)
    assert correction in second[1]["content"]
    assert formats(model) == ["json_schema", "json_schema"]


def test_an_answer_that_is_never_valid_fails_without_quoting_it(model):
    model.respond = lambda _: answer(change=QUESTION)
    with pytest.raises(Garbled) as raised:
        ask(model)
    assert len(model.requests) == 4
    assert QUESTION not in "".join(traceback.format_exception(raised.value))


def test_a_model_that_repeats_its_slip_is_not_sent_the_same_cold_request(model):
    model.respond = lambda body: SAME if body["temperature"] else answer(change="same", confidence=90)
    assert gateway_for(model).ask(call(temperature=0), Reading).change == "same"
    assert [body["temperature"] for body in model.requests] == [0, 0, 0.5]
