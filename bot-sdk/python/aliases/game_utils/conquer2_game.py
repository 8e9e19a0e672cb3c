from fuelpit.kits.conquer.conquer2_game import *  # noqa: F403
