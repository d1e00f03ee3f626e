import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gateway.calls import Call, Usage
from gateway.client import Gateway
from gateway.errors import Unavailable
from gateway.messages import Message
from gateway.server import Server
from tests.scripted_server import ScriptedServer, cut, fail, say

QUESTION = "Solve x^2 + 5x + 6 = 0"


def gateway_for(model, **settings):
    server = Server("tutor", model.url, **settings)
    return Gateway(lambda: server, first_wait=0)


def call(**changes):
    return Call(**{"kind": "reply", "prompt": lambda _: [Message("user", QUESTION)], "max_tokens": 100, **changes})


def reply(model, /, **changes):
    return gateway_for(model).stream(call(**changes), "".join)


@pytest.fixture
def model():
    with ScriptedServer() as model:
        yield model


def test_text_arrives_before_the_reply_has_ended(model):
    first_was_read = threading.Event()
    model.will(say("Which two ", first_was_read, "numbers?"))

    def read(stream):
        first = next(iter(stream))
        first_was_read.set()
        return [first, *stream]

    assert gateway_for(model).stream(call(), read) == ["Which two ", "numbers?"]


def test_a_request_holds_only_what_was_asked_for(model):
    model.will("Hi")
    reply(model)
    assert model.requests == [
        {
            "model": "tutor",
            "messages": [{"role": "user", "content": QUESTION}],
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_tokens": 100,
        }
    ]


def test_a_call_can_name_its_own_model_and_temperature(model):
    model.will("Hi")
    reply(model, model="analyst", temperature=0)
    assert (model.requests[0]["model"], model.requests[0]["temperature"]) == ("analyst", 0)


@pytest.mark.parametrize(("kind", "slot"), [("reply", 0), ("selector", 1), ("completion", None)])
def test_each_kind_of_call_keeps_to_its_cache_slot(model, kind, slot):
    model.will("Hi")
    gateway_for(model, slots={"reply": 0, "selector": 1}).stream(call(kind=kind), list)
    assert model.requests[0].get("id_slot") == slot


@pytest.mark.parametrize(("key", "sent"), [("sk-school", "Bearer sk-school"), ("", "Bearer none")])
def test_only_the_servers_own_key_is_sent(model, monkeypatch, key, sent):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-someone-elses")
    model.will("Hi")
    gateway_for(model, api_key=key).stream(call(), list)
    assert model.headers[0]["Authorization"] == sent


def test_the_prompt_is_told_how_much_room_it_has(model):
    model.will("Hi")
    gateway_for(model, window=4096).stream(call(prompt=lambda room: [Message("user", str(room))]), list)
    assert model.requests[0]["messages"][0]["content"] == "3996"


def test_half_an_emoji_goes_out_and_a_nul_does_not_come_in(model):
    model.will("H\0i")
    assert reply(model, prompt=lambda _: [Message("user", "hello \ud83d")]) == "Hi"


def test_a_reply_that_reaches_the_limit_says_so(model):
    model.will(say("First, we", finish="length"))
    assert gateway_for(model).stream(call(), lambda stream: ("".join(stream), stream.hit_limit)) == ("First, we", True)


def test_a_retry_carries_on_from_saved_text(model):
    model.will(cut("Good start. "), "What next?")
    saved = []
    carry_on = call(prompt=lambda _: [Message("user", QUESTION), Message("assistant", "".join(saved))])
    gateway_for(model).stream(carry_on, saved.extend)
    assert "".join(saved) == "Good start. What next?"
    assert model.requests[1]["messages"][-1] == {"role": "assistant", "content": "Good start. "}


def test_a_server_that_will_never_be_ready_fails_at_once():
    asked = []

    def locate():
        asked.append(True)
        raise Unavailable("The download failed.")

    with pytest.raises(Unavailable, match="download"):
        Gateway(locate).stream(call(), list)
    assert len(asked) == 1


def test_usage_is_reported_for_each_attempt_that_reached_the_model(model):
    model.will(fail(503), cut("Good start."), "What next?")
    usages = []
    reply(model, on_usage=usages.append)
    estimate, counted = usages
    assert estimate.estimated
    assert estimate.prompt_tokens > estimate.completion_tokens > 0
    assert counted == Usage("tutor", 20, 10, estimated=False)


@pytest.mark.parametrize("usage", [None, {"prompt_tokens": 0, "completion_tokens": 0}])
def test_missing_counts_are_estimated_with_the_reasoning(model, usage):
    model.will(say({"reasoning": "so " * 50}, "Hi", usage=usage))
    usages = []
    reply(model, on_usage=usages.append)
    assert usages[0].estimated
    assert usages[0].completion_tokens > 50


def test_a_class_can_call_at_once_and_each_gets_its_own_reply(model):
    everyone = threading.Barrier(30)

    def echo(body):
        everyone.wait(10)
        return body["messages"][0]["content"]

    model.respond = echo
    gateway = gateway_for(model)
    names = [f"student {number}" for number in range(30)]
    with ThreadPoolExecutor(30) as pool:
        replies = pool.map(lambda name: gateway.stream(call(prompt=lambda _: [Message("user", name)]), "".join), names)
    assert list(replies) == names


def test_no_words_are_logged_even_when_debugging(model, caplog):
    caplog.set_level(logging.DEBUG)
    model.will(fail(500, QUESTION), "Which two numbers?")
    reply(model)
    assert "HTTP 500" in caplog.text
    assert not any(words in caplog.text for words in (QUESTION, "Which two", model.url))


def test_a_password_in_the_address_signs_in_to_the_server(model):
    model.will("Hi")
    server = Server("tutor", model.url.replace("://", "://school:p%40ss@"))
    assert Gateway(lambda: server, first_wait=0).stream(call(), "".join) == "Hi"
    assert model.headers[0]["Authorization"] == "Basic c2Nob29sOnBAc3M="
