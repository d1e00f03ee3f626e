"""How many threads the model should use. They wait for each other, so one too many slows all of them."""

import os
from contextlib import suppress
from pathlib import Path


def usable_cores(system: Path = Path("/sys")) -> int:
    if not hasattr(os, "sched_getaffinity"):
        count = os.cpu_count() or 1
        return max(count // 2, min(count, 2))  # the other half are usually hyperthreads or low-power cores
    cores = len({_core_of(cpu, system) for cpu in os.sched_getaffinity(0)})
    # A container sees every core of its host, whatever share it is allowed. With no limit the quota reads "max".
    with suppress(OSError, ValueError):
        quota, period = map(int, (system / "fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, max(1, quota // period))
    return cores


def _core_of(cpu: int, system: Path) -> str:
    try:
        return (system / f"devices/system/cpu/cpu{cpu}/topology/thread_siblings_list").read_text()
    except OSError:
        return str(cpu)
