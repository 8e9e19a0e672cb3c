from fuelpit.kits.miners.params import *  # noqa: F403
