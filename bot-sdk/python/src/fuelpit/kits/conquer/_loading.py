"""Finds the bot's class, which may have any name and be in any file."""

import sys
from types import ModuleType

from fuelpit._runtime.errors import BotError
from fuelpit._runtime.source import Source
from fuelpit.kits import _lineage
from fuelpit.kits._lineage import Heir, folder_of, stem_of
from fuelpit.kits.conquer import agent, conquer2_game, game, random_agent, simple_game, special_game, timer, util

_PACKAGE = "game_utils"
# These replace any copies that the bot brings.
_SHARED = {
    it.__name__.rpartition(".")[2]: it for it in (agent, conquer2_game, game, simple_game, special_game, timer, util)
}


def load_agent(source: Source) -> type[agent.agent] | None:
    copies = [path for path in source.modules if stem_of(folder_of(path)) == _PACKAGE and stem_of(path) in _SHARED]
    heirs = _lineage.heirs(source, [it for it in source.modules if it not in copies], ("agent", "random_agent"))
    path = _choose_file(source, heirs)
    if path is None:
        return None
    _lineage.note_ignored(copies)
    _provide_package(source, path)
    module = source.load(path, _module_name(path, heirs))

    agents = [it for it in vars(module).values() if isinstance(it, type) and issubclass(it, agent.agent)]
    agents = [it for it in agents if it.__module__ == module.__name__] or [it for it in agents if it is not agent.agent]
    finished = [it for it in dict.fromkeys(agents) if not any(it in other.__mro__[1:] for other in agents)]
    if len(finished) > 1:
        print(f"{path} has several agents. The last one plays, which is `{finished[-1].__name__}`.")
    return finished[-1] if finished else None


def _choose_file(source: Source, heirs: list[Heir]) -> str | None:
    if "bot.py" in source.modules and any(source.mentions("bot.py", it.name) for it in heirs):
        return "bot.py"
    # The original game came with these two. Some people wrote their bot over the random one.
    heirs = [it for it in heirs if stem_of(it.path) != "human_agent"]
    heirs = [it for it in heirs if (stem_of(it.path), it.name) != ("random_agent",) * 2] or heirs
    finished = [it for it in heirs if not any(it.name in other.bases for other in heirs if other is not it)] or heirs
    paths = sorted({it.path for it in finished})
    if len(paths) > 1:
        example = f"from {_module_name(finished[0].path, heirs)} import {finished[0].name}"
        raise BotError(
            f"There are agents in {', '.join(paths)}. "
            f"Add a bot.py at the top that imports the one that should play, such as `{example}`."
        )
    return paths[0] if paths else None


def _module_name(path: str, heirs: list[Heir]) -> str:
    if package := _package_around(path):
        path = _PACKAGE + path.removeprefix(package)
    elif any(it.has_relative_imports for it in heirs if it.path == path):
        # With `from .agent import agent`, the file was written to sit inside the package.
        path = f"{_PACKAGE}/{stem_of(path)}"
    return path.removesuffix(".py").replace("/", ".")


def _package_around(path: str) -> str | None:
    """The bot's own folder called `game_utils`, if the file is somewhere in it."""
    before, package, _ = f"/{path}".partition(f"/{_PACKAGE}/")
    return f"{before}/{_PACKAGE}"[1:] if package else None


def _provide_package(source: Source, path: str) -> None:
    """Makes a `game_utils` of the kit's modules, the bot's own folder of that name, and the files beside the bot."""
    own = sorted({folder for it in source.modules if (folder := _package_around(it))})
    folders = dict.fromkeys([*own, folder_of(path), ""])
    _lineage.import_beside(source, folder_of(_package_around(path) or path))

    brings_random = any(stem_of(it) == "random_agent" and folder_of(it) in own for it in source.modules)
    modules = _SHARED if brings_random else {**_SHARED, "random_agent": random_agent}
    package = sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
    package.__path__ = [_lineage.full_name(source, folder) for folder in folders]
    vars(package).update(modules)
    sys.modules.update({f"{_PACKAGE}.{name}": module for name, module in modules.items()})
