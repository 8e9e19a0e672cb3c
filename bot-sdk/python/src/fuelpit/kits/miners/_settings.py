"""A briefing's settings, under the original game's names."""

from fuelpit.kits import Message
from fuelpit.kits.miners import params
from fuelpit.kits.miners.enums import Resource

_FUEL_A_SECOND = 1e9
_STATS = {
    "value": "max_value",
    "health": "max_health",
    "docks": "vehicle_capacity",
    "damage": "damage",
    "range": "range",
}


def time_limits(fuel: Message) -> params.TimeLimits:
    """Sets them on the class, where bots also read them."""
    for name, setting in (("INIT", "start"), ("MAIN", "bank"), ("INCREMENT", "turn"), ("DELAY", "grace")):
        setattr(params.TimeLimits, name, fuel[setting] / _FUEL_A_SECOND)
    return params.TimeLimits()


def game_params(settings: Message) -> params.GameParams:
    start, board = settings["start"], settings["map"]
    return params.GameParams(
        resources=params.ResourceInfo(settings["worth"]["ore"], settings["worth"]["fuel"]),
        under_construction=params.UnderConstructionInfo(**_stats(settings["site"])),
        bases=params.BaseInfo(**_stats(settings["base"])),
        turrets=params.TurretInfo(**_stats(settings["turret"])),
        miners=params.MinerInfo(**_stats(settings["miner"]), cargo_space=settings["hold"]),
        fighters=params.FighterInfo(**_stats(settings["fighter"])),
        start=params.StartParams(
            miners=start["miners"],
            fighters=start["fighters"],
            **_ranges(len=settings["length"], w=board["width"], h=board["height"]),
            base_off=board["base_offset"],
            clear=board["clearing"],
        ),
        ore_deposits=_deposits(Resource.ORE, settings["ore_deposits"]),
        fuel_deposits=_deposits(Resource.FUEL, settings["fuel_deposits"]),
    )


def _stats(piece: Message) -> dict[str, int]:
    costs = {f"{resource}_cost": units for resource, units in piece.get("cost", {}).items()}
    return {name: piece[setting] for setting, name in _STATS.items() if setting in piece} | costs


def _ranges(**ranges: Message) -> dict[str, int]:
    return {f"{end}_{name}": between[end] for name, between in ranges.items() for end in ("min", "max")}


def _deposits(resource: Resource, it: Message) -> params.DepositParams:
    ranges = _ranges(num=it["clusters"], size=it["extra_tiles"], start_amt=it["amount"], inc_amt=it["bonus"])
    return params.DepositParams(
        resource, **ranges, max_amt=it["cap"], left_offset=it["edge_margin"], right_offset=it["centre_margin"]
    )
