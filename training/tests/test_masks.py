"""A choice is allowed exactly if the engine accepts it, but for those that would do nothing."""

import numpy as np
import pytest
from playing import play, random_action

from fuelpit_training import AECEnv, Reply

RICH = {"start": {"ore": 60, "fuel": 20, "miners": 3, "fighters": 1}, "site_min_cargo": 1, "base.docks": 4}
CRAMPED = {"map.clearing": 0, "ore_deposits.amount": {"min": 1, "max": 1}, "ore_deposits.bonus": {"min": 0, "max": 0}}
CASES = [
    ("mages_v0", {}, 7),
    ("conquer_v0", {"map": "small", "initial_countries": 4, "income.interval": 5}, 41),
    ("conquer_v0", {"map": "generated", "countries_per_seat": 4, "income.interval": 3}, 41),
    ("miners_v0", RICH | CRAMPED, 31),
    ("vgdl_v0", {"game": "starfall"}, 3),
    ("vgdl_v0", {"game": "crates"}, 3),
    ("vgdl_v0", {"game": "tanks"}, 3),
    ("archers_v0", {}, 101),
]


def nothing(env):
    return np.zeros(env.action_space("player_0").shape, np.int64)


def alone(env, action):
    """The refusals and the next message, if the others do nothing in this turn."""
    agent, twin = env.agent_selection, env.copy()
    twin.step(action)
    while env.metadata["is_parallelizable"] and twin.agent_selection != "player_0":
        twin.step(nothing(env))
    return twin.refusals(agent), lambda: twin.message(agent)


def check(env):
    """Tries every choice of every piece, and returns the choices that were allowed and those that were refused."""
    mask = env.observe(env.agent_selection)["action_mask"]
    pieces = env.unpack(env.observe(env.agent_selection)["observation"]).get("pieces")
    rows = mask.reshape(1 if pieces is None else len(pieces), -1)
    used = 1 if pieces is None else pieces.any(axis=1).sum() + 1
    idle, allowed, refused = alone(env, nothing(env))[1](), set(), set()
    for (row, choice), is_allowed in np.ndenumerate(rows[:used]):
        action = nothing(env)
        action.flat[row] = choice
        refusals, message = alone(env, action)
        if is_allowed:
            assert not refusals, (row, choice)
            allowed.add(choice)
        elif refusals:
            refused.add(choice)
        else:
            assert message() == idle, (row, choice)
    return allowed, refused


@pytest.mark.parametrize(("name", "settings", "stride"), CASES)
def test_masks_agree_with_the_engines_refusals(name, settings, stride):
    env = AECEnv(name, settings=settings)
    env.reset(seed=1)
    allowed, refused = set(), set()
    for sample in range(5):
        now_allowed, now_refused = check(env)
        allowed, refused = allowed | now_allowed, refused | now_refused
        rng = np.random.default_rng(sample)
        for _ in range(stride):
            env.step(random_action(env, env.last()[0]["action_mask"], rng))
        # Simultaneous turns are tried from their start, for each seat in turn.
        while env.metadata["is_parallelizable"] and env.agent_selection != "player_0":
            env.step(nothing(env))
        if env.metadata["is_parallelizable"] and sample % 2 and len(env.agents) > 1:
            env.step(nothing(env))
    assert len(allowed) > 3
    assert refused or name == "archers_v0" or settings == {"game": "tanks"}


def test_a_miner_may_step_onto_the_deposit_whose_last_unit_it_takes():
    env = AECEnv("miners_v0", settings=CRAMPED | {"start": {"miners": 1, "fighters": 0}})
    env.reset(seed=1)
    me = env.message("player_0")
    x, y = me["players"][0]["ships"][0]["pos"].values()
    spots = [tuple(deposit["pos"].values()) for deposit in me["deposits"] if deposit["amount"] == 1]
    goal = min(spots, key=lambda spot: abs(spot[0] - x) + abs(spot[1] - y))
    ship = me["players"][0]["ships"][0]["id"]
    for _ in range(abs(goal[0] - x) + abs(goal[1] - y) - 1):
        x, y = env.message("player_0")["players"][0]["ships"][0]["pos"].values()
        step = ("right" if goal[0] > x else "left") if goal[0] != x else ("down" if goal[1] > y else "up")
        env.step(Reply([{"id": ship, "move": step}]))
        env.step(Reply([]))
    allowed, _ = check(env)
    moves, moves_while_mining = ({choice % 5 for choice in allowed if choice // 5 == job} for job in (0, 1))
    assert len(moves_while_mining - moves) == 1


def test_a_miner_may_build_once_it_holds_enough_and_until_the_building_is_finished():
    env = AECEnv("miners_v0", settings=RICH | {"turret.cost": {"ore": 4, "fuel": 1}})
    env.reset(seed=1)
    load_ore, load_fuel, build_turret, step_right = 15, 20, 30, 4

    def can_build_after(first_miner, second_miner=0):
        action = nothing(env)
        action[1:3] = first_miner, second_miner
        env.step(action)
        env.step(nothing(env))
        check(env)
        return env.last()[0]["action_mask"].reshape(128, 35)[1:3, build_turret].tolist()

    assert can_build_after(load_ore + step_right, load_fuel) == [1, 0]
    # The first starts the site and stays in it. Then it leaves empty, and the second brings the rest.
    assert can_build_after(build_turret) == [1, 0]
    assert can_build_after(step_right, step_right) == [0, 1]
    assert can_build_after(0, build_turret) == [0, 0]


def test_spells_that_a_mage_cannot_cast_and_slots_that_are_empty_are_masked():
    mage = {"name": "Ash", "element": "Fire", "health": 25, "attack": 25, "defense": 25, "speed": 25}
    team = [mage | {"spells": ["Water Jet", "Flame Wave", "No Such Spell"]}]
    env = AECEnv("mages_v0", teams={0: team, 1: [mage | {"spells": ["Fireball"]}] * 2})
    env.reset(seed=0)
    # Passing, and the second spell at either team.
    assert check(env)[0] == {0, 1 + 12 + 5, 1 + 12 + 11}
    env.step(0)
    # Passing, and the first spell at the one enemy, the two allies, or either team.
    assert check(env)[0] == {0, 1, 6, 7, 8, 12}


def test_an_agent_that_is_not_to_move_can_only_do_nothing():
    env = AECEnv("conquer_v0")
    env.reset(seed=0)
    play(env, 2)
    assert env.observe("player_0")["action_mask"].nonzero()[0].tolist() == [0]


@pytest.mark.parametrize("name", ["mages_v0", "miners_v0"])
def test_a_space_samples_evenly_from_a_mask(name):
    env = AECEnv(name)
    space, mask = env.action_space("player_0"), np.zeros(env.observation_space("player_0")["action_mask"].n, np.int8)
    space.seed(0)
    mask[[0, 7, 34]] = 1
    choices, counts = np.unique([space.sample(mask).flat[0] for _ in range(900)], return_counts=True)
    assert choices.tolist() == [0, 7, 34]
    # The standard deviation is 14.
    assert counts == pytest.approx([300] * 3, abs=50)
