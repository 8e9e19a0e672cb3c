"""The part of a game that actions read and change."""

import random
from typing import TypeVar

from fuelpit.kits._numpy import Array, numpy
from fuelpit.kits.conquer.timer import turn_timer

Self = TypeVar("Self", bound="Position")


class _Links:
    """Each country's neighbours, ascending. They never change, so all copies of a game share them."""

    def __init__(self, graph: Array) -> None:
        self.arrays = [numpy().flatnonzero(row) for row in graph]
        self.lists: list[list[int]] = [it.tolist() for it in self.arrays]

    def __deepcopy__(self, memo: object) -> "_Links":
        return self


class Position:
    """`state` has each country's troops, and `ownership` its owner plus 1, so that neutral is 0."""

    def __init__(
        self, graph: Array, num_players: int, timer: turn_timer, initial_countries: int = 1, initial_troops: int = 10
    ) -> None:
        self.graph = graph
        self.num_players = num_players
        self.timer = timer
        self.initial_countries = initial_countries
        self.initial_troops = initial_troops
        self.win_countries = len(graph)
        self._links = _Links(graph)
        self._income_divisor = 3
        timer.add_event(self._pay_income)
        self.reset()

    def reset(self) -> None:
        """Starts again, with a new deal."""
        self.state: Array = numpy().zeros(self.win_countries, dtype=int)
        self.ownership: Array = numpy().zeros(self.win_countries, dtype=int)
        each = min(self.initial_countries, self.win_countries // self.num_players)
        self.players = [{"troops": self.initial_troops, "countries": each} for _ in range(self.num_players)]
        self.dead_players: list[int] = []
        for dealt, country in enumerate(random.sample(range(self.win_countries), each * self.num_players)):
            self.set_owner(country, dealt // each)
        self.timer.reset()

    def copy(self: Self) -> Self:
        """A game of its own, to look ahead in. It shares the graph, and its timer starts again."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.state, twin.ownership = self.state.copy(), self.ownership.copy()
        twin.players, twin.dead_players = [player.copy() for player in self.players], self.dead_players[:]
        twin.timer = self.timer._restarted()
        twin.timer.add_event(twin._pay_income)
        return twin

    def get_owner(self, country: int) -> int:
        """-1 if the country is neutral."""
        owner: int = self.ownership[country] - 1
        return owner

    def set_owner(self, country: int, player: int) -> None:
        """Leaves the players' counts of countries as they are."""
        self.ownership[country] = player + 1

    def get_countries_owned_by(self, player: int) -> list[int]:
        mark = player + 1
        return [country for country, owner in enumerate(self.ownership.tolist()) if owner == mark]

    def get_countries_not_owned_by(self, player: int) -> Array:
        """A column, of shape (k, 1). It includes the neutral ones."""
        return numpy().argwhere(self.ownership != player + 1)

    def _pay_income(self) -> None:
        for player in self.players:
            player["troops"] += 3 + player["countries"] // self._income_divisor
