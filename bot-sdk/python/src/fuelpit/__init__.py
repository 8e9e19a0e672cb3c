"""What a Python bot can ask of the arena."""

from fuelpit._runtime.host import draw, fuel_left, log, seed

__all__ = ["draw", "fuel_left", "log", "seed"]
