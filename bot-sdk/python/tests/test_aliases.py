"""The wheel's top-level modules, which give editors and people's own scripts the original games' names."""

import importlib
import pkgutil
import runpy

import pytest
from arena import PACKAGE

ALIASES = {"miners": "{}/__init__.py", "conquer": "game_utils/{}.py"}


@pytest.mark.parametrize("game", ALIASES)
def test_each_module_of_a_kit_has_an_alias_with_all_its_names(game: str) -> None:
    kit = importlib.import_module(f"fuelpit.kits.{game}")
    # An alias for colorama would clash with the real package.
    names = [it.name for it in pkgutil.iter_modules(kit.__path__) if it.name[0] != "_" and it.name != "colorama"]
    assert len(names) >= 7
    for name in names:
        module = importlib.import_module(f"{kit.__name__}.{name}")
        alias = runpy.run_path(str(PACKAGE / "aliases" / ALIASES[game].format(name)))
        assert all(alias[key] is value for key, value in vars(module).items() if key[0] != "_")
