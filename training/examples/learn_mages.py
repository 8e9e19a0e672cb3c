"""Learns which spell to cast on whom, from wins and losses alone, by policy gradient on three weights."""

from typing import Any

import numpy as np

from fuelpit_training import AECEnv

env = AECEnv("mages_v0")
rng = np.random.default_rng(0)


def features(observation: Any) -> Any:
    """A row for each action: the spell's power and reach, for each kind of target. Row 0 is passing."""
    parts = env.unpack(observation)
    caster = parts["mages"][0, :, 2].argmax()
    group, power = parts["spells"][0, caster, :, 1:3].T
    awake = parts["mages"][1, :, 1]
    harm = power[:, None] * parts["effectiveness"] * awake
    rows = np.zeros((4, 12, 3))  # By spell and target: five enemies, their team, five allies, our team.
    rows[:, :5, 0] = harm
    rows[:, 5, 0] = np.where(group, harm.sum(axis=1), harm.mean(axis=1))
    rows[:, :6, 1] = 1
    rows[:, 6:, 2] = power[:, None]
    return np.vstack([np.zeros(3), rows.reshape(48, 3)])


def play(weights: Any, seed: int) -> tuple[float, Any]:
    """Against random legal moves. Returns the reward, and the gradient of the log-probability of the choices."""
    learner, gradient, result = f"player_{seed % 2}", np.zeros(3), 0.0
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        assert seen is not None
        if terminated or truncated:
            result += reward if agent == learner else 0
            env.step(None)
            continue
        legal = seen["action_mask"].nonzero()[0]
        if agent != learner:
            env.step(legal[rng.integers(len(legal))])
            continue
        rows = features(seen["observation"])[legal]
        odds = np.exp(rows @ weights)
        choice = np.argmax(odds / rng.exponential(size=len(legal)))
        gradient += rows[choice] - odds @ rows / odds.sum()
        env.step(legal[choice])
    return result, gradient


def win_rate(weights: Any) -> float:
    return float(np.mean([play(weights, seed)[0] > 0 for seed in range(1000, 1100)]))


weights = np.zeros(3)
print(f"before: {win_rate(weights):.0%}")
for batch in range(10):
    rewards, gradients = zip(*(play(weights, 20 * batch + game) for game in range(20)), strict=True)
    weights += 0.1 * (rewards - np.mean(rewards)) @ np.array(gradients)
print(f"after: {win_rate(weights):.0%}")
