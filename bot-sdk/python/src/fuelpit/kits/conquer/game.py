"""The rules, for looking ahead. Nothing that a bot does to a game reaches the match."""

from collections.abc import Container, Sequence

from fuelpit.kits._numpy import Array, numpy
from fuelpit.kits.conquer import _actions
from fuelpit.kits.conquer._actions import ALL, ASSIST, ATTACK, DEPLOY, DONATE, EVERY_TYPE, HALF, MOVE, NOTHING, Action
from fuelpit.kits.conquer._position import Position
from fuelpit.kits.conquer.util import default_rng_helper

all_troops = ALL
split_troops = HALF


def set_validate_actions(val: bool) -> None:
    """Has no effect, as in the original."""


class game(Position):
    """The methods that change the game return whether the player has won it."""

    _listed_amounts: tuple[int, ...] = (ALL,)

    def get_valid_actions(self, player: int, action_types: Container[int] = EVERY_TYPE) -> Array:
        """A row for each action of these types, by type, then `src`, then `dest`."""
        return numpy().array(self._listing(player, action_types))

    def get_valid_deployments(self, player: int) -> Array:
        return self._table(DEPLOY, player)

    def get_valid_attacks(self, player: int) -> Array:
        return self._table(ATTACK, player)

    def get_valid_moves(self, player: int) -> Array:
        return self._table(MOVE, player)

    def get_valid_assists(self, player: int) -> Array:
        return self._table(ASSIST, player)

    def get_valid_donations(self, player: int) -> Array:
        return self._table(DONATE, player)

    def is_valid_action(self, action: Sequence[int], player: int) -> bool:
        """Doing nothing does not count as valid."""
        numbers = _actions.read(action)
        if numbers is None:
            return False
        kind, src, dest, _ = numbers
        if kind in (DEPLOY, DONATE):
            is_allowed = self._owns(player, dest) if kind == DEPLOY else dest != player and 0 <= dest < self.num_players
            return is_allowed and bool(0 <= self._amount(numbers, player) <= self.players[player]["troops"])
        if kind not in (ATTACK, MOVE, ASSIST) or not self._owns(player, src) or dest not in self._links.lists[src]:
            return False
        if self._owns(player, dest) != (kind == MOVE):
            return False
        if kind == ATTACK:
            return bool(self.state[src] >= 2)
        return bool(0 <= self._amount(numbers, player) < self.state[src])

    def take_valid_action(self, action: Sequence[int], player: int) -> bool:
        """Takes the action if it is valid. The result says whether it won the game, not whether it was valid."""
        return self.is_valid_action(action, player) and self.take_action(action, player)

    def take_action(self, action: Sequence[int], player: int) -> bool:
        """Checks nothing, and nor do the methods for each type of action. Those take their amounts literally."""
        kind, src, dest, troops = map(_actions.whole, action)
        if kind == ATTACK:
            return self.attack(src, dest, player)
        if kind in (DEPLOY, MOVE, ASSIST, DONATE):
            troops = self._amount((kind, src, dest, troops), player)
        if kind == DEPLOY:
            return self.deploy(dest, troops, player)
        if kind == DONATE:
            return self.donate(player, dest, troops)
        return kind in (MOVE, ASSIST) and (self.move if kind == MOVE else self.assist)(src, dest, troops, player)

    def attack(self, src: int, dest: int, player: int) -> bool:
        """One throw of the dice, which come from the `random` module."""
        changes = default_rng_helper(_actions.whole(self.state[src]), _actions.whole(self.state[dest]))
        return self.simulate_attack(src, dest, player, *changes)

    def simulate_attack(self, src: int, dest: int, player: int, deltaSrc: int, deltaDest: int) -> bool:
        """An attack with a result of your choosing. Losses are negative."""
        attackers, defenders = max(0, self.state[src] + deltaSrc), max(0, self.state[dest] + deltaDest)
        if defenders or not attackers:
            self.state[src], self.state[dest] = attackers, defenders
            return False
        self.state[src], self.state[dest] = attackers - 1, 1
        loser = _actions.whole(self.get_owner(dest))
        self.set_owner(dest, player)
        self.players[player]["countries"] += 1
        if loser >= 0:
            self.players[loser]["countries"] -= 1
            if self.players[loser]["countries"] == 0:
                self.dead_players.append(loser)
        return self.players[player]["countries"] == self.win_countries

    def deploy(self, dest: int, troops: int, player: int) -> bool:
        self.players[player]["troops"] -= troops
        self.state[dest] += troops
        return False

    def move(self, src: int, dest: int, troops: int, player: int) -> bool:
        self.state[src] -= troops
        self.state[dest] += troops
        return False

    def assist(self, src: int, dest: int, troops: int, player: int) -> bool:
        return self.move(src, dest, troops, player)

    def donate(self, player: int, recepient: int, troops: int) -> bool:
        self.players[player]["troops"] -= troops
        self.players[recepient]["troops"] += troops
        return False

    def _owns(self, player: int, country: int) -> bool:
        return 0 <= country < self.win_countries and bool(self.ownership[country] == player + 1)

    def _amount(self, action: Action, player: int) -> int:
        """The number that "all" or "half" comes to."""
        kind, src, _, troops = action
        if troops not in (ALL, HALF):
            return troops
        if kind in (DEPLOY, DONATE):
            purse = self.players[player]["troops"]
            return purse if troops == ALL else purse // 2
        army = int(self.state[src])
        return army - 1 if troops == ALL else army // 2

    def _table(self, kind: int, player: int) -> Array:
        rows = self._rows(player, (kind,))
        return numpy().array(rows) if rows else []

    def _listing(self, player: int, kinds: Container[int]) -> list[Action]:
        rows = self._rows(player, kinds)
        if not rows:
            raise ValueError(f"player {player} has no valid action of the types {kinds}; type 5 is always there")
        return rows

    def _rows(self, player: int, kinds: Container[int]) -> list[Action]:
        owned, troops = self.get_countries_owned_by(player), self.state.tolist()
        is_owned = set(owned)
        routes = [(src, dest) for src in owned if troops[src] >= 2 for dest in self._links.lists[src]]
        has_stonks = self.players[player]["troops"] > 0

        rows: list[Action] = []
        for kind in filter(kinds.__contains__, EVERY_TYPE):
            if kind == DEPLOY:
                pairs = [(0, dest) for dest in owned] if has_stonks else []
            elif kind == DONATE:
                pairs = [(0, other) for other in range(self.num_players) if has_stonks and other != player]
            elif kind == NOTHING:
                pairs = [(0, 0)]
            else:
                pairs = [route for route in routes if (route[1] in is_owned) == (kind == MOVE)]
            amounts = (ALL,) if kind in (ATTACK, NOTHING) else self._listed_amounts
            rows += [(kind, src, dest, amount) for amount in amounts for src, dest in pairs]
        return rows
