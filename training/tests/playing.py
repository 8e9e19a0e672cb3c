"""Short games, and random play."""

from typing import Any

import numpy as np

from fuelpit_training import AECEnv

# Each of these ends within a few hundred turns.
SHORT: dict[str, dict[str, Any]] = {
    "miners_v0": {"length": {"min": 30, "max": 40}},
    "mages_v0": {},
    "conquer_v0": {"map": "small", "rounds": 20},
    "archers_v0": {"mode": "sandbox", "level": "2", "entities": "archer 100 107, archer 160 107", "ticks": 60},
    "vgdl_v0": {"game": "crypt", "last_tick": 40},
}


def short(name: str, **arguments: Any) -> AECEnv:
    return AECEnv(name, settings=SHORT[name], **arguments)


def random_action(env: Any, mask: Any, rng: np.random.Generator) -> Any:
    space = env.action_space(env.agent_selection)
    rows = mask.reshape(*space.shape, -1)
    return np.argmax(rows * (1 + rng.random(rows.shape)), axis=-1)


def play(env: Any, steps: int = 2**63, seed: int = 0) -> list[Any]:
    """Takes random legal actions, and returns all that the agents were told."""
    rng, told = np.random.default_rng(seed), []
    for agent in env.agent_iter(steps):
        seen, reward, terminated, truncated, _ = env.last()
        told.append((agent, hash(seen["observation"].tobytes()), reward, terminated, truncated))
        env.step(None if terminated or truncated else random_action(env, seen["action_mask"], rng))
    return told


def returns(told: list[Any]) -> dict[str, float]:
    return {agent: sum(step[2] for step in told if step[0] == agent) for agent, *_ in told}
