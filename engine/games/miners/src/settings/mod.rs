mod limits;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Kind, Stock};

/// Every parameter of the rules. The defaults are those of the original game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    pub miner: ShipStats,
    pub fighter: ShipStats,
    pub base: BaseStats,
    pub turret: TurretStats,
    pub site: SiteStats,
    /// The units that a miner can carry.
    pub hold: u32,
    /// The units that a miner must hold to start a site.
    pub site_min_cargo: u32,
    /// The score for each unit in stock.
    pub worth: Stock,
    pub start: StartSettings,
    pub length: LengthSettings,
    pub map: MapSettings,
    pub ore_deposits: DepositSettings,
    pub fuel_deposits: DepositSettings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ShipStats {
    /// Full health.
    pub health: u32,
    /// The score for one at full health.
    pub value: u32,
    /// Paid from the stock.
    pub cost: Stock,
    /// Shared evenly among the targets in range.
    pub damage: u32,
    /// How far it shoots.
    pub range: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BaseStats {
    /// Full health.
    pub health: u32,
    /// The score for one at full health.
    pub value: u32,
    /// Delivered to its site by miners.
    pub cost: Stock,
    /// The ships that fit inside.
    pub docks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TurretStats {
    /// Full health.
    pub health: u32,
    /// The score for one at full health.
    pub value: u32,
    /// Delivered to its site by miners.
    pub cost: Stock,
    /// Shared evenly among the targets in range.
    pub damage: u32,
    /// How far it shoots.
    pub range: u32,
    /// The ships that fit inside.
    pub docks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SiteStats {
    /// Full health.
    pub health: u32,
    /// The score for one at full health.
    pub value: u32,
    /// The ships that fit inside.
    pub docks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct StartSettings {
    /// Miners in each base at the start.
    pub miners: u32,
    /// Fighters in each base at the start.
    pub fighters: u32,
    /// Ore in each stock at the start.
    pub ore: u32,
    /// Fuel in each stock at the start.
    pub fuel: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LengthSettings {
    /// The fewest turns.
    pub min: u32,
    /// The most turns.
    pub max: u32,
    /// Draws the length apart from the map, so that the map cannot give it away.
    pub secret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MapSettings {
    /// Tiles across.
    pub width: Between,
    /// Tiles down.
    pub height: Between,
    /// A base is one to two times this far from its edge, and at most this far from the middle row.
    pub base_offset: u32,
    /// No deposit is this close to a starting base.
    pub clearing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DepositSettings {
    /// Clusters in each half of the map.
    pub clusters: Between,
    /// The tiles that a cluster grows beyond its first.
    pub extra_tiles: Between,
    /// The units in a new tile.
    pub amount: Between,
    /// Added to a tile each time that another grows from it.
    pub bonus: Between,
    /// The most units that bonuses can bring a tile to.
    pub cap: u32,
    /// Columns at the map's edge in which no cluster starts.
    pub edge_margin: u32,
    /// Columns at the map's centre in which no cluster starts.
    pub centre_margin: u32,
}

/// A uniform draw that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Between {
    pub min: u32,
    pub max: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weapon {
    pub damage: u32,
    pub range: u32,
    pub hits_buildings: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let between = |min, max| Between { min, max };
        Self {
            miner: ShipStats { health: 2000, value: 20, cost: Stock::new(8, 2), damage: 300, range: 2 },
            fighter: ShipStats { health: 3000, value: 25, cost: Stock::new(10, 3), damage: 600, range: 3 },
            base: BaseStats { health: 10_000, value: 75, cost: Stock::new(30, 6), docks: 30 },
            turret: TurretStats { health: 8000, value: 45, cost: Stock::new(20, 5), damage: 900, range: 4, docks: 4 },
            site: SiteStats { health: 2000, value: 1, docks: 1 },
            hold: 4,
            site_min_cargo: 0,
            worth: Stock::new(2, 5),
            start: StartSettings { miners: 10, fighters: 3, ore: 0, fuel: 0 },
            length: LengthSettings { min: 400, max: 600, secret: false },
            map: MapSettings { width: between(48, 52), height: between(23, 27), base_offset: 3, clearing: 3 },
            ore_deposits: DepositSettings {
                clusters: between(6, 9),
                extra_tiles: between(5, 9),
                amount: between(7, 9),
                bonus: between(3, 5),
                cap: 25,
                edge_margin: 0,
                centre_margin: 6,
            },
            fuel_deposits: DepositSettings {
                clusters: between(4, 6),
                extra_tiles: between(3, 6),
                amount: between(4, 6),
                bonus: between(2, 3),
                cap: 15,
                edge_margin: 8,
                centre_margin: 0,
            },
        }
    }
}

impl Settings {
    pub fn full_health(&self, kind: Kind) -> u32 {
        self.health_and_value(kind).0
    }

    /// What a piece adds to its owner's score at this health.
    pub fn value(&self, kind: Kind, health: u32) -> i64 {
        let (full, value) = self.health_and_value(kind);
        (i64::from(value) * i64::from(health) / i64::from(full)).max(1)
    }

    /// A site is free.
    pub fn cost(&self, kind: Kind) -> Stock {
        match kind {
            Kind::Miner => self.miner.cost,
            Kind::Fighter => self.fighter.cost,
            Kind::Base => self.base.cost,
            Kind::Turret => self.turret.cost,
            Kind::Site => Stock::default(),
        }
    }

    /// The ships that fit inside; none for a ship.
    pub fn docks(&self, kind: Kind) -> u32 {
        match kind {
            Kind::Miner | Kind::Fighter => 0,
            Kind::Base => self.base.docks,
            Kind::Turret => self.turret.docks,
            Kind::Site => self.site.docks,
        }
    }

    pub fn weapon(&self, kind: Kind) -> Option<Weapon> {
        let (damage, range) = match kind {
            Kind::Miner => (self.miner.damage, self.miner.range),
            Kind::Fighter => (self.fighter.damage, self.fighter.range),
            Kind::Turret => (self.turret.damage, self.turret.range),
            Kind::Base | Kind::Site => return None,
        };
        Some(Weapon { damage, range, hits_buildings: kind == Kind::Fighter })
    }

    /// The score for having this in stock.
    pub fn worth_of(&self, stock: Stock) -> i64 {
        i64::from(self.worth.ore) * i64::from(stock.ore) + i64::from(self.worth.fuel) * i64::from(stock.fuel)
    }

    fn health_and_value(&self, kind: Kind) -> (u32, u32) {
        match kind {
            Kind::Miner => (self.miner.health, self.miner.value),
            Kind::Fighter => (self.fighter.health, self.fighter.value),
            Kind::Base => (self.base.health, self.base.value),
            Kind::Turret => (self.turret.health, self.turret.value),
            Kind::Site => (self.site.health, self.site.value),
        }
    }
}
