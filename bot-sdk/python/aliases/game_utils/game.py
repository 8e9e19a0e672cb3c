from fuelpit.kits.conquer.game import *  # noqa: F403
