from fuelpit.kits.miners.agent import *  # noqa: F403
