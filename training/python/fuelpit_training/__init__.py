"""The games of fuelpit as PettingZoo and Gymnasium environments, on the arena's own engine.

Importing the package registers each game with both libraries, as `fuelpit/Mages-v0` and so on.
The names in `__all__` stay in later releases; the modules are internal.
"""

import gymnasium
import pettingzoo

from ._aec import AECEnv
from ._native import Reply
from ._native import games as _games
from ._parallel import ParallelEnv
from ._single import Env

__all__ = ["NAMES", "AECEnv", "Env", "ParallelEnv", "Reply"]

NAMES: tuple[str, ...] = tuple(name for name, _, _ in _games())
"""Every environment. Its version changes whenever its observations, actions or rules do."""


def _register() -> None:
    for name, title, is_simultaneous in _games():
        known_as = f"fuelpit/{title}-{name.rpartition('_')[2]}"
        gymnasium.register(known_as, f"{__name__}:Env", kwargs={"name": name})
        pettingzoo.register("aec", known_as, f"{__name__}:AECEnv", kwargs={"name": name})
        if is_simultaneous:
            pettingzoo.register("parallel", known_as, f"{__name__}:ParallelEnv", kwargs={"name": name})


_register()
