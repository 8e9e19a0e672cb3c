from typing import Any

import pettingzoo

from ._match import MOST_SEATS, MultiAgentMatch, Observation

_AGENTS = [f"player_{seat}" for seat in range(MOST_SEATS)]


class AECEnv(MultiAgentMatch, pettingzoo.AECEnv[str, Observation, Any]):
    """PettingZoo's turn-taking interface. Where seats move at once, none sees what the others have just chosen."""

    _has_ended = False

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may hold `teams` for this episode."""
        first = self._start(seed, (options or {}).get("teams"))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._has_ended = False
        self._pass_on(first)

    def observe(self, agent: str) -> Observation:
        return self._session.observe(self._seats[agent])

    def step(self, action: Any) -> None:
        if self._has_ended:
            if not self.agents:
                raise RuntimeError("the episode has ended; call reset()")
            self._was_dead_step(action)
            return
        seat = self._session.act(action)
        if seat is not None and self._is_sparse:
            self.agent_selection = _AGENTS[seat]
        else:
            self._cumulative_rewards[self.agent_selection] = 0.0
            self._pass_on(seat)

    def copy(self) -> "AECEnv":
        twin = super().copy()
        twin.infos = {agent: dict(info) for agent, info in getattr(self, "infos", {}).items()}
        return twin

    def _pass_on(self, seat: int | None) -> None:
        """Pays the rewards, and selects that seat's agent or ends the episode."""
        self.rewards = self._take_rewards()
        self._accumulate_rewards()
        if seat is None:
            endings = self.terminations if self._session.is_game_over() else self.truncations
            endings.update(dict.fromkeys(self.agents, True))
            self._has_ended = True
        self.agent_selection = self.agents[0] if seat is None else _AGENTS[seat]
