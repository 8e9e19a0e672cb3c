"""Steps Mages and PettingZoo's connect_four_v3 with the same loop, in the same run. It needs pygame-ce.

A step is one agent's turn: its observation and mask, a random legal action, and any reset that follows.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import pettingzoo

import fuelpit_training

TARGET = 10
Choose = Callable[[Any, str, Any], Any]


def from_mask(env: Any, agent: str, mask: Any) -> Any:
    legal = mask.nonzero()[0]
    return legal[int(random.random() * len(legal))]


def from_space(env: Any, agent: str, mask: Any) -> Any:
    return env.action_space(agent).sample(mask)


def microseconds_a_step(env: Any, choose: Choose, seconds: float) -> float:
    """Whole episodes, in this process's CPU time. The steps that only retire an agent cost time but do not count."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        env.reset()
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(choose(env, agent, observation["action_mask"]))
                steps += 1
    return 1e6 * spent / steps


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.4, help="for each of the 5 rounds of a figure")
    seconds = parser.parse_args().seconds
    random.seed(0)

    def compare(label: str, choose: Choose) -> float:
        envs = [pettingzoo.make("aec", "classic/connect_four_v3"), fuelpit_training.AECEnv("mages_v0")]
        for env in envs:
            env.reset(seed=0)
        rounds = [[microseconds_a_step(env, choose, seconds) for env in envs] for _ in range(5)]
        theirs, ours = (statistics.median(times) for times in zip(*rounds, strict=True))
        print(f"{label}: connect_four_v3 {theirs:.1f} us a step, mages_v0 {ours:.1f} us, {theirs / ours:.1f} times")
        return float(theirs / ours)

    ratio = compare("action picked from the mask", from_mask)
    compare("action from each one's Space.sample", from_space)
    for name in fuelpit_training.NAMES:
        env = fuelpit_training.AECEnv(name, max_turns=500)
        env.reset(seed=0)
        choose = from_space if env.action_space("player_0").shape else from_mask
        print(f"{name}: {microseconds_a_step(env, choose, seconds):.1f} us a step")
    print(f"The first ratio is {'at least' if ratio >= TARGET else 'BELOW'} the target of {TARGET}.")
    return int(ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
