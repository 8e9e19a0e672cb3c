"""Finds a bot's classes by what they derive from, without running any of its files.

People send their whole copy of a game, and its scripts would open windows, start matches or fail to import.
"""

import ast
import os
import sys
from collections.abc import Iterable
from typing import NamedTuple

from fuelpit._runtime.decoding import decode
from fuelpit._runtime.source import Source


class Heir(NamedTuple):
    path: str
    name: str
    bases: frozenset[str]
    has_relative_imports: bool


def heirs(source: Source, paths: Iterable[str], ancestors: Iterable[str]) -> list[Heir]:
    """The classes that derive, at any remove, from an imported class with one of these names."""
    unread, names = list(paths), set(ancestors)
    classes: list[Heir] = []
    while True:
        # Parsing costs fuel, so it waits until a file is known to mention a class of the family.
        mentioning = [path for path in unread if any(source.mentions(path, name) for name in names)]
        unread = [path for path in unread if path not in mentioning]
        classes += (it for path in mentioning for it in _classes(source, path, set(ancestors)))
        found = [it for it in classes if it.bases & names]
        if names.issuperset(it.name for it in found):
            return found
        names.update(it.name for it in found)


def _classes(source: Source, path: str, ancestors: set[str]) -> list[Heir]:
    try:
        body = ast.parse(decode(source.read(path), path)).body
    except SyntaxError:
        # It has compiled, so it is Python 2, which these games never took.
        return []
    imports = [it for it in body if isinstance(it, ast.ImportFrom)]
    renamed = {alias.asname: alias.name for it in imports for alias in it.names}
    definitions = [it for it in body if isinstance(it, ast.ClassDef)]
    namesakes = {it.name for it in definitions if it.name in ancestors and not it.bases}

    def bases(definition: ast.ClassDef) -> frozenset[str]:
        written = (getattr(it, "id", None) or getattr(it, "attr", "") for it in definition.bases)
        return frozenset(renamed.get(name, name) for name in written) - namesakes

    return [Heir(path, it.name, bases(it), any(it.level for it in imports)) for it in definitions]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def stem_of(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".py")


def full_name(source: Source, folder: str) -> str:
    return os.path.join(source.root, *folder.split("/")) if folder else source.root


def import_beside(source: Source, folder: str) -> None:
    """Lets a file in a subfolder import its neighbours, as it could if it were run there."""
    if folder:
        sys.path.insert(0, full_name(source, folder))


def note_ignored(paths: list[str]) -> None:
    if paths:
        print(f"The arena has its own version of these files, so any changes in yours are ignored: {', '.join(paths)}")
