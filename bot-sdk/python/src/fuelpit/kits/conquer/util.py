"""Map files and dice."""

import json
from collections.abc import Sequence
from random import choices
from typing import Any

from fuelpit.kits._numpy import Array, numpy

_FACES = (1, 2, 3, 4, 5, 6)


def load_countries(filename: str) -> tuple[Array, list[str]]:
    """The matrix of a map file's links, and its codes in the order of their numbers."""
    with open(filename, encoding="utf-8-sig") as file:
        lines = {code: neighbours for code, *neighbours in filter(None, map(str.split, file))}
    codes = sorted(lines)
    numbers = {code: number for number, code in enumerate(codes)}
    if unknown := {code for neighbours in lines.values() for code in neighbours} - numbers.keys():
        raise ValueError(f"{filename} links to {min(unknown)}, which has no line of its own")
    return _matrix([[numbers[it] for it in lines[code]] for code in codes]), codes


def _matrix(links: Sequence[Sequence[int]]) -> Array:
    graph = numpy().zeros((len(links), len(links)))
    for src, neighbours in enumerate(links):
        for dest in neighbours:
            graph[src, dest] = 1.0
    return graph


def default_rng_helper(attackers: int, defenders: int) -> tuple[int, int]:
    """Throws the dice once for two armies, and gives the change in each. The defender's is not stopped at 0."""
    attack = sorted(choices(_FACES, k=min(3, attackers)), reverse=True)
    defence = sorted(choices(_FACES, k=min(2, defenders)), reverse=True)
    lost = sum(ours <= theirs for ours, theirs in zip(attack, defence, strict=False))
    return -lost, lost - len(attack)


def default_rng(attackers: int, defenders: int, times: int) -> tuple[int, int]:
    """Adds up as many as `times` throws, stopping when the country has fallen or the attack cannot go on."""
    attacker_change = defender_change = 0
    for _ in range(times):
        ours, theirs = default_rng_helper(attackers + attacker_change, defenders + defender_change)
        attacker_change, defender_change = attacker_change + ours, defender_change + theirs
        if attackers + attacker_change < 2 or defenders + defender_change <= 0:
            break
    return attacker_change, defender_change


def load_probs() -> Any:
    """Reads a probs.json of the bot's own. The original game had none either."""
    with open("probs.json", encoding="utf-8-sig") as file:
        return json.load(file)
