"""Mines the nearest deposits, brings the cargo home and builds more miners. Copy it to start a bot of your own.

    fuelpit run miners starter.py @random

It leaves you plenty to improve: it never builds a second base, its fighters never leave the first, and its miners
walk straight into enemy fire.
"""

from typing import Any

import numpy as np
import numpy.typing as npt
from action import Action
from agent import Agent
from entities import Base, Inventory, Miner, ResourceDeposit
from enums import Direction
from params import GameParams
from path_finding import adjacent, astar
from vec2 import vec2

# With more than this, the miners mostly get in each other's way.
MAX_MINERS = 20


class Player(Agent):
    def __init__(self, player: int, *, game_params: GameParams, game_map: npt.NDArray[Any], **kwargs: Any) -> None:
        super().__init__(player, **kwargs)
        self.params = game_params
        # The kit keeps these objects up to date, so one look at the whole map is enough.
        self.deposits = {vec2(*pos): it for pos, it in np.ndenumerate(game_map) if isinstance(it, ResourceDeposit)}
        # For each miner's id, the tiles that it has still to enter.
        self.routes: dict[int, list[vec2]] = {}

    def move(self, time: int, game_map: npt.NDArray[Any], p1_inv: Inventory, p2_inv: Inventory) -> list[Action]:
        me, enemy = (p1_inv, p2_inv) if self.player == 1 else (p2_inv, p1_inv)
        self.deposits = {pos: deposit for pos, deposit in self.deposits.items() if deposit.amount > 0}
        self.routes = {miner.id: self.routes.get(miner.id, []) for miner in me.miners}
        self.unclaimed = {pos: deposit.amount for pos, deposit in self.deposits.items()}

        # Two ships on one open tile destroy each other, even friends, so count the room that is left on each tile.
        self.room = np.ones(game_map.shape, dtype=int)
        for pos in [*self.deposits, *(it.pos for it in me.ships + enemy.entities)]:
            self.room[pos] = 0
        for building in me.buildings:
            self.room[building.pos] = building.vehicle_capacity - len(building.vehicles)

        # The fighters get no orders. They guard the base from inside, where they cannot be shot.
        base = me.bases[0]
        actions = [self.order(miner, base) for miner in me.miners]
        if self.wants_miner(time, me):
            actions.append(Action(base).build(Miner))
        return actions

    def wants_miner(self, time: int, me: Inventory) -> bool:
        """Whether we can pay for one, and there is still the time for it to earn its cost."""
        can_pay = me.ore >= self.params.miners.ore_cost and me.fuel >= self.params.miners.fuel_cost
        return can_pay and len(me.miners) < MAX_MINERS and time < self.params.start.min_len // 2

    def order(self, miner: Miner, base: Base) -> Action:
        action = Action(miner)
        if miner.pos == base.pos and miner.cargo:
            # A miner can work and move in the same turn.
            action.cargo([])
        elif len(miner.cargo) == miner.cargo_space or not self.deposits:
            return action.move(self.step(miner, base, to_mine=False))
        elif deposit := self.claim_deposit(miner.pos):
            self.routes[miner.id] = []
            return action.mine(Direction.from_vec(deposit - miner.pos))
        return action.move(self.step(miner, base, to_mine=bool(self.deposits)))

    def claim_deposit(self, pos: vec2) -> vec2 | None:
        """Claims a unit of a deposit next to `pos`. A deposit with more claims than units would pay nobody."""
        for tile in adjacent(pos, self.room):
            if self.unclaimed.get(tile):
                self.unclaimed[tile] -= 1
                return tile
        return None

    def step(self, miner: Miner, base: Base, *, to_mine: bool) -> Direction:
        """Follows the miner's route, and plans a new one if there is none or something is in the way."""
        route = self.routes[miner.id]
        if not route or self.room[route[0]] == 0:
            route.clear()
            spot = self.free_spot(miner.pos) if to_mine else None
            route += astar(miner.pos, spot or base.pos, self.room)[1:]
        if not route:
            return Direction.NONE
        self.room[route[0]] -= 1
        self.room[miner.pos] += 1
        return Direction.from_vec(route.pop(0) - miner.pos)

    def free_spot(self, start: vec2) -> vec2 | None:
        """The nearest tile beside a deposit that the miner can reach, and that no other miner is going to."""
        taken = {start, *(route[-1] for route in self.routes.values() if route)}
        queue, seen = [start], {start}
        for tile in queue:
            for neighbour in adjacent(tile, self.room):
                if neighbour in self.deposits and tile not in taken:
                    return tile
                if neighbour not in seen and self.room[neighbour] > 0:
                    seen.add(neighbour)
                    queue.append(neighbour)
        return None
