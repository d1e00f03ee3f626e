"""How the local model fits the computer it runs on: its terminal and its cores."""

import io
import os

import pytest

from gateway.local import Stage, Status
from gateway.local.cores import usable_cores
from gateway.local.terminal import Terminal


class Screen(io.StringIO):
    def isatty(self):
        return True


def show_a_download(stream):
    terminal = Terminal(stream)
    for percent in range(100):
        terminal.show(Status(Stage.DOWNLOADING, percent / 100, f"{percent}%"))
    terminal.show(Status(Stage.READY, None, "Ready."))
    return stream.getvalue()


def test_a_log_gets_a_line_for_each_tenth():
    assert show_a_download(io.StringIO()).split("\n") == [*(f"{tenth * 10}%" for tenth in range(10)), "Ready.", ""]


def test_a_screen_keeps_one_line_for_each_stage():
    lines = show_a_download(Screen()).split("\n")
    assert [line.split("\r")[-1].strip() for line in lines] == ["99%", "Ready.", ""]


@pytest.mark.parametrize(("quota", "cores"), [("max", 4), ("250000", 2), ("50000", 1)])
def test_hyperthreads_and_cores_beyond_a_containers_share_are_not_used(tmp_path, monkeypatch, quota, cores):
    files = {f"devices/system/cpu/cpu{cpu}/topology/thread_siblings_list": str(cpu // 2) for cpu in range(8)}
    for name, text in {**files, "fs/cgroup/cpu.max": f"{quota} 100000"}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(8)), raising=False)
    assert usable_cores(tmp_path) == cores
