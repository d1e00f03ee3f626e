"""The rows of the speed table. Each starts a site of its own."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks import lesson
from benchmarks.bench import (
    MODELS_OWN,
    PLAIN_WAY,
    Bench,
    Figure,
    cpu_seconds,
    first_sentence,
    megabytes,
    ms,
    p95,
    settle,
)
from benchmarks.growth import more_data
from benchmarks.students import Student, seated
from tests.tutor.compose import School

CLASS = 30
FULL_RATE = 10  # turns a second
TURNS_A_CHAT = 10


async def one_student(bench: Bench) -> list[Figure]:
    waits, bare_calls, plain_ways = [], [], []
    with bench.site() as site:
        site.serve()
        async with seated(site, 1) as [student]:
            await bench.hurry(site, [student], 2)
            for _ in range(bench.scaled(20)):
                waits.append(await first_sentence(student))
                # Meanwhile the turn's background jobs end, as they would while the student reads.
                plain_ways.append(await bench.baseline(student.http, *PLAIN_WAY))
                bare_calls.append(await bench.baseline(student.http, lesson.FIRST_SENTENCE))
            await settle(site)
    wait, bare, plain = median(waits), median(bare_calls), median(plain_ways)
    against = f"{ms(wait)}: {wait / plain:.2f} × the plain way, {wait / bare:.2f} × the bare call"
    return [
        Figure("baseline: one bare streamed call, to its first sentence", ms(bare)),
        Figure("baseline: the plain way", ms(plain)),
        Figure("time to the first sentence, one student", against, "≤ 0.55 × the plain way", wait <= 0.55 * plain),
        Figure(
            f"time added, one student, median of {len(waits)}",
            ms(wait - MODELS_OWN),
            "≤ 60 ms",
            wait - MODELS_OWN <= 0.06,
        ),
    ]


async def one_class(bench: Bench) -> list[Figure]:
    waits: list[float] = []
    with bench.site() as site:
        server = site.serve()
        async with seated(site, CLASS) as students:
            await bench.hurry(site, students, 1)
            spent = -cpu_seconds(server)
            for _ in range(bench.scaled(7, least=1)):
                waits += await asyncio.gather(*map(first_sentence, students))
                await settle(site)
            spent += cpu_seconds(server)
    added, cpu = p95(waits) - MODELS_OWN, spent / len(waits)
    return [
        Figure(f"time added, {CLASS} at once, embedded, p95 of {len(waits)}", ms(added), "≤ 600 ms", added <= 0.6),
        Figure("CPU for a whole turn of those, background jobs included", ms(cpu), "≤ 120 ms", cpu <= 0.12),
    ]


async def one_school(bench: Bench) -> list[Figure]:
    sockets = bench.scaled(1000)
    with bench.school() as school:
        async with seated(school, 25) as first_class:
            await bench.hurry(school, first_class, 2)
        school.python(f"from benchmarks.records import *; multiply({math.ceil(sockets / 25)})")
        async with seated(school, sockets) as students:
            for start in range(0, sockets, 20):
                await asyncio.wait_for(asyncio.gather(*(s.open_chat() for s in students[start : start + 20])), 120)
            easier = await _a_minute(school, students, students[-bench.scaled(240) :], rate=4)
            return easier + await _a_minute(school, students, students[: bench.scaled(600)], rate=FULL_RATE)


async def _a_minute(school: School, everyone: list[Student], senders: list[Student], *, rate: int) -> list[Figure]:
    async def turn(student: Student, delay: float) -> float:
        await asyncio.sleep(delay)
        return await first_sentence(student)

    spent = -sum(map(cpu_seconds, school.running.values()))
    waits = await asyncio.gather(*(turn(student, n / rate) for n, student in enumerate(senders)))
    await settle(school)
    spent += sum(map(cpu_seconds, school.running.values()))
    lost, dropped = waits.count(math.inf), sum(student.reconnections for student in everyone)
    added = p95(waits) - MODELS_OWN
    return [
        Figure(
            f"time added, school shape, {len(everyone):,} sockets, {rate} turns/s for {len(waits) / rate:g} s, p95",
            f"{ms(added)}; {lost} lost, {dropped} sockets dropped",
            "≤ 400 ms, none lost" if rate == FULL_RATE else "",
            added <= 0.4 and not lost if rate == FULL_RATE else None,
        ),
        Figure(
            "CPU for a whole turn of those, with the idle sockets', less PostgreSQL's and Redis's",
            ms(spent / len(waits)),
        ),
    ]


async def memory(bench: Bench) -> list[Figure]:
    """Flat means that the second half of the turns adds less than 5%."""
    sizes, rounds = [], bench.scaled(20)
    with bench.site() as site:
        server = site.serve()
        async with seated(site, 10) as students:
            for _ in range(rounds):
                await bench.hurry(site, students, TURNS_A_CHAT)
                sizes.append(megabytes(server))
                for student in students:
                    student.leave_chat()
    halfway = sizes[rounds // 2 - 1]
    return [
        Figure(
            f"memory, embedded, over {rounds * len(students) * TURNS_A_CHAT:,} turns",
            f"{sizes[0]:.0f} MB after 100, {halfway:.0f} MB halfway, {sizes[-1]:.0f} MB at the end",
            "≤ 300 MB, flat",
            max(sizes) <= 300 and sizes[-1] <= 1.05 * halfway,
        )
    ]


ROWS: dict[str, Callable[[Bench], Awaitable[list[Figure]]]] = {
    "student": one_student,
    "class": one_class,
    "school": one_school,
    "memory": memory,
    "data": more_data,
}
