#!/usr/bin/env python3
"""Runs `fuelpit bench` between two runs of PettingZoo, and prints each figure beside its target."""

import argparse
import json
import operator
import os
import statistics
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PEERS = Path(os.environ.get("CARGO_TARGET_DIR") or HERE.parents[1] / "target") / "peers"


class Figure(NamedTuple):
    name: str
    value: float
    unit: str


# By a figure's name, or else by its unit.
TARGETS = {
    "mages-battles": (operator.ge, 5000),
    "python-battles": (operator.ge, 100),
    "miners-turns": (operator.ge, 50_000),
    "conquer-steps": (operator.ge, 260_000),
    "archers-speed": (operator.ge, 2000),
    "match-start": (operator.le, 60),
    "compute": (operator.le, 1.2),
    "times native": (operator.le, 1.5),
    "times PettingZoo": (operator.ge, 30),
}


def install_peers() -> Path:
    """Returns the Python that has them."""
    python = PEERS / ("Scripts" if os.name == "nt" else "bin") / "python"
    requirements, installed = HERE / "requirements.txt", PEERS / ".installed"
    if not installed.exists() or installed.read_text() != requirements.read_text():
        print(f"installing the peers into {PEERS}", file=sys.stderr)
        venv.create(PEERS, clear=True, with_pip=True)
        output(python, "-m", "pip", "install", "--disable-pip-version-check", "--requirement", requirements)
        installed.write_text(requirements.read_text())
    return python


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def pettingzoo_steps(python: Path) -> float:
    # pygame greets whoever imports it.
    return float(output(python, HERE / "connect_four.py").splitlines()[-1])


def measure(fuelpit: Path) -> list[Figure]:
    python = install_peers()
    before = pettingzoo_steps(python)
    report = json.loads(output(fuelpit, "bench", "--json"))
    peer = Figure("connect_four_v3", statistics.mean([before, pettingzoo_steps(python)]), "steps a second")
    ours = [Figure(each["name"], each["value"], each["unit"]) for each in report["measures"]]
    alike = [figure for figure in ours if figure.unit == peer.unit]
    ratios = [Figure(f"{name} ratio", value / peer.value, "times PettingZoo") for name, value, _ in alike]
    return [peer, *ratios, *ours]


def row(figure: Figure) -> str:
    name, value, unit = figure
    line = f"{name:20} {value:12,.{2 if value < 10 else 0}f} {unit:17}"
    if target := TARGETS.get(name) or TARGETS.get(unit):
        holds, bound = target
        line += f" {'meets' if holds(value, bound) else 'MISSES'} the target of {bound:,}"
    return line.rstrip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuelpit", type=Path, help="a release build of the binary")
    try:
        figures = measure(parser.parse_args().fuelpit.absolute())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
    print("\n".join(map(row, figures)))


if __name__ == "__main__":
    main()
