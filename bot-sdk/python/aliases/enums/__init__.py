from fuelpit.kits.miners.enums import *  # noqa: F403
