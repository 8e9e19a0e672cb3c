use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Direction, Pos};

/// Names a ship or a building. Ids count up from 1 and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Miner,
    Fighter,
    Base,
    Turret,
    Site,
}

impl Kind {
    pub const fn is_ship(self) -> bool {
        matches!(self, Self::Miner | Self::Fighter)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Miner => "miner",
            Self::Fighter => "fighter",
            Self::Base => "base",
            Self::Turret => "turret",
            Self::Site => "site",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Resource {
    Ore,
    Fuel,
}

/// An amount of each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stock {
    pub ore: u32,
    pub fuel: u32,
}

impl Stock {
    pub const fn new(ore: u32, fuel: u32) -> Self {
        Self { ore, fuel }
    }

    /// What a hold contains.
    pub fn of(cargo: &[Resource]) -> Self {
        let mut stock = Self::default();
        cargo.iter().for_each(|&resource| stock[resource] += 1);
        stock
    }

    pub const fn plus(self, other: Self) -> Self {
        Self::new(self.ore + other.ore, self.fuel + other.fuel)
    }

    /// What is left after paying, or `None` if either resource falls short.
    pub fn minus(self, cost: Self) -> Option<Self> {
        Some(Self::new(self.ore.checked_sub(cost.ore)?, self.fuel.checked_sub(cost.fuel)?))
    }
}

impl Index<Resource> for Stock {
    type Output = u32;

    fn index(&self, resource: Resource) -> &u32 {
        match resource {
            Resource::Ore => &self.ore,
            Resource::Fuel => &self.fuel,
        }
    }
}

impl IndexMut<Resource> for Stock {
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        match resource {
            Resource::Ore => &mut self.ore,
            Resource::Fuel => &mut self.fuel,
        }
    }
}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ore and {} fuel", self.ore, self.fuel)
    }
}

/// Blocks its tile until it is mined out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Deposit {
    pub pos: Pos,
    pub resource: Resource,
    pub amount: u32,
}

/// A miner or a fighter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ship {
    pub id: Id,
    pub kind: Kind,
    pub pos: Pos,
    pub health: u32,
    /// The direction of its last step; it has no effect on play.
    pub facing: Direction,
    /// Whether it is inside the building at `pos`, where it shoots but cannot be shot.
    pub docked: bool,
    /// A miner's hold, oldest unit first.
    pub cargo: Vec<Resource>,
}

/// A base, a turret, or a site where one is being built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Building {
    pub id: Id,
    pub kind: Kind,
    pub pos: Pos,
    pub health: u32,
    /// The ships inside, in the order in which they docked.
    pub ships: Vec<Id>,
    /// Present exactly when `kind` is `site`.
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Site {
    /// A base or a turret.
    pub builds: Kind,
    pub delivered: Stock,
}

/// All that one seat owns. Both lists are in ascending order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    pub score: i64,
    /// Shared by all the player's bases.
    pub stock: Stock,
    pub ships: Vec<Ship>,
    pub buildings: Vec<Building>,
}

impl Player {
    pub fn ship(&self, id: Id) -> Option<&Ship> {
        self.ship_index(id).map(|index| &self.ships[index])
    }

    pub fn building(&self, id: Id) -> Option<&Building> {
        self.building_index(id).map(|index| &self.buildings[index])
    }

    pub fn miners(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.kind == Kind::Miner)
    }

    pub fn fighters(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.kind == Kind::Fighter)
    }

    pub fn bases(&self) -> impl Iterator<Item = &Building> {
        self.buildings.iter().filter(|building| building.kind == Kind::Base)
    }

    pub(crate) fn ship_index(&self, id: Id) -> Option<usize> {
        self.ships.binary_search_by_key(&id, |ship| ship.id).ok()
    }

    pub(crate) fn building_index(&self, id: Id) -> Option<usize> {
        self.buildings.binary_search_by_key(&id, |building| building.id).ok()
    }
}
