from fuelpit.kits.conquer.random_agent import *  # noqa: F403
