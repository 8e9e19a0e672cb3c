"""Works out which of a bot's files are its mages, without running any of them."""

from opcode import opmap
from types import CodeType
from typing import NamedTuple

from fuelpit._runtime.errors import BotError
from fuelpit._runtime.source import Source
from fuelpit.kits.mages._teams_file import read_teams

_LISTINGS = ("teams.json", "data/teams.json", "teams/teams.json")
_STORE_NAME = opmap["STORE_NAME"]


class Lineup(NamedTuple):
    # By slot. A file may fill several.
    paths: list[str]
    # The dotted name that the bot's folder had in the original game, or nothing if it was not a package.
    package: str
    # For the bot's log.
    notes: list[str]


def find_lineup(source: Source) -> Lineup | None:
    modules = source.modules
    if _is_plain_bot(source, modules):
        return None
    for listing in _LISTINGS:
        if listing in source.files:
            return _listed(source, listing)
    paths = _mage_files(source, modules)
    return Lineup(paths, _imported_as(source, modules), []) if paths else None


def _is_plain_bot(source: Source, modules: list[str]) -> bool:
    """A bot with a `def turn` may well have a `Mage` of its own, and a mage may have a helper called `turn`."""
    tops = (source.code(path) for path in modules if "/" not in path)
    turns = [code for top in tops if "turn" in top.co_names for code in _definitions(top) if code.co_name == "turn"]
    if not turns:
        return False
    bodies = (body for top in map(source.code, modules) for body in _definitions(top))
    takes_message = any(code.co_varnames[: code.co_argcount] == ("message",) for code in turns)
    return takes_message or not any("make_move" in body.co_names for body in bodies)


def _definitions(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _mage_files(source: Source, modules: list[str]) -> list[str]:
    """Those at the top of the bot, or else those of the only folder that has any."""
    if len(modules) > 1:
        modules = [path for path in modules if not path.rpartition("/")[2].startswith(("_", "test_"))]
    paths = [path for path in modules if "/" not in path and _binds_mage(source.code(path))]
    paths = paths or [path for path in modules if _binds_mage(source.code(path))]
    folders = sorted({path.rpartition("/")[0] for path in paths})
    if len(folders) > 1:
        raise BotError(
            f"There are mages in both {folders[0]} and {folders[1]}. "
            "Play one of those folders, or add a teams.json that lists the team."
        )
    return sorted(paths, key=lambda path: path.removesuffix(".py").casefold())


def _binds_mage(code: CodeType) -> bool:
    """Merely using the name, as a script that tries the mages out would, does not make a file a mage."""
    return "Mage" in code.co_names and bytes((_STORE_NAME, code.co_names.index("Mage") % 256)) in code.co_code


def _imported_as(source: Source, modules: list[str]) -> str:
    """A team's folder used to be `teams.NAME`, and its files may import each other by that name, or relatively."""
    if "__init__.py" not in modules or any(path.startswith("teams/") for path in modules):
        return ""
    # What a Python 2 file imports is among its constants.
    words = (word for code in map(source.code, modules) for word in code.co_names + code.co_consts)
    imported = (word for word in words if isinstance(word, str) and word.startswith("teams.") and word != "teams.json")
    team = next(imported, "teams.team").split(".")[1]
    return "teams" if any(path.startswith(f"{team}/") for path in modules) else f"teams.{team}"


def _listed(source: Source, listing: str) -> Lineup:
    """A class shares one teams.json, so the team that plays is the first whose files are all here."""
    teams = read_teams(source.read(listing), listing)
    modules = frozenset(source.modules)
    choices = [
        (team, package, [_file(name, package, modules) for name in names])
        for team, names in teams.items()
        for package in _packages_around(names)
    ]
    team, package, paths = min(choices, key=lambda choice: choice[2].count(None) / len(choice[2]))

    notes = [
        f"{listing} lists {name!r}, but the bot has no {name.replace('.', '/')}.py"
        for name, path in zip(teams[team], paths, strict=True)
        if not path
    ]
    if not any(paths):
        raise BotError(f"{notes[0]}.")
    if len(teams) > 1:
        notes.append(f"{listing} lists {len(teams)} teams, but a bot is one team: {team!r} plays")
    package = package or _imported_as(source, source.modules)
    return Lineup([path for path in paths if path], package, notes)


def _packages_around(names: list[str]) -> list[str]:
    """For `teams.red.ada`, the bot's folder could be the game's own, or `teams`, or `teams.red`."""
    return list(dict.fromkeys(".".join(name.split(".")[:-1][:depth]) for depth in range(3) for name in names))


def _file(name: str, package: str, modules: frozenset[str]) -> str | None:
    if package and not name.startswith(f"{package}."):
        return None
    stem = name.removeprefix(package).lstrip(".").replace(".", "/")
    return next((path for path in (f"{stem}/__init__.py", f"{stem}.py") if path in modules), None)
