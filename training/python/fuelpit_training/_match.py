"""What the three interfaces share."""

import copy
import json
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

from gymnasium import spaces
from numpy.typing import NDArray

from . import _spaces
from ._native import Session, games, usual_seats
from ._settings import settings_json, to_json

Bot = str | os.PathLike[str]
Reward = Literal["outcome", "score", "lead"]
Team = Sequence[Mapping[str, Any]]
Observation = dict[str, NDArray[Any]]

_Self = TypeVar("_Self", bound="Match")

# That the engine can seat. Each game has a lower limit of its own.
MOST_SEATS = 32


def count_seats(name: str, settings: Mapping[str, Any] | None, seats: int | None) -> int:
    if seats is None:
        return usual_seats(name, settings_json(settings))
    if seats not in range(1, MOST_SEATS + 1):
        raise ValueError(f"seats must be a whole number from 1 to {MOST_SEATS}, not {seats!r}")
    return seats


def check_seat(seat: int, seats: int) -> None:
    if seat not in range(seats):
        raise ValueError(f"there is no seat {seat!r}; this match has {seats}, numbered from 0")


class Match:
    """A run of episodes of one game."""

    render_mode: str | None = None

    def __init__(
        self,
        name: str,
        settings: Mapping[str, Any] | None,
        bots: Sequence[Bot | None],
        teams: Mapping[int, Team],
        reward: Reward,
        max_turns: int | None,
    ) -> None:
        if max_turns is not None and not 0 < max_turns < 2**32:
            raise ValueError(f"max_turns must be from 1 to 2^32 - 1, or None, not {max_turns}")
        self._session = Session(name, settings_json(settings), bots, reward, max_turns)
        self._seats = {f"player_{seat}": seat for seat, bot in enumerate(bots) if bot is None}
        if not self._seats:
            raise ValueError("every seat has a bot; leave one for the agent that learns")
        self._seat_count = len(bots)
        self._openings = self._declare(teams)
        self._returns = [0.0] * len(bots)
        parts, self._rows, self._choices = self._session.layout()
        self.layout: dict[str, tuple[int, ...]] = {part: tuple(shape) for part, shape in parts}
        """The name and shape of each part of an observation, in order."""

    def unpack(self, observation: Any) -> dict[str, Any]:
        """Splits a flat observation into its parts, without copying. It may be a batch, or a tensor."""
        parts, start = {}, 0
        for name, shape in self.layout.items():
            end = start + math.prod(shape)
            parts[name] = observation[..., start:end].reshape(*observation.shape[:-1], *shape)
            start = end
        return parts

    def scores(self) -> list[int]:
        """The running score of every seat, bots included."""
        return self._session.scores()

    def copy(self: _Self) -> _Self:
        """A copy that plays on exactly as this one would, with the same luck. The two share only their spaces."""
        twin = copy.copy(self)
        for field, value in vars(self).items():
            if isinstance(value, list | dict | Session):
                setattr(twin, field, copy.copy(value))
        return twin

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Writes the episode so far as a replay, for `fuelpit view` and `fuelpit verify`."""
        Path(path).write_bytes(self._session.replay())

    def close(self) -> None:
        self._session.close()

    def _declare(self, teams: Mapping[int, Team]) -> list[str | None]:
        for seat in teams:
            if seat not in self._seats.values():
                raise ValueError(f"a team is given for seat {seat!r}, but no agent sits there")
        return [to_json({"team": teams[seat]}) if seat in teams else None for seat in range(self._seat_count)]

    def _start(self, seed: int | None, teams: Mapping[int, Team] | None) -> int | None:
        """Returns the seat that acts first, if any does."""
        if seed is not None and not 0 <= seed < 2**128:
            raise ValueError(f"a seed is a whole number from 0 to 2^128 - 1, not {seed}")
        first = self._session.reset(seed, self._openings if teams is None else self._declare(teams))
        self._returns = [0.0] * self._seat_count
        return first

    def _take_rewards(self) -> dict[str, float]:
        """What each agent has earned since the last call."""
        before, self._returns = self._returns, self._session.returns()
        return {agent: self._returns[seat] - before[seat] for agent, seat in self._seats.items()}

    def _observation_space(self) -> spaces.Space[Any]:
        return _spaces.observation_space(sum(map(math.prod, self.layout.values())))

    def _briefing(self, seat: int) -> list[Any]:
        return [json.loads(document) for document in self._session.briefing(seat)]

    def _message(self, seat: int) -> Any:
        return json.loads(self._session.message(seat)[-1])


class MultiAgentMatch(Match):
    """What PettingZoo's two interfaces share."""

    def __init__(
        self,
        name: str,
        *,
        settings: Mapping[str, Any] | None = None,
        seats: int | None = None,
        bots: Mapping[int, Bot] | None = None,
        teams: Mapping[int, Team] | None = None,
        reward: Reward = "outcome",
        max_turns: int | None = None,
    ) -> None:
        """`bots` and `teams` are by seat. Each seat without a bot is an agent, named `player_SEAT`."""
        seats, bots = count_seats(name, settings, seats), bots or {}
        for seat in bots:
            check_seat(seat, seats)
        super().__init__(name, settings, [bots.get(seat) for seat in range(seats)], teams or {}, reward, max_turns)
        self._is_sparse = reward == "outcome"
        is_simultaneous = any(together for known, _, together in games() if known == name)
        self.metadata: dict[str, Any] = {"name": name, "render_modes": [], "is_parallelizable": is_simultaneous}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: _spaces.action_space(self._rows, self._choices) for agent in self._seats}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=self._observation_space(), action_mask=spaces.MultiBinary(self._rows * self._choices)
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def briefing(self, agent: str) -> list[Any]:
        """The JSON documents that would brief a bot in this seat now."""
        return self._briefing(self._seats[agent])

    def message(self, agent: str) -> Any:
        """The JSON document that a bot in this seat would get for this turn."""
        return self._message(self._seats[agent])

    def reply(self, agent: str, action: object) -> Any:
        """The JSON reply that an action stands for in this turn."""
        return json.loads(self._session.reply(self._seats[agent], action))

    def refusals(self, agent: str) -> list[str]:
        """Why the rules skipped anything that this agent asked for, in the last turn that an agent acted in."""
        return self._session.refusals(self._seats[agent])
