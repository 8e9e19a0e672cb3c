"""The bot's own copy of the game. Whatever the bot does to it, the next view puts right."""

from typing import Any

from fuelpit.kits import Message
from fuelpit.kits._numpy import numpy
from fuelpit.kits.miners.entities import _CONCRETE, Entity, Inventory, Miner, ResourceDeposit
from fuelpit.kits.miners.enums import Direction, Resource
from fuelpit.kits.miners.params import GameParams
from fuelpit.kits.miners.vec2 import vec2

_TYPES: dict[str, Any] = {it._kind: it for it in _CONCRETE}
_RESOURCES = {it.name.lower(): it for it in Resource}
_DIRECTIONS = {it.name.lower(): it for it in Direction}


class Mirror:
    def __init__(self, width: int, height: int, params: GameParams) -> None:
        self.game_map = numpy().empty((width, height), dtype=object)
        self.inventories = (Inventory(1, params), Inventory(2, params))
        self._entities: dict[int, Any] = {}
        self._deposits: dict[tuple[int, int], ResourceDeposit] = {}

    def show(self, view: Message) -> None:
        self.game_map.fill(None)
        self._show_deposits(view["deposits"])
        earlier, self._entities = self._entities, {}
        for inventory, player in zip(self.inventories, view["players"], strict=True):
            inventory.score = player["score"]
            inventory.ore, inventory.fuel = player["stock"]["ore"], player["stock"]["fuel"]
            for kind in _CONCRETE:
                getattr(inventory, kind._plural).clear()
            for ship in player["ships"]:
                self._show_ship(self._entity(ship, inventory, earlier), ship)
            for building in player["buildings"]:
                self._show_building(self._entity(building, inventory, earlier), building)
        for gone in earlier.values():
            gone.health = 0

    def _show_deposits(self, deposits: list[Message]) -> None:
        earlier, self._deposits = self._deposits, {}
        game_map = self.game_map
        for shown in deposits:
            pos = shown["pos"]
            tile = pos["x"], pos["y"]
            deposit = earlier.pop(tile, None) or ResourceDeposit(0, _RESOURCES[shown["resource"]])
            deposit.amount = shown["amount"]
            game_map[tile] = self._deposits[tile] = deposit
        for gone in earlier.values():
            gone.amount = 0

    def _entity(self, shown: Message, inventory: Inventory, earlier: dict[int, Any]) -> Any:
        number, pos = shown["id"], tuple.__new__(vec2, (shown["pos"]["x"], shown["pos"]["y"]))
        entity: Entity = earlier.pop(number, None) or _TYPES[shown["kind"]](number, pos, inventory, self.game_map)
        entity.pos, entity.health = pos, shown["health"]
        self._entities[number] = entity
        getattr(inventory, entity._plural).append(entity)
        return entity

    def _show_ship(self, ship: Any, shown: Message) -> None:
        ship.new_pos, ship.dir = ship.pos, _DIRECTIONS[shown["facing"]]
        if type(ship) is Miner:
            ship.cargo[:] = map(_RESOURCES.__getitem__, shown["cargo"])
        if not shown["docked"]:
            self.game_map[ship.pos] = ship

    def _show_building(self, building: Any, shown: Message) -> None:
        self.game_map[building.pos] = building
        building.vehicles[:] = map(self._entities.__getitem__, shown["ships"])
        if site := shown["site"]:
            building.building_type = _TYPES[site["builds"]]
            building.ore, building.fuel = site["delivered"]["ore"], site["delivered"]["fuel"]
            cost = building.game_params.get_info(building.building_type)
            building.total_ore_needed, building.total_fuel_needed = cost.ore_cost, cost.fuel_cost
