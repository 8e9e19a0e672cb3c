"""Plays bots that were written for Conquer2's Python kit: a subclass of `agent` with a `step` method."""

from fuelpit._runtime.errors import BotError
from fuelpit._runtime.source import Source
from fuelpit.kits import Message, Turn
from fuelpit.kits.conquer import _actions, agent, conquer2_game, timer, util
from fuelpit.kits.conquer._loading import load_agent

WANTED = "subclass of `game_utils.agent.agent`"


def adopt(source: Source) -> Turn | None:
    agent_type = load_agent(source)
    return agent_type and _Match(agent_type).turn


class _Match:
    def __init__(self, agent_type: type[agent.agent]) -> None:
        self._agent_type = agent_type
        self._playing: tuple[agent.agent, conquer2_game.conquer2_game] | None = None

    def turn(self, message: Message) -> object:
        if message["type"] == "briefing":
            game = _mirror(message)
            self._playing = self._agent_type(game, message["seat"]), game
        if message["type"] != "turn":
            return None
        if self._playing is None:
            raise BotError(f"`{self._agent_type.__name__}` cannot play, because its constructor failed.")
        bot, game = self._playing
        _show(game, message)
        action: object = bot.step()
        if action is None:
            return None
        numbers = _actions.read(action)
        if numbers is None:
            print(f"`step` returned {action!r}, which is not four whole numbers.")
        # The arena counts an empty list as an invalid action, which is no fault.
        return numbers or []


def _mirror(briefing: Message) -> conquer2_game.conquer2_game:
    terms, seats = briefing["terms"], len(briefing["view"]["players"])
    game = conquer2_game.conquer2_game(seats, util._matrix(briefing["map"]["links"]))
    game.initial_countries, game.initial_troops = terms["initial_countries"], terms["initial_troops"]
    game._income_divisor = terms["income_divisor"]
    game.timer = timer.turn_timer(terms["income_interval"] * (1 if terms["economy"] == "kit" else seats))
    game.timer.add_event(game._pay_income)
    _show(game, briefing["view"])
    return game


def _show(game: conquer2_game.conquer2_game, view: Message) -> None:
    """In place, since bots keep hold of the arrays. This also undoes whatever the bot did to the game."""
    game.state[:] = view["troops"]
    game.ownership[:] = [0 if owner is None else owner + 1 for owner in view["owners"]]
    for mirrored, player in zip(game.players, view["players"], strict=True):
        mirrored["troops"], mirrored["countries"] = player["stonks"], player["countries"]
    game.dead_players[:] = view["dead"]
    game.timer.now = view["income_in"] % game.timer.interval
