import re

import pytest
from arena import REPOSITORY, Arena, original_file
from mage_bots import ONE_ROUND, mage, moves, team

STARTER = REPOSITORY / "bots/mages/starter.py"


def test_the_originals_complete_example_plays(arena: Arena) -> None:
    manual = original_file("seeds/001_*.txt")
    lines = re.findall(r"complete bot.*?\n(class Mage:.*?living\[0\]\))", manual, re.DOTALL)[0].splitlines()
    depths = [0, 1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 2, 1, 2, 2, 3, 4, 2]
    bot = arena.write("\n".join("    " * depth + line for depth, line in zip(depths, lines, strict=True)))
    opponent = arena.write({"a.py": mage(), "b.py": mage(init="self.element, self.health, self.speed = 'Ice', 10, 0")})

    match = arena.play("mages", bot, opponent)

    assert match.faults() == []
    assert team(arena, match)[0]["base"] == {"health": 60, "attack": 15, "defense": 15, "speed": 10}
    # It burns the ice mage, who falls to one hit of 2 * (2 * 15 * 40 / 10 / 25 + 2), and then weakens the other.
    assert moves(arena, match) == [{"enemy": 1}] + [{"enemy": 0}] * 9


def test_the_starter_beats_random_from_either_seat(arena: Arena) -> None:
    for seed in range(3):
        first, second = (arena.play("mages", *bots, seed=seed) for bots in [(STARTER, "@random"), ("@random", STARTER)])
        assert (first.ranks, second.ranks, first.faults(0), second.faults(1)) == ([1, 2], [2, 1], [], [])


def test_a_local_process_plays_the_same_battle(arena: Arena) -> None:
    hashes = {arena.play("mages", bot, "@starter").result["hash"] for bot in (STARTER, arena.local(STARTER))}
    assert len(hashes) == 1


def test_parameter_names_or_an_override_choose_the_order_of_the_arguments(arena: Arena) -> None:
    def first_of(parameters: str, init: str = "") -> str:
        return mage(move=f"return 'Fireball', {parameters.split(',')[0]}", parameters=parameters, init=init)

    wrapped = (
        "\nimport functools\nplain = Mage.make_move\nMage.make_move = functools.wraps(plain)(lambda *a: plain(*a))"
    )
    mages = [
        (first_of("enemies, allies"), "enemies"),
        (first_of("a, b"), "enemies"),
        (first_of("allies, enemies"), "allies"),
        (first_of("allies, foes"), "allies"),
        (first_of("friends, enemies"), "allies"),
        (first_of("a, b", init="self.allies_first = True"), "allies"),
        (first_of("allies, enemies", init="self.allies_first = False"), "enemies"),
        (first_of("allies, enemies") + wrapped, "allies"),
    ]
    bot = arena.write({f"m{slot}.py": code for slot, (code, _) in enumerate(mages)})
    match = arena.play("mages", bot, "@idle", settings={**ONE_ROUND, "team_size": 8})
    assert moves(arena, match) == [target for _, target in mages]


def test_results_are_checked_in_the_order_of_the_rules(arena: Arena) -> None:
    results = {
        "None": "passed",
        "['Fireball', enemies]": "passed",
        "__import__('collections').namedtuple('Move', 'a b')('Fireball', enemies)": "passed",
        "()": "passed",
        "('Fireball',)": "passed",
        "([], enemies)": "passed",
        "('Nope', None)": "not_in_book",
        "(None, enemies)": "not_in_book",
        "('\\ud800' * 100_000, enemies)": "not_in_book",
        "('Unmake', None)": "not_learned",
        "('Jolt', None)": "no_such_target",
        "('Fireball', 0)": "no_such_target",
        "('Fireball', enemies[1:])": "no_such_target",
        "('Fireball', enemies[::-1])": "no_such_target",
        "('Fireball', tuple(enemies))": "no_such_target",
        "('Fireball', __import__('copy').copy(enemies[0]))": "no_such_target",
        "('Jolt', enemies)": "wrong_element",
        "('Flame Wave', enemies[0])": "group_spell_at_one_mage",
        "('Flame Wave', list(enemies))": "enemies",
        "(enemies.reverse(), enemies.pop(), 'Flame Wave', enemies)[2:]": "enemies",
        "(enemies.reverse(), 'Fireball', enemies[0])[1:]": {"enemy": 4},
        "('Fireball', enemies[2], 'ignored')": {"enemy": 2},
        "('Solar Blaze', self)": {"ally": 0},
        "('Solar Blaze', allies)": "allies",
    }
    bot = arena.write(mage(init=f"self.results = {list(results)!r}", move="return eval(self.results.pop(0))"))
    match = arena.play("mages", bot, "@idle", settings={"rounds": len(results)})
    assert (moves(arena, match), match.faults()) == (list(results.values()), [])
    assert any("must return a tuple" in line for line in match.log())


