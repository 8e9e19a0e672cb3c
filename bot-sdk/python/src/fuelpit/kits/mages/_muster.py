"""Imports a team's files and builds its mages, leaving out any that fail."""

import importlib
import sys
from types import ModuleType
from typing import Any, NamedTuple

from fuelpit._runtime.errors import BotError, describe
from fuelpit._runtime.source import Source
from fuelpit.kits.mages._lineup import Lineup
from fuelpit.kits.mages._recruit import Recruit

# More than any team size allows, so that the arena can still say that it left some out.
_MOST_MAGES = 11


class Team(NamedTuple):
    recruits: list[Recruit]
    # For the bot's log.
    notes: list[str]


def muster(source: Source, lineup: Lineup) -> Team:
    if lineup.package:
        _mount(source, lineup.package)
    recruits: list[Recruit] = []
    failures: list[tuple[str, BaseException]] = []
    for path in lineup.paths[:_MOST_MAGES]:
        # A syntax error refuses the whole bot, as it would in any other game.
        source.code(path)
        try:
            recruits.extend(_recruits(_import(source, path, lineup.package), path))
        except (Exception, SystemExit) as error:
            failures.append((path, error))
    if not recruits:
        raise failures[0][1]
    left_out = [f"the mage in {path} is left out:\n{describe(error, source).rstrip()}" for path, error in failures]
    return Team(recruits[:_MOST_MAGES], lineup.notes + left_out)


def _mount(source: Source, package: str) -> None:
    """Makes the bot's folder importable as `package`."""
    parts = package.split(".")
    for depth, part in enumerate(parts, 1):
        name = ".".join(parts[:depth])
        if name == package and "__init__.py" in source.files:
            module = source.load("__init__.py", name)
        else:
            module = sys.modules[name] = ModuleType(name)
            module.__path__ = [source.root] if name == package else []
        if depth > 1:
            setattr(sys.modules[name.rpartition(".")[0]], part, module)


def _import(source: Source, path: str, package: str) -> ModuleType:
    stem = path.removesuffix(".py").removesuffix("/__init__")
    if not package or "." in stem:
        return source.load(path)
    # A teammate may import the file by its bare name too, and both names must give the one module.
    bare = stem.replace("/", ".")
    if source.relative(getattr(sys.modules.get(bare), "__file__", None) or "") == path:
        return sys.modules[bare]
    module = importlib.import_module(f"{package}.{bare}")
    sys.modules.setdefault(bare, module)
    return module


def _recruits(module: ModuleType, path: str) -> list[Recruit]:
    make_team: Any = getattr(module, "make_team", None)
    if hasattr(make_team, "__code__") and make_team.__code__.co_argcount == 0:
        mages = make_team()
        if not isinstance(mages, list | tuple) or not mages or len(set(map(id, mages))) < len(mages):
            raise BotError(f"{path}: `make_team` must return a list of separate mages, such as [Mage(), Mage()].")
    elif hasattr(module, "Mage"):
        mages = [module.Mage()]
    else:
        raise BotError(f"{path} has no `class Mage`.")
    return [Recruit(mage, path) for mage in mages]
