from fuelpit.kits.conquer.agent import *  # noqa: F403
