"""The simplest opponent."""

import random
from collections.abc import Sequence

from fuelpit.kits.conquer._actions import ATTACK, DEPLOY, MOVE, NOTHING
from fuelpit.kits.conquer.agent import agent


class random_agent(agent):
    def step(self) -> Sequence[int]:
        if self.player in self.game.dead_players:
            return [NOTHING, 0, 0, 0]
        options = self.game.get_valid_actions(self.player, [DEPLOY, ATTACK, MOVE, NOTHING])
        return random.choice(options)
