from fuelpit.kits.miners.action import *  # noqa: F403
