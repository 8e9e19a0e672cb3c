import copy
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _spaces
from ._match import Bot, Match, Reward, Team, check_seat, count_seats


class Env(Match, gymnasium.Env[NDArray[np.float32], Any]):
    """Gymnasium's interface: one agent, with a sandboxed bot in every other seat."""

    def __init__(
        self,
        name: str,
        *,
        settings: Mapping[str, Any] | None = None,
        seats: int | None = None,
        seat: int = 0,
        opponent: Bot | Sequence[Bot] = "@random",
        team: Team | None = None,
        reward: Reward = "outcome",
        max_turns: int | None = None,
    ) -> None:
        """`opponent` is one bot for all other seats, or a list with a bot for each."""
        bots: list[Bot | None]
        if isinstance(opponent, str | os.PathLike):
            bots = [opponent] * (count_seats(name, settings, seats) - 1)
        else:
            bots = list(opponent)
        if seats not in (None, len(bots) + 1):
            raise ValueError(f"seats is {seats}, but the agent and its opponents make {len(bots) + 1}")
        check_seat(seat, len(bots) + 1)
        bots.insert(seat, None)
        super().__init__(name, settings, bots, {} if team is None else {seat: team}, reward, max_turns)
        self._seat = seat
        self._ends_unplayed = False
        self.observation_space = self._observation_space()
        self.action_space = _spaces.action_space(self._rows, self._choices)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """`options` may hold a `team` for this episode."""
        team = (options or {}).get("team")
        self._ends_unplayed = self._start(seed, None if team is None else {self._seat: team}) is None
        super().reset(seed=seed)
        return self._observe()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        # A game can be over before the agent's first move, and `reset` has no way to say so.
        has_ended = self._ends_unplayed or self._session.act(action) is None
        self._ends_unplayed = False
        is_over = has_ended and self._session.is_game_over()
        (reward,) = self._take_rewards().values()
        observation, info = self._observe()
        return observation, reward, is_over, has_ended and not is_over, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib looks for."""
        return self._session.observe(self._seat)["action_mask"].view(np.bool_)

    def briefing(self) -> list[Any]:
        """The JSON documents that would brief a bot in this seat now."""
        return self._briefing(self._seat)

    def message(self) -> Any:
        """The JSON document that a bot in this seat would get for this turn."""
        return self._message(self._seat)

    def reply(self, action: object) -> Any:
        """The JSON reply that an action stands for in this turn."""
        return json.loads(self._session.reply(self._seat, action))

    def refusals(self) -> list[str]:
        """Why the rules skipped anything that the last action asked for."""
        return self._session.refusals(self._seat)

    def copy(self) -> "Env":
        twin = super().copy()
        twin._np_random = copy.deepcopy(self._np_random)
        return twin

    def _observe(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        info = self._session.observe(self._seat)
        return info.pop("observation"), info
