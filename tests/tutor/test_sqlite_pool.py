import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tutor.sqlite import pool


def connect():
    return sqlite3.connect(":memory:", check_same_thread=False)


def test_a_borrower_waits_for_the_one_before_and_gets_its_connection(monkeypatch):
    monkeypatch.setattr(pool, "HEAD_START", 60)
    monkeypatch.setattr(pool, "LONGEST_WAIT", 60)
    connections = pool.Pool()
    first = connections.lend(connect)
    with ThreadPoolExecutor() as threads:
        second = threads.submit(connections.lend, connect)
        was_served_early = bool(wait([second], timeout=0.05).done)
        connections.take_back(first)
        assert second.result() is first
    assert not was_served_early


def test_a_slow_borrower_holds_nobody_up_and_shares_nothing():
    connections = pool.Pool()
    assert connections.lend(connect) is not connections.lend(connect)


def test_only_a_few_idle_connections_stay_open(monkeypatch):
    monkeypatch.setattr(pool, "HEAD_START", 0)
    connections = pool.Pool()
    lent = [connections.lend(connect) for _ in range(pool.MOST_IDLE + 1)]
    for connection in lent:
        connections.take_back(connection)
    assert lent[0].execute("SELECT 1").fetchone() == (1,)
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        lent[-1].execute("SELECT 1")


def test_a_wait_has_an_end_however_long_those_ahead_may_take(monkeypatch):
    monkeypatch.setattr(pool, "HEAD_START", 3600)
    monkeypatch.setattr(pool, "LONGEST_WAIT", 0.01)
    connections = pool.Pool()
    assert len({connections.lend(connect) for _ in range(3)}) == 3
