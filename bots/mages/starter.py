"""A team of five mages, each of whom casts whichever attack should hurt one enemy most.

    fuelpit run mages starter.py @random

It leaves you plenty to improve: the mages all have the same stats, shun group spells, never change a stage, and give
no thought to speed, though a slow mage often misses a fast one.
"""

from __future__ import annotations

# For each element: its strongest attack without a rebound, that attack's power, and whom it does double damage to.
# It does half damage to every other element.
ATTACKS = {
    "Fire": ("Drop Mixtape", 60, ["Ice", "Thunder"]),
    "Ice": ("Frostbite", 60, ["Water", "Earth"]),
    "Water": ("Sting of Neptune", 60, ["Fire", "Earth"]),
    "Thunder": ("Lightning Blade", 60, ["Ice", "Water"]),
    "Earth": ("Fracture", 90, ["Fire", "Thunder"]),
}


class Mage:
    def __init__(self, name: str = "Ada", element: str = "Fire") -> None:
        """Runs once, before the battle."""
        self.name = name
        self.element = element

        # These share 100 points. Before each move, the arena sets them to their present values.
        self.health = 35
        self.attack = 25
        self.defense = 20
        self.speed = 20

        # A mage knows up to four spells: those of its own element, and Kinetic Blast.
        self.spells = [ATTACKS[element][0], "Kinetic Blast"]
        if element == "Water":
            self.spells.append("Healing Wave")

        # Add any attributes and methods that you like. Your other mages can use them too.
        self.max_health = self.health

    def make_move(self, enemies: list[Mage], allies: list[Mage]) -> tuple[str, Mage | list[Mage]]:
        """Returns a spell and its target: one mage, or a whole list. Both lists include the fainted."""
        if "Healing Wave" in self.spells:
            for ally in allies:
                if ally.is_in_danger():
                    return ("Healing Wave", ally)

        # A wounded enemy hits as hard as a healthy one, so go for whoever is closest to fainting.
        conscious = [enemy for enemy in enemies if enemy.health > 0]
        target = max(conscious, key=lambda enemy: self.best_attack(enemy)[0] / enemy.health)
        damage, spell = self.best_attack(target)

        # What you print is shown beside this turn in the replay.
        print(f"{self.name} expects {spell} to do {damage} damage to {target.name}")
        return (spell, target)

    def is_in_danger(self) -> bool:
        return 0 < self.health < self.max_health / 3

    def best_attack(self, enemy: Mage) -> tuple[int, str]:
        """Returns the most damage that this mage can do to an enemy, and the spell that does it."""
        spell, power, strong_against = ATTACKS[self.element]
        if enemy.element in strong_against:
            return (2 * self.damage(power, enemy), spell)
        return (self.damage(50, enemy), "Kinetic Blast")

    def damage(self, power: int, enemy: Mage) -> int:
        return 2 * self.attack * power // max(1, enemy.defense) // 25 + 2


def make_team() -> list[Mage]:
    """Without this function, the file is a single mage. A team can also be a folder with one file for each."""
    return [
        Mage("Ada", "Fire"),
        Mage("Basil", "Ice"),
        Mage("Cleo", "Water"),
        Mage("Dara", "Thunder"),
        Mage("Emil", "Earth"),
    ]
