#!/usr/bin/env python3
"""Checks that CPU time and peak memory grow in step with the work, at ten times the turns, entities and matches.

Each figure is that of a whole command, start-up included. It needs Linux or macOS.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

RUNS = 3
# Half as much again as would be linear, since larger states miss the processor's caches more often.
MOST_RATIO = 15


class Case(NamedTuple):
    what: str
    size: int
    arguments: Callable[[int], str]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def miners(turns: int, ships: int) -> str:
    length = f"--set length.min={turns} --set length.max={turns}"
    return f"run miners @starter @starter {length} --set start.miners={ships} --set base.docks={ships + 20}"


def conquer(rounds: int, countries: int) -> str:
    world = f"--set map=generated --set countries_per_seat={countries // 20}"
    return f"run conquer{' @idle' * 20} --set rounds={rounds} {world}"


def archers(ticks: int) -> str:
    return f"run archers @random --set mode=sandbox --set ticks={ticks}"


CASES = [
    Case("turns of Miners", 1000, lambda turns: miners(turns, ships=10)),
    Case("rounds of Conquer", 2500, lambda rounds: conquer(rounds, countries=100)),
    Case("ticks of Archers", 20_000, archers),
    Case("ships in Miners", 50, lambda ships: miners(4000, ships // 2)),
    Case("countries in Conquer", 100, lambda countries: conquer(2500, countries)),
    Case("battles of Mages", 2000, lambda games: f"compare mages @random @starter --games {games} --workers 1"),
]


def cost_of(fuelpit: Path, arguments: str) -> Cost:
    command = [str(fuelpit), *arguments.split(), "--seed", "1"]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{shlex.join(command)} failed:\n{log.read()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def is_in_step(fuelpit: Path, case: Case) -> bool:
    """Prints the case's row. The fastest run counts, which leaves out one that had to compile a bot."""
    sizes = (case.size, 10 * case.size)
    small, large = (min(cost_of(fuelpit, case.arguments(size)) for _ in range(RUNS)) for size in sizes)
    time, memory = large.seconds / small.seconds, large.mebibytes / small.mebibytes
    print(
        f"{sizes[0]:7,} to {sizes[1]:7,} {case.what:21}"
        f"{small.seconds:6.2f} to {large.seconds:5.2f} s, {time:4.1f} times"
        f"{small.mebibytes:6.0f} to {large.mebibytes:3.0f} MiB, {memory:3.1f} times",
        flush=True,
    )
    return max(time, memory) <= MOST_RATIO


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuelpit", type=Path, help="a release build of the binary")
    fuelpit = parser.parse_args().fuelpit.absolute()
    if not fuelpit.is_file():
        parser.error(f"there is no file {fuelpit}")
    if steep := [case.what for case in CASES if not is_in_step(fuelpit, case)]:
        sys.exit(f"these cost more than {MOST_RATIO} times as much: {', '.join(steep)}")


if __name__ == "__main__":
    main()
