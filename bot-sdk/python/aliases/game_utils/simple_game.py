from fuelpit.kits.conquer.simple_game import *  # noqa: F403
