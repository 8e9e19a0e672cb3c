"""A game with no dice."""

from fuelpit.kits.conquer.game import game


class simple_game(game):
    def attack(self, src: int, dest: int, player: int) -> bool:
        """The armies trade troop for troop, until the defender has none or the attacker one."""
        losses = min(self.state[src] - 1, self.state[dest])
        return self.simulate_attack(src, dest, player, -losses, -losses)
