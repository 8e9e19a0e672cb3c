from fuelpit.kits.archers.towerfall.connection import *  # noqa: F403
