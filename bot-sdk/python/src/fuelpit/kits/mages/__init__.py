"""Plays bots that were written for *Of Mages and Magic*: files with a `class Mage`."""

from fuelpit._runtime.source import Source
from fuelpit.kits import Turn
from fuelpit.kits.mages._battle import Battle
from fuelpit.kits.mages._lineup import find_lineup
from fuelpit.kits.mages._muster import muster

WANTED = "`class Mage`"


def adopt(source: Source) -> Turn | None:
    lineup = find_lineup(source)
    return None if lineup is None else Battle(muster(source, lineup)).turn
