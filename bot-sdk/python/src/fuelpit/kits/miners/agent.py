"""What a bot's `Player` derives from."""

from abc import ABC, abstractmethod
from typing import Any

from fuelpit.kits._numpy import Array
from fuelpit.kits.miners.action import Action
from fuelpit.kits.miners.entities import Inventory


class Agent(ABC):
    def __init__(self, player: int, **kwargs: Any) -> None:
        """`player` is 1 or 2. The keywords are `game_params`, `time_limits`, `map_w`, `map_h` and `game_map`."""
        self.player = player

    @abstractmethod
    def move(self, time: int, game_map: Array, p1_inv: Inventory, p2_inv: Inventory) -> list[Action]:
        """`time` counts from 1. `game_map[x, y]` is `None`, a deposit, a ship in the open or a building."""

    def close(self) -> None:  # noqa: B027
        """Called after the game."""


class NullPlayer(Agent):
    def move(self, time: int, game_map: Array, p1_inv: Inventory, p2_inv: Inventory) -> list[Action]:
        return []
