from collections.abc import Mapping
from typing import Any

import pettingzoo

from ._match import MultiAgentMatch, Observation

_Infos = dict[str, dict[str, Any]]


class ParallelEnv(MultiAgentMatch, pettingzoo.ParallelEnv[str, Observation, Any]):
    """PettingZoo's interface for games in which every seat moves at once: Miners, Archers and VGDL."""

    def __init__(self, name: str, **arguments: Any) -> None:
        """Takes the arguments of `AECEnv`."""
        super().__init__(name, **arguments)
        if not self.metadata["is_parallelizable"]:
            raise ValueError(f"in {name} the seats take turns, so use AECEnv")

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        self._has_ended = self._start(seed, None) is None
        self.agents = list(self.possible_agents)
        return self._observe(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        agents = self.agents
        if not agents:
            raise RuntimeError("there is no episode; call reset() first")
        if actions.keys() != self._seats.keys():
            raise ValueError(f"a step takes an action for each of {agents}, not for {list(actions)}")
        # A game can be over before its first turn.
        has_ended = self._has_ended or self._session.act_together([actions[agent] for agent in agents]) is None
        is_over = has_ended and self._session.is_game_over()
        if has_ended:
            self.agents = []
        terminations, truncations = dict.fromkeys(agents, is_over), dict.fromkeys(agents, has_ended and not is_over)
        return self._observe(), self._take_rewards(), terminations, truncations, {agent: {} for agent in agents}

    def _observe(self) -> dict[str, Observation]:
        return {agent: self._session.observe(seat) for agent, seat in self._seats.items()}
