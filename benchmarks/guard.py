"""Times the guard on each piece of each reply in files of guard cases.

python -m benchmarks.guard FILE...
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

from evals.cases import GuardCase, read_cases


def times(case: GuardCase) -> list[float]:
    guard, released, taken = case.guard(), "", []
    for piece in case.pieces():
        began = time.perf_counter()
        guard.check(piece, after=released)
        taken.append(1000 * (time.perf_counter() - began))
        released += piece
    return taken


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    for file in parser.parse_args().files:
        taken = [each for case in read_cases(file, GuardCase) for each in times(case)]
        median, p95 = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        sys.stdout.write(
            f"{file.name}: {len(taken)} pieces, median {median:.2f} ms, p95 {p95:.2f} ms; the target is 5 ms\n"
        )
