"""Orders."""

from collections.abc import Iterable

from fuelpit.kits.miners.entities import Base, Entity, Fighter, Miner, Ship, Turret
from fuelpit.kits.miners.enums import Direction, Resource


class Action:
    """What one ship or base does in a turn, such as `Action(miner).mine().move(Direction.UP)`.

    `mine`, `cargo` and `build` replace each other. A call that does not suit the entity changes nothing.
    """

    def __init__(self, entity: Entity) -> None:
        if not isinstance(entity, Entity):
            raise TypeError(f"Action takes a ship or a building, not {entity!r}")
        self.entity = entity
        self._step: str | None = None
        self._work: dict[str, object] | None = None

    def move(self, direction: Direction) -> "Action":
        if isinstance(self.entity, Ship):
            self._step = _word(direction)
        return self

    def mine(self, direction: Direction = Direction.NONE) -> "Action":
        """With no direction, it takes from the first deposit to the left, up, down or right."""
        if isinstance(self.entity, Miner):
            self._work = {"mine": _word(direction)}
        return self

    def cargo(self, new_cargo: Iterable[Resource]) -> "Action":
        """What the hold of a miner in a base should contain afterwards. `[]` unloads it."""
        wanted = [Resource(unit).name.lower() for unit in new_cargo]
        if isinstance(self.entity, Miner) and len(wanted) <= self.entity.cargo_space:
            self._work = {"cargo": wanted}
        return self

    def build(self, build_type: type[Entity]) -> "Action":
        """A base builds a `Miner` or a `Fighter`, and a miner a `Base` or a `Turret`."""
        if build_type in _BUILDS.get(type(self.entity), ()):
            self._work = {"build": build_type._kind}
        return self

    def __repr__(self) -> str:
        return f"Action({self.entity!r}, move={self._step}, work={self._work})"


_BUILDS: dict[type[Entity], tuple[type[Entity], ...]] = {Base: (Miner, Fighter), Miner: (Base, Turret)}
_WORDS = {"U": "up", "D": "down", "R": "right", "L": "left", "N": None}


def _word(direction: Direction | None) -> str | None:
    if isinstance(direction, Direction):
        return _WORDS[direction._value_]
    if direction is not None:
        raise TypeError(f"{direction!r} is not a Direction; Direction.from_vec makes one from a step")
    return None
