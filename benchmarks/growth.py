"""Times a turn and each page on two embedded sites, one with ten times the classes, their people and their rows."""

import json
import math
import shutil
import time
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median

from benchmarks.bench import Bench, Figure, first_sentence, ms, settle
from benchmarks.students import Student, seated
from tests.sites import Site

MESSAGES = 100_000  # rows on the smaller site, hidden ones included

Timer = Callable[[], Awaitable[float]]


async def more_data(bench: Bench) -> list[Figure]:
    with bench.site("small") as small, bench.site("large") as large:
        messages, pages = await _fill(bench, small, large)
        figures = [Figure("ten times the data: messages on the larger site", f"{messages:,}")]
        for role in ("admin", "teacher", "student"):
            async with seated(small, 1, role=role) as [few], seated(large, 1, role=role) as [many]:
                for name, path in pages.items():
                    if (await few.get(path)).status_code == 200:
                        timers = partial(_page, few, path), partial(_page, many, path)
                        figures.append(await _compare(f"the page {name}, for the {role}", bench.scaled(21, 7), *timers))
        async with seated(small, 1) as [few], seated(large, 1) as [many]:
            bench.model.slowness = 0  # or the model's seconds would hide any change
            timers = partial(_turn, small, few), partial(_turn, large, many)
            return [*figures, await _compare("a whole reply, with an instant model", bench.scaled(21, 5), *timers)]


async def _fill(bench: Bench, small: Site, large: Site) -> tuple[int, dict[str, str]]:
    """One class of ten has real chats, and is then copied."""
    small.serve()
    async with seated(small, 10) as students:
        for _ in range(bench.scaled(3, least=1)):
            for student in students:
                student.leave_chat()
            await bench.hurry(small, students, 10)
    small.kill()
    shutil.copytree(small.data, large.data)
    pages = json.loads(small.python("from benchmarks.records import *; pages()"))
    [(each,)] = small.query("SELECT count(*) FROM chats_message")
    copies = math.ceil(bench.scaled(MESSAGES) / each)
    for site, times in [(small, copies), (large, copies * 10)]:
        site.python(f"from benchmarks.records import *; multiply({times})", timeout=1800)
        site.serve()
    return large.query("SELECT count(*) FROM chats_message")[0][0], pages


async def _compare(name: str, rounds: int, on_small: Timer, on_large: Timer) -> Figure:
    """By turns, so that noise falls on both alike. The first round warms them up."""
    pairs = [(await on_small(), await on_large()) for _ in range(rounds + 1)][1:]
    before, after = map(median, zip(*pairs, strict=True))
    return Figure(name, f"{ms(before)}, then {ms(after)}: {after / before:.2f} ×", "≤ 1.5 ×", after <= 1.5 * before)


async def _page(visitor: Student, path: str) -> float:
    began = time.monotonic()
    (await visitor.get(path)).raise_for_status()
    return time.monotonic() - began


async def _turn(site: Site, student: Student) -> float:
    await student.open_chat()
    began = time.monotonic()
    if await first_sentence(student) == math.inf:
        return math.inf
    taken = time.monotonic() - began
    await settle(site)
    return taken
