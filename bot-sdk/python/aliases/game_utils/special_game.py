from fuelpit.kits.conquer.special_game import *  # noqa: F403
