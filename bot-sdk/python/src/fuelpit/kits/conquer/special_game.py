"""A game that also lists the actions with half amounts."""

from fuelpit.kits.conquer.game import all_troops, game, split_troops


class special_game(game):
    _listed_amounts = (all_troops, split_troops)
