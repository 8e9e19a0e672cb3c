"""The game that a bot is given."""

from collections.abc import Callable, Container

from fuelpit.kits._numpy import Array
from fuelpit.kits.conquer._actions import ALL, DEPLOY, DONATE, EVERY_TYPE, HALF, Action, whole
from fuelpit.kits.conquer.special_game import special_game
from fuelpit.kits.conquer.timer import turn_timer


class dummy_timer(turn_timer):
    """A timer that never runs anything."""

    def __init__(self) -> None:
        super().__init__(1)

    def add_event(self, event: Callable[[], object]) -> None:
        pass

    def _restarted(self) -> turn_timer:
        return self


class conquer2_game(special_game):
    def __init__(self, n_players: int, game_map: Array) -> None:
        """Starts with an empty board and empty purses. `game_map` is the matrix of links."""
        super().__init__(game_map, n_players, dummy_timer(), initial_countries=0, initial_troops=0)

    def get_valid_actions(self, player: int, action_types: Container[int] = EVERY_TYPE) -> list[Action]:
        """A list of tuples, with real numbers in place of "all" and "half"."""
        # Worked out once for each source, as a large empire has thousands of actions.
        purse, troops = self.players[player]["troops"], self.state.tolist()
        of_purse = {ALL: [purse], HALF: [purse // 2]}
        of_troops = {ALL: [it - 1 for it in troops], HALF: [it // 2 for it in troops]}
        tables = [of_purse if kind in (DEPLOY, DONATE) else of_troops for kind in EVERY_TYPE]
        rows = self._listing(player, action_types)
        return [(kind, src, dest, tables[kind][amount][src]) for kind, src, dest, amount in rows]

    def get_neighbours(self, country: int) -> Array:
        """The countries that it links to, ascending."""
        return self._links.arrays[whole(country)].copy()

    def get_troops(self, country: int) -> int:
        troops: int = self.state[country]
        return troops

    def get_stonks(self, player: int) -> int:
        return self.players[player]["troops"]

    def set_stonks(self, player: int, troops: int) -> None:
        self.players[player]["troops"] = troops

    def update_country(self, country: int, troops: int, player: int) -> None:
        """Adds the troops if the player owns the country, and otherwise sets both its owner and its troops."""
        if self.get_owner(country) == player:
            self.state[country] += troops
        else:
            self.set_owner(country, player)
            self.state[country] = troops
