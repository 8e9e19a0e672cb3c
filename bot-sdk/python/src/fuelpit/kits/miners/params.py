"""The numbers of the rules. A bot is given those of its match; `GameParams()` has the defaults."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fuelpit.kits.miners.enums import Resource

if TYPE_CHECKING:
    from fuelpit.kits.miners.entities import Entity


class TimeLimits:
    """The match's fuel settings, in seconds of the bot's clock. That counts a nanosecond for each unit of fuel."""

    INIT: float = 5.0
    MAIN: float = 20.0
    INCREMENT: float = 0.7
    DELAY: float = 0.1


@dataclass(frozen=True)
class ResourceInfo:
    """The score for each unit in stock."""

    ore: int = 2
    fuel: int = 5


@dataclass(frozen=True)
class UnderConstructionInfo:
    max_value: int = 1
    max_health: int = 2000
    vehicle_capacity: int = 1


@dataclass(frozen=True)
class BaseInfo:
    max_value: int = 75
    max_health: int = 10_000
    vehicle_capacity: int = 30
    ore_cost: int = 30
    fuel_cost: int = 6


@dataclass(frozen=True)
class TurretInfo:
    max_value: int = 45
    max_health: int = 8000
    vehicle_capacity: int = 4
    ore_cost: int = 20
    fuel_cost: int = 5
    damage: int = 900
    range: int = 4


@dataclass(frozen=True)
class MinerInfo:
    max_value: int = 20
    max_health: int = 2000
    ore_cost: int = 8
    fuel_cost: int = 2
    damage: int = 300
    range: int = 2
    cargo_space: int = 4


@dataclass(frozen=True)
class FighterInfo:
    max_value: int = 25
    max_health: int = 3000
    ore_cost: int = 10
    fuel_cost: int = 3
    damage: int = 600
    range: int = 3


@dataclass(frozen=True)
class StartParams:
    miners: int = 10
    fighters: int = 3
    min_len: int = 400
    max_len: int = 600
    min_w: int = 48
    max_w: int = 52
    min_h: int = 23
    max_h: int = 27
    base_off: int = 3
    clear: int = 3


@dataclass(frozen=True)
class DepositParams:
    resource: Resource
    min_num: int
    max_num: int
    min_size: int
    max_size: int
    min_start_amt: int
    max_start_amt: int
    min_inc_amt: int
    max_inc_amt: int
    max_amt: int
    left_offset: int
    right_offset: int


@dataclass(frozen=True)
class GameParams:
    resources: ResourceInfo = ResourceInfo()
    under_construction: UnderConstructionInfo = UnderConstructionInfo()
    bases: BaseInfo = BaseInfo()
    turrets: TurretInfo = TurretInfo()
    miners: MinerInfo = MinerInfo()
    fighters: FighterInfo = FighterInfo()
    start: StartParams = StartParams()
    ore_deposits: DepositParams = DepositParams(Resource.ORE, 6, 9, 5, 9, 7, 9, 3, 5, 25, 0, 6)
    fuel_deposits: DepositParams = DepositParams(Resource.FUEL, 4, 6, 3, 6, 4, 6, 2, 3, 15, 8, 0)

    def get_info(self, cls: "type[Entity]") -> Any:
        """The record for `Miner`, `Fighter`, `Base`, `Turret` or `UnderConstruction`."""
        return getattr(self, cls._plural)
