from fuelpit.kits.miners.path_finding import *  # noqa: F403
