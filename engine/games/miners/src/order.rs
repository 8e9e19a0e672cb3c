use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Direction, Id, Kind, Resource};

/// What one ship or base does in a turn. A miner may both work and move; it works on the tile that it starts from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Order {
    pub id: Id,
    #[serde(rename = "move")]
    pub step: Option<Direction>,
    pub work: Option<Work>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    /// Takes a unit from the deposit in this direction, or with none from the first of left, up, down and right.
    Mine(Option<Direction>),
    /// What the hold of a miner in a base should contain afterwards; the stock makes up the difference.
    Cargo(Vec<Resource>),
    /// A base builds a miner or a fighter; a miner builds a base or a turret.
    Build(Kind),
}

impl Order {
    /// An order to do nothing, to be filled in: `Order::to(id).mine(None).step(Direction::Up)`.
    pub const fn to(id: Id) -> Self {
        Self { id, step: None, work: None }
    }

    #[must_use]
    pub fn step(self, direction: impl Into<Option<Direction>>) -> Self {
        Self { step: direction.into(), ..self }
    }

    #[must_use]
    pub fn mine(self, direction: impl Into<Option<Direction>>) -> Self {
        Self { work: Some(Work::Mine(direction.into())), ..self }
    }

    #[must_use]
    pub fn cargo(self, wanted: impl Into<Vec<Resource>>) -> Self {
        Self { work: Some(Work::Cargo(wanted.into())), ..self }
    }

    /// Empties the hold into the stock.
    #[must_use]
    pub fn unload(self) -> Self {
        self.cargo([])
    }

    #[must_use]
    pub fn build(self, kind: Kind) -> Self {
        Self { work: Some(Work::Build(kind)), ..self }
    }
}
