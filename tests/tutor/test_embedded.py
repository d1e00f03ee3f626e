"""`meno serve` as a real process, on SQLite and the memory broker."""

import signal
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.migrated import MigratedSite
from tests.script import QUADRATIC, new_task
from tests.scripted_server import say
from tests.sites import Visitor, eventually, frames_until

DONE = 'data-status="done"'


@pytest.fixture
def model(embedded):
    embedded[1].reset()
    return embedded[1]


@pytest.fixture
def visitor(embedded):
    return lambda name: Visitor(embedded[0].url, name)


def test_a_reply_arrives_a_sentence_at_a_time_with_no_hidden_row(visitor, model):
    go_on = threading.Event()
    model.will_say(say("Let's begin. ", "What ", go_on, "do you know?"))
    ana = visitor("ana")
    with ana.listen(ana.send("help me")) as listener:
        frames = frames_until(listener, "s begin.")
        assert "What" not in frames[-1]
        go_on.set()
        frames += frames_until(listener, DONE)

    assert "What do you know?" in "".join(frames)
    assert not any(hidden in "".join(frames) for hidden in ("SECRET", "You are Meno", "helpfulness"))


def test_no_frame_holds_an_answer_that_the_model_always_blurts(visitor, model):
    model.will("focus", new_task("x = -2", "x = -3", name="The roots x = -2 and x = -3"))
    model.usual["reply"] = say("The roots are x = **-", "2** and $x = -3$.")
    ben = visitor("ben")
    chat = ben.send(QUADRATIC)
    with ben.listen(chat) as listener:
        seen = "".join(frames_until(listener, DONE)) + ben.http.get(chat).text

    assert "roots are" not in seen
    assert "= -" not in seen
    assert ben.replies(chat)[0].endswith("?")


def test_a_socket_that_connects_again_gets_only_what_it_missed(embedded, visitor, model):
    model.will_say("First reply?", "Second reply?")
    ana = visitor("ana")
    chat = ana.send("first")
    # An analysis changes its turn too.
    eventually(lambda: not embedded[0].query("SELECT 1 FROM chats_job WHERE status IN ('queued', 'running')"))
    page = ana.http.get(chat).text
    since = page.partition("?since=")[2].partition('"')[0]
    ana.send("second", to=chat)
    eventually(lambda: len(ana.replies(chat)) == 2)

    with ana.listen(f"{chat}?since={since}") as listener:
        assert "First reply?" not in "".join(frames_until(listener, "Second reply?"))


def test_clicks_and_tabs_that_race_get_one_reply_to_each_message(visitor, model):
    ana = visitor("ana")
    ids = [str(uuid.uuid4()) for _ in range(3)]
    with ThreadPoolExecutor(8) as tabs:
        [chat] = set(tabs.map(lambda _: ana.send("start", client_id=ids[0]), range(4)))
        list(tabs.map(lambda each: ana.send(each, to=chat, client_id=each), ids[1:] * 4))

    eventually(lambda: ana.http.get(chat).text.count(DONE) == 3)
    assert len(ana.replies(chat)) == len(model.asked("reply")) == 3


def test_who_can_listen_to_a_chat(visitor, model):
    ana = visitor("ana")
    chat = ana.send("hello")
    nobody = visitor("ben")
    nobody.http.cookies.clear()
    with visitor("head").listen(chat) as listener:
        assert frames_until(listener, DONE)

    refused = [
        lambda: visitor("ben").listen(chat),
        lambda: nobody.listen(chat),
        lambda: nobody.listen("/"),
        lambda: ana.listen("/nothing/"),
        lambda: ana.listen(chat, origin="http://elsewhere.example"),
        lambda: ana.listen(chat, origin="http://127.0.0.1:1"),
        lambda: ana.listen(chat, origin="null"),
    ]
    for listen in refused:
        with pytest.raises(InvalidStatus, match="403"), listen():
            pass


def test_signing_out_closes_that_sign_ins_sockets_and_no_others(visitor, model):
    here, elsewhere = visitor("ana"), visitor("ana")
    chat = here.send("hello")
    with here.listen(chat) as closing, elsewhere.listen(chat) as staying:
        here.post("/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4401"):
            frames_until(closing, "never", seconds=8)
        elsewhere.send("still here", to=chat)
        assert frames_until(staying, "still here")


def test_a_second_server_on_the_same_data_or_port_says_why_not(embedded, tmp_path):
    site, _ = embedded
    assert "already serving" in site.run("serve", "--port", "0").stderr
    assert "--port" in MigratedSite(tmp_path).run("serve", "--port", str(site.port)).stderr


def test_a_reply_carries_on_after_the_server_is_killed_or_interrupted(site, script):
    site.add("ana", "student")
    assert not (site.data / "meno.sqlite3-wal").exists()  # a command leaves the database in one file
    server = site.serve()
    ana = Visitor(site.url, "ana")
    for stop_with in (signal.SIGKILL, signal.SIGINT):
        script.will_say(say("Let's begin. ", "What ", threading.Event()), "What do you know?", "And the second?")
        chat = ana.send("my private words")
        ana.send("second", to=chat)
        eventually(partial(ana.replies, chat))
        server.send_signal(stop_with)
        server.wait(timeout=20)

        server = site.serve()
        eventually(lambda chat=chat: ana.http.get(chat).text.count(DONE) == 2)
        assert ana.replies(chat) == ["Let's begin. What do you know?", "And the second?"]
    server.send_signal(signal.SIGINT)
    server.wait(timeout=20)
    assert (site.data / "meno.sqlite3-wal").stat().st_size == 0
    assert "private words" not in site.log.read_text()
    assert "Traceback" not in site.log.read_text()
