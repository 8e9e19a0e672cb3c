"""Plays matches with the real `fuelpit` binary."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pytest

PACKAGE = Path(__file__).resolve().parents[1]
REPOSITORY = PACKAGE.parents[1]

_LOG_LINE = re.compile(r"seat (\d+), turn \d+: (.*)")


def original_file(path: str) -> str:
    """A file of the original games, such as `samples/conquer/map.txt` or `seeds/002_*.txt`.

    They are not ours to ship, so a test that needs one is skipped where it is absent.
    """
    found = sorted((REPOSITORY.parent / "shared").glob(path))
    if not found:
        pytest.skip(f"needs the original game's {path}")
    return found[0].read_text(encoding="utf-8")


@dataclass(frozen=True)
class Match:
    result: dict[str, Any]
    stderr: str
    replay: Path

    @property
    def scores(self) -> list[int]:
        return [seat["score"] for seat in self.result["seats"]]

    @property
    def ranks(self) -> list[int]:
        return [seat["rank"] for seat in self.result["seats"]]

    def faults(self, seat: int = 0) -> list[str]:
        return [fault["message"] for fault in self.result["seats"][seat]["faults"]]

    def log(self, seat: int = 0) -> list[str]:
        """What the bot printed, and what the arena told it."""
        lines = map(_LOG_LINE.fullmatch, self.stderr.splitlines())
        return [line[2] for line in lines if line and int(line[1]) == seat]


class Arena:
    def __init__(self, binary: str, folder: Path) -> None:
        self._binary = binary
        self._folder = folder
        self._numbers = count()

    def write(self, code: str | bytes | Mapping[str, str | bytes], name: str = "bot.py") -> Path:
        """Saves a bot: one file called `name`, or a folder, given the content of each path in it."""
        root = self._folder / f"bot{next(self._numbers)}"
        for path, content in (code if isinstance(code, Mapping) else {name: code}).items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return root if isinstance(code, Mapping) else root / name

    @staticmethod
    def local(bot: Path) -> str:
        """Names a bot so that it runs in this Python, and not in the sandbox."""
        return "cmd:" + shlex.join([sys.executable, "-m", "fuelpit", str(bot)])

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [self._binary, *map(str, arguments)]
        environment = {**os.environ, "PYTHONPATH": str(PACKAGE / "src")}
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)

    def play(self, game: str, *bots: Path | str, seed: int = 0, settings: Mapping[str, object] = {}) -> Match:
        replay = self._folder / f"match{next(self._numbers)}.fpr"
        options = [f"--set={name}={value}" for name, value in settings.items()]
        ran = self.run("run", game, *bots, "--seed", seed, *options, "--out", replay, "--json")
        assert ran.returncode == 0, ran.stderr
        return Match(json.loads(ran.stdout), ran.stderr, replay)

    def dump(self, match: Match) -> list[dict[str, Any]]:
        """The actions, events, logs and resulting state of each turn, from turn 0."""
        ran = self.run("dump", match.replay)
        assert ran.returncode == 0, ran.stderr
        return [json.loads(line) for line in ran.stdout.splitlines()]
