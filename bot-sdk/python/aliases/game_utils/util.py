from fuelpit.kits.conquer.util import *  # noqa: F403
