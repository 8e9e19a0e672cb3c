from fuelpit.kits.conquer.timer import *  # noqa: F403
