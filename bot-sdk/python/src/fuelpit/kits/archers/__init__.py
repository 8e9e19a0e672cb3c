"""Plays agents that were written for the towerfall-ai mod: a class that takes a connection and has an `act` method."""

import sys

from fuelpit._runtime.errors import BotError
from fuelpit._runtime.source import Source
from fuelpit.kits import Message, Turn, _lineage
from fuelpit.kits.archers import towerfall
from fuelpit.kits.archers._finding import find_agent

WANTED = "class with `__init__(self, connection)` and `act(self, game_state)`"

# These replace any copy of the mod's client that the bot brings, which would open sockets.
_CLIENT = {
    "towerfall": towerfall,
    "towerfall.connection": towerfall.connection,
    "towerfall.towerfall": towerfall.towerfall,
}


def adopt(source: Source) -> Turn | None:
    found = find_agent(source)
    if found is None:
        return None
    sys.modules.update(_CLIENT)
    folder = found.path
    while folder := _lineage.folder_of(folder):
        _lineage.import_beside(source, folder)
    agent_type = getattr(source.load(found.path), found.name)

    connection = towerfall.Connection()
    try:
        agent = agent_type(connection)
    except TypeError as error:
        if error.__traceback__ is not None and error.__traceback__.tb_next is not None:
            raise
        raise BotError(f"The arena makes the agent with `{found.name}(connection)`, but: {error}") from None

    def turn(message: Message) -> object:
        connection._reply = None
        agent.act(message)
        return connection._reply

    return turn
