"""Prints the steps a second of PettingZoo's connect_four_v3 with random agents, in the loop that its manual gives.

peers.py runs it, in a virtual environment of its own.
"""

import time

import pettingzoo

GAMES = 1000


def steps_a_second() -> float:
    """In CPU time. The steps that only retire an agent cost time but do not count."""
    env = pettingzoo.make("aec", "classic/connect_four_v3")
    for seed, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seed)
    steps, start = 0, time.process_time()
    for _ in range(GAMES):
        env.reset()
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated or observation is None:
                env.step(None)
            else:
                env.step(env.action_space(agent).sample(observation["action_mask"]))
                steps += 1
    return steps / (time.process_time() - start)


if __name__ == "__main__":
    print(steps_a_second())
