"""Times Meno through real sockets against a scripted model, and prints each figure beside its target."""

import argparse
import asyncio
import os
import platform
import resource
import signal
import sys
import tempfile
from pathlib import Path

from benchmarks.bench import Bench, ms, yardstick
from benchmarks.model import Model
from benchmarks.rows import ROWS
from tests.sites import free_port


async def measure(rows: list[str], scale: float) -> bool:
    """Whether every target was met."""
    missed = False
    for name in rows:
        with tempfile.TemporaryDirectory(prefix="meno-bench-") as folder:
            say(f"| yardstick: summing a million squares in Python | {ms(yardstick())} | | |")
            bench = Bench(Path(folder), Model(free_port()), scale)
            async with bench.model.listening():
                for figure in await ROWS[name](bench):
                    verdict = {True: "met", False: "**missed**", None: ""}[figure.is_met]
                    say(f"| {figure.measure} | {figure.result} | {figure.target} | {verdict} |")
                    missed |= figure.is_met is False
    return not missed


def say(line: str) -> None:
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=[*ROWS], help="the rows to measure")
    parser.add_argument("--scale", type=float, default=1, help="0.1 runs a tenth of the turns, sockets and data")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers are stopped too
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))  # a thousand sockets
    say(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before the run, Python {platform.python_version()}.")
    if options.scale != 1:
        say(f"At {options.scale:g} of the size that the targets are set for.")
    say("\n| Measure | Result | Target | |\n|---|---|---|---|")
    sys.exit(not asyncio.run(measure(options.only, options.scale)))


if __name__ == "__main__":
    main()
