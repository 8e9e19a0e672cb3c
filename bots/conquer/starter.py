"""Gathers its troops at the front and attacks the weakest neighbour. Copy it to start a bot of your own.

    fuelpit run conquer starter.py @random

It leaves you plenty to improve: it spends every stonk at once and in one place, it never asks whose country it is
attacking, and it does not see danger coming. To try an action out, take it on `self.game.copy()`.
"""

from game_utils.agent import agent
from game_utils.conquer2_game import conquer2_game
from game_utils.game import all_troops

# An action is (type, src, dest, troops).
Action = tuple[int, int, int, int]
DEPLOY, ATTACK, MOVE, ASSIST, DONATE, NOTHING = range(6)


class starter(agent):
    def __init__(self, game: conquer2_game, player: int) -> None:
        super().__init__(game, player)
        # Single elements are quicker to read from lists than from arrays.
        self.links: list[list[int]] = [game.get_neighbours(country).tolist() for country in range(len(game.graph))]

    def step(self) -> Action:
        """A turn is one action, so take the first of these that is worth doing."""
        self.troops: list[int] = self.game.state.tolist()
        self.mine = set(self.game.get_countries_owned_by(self.player))
        return self.attack() or self.deploy() or self.advance() or (NOTHING, 0, 0, 0)

    def attack(self) -> Action | None:
        """Attacks the weakest country that we outnumber."""
        armies = [src for src in self.mine if self.troops[src] >= 2]
        fights = [(src, dest) for src in armies for dest in self.targets(src) if self.lead(src, dest) > 0]
        if not fights:
            return None
        src, dest = min(fights, key=lambda fight: self.troops[fight[1]])
        return ATTACK, src, dest, 0

    def deploy(self) -> Action | None:
        """Spends the whole purse where our lead over a neighbour is the greatest."""
        if self.game.get_stonks(self.player) == 0 or not self.mine:
            return None
        _, country = max((self.lead(src, dest), src) for src in self.mine for dest in self.targets(src))
        return DEPLOY, 0, country, all_troops

    def advance(self) -> Action | None:
        """Moves the largest army that has nothing to attack one step towards the front."""
        idle = [src for src in self.mine if self.troops[src] >= 2 and not self.targets(src)]
        if not idle:
            return None
        src = max(idle, key=lambda country: self.troops[country])
        # A breadth-first search, which remembers the first step of the way to each country.
        first_steps = {country: country for country in self.links[src]}
        queue = list(first_steps)
        for country in queue:
            if country not in self.mine:
                return MOVE, src, first_steps[country], all_troops
            for neighbour in self.links[country]:
                if neighbour not in first_steps:
                    first_steps[neighbour] = first_steps[country]
                    queue.append(neighbour)
        return None

    def targets(self, src: int) -> list[int]:
        return [dest for dest in self.links[src] if dest not in self.mine]

    def lead(self, src: int, dest: int) -> int:
        return self.troops[src] - self.troops[dest]
