"""Plays bots that were written for Pioneering Pandora: a `class Player(Agent)` with a `move` method."""

import sys
from collections.abc import Iterable

from fuelpit._runtime.errors import BotError, describe
from fuelpit._runtime.source import Source
from fuelpit.kits import Message, Turn, _lineage
from fuelpit.kits._lineage import folder_of, stem_of
from fuelpit.kits.miners import _settings, action, agent, colorama, entities, enums, params, path_finding, vec2
from fuelpit.kits.miners._mirror import Mirror

WANTED = "`class Player(Agent)`"

# The bot must share these with the kit, so they replace any copies that it brings.
_SHARED = {it.__name__.rpartition(".")[2]: it for it in (action, agent, entities, enums, params, vec2)}
# These only serve the bot, and people improve the path-finder, so the bot's own come first.
_HELPERS = {"colorama": colorama, "path_finding": path_finding}


def adopt(source: Source) -> Turn | None:
    path = _find_player(source)
    if path is None:
        return None
    beside = {stem_of(it): it for it in source.modules if folder_of(it) in ("", folder_of(path)) and it != path}
    _lineage.note_ignored([it for name, it in beside.items() if name in _SHARED])
    sys.modules.update(_SHARED)
    sys.modules.update({name: module for name, module in _HELPERS.items() if name not in beside})
    _lineage.import_beside(source, folder_of(path))
    player = getattr(source.load(path), "Player", None)
    if not isinstance(player, type) or not issubclass(player, agent.Agent):
        raise BotError(f"`Player` in {path} must be a class that derives from `agent.Agent`.")
    return _Match(player, source).turn


def _find_player(source: Source) -> str | None:
    """The file that has `Player`: bot.py or player.py as near the top as there is one, or else the only one."""
    own = [path for path in source.modules if stem_of(path) not in _SHARED or len(source.modules) == 1]
    heirs = _lineage.heirs(source, own, ("Agent", "NullPlayer"))
    usual = [path for path in own if stem_of(path) in ("bot", "player") and heirs and source.mentions(path, "Player")]
    paths = usual or sorted({it.path for it in heirs if it.name == "Player"})
    paths = [path for path in paths if path.count("/") == min(it.count("/") for it in paths)]
    if len(paths) > 1 and paths[0] != "bot.py":
        raise BotError(
            f"Both {paths[0]} and {paths[1]} have a `Player`. Put the one that should play at the top, as player.py."
        )
    return paths[0] if paths else None


class _Match:
    def __init__(self, player_type: type[agent.Agent], source: Source) -> None:
        self._player_type = player_type
        self._source = source
        self._game: tuple[agent.Agent, Mirror] | None = None

    def turn(self, message: Message) -> object:
        if message["type"] == "briefing":
            self._game = self._begin(message)
        elif self._game and message["type"] == "turn":
            player, mirror = self._game
            mirror.show(message)
            return _orders(player.move(message["turn"], mirror.game_map, *mirror.inventories))
        elif self._game and message["type"] == "end":
            try:
                self._game[0].close()
            except Exception as error:
                print(describe(error, self._source), end="")
        return None

    def _begin(self, briefing: Message) -> tuple[agent.Agent, Mirror]:
        game_params = _settings.game_params(briefing["settings"])
        mirror = Mirror(briefing["width"], briefing["height"], game_params)
        mirror.show(briefing["view"])
        player = self._player_type(
            briefing["view"]["seat"] + 1,
            game_params=game_params,
            time_limits=_settings.time_limits(briefing["fuel"]),
            map_w=briefing["width"],
            map_h=briefing["height"],
            game_map=mirror.game_map,
        )
        return player, mirror


def _orders(actions: object) -> list[Message]:
    if actions is None:
        return []
    if not isinstance(actions, Iterable):
        raise BotError(f"`move` must return a list of `Action`s, but it returned {actions!r}.")
    orders = []
    for it in actions:
        if not isinstance(it, action.Action):
            raise BotError(f"`move` must return a list of `Action`s, but one of the items is {it!r}.")
        if it._step or it._work:
            orders.append({"id": it.entity.id, "move": it._step, "work": it._work})
    return orders