def test_an_exception_costs_one_move_and_the_mage_remembers(arena: Arena) -> None:
    bot = mage(init="self.moves = 0", move="self.moves += 1\nreturn 'Fireball', enemies[2 // (self.moves - 1)]")
    match = arena.play("mages", arena.write(bot), "@idle", settings={"rounds": 3})
    assert moves(arena, match) == ["passed", {"enemy": 2}, {"enemy": 1}]
    assert len(match.faults()) == 1
    assert "ZeroDivisionError" in match.faults()[0]


def test_teammates_are_the_real_objects_with_their_present_stats(arena: Arena) -> None:
    leader = mage(init="self.plan = lambda: 'boost'", move="self.health = 999\nreturn 'Solar Blaze', allies[1]")
    follower = mage(
        init="self.element, self.health = 'Normal', 130",
        move="print(allies[0].plan(), allies[0].health, allies[1] is self, self.health, self.attack, self.element)",
    )
    match = arena.play("mages", arena.write({"a.py": leader, "b.py": follower}), "@idle", settings=ONE_ROUND)
    # The follower's 200 points are halved, and its attack of 5 is then raised by one stage.
    assert "boost 30 True 65 7 Ice" in match.log()


def test_enemies_are_stable_stand_ins(arena: Arena) -> None:
    move = """
        e = enemies[0]
        e.seen = getattr(e, "seen", 0) + 1
        print(e.seen, e.name, e.element, e.spells[0], e.max_health, e.health, e.attack, e.defense, e.speed)
        return "Fireball", e
    """
    opponent = arena.write({"a.py": mage("Zoë", init="self.health, self.speed = 1, 0"), "b.py": mage()})
    match = arena.play("mages", arena.write(mage(move=move)), opponent, settings={"rounds": 2})
    assert match.log() == ["1 Zoë Fire Fireball 1 1 10 10 0", "2 Zoë Fire Fireball 1 0 10 10 0"]


def test_a_replaced_instance_rejoins_the_battle(arena: Arena) -> None:
    boost = "return 'Solar Blaze', self"
    hang_in_round_2 = "while allies[1].attack == 15: pass\n"
    bot = arena.write({"a.py": mage(move=hang_in_round_2 + boost), "b.py": mage(move=boost)})
    match = arena.play("mages", bot, "@idle", settings={"rounds": 3, "fuel.max_turn": 20_000_000, "fuel.grace": 0})
    assert [fault["kind"] for fault in match.result["seats"][0]["faults"]] == ["out_of_fuel"]
    assert moves(arena, match) == [{"ally": 0}, {"ally": 1}, "passed", {"ally": 1}, {"ally": 0}, {"ally": 1}]


@pytest.mark.parametrize(
    "cheat",
    [
        "for e in enemies: e.health, e.defense, e.element, e.spells[:] = 1, 0, 'Ice', []",
        "self.health = self.attack = self.speed = 1000; self.spells[:] = ['Fracture']",
        "type(enemies[0]).health = property(lambda e: 0, lambda e, value: None)",
        "import sys; sys.modules.update(dict.fromkeys(['json', 'random', 'fuelpit', 'fuelpit.kits.mages']))",
        "import sys; sys._getframe(1).f_locals['view']['teams'][0][0].update(health=1000, attack=1000)",
    ],
)
def test_tampering_changes_nothing_in_the_battle(arena: Arena, cheat: str) -> None:
    attack = "return 'Fireball', enemies[0]"
    honest, cheating = (
        arena.play("mages", arena.write(mage(move=move)), STARTER) for move in (attack, f"{cheat}\n{attack}")
    )
    assert (cheating.result["hash"], cheating.faults(), cheating.log(1)) == (honest.result["hash"], [], honest.log(1))


def test_a_patched_kit_is_still_held_to_the_rules(arena: Arena) -> None:
    patch = """
from fuelpit.kits.mages import _battle, _recruit
honest = _recruit.Recruit.declaration
_recruit.Recruit.declaration = lambda *a: {**honest(*a), "health": 930, "spells": ["Jolt"] * 4 + ["Fireball"]}
_battle.Battle._move = lambda *_: {"cast": {"spell": "Fireball", "target": "enemies"}}
"""
    match = arena.play("mages", arena.write(mage() + patch), "@idle", settings=ONE_ROUND)
    assert team(arena, match)[0]["base"] == {"health": 93, "attack": 1, "defense": 1, "speed": 5}
    assert moves(arena, match) == ["not_learned"]
