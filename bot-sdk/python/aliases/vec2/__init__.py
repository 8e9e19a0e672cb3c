from fuelpit.kits.miners.vec2 import *  # noqa: F403
