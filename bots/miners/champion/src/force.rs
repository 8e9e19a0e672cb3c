//! Weighs one group of pieces against another.

use fuelpit_sdk::miners::{Kind, Player, Pos, Settings, Ship};

#[derive(Clone, Copy, Default)]
pub(crate) struct Force {
    damage: u64,
    health: u64,
}

impl Force {
    pub(crate) fn of<'a>(settings: &Settings, ships: impl IntoIterator<Item = &'a Ship>) -> Self {
        let mut force = Self::default();
        for ship in ships {
            // Fighters outrange miners, which therefore get to fire only about half of the time.
            let damage = if ship.kind == Kind::Fighter { settings.fighter.damage } else { settings.miner.damage / 2 };
            force.add(damage, ship.health);
        }
        force
    }

    /// The ships and turrets of `player` that are at most `radius` from `centre`.
    pub(crate) fn around(settings: &Settings, player: &Player, centre: Pos, radius: u32) -> Self {
        let is_near = |pos: Pos| pos.distance(centre) <= radius;
        let takes_part = |ship: &&Ship| is_near(ship.pos) && (ship.kind == Kind::Fighter || !ship.docked);
        let mut force = Self::of(settings, player.ships.iter().filter(takes_part));
        for turret in player.buildings.iter().filter(|building| building.kind == Kind::Turret && is_near(building.pos))
        {
            force.add(settings.turret.damage, turret.health);
        }
        force
    }

    /// Whether this force is at least `percent` as strong as the other. By Lanchester's square law, the winner of a
    /// fight to the end is the side with the greater product of damage and health.
    pub(crate) fn matches(self, other: Self, percent: u32) -> bool {
        let strength = |force: Self| u128::from(force.damage) * u128::from(force.health);
        strength(self) * 100 >= strength(other) * u128::from(percent)
    }

    fn add(&mut self, damage: u32, health: u32) {
        self.damage += u64::from(damage);
        self.health += u64::from(health);
    }
}
