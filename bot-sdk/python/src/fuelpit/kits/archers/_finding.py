"""Finds the agent among a bot's files without running any, since the scripts beside it would start the game."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from fuelpit._runtime.decoding import decode
from fuelpit._runtime.errors import BotError
from fuelpit._runtime.source import Source


class Class(NamedTuple):
    path: str
    name: str
    bases: frozenset[str]
    acts: bool
    # Tells an agent from a helper, such as a policy, that also has an `act`.
    is_connected: bool


def find_agent(source: Source) -> Class | None:
    classes = _classes(source)
    agents = [it for it in classes if _is_agent(it, classes)]
    if agents and source.main_files:
        main = source.main_files[0]
        named = [it for it in agents if it.path == main] or [it for it in agents if source.mentions(main, it.name)]
        if not named and source.mentions(main, "turn"):
            return None
        agents = named or agents
    agents = [it for it in agents if not any(it.name in other.bases for other in agents if other is not it)]
    agents = [it for it in agents if it.path.count("/") == min(other.path.count("/") for other in agents)]
    if not agents:
        return None

    first, last = agents[0], agents[-1]
    if first.path != last.path:
        module = first.path.removesuffix(".py").replace("/", ".")
        raise BotError(
            f"Both {first.name} in {first.path} and {last.name} in {last.path} could play. "
            f"Add a bot.py that imports only one, such as `from {module} import {first.name}`."
        )
    if first is not last:
        print(f"{last.path} has several agents. The last one, {last.name}, plays.")
    return last


def _is_agent(candidate: Class, classes: list[Class]) -> bool:
    family = [candidate]
    for member in family:
        family += [it for it in classes if it.name in member.bases and it not in family]
    return any(it.acts for it in family) and any(it.is_connected for it in family)


def _classes(source: Source) -> list[Class]:
    """Those that may be agents or their bases. Parsing costs fuel, so it waits until a file has a telling word."""
    own = (path for path in source.modules if "towerfall" not in path.split("/")[:-1])
    unread = {path: text for path in own if "class " in (text := _text(source, path))}
    words = {"def act(", "send_json"}
    classes: list[Class] = []
    while telling := [path for path, text in unread.items() if any(word in text for word in words)]:
        classes += (it for path in telling for it in _classes_in(source, path, unread.pop(path)))
        words.update(name for it in classes for name in (it.name, *it.bases))
    return classes


def _text(source: Source, path: str) -> str:
    try:
        return decode(source.read(path), path)
    except SyntaxError:
        return ""


def _classes_in(source: Source, path: str, text: str) -> Iterator[Class]:
    try:
        body = ast.parse(text).body
    except SyntaxError:
        # This raises the error as its author should see it. If not, the file is Python 2, which the mod never took.
        source.code(path)
        return
    renamed = {alias.asname: alias.name for it in body if isinstance(it, ast.ImportFrom) for alias in it.names}
    for definition in (it for it in body if isinstance(it, ast.ClassDef)):
        written = (getattr(it, "id", None) or getattr(it, "attr", None) for it in definition.bases)
        bases = frozenset(renamed.get(name, name) for name in written if name)
        methods = {it.name: it for it in definition.body if isinstance(it, ast.FunctionDef)}
        parameters = methods["__init__"].args.args[1:2] if "__init__" in methods else []
        is_connected = any("conn" in it.arg for it in parameters) or any(
            isinstance(it, ast.Attribute) and it.attr == "send_json" for it in ast.walk(definition)
        )
        yield Class(path, definition.name, bases, "act" in methods, is_connected)
