"""What a bot derives from."""

from collections.abc import Sequence

from fuelpit.kits.conquer.conquer2_game import conquer2_game


class agent:
    def __init__(self, game: conquer2_game, player: int) -> None:
        self.game = game
        self.player = player

    def step(self) -> Sequence[int]:
        """Returns this turn's action: `(type, src, dest, troops)`."""
        raise NotImplementedError(f"{type(self).__name__} needs a `step` method")
