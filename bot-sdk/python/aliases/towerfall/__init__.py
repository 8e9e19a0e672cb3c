from fuelpit.kits.archers.towerfall import *  # noqa: F403
