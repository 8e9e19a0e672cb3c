"""What an agent imports from the mod's client."""

from fuelpit.kits.archers.towerfall import connection, towerfall
from fuelpit.kits.archers.towerfall.connection import Connection
from fuelpit.kits.archers.towerfall.towerfall import Towerfall, TowerfallError

__all__ = ["Connection", "Towerfall", "TowerfallError", "connection", "towerfall"]
