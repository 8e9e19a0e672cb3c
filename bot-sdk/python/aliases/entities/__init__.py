from fuelpit.kits.miners.entities import *  # noqa: F403
