"""What stands on the map. There is one object for each id, and the kit brings it up to date before each move."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from fuelpit.kits._numpy import Array
from fuelpit.kits.miners.enums import Direction, Resource
from fuelpit.kits.miners.params import GameParams
from fuelpit.kits.miners.vec2 import vec2


@dataclass
class ResourceDeposit:
    amount: int
    resource: Resource


class Entity:
    """A ship or a building. Once it has left the game, its health is 0."""

    desc: ClassVar[str]
    # Its kind in the arena's messages, and the name of both its record in `GameParams` and its list in `Inventory`.
    _kind: ClassVar[str]
    _plural: ClassVar[str]

    def __init__(self, id: int, pos: vec2, p_inv: "Inventory", game_map: Array) -> None:
        self.id = id
        self.pos = pos
        self.player = p_inv.player
        self.p_inv = p_inv
        self.game_map = game_map
        self.game_params = p_inv.game_params
        self._info = self.game_params.get_info(type(self))
        self.max_value: int = self._info.max_value
        self.max_health: int = self._info.max_health
        self.health = self.max_health

    @property
    def value(self) -> int:
        """What it adds to its owner's score."""
        return max(1, self.max_value * self.health // self.max_health)

    @staticmethod
    def find_type(desc: str) -> "type[Entity]":
        if desc not in _BY_LETTER:
            raise ValueError(f"no ship or building has the letter {desc!r}")
        return _BY_LETTER[desc]

    def __repr__(self) -> str:
        return f"{type(self).__name__}(id={self.id}, player={self.player}, pos={self.pos}, health={self.health})"


class Attacker(Entity):
    attacks: ClassVar[tuple[type[Entity], ...]]

    def __init__(self, id: int, pos: vec2, p_inv: "Inventory", game_map: Array) -> None:
        super().__init__(id, pos, p_inv, game_map)
        self.damage: int = self._info.damage
        self.range: int = self._info.range


class Ship(Entity):
    def __init__(self, id: int, pos: vec2, p_inv: "Inventory", game_map: Array) -> None:
        super().__init__(id, pos, p_inv, game_map)
        self.dir = Direction.UP
        self.new_pos = pos


class Building(Entity):
    def __init__(self, id: int, pos: vec2, p_inv: "Inventory", game_map: Array) -> None:
        super().__init__(id, pos, p_inv, game_map)
        self.vehicle_capacity: int = self._info.vehicle_capacity
        self.vehicles: list[Ship] = []


class Miner(Ship, Attacker):
    desc, _kind, _plural = "M", "miner", "miners"
    attacks = (Ship,)

    def __init__(self, id: int, pos: vec2, p_inv: "Inventory", game_map: Array) -> None:
        super().__init__(id, pos, p_inv, game_map)
        self.cargo_space: int = self._info.cargo_space
        self.cargo: list[Resource] = []


class Fighter(Ship, Attacker):
    desc, _kind, _plural = "K", "fighter", "fighters"
    attacks = (Entity,)


class Constructable(Building):
    """What a miner can build."""


class Base(Constructable):
    desc, _kind, _plural = "B", "base", "bases"


class Turret(Constructable, Attacker):
    desc, _kind, _plural = "T", "turret", "turrets"
    attacks = (Ship,)


class UnderConstruction(Building):
    """A site. `ore` and `fuel` are what has been delivered."""

    desc, _kind, _plural = "C", "site", "under_construction"

    building_type: type[Constructable]
    ore: int
    fuel: int
    total_ore_needed: int
    total_fuel_needed: int


_CONCRETE = (UnderConstruction, Base, Turret, Miner, Fighter)
# The original's first release wrote a fighter as F.
_BY_LETTER: dict[str, type[Entity]] = {"F": Fighter, **{it.desc: it for it in _CONCRETE}}


class Inventory:
    """All that one player owns. Each list is in ascending order of id."""

    def __init__(self, player: int, game_params: GameParams) -> None:
        self.player = player
        self.game_params = game_params
        self.ore = 0
        self.fuel = 0
        self.score = 0
        self.under_construction: list[UnderConstruction] = []
        self.bases: list[Base] = []
        self.turrets: list[Turret] = []
        self.miners: list[Miner] = []
        self.fighters: list[Fighter] = []

    @property
    def entities(self) -> list[Entity]:
        return [*self.buildings, *self.ships]

    @property
    def buildings(self) -> list[Building]:
        return [*self.under_construction, *self.bases, *self.turrets]

    @property
    def attackers(self) -> list[Attacker]:
        return [*self.turrets, *self.miners, *self.fighters]

    @property
    def ships(self) -> list[Ship]:
        return [*self.miners, *self.fighters]


def diamond(pos: tuple[int, int], size: int, width: int, height: int) -> Iterator[vec2]:
    """The tiles of the board from 1 to `size` steps away, by ascending x and then y."""
    centre_x, centre_y = pos
    for x in range(max(0, centre_x - size), min(width, centre_x + size + 1)):
        reach = size - abs(x - centre_x)
        for y in range(max(0, centre_y - reach), min(height, centre_y + reach + 1)):
            if x != centre_x or y != centre_y:
                yield vec2(x, y)
