//! What bots are told. These types are laid out positionally in packed messages, so they are frozen.

use std::collections::BTreeMap;

use fuelpit_core::{FuelBudget, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Category, Dialect, Direction, Point};

/// What a bot is told before its first turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Briefing {
    /// Your index in `players`.
    pub seat: Seat,
    /// The game's name, if its rules give one.
    pub name: Option<String>,
    /// The game's description, in VGDL.
    pub rules: String,
    pub dialect: Dialect,
    /// The level as it began, a character a cell. Under `conceal`, it tells nothing of hidden sprites.
    pub level: Vec<String>,
    pub columns: u32,
    pub rows: u32,
    /// The side of a cell and of every sprite, in pixels.
    pub block: u32,
    /// The game ends after the tick with this number, at the latest.
    pub last_tick: u32,
    /// Whether hidden sprites are withheld from you.
    pub conceal: bool,
    /// Every sprite type: `wall`, `avatar`, then the others as they are declared.
    pub types: Vec<TypeFacts>,
    pub fuel: FuelBudget,
    /// The position, as the next turn's message will show it.
    pub view: View,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TypeFacts {
    pub name: String,
    /// The type that it is nested in.
    pub parent: Option<String>,
    pub category: Category,
    /// Whether `conceal` withholds it from you.
    pub hidden: bool,
}

/// The whole state of the game but its generator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The number of the tick to be played, from 0.
    pub tick: u32,
    /// Your index in `players`.
    pub seat: Seat,
    /// What your avatar can do now. `nil` is always the first.
    pub actions: Vec<Action>,
    pub players: Vec<PlayerView>,
    /// By exact type, oldest first. Every type has an entry. A dead avatar stays, with `alive` false in its details.
    pub sprites: BTreeMap<String, Vec<Sighting>>,
    /// By row, then column: the types of the living sprites that cover any of the cell, lowest first.
    pub grid: Vec<Vec<Vec<String>>>,
    /// The latest 32 in which a rule fired on an avatar or its shot, oldest first.
    pub collisions: Vec<Collision>,
    pub counters: Vec<i32>,
    /// Of use only to a forward model.
    #[doc(hidden)]
    pub engine: Bookkeeping,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlayerView {
    pub score: i64,
    /// Null until the game is over.
    pub won: Option<bool>,
    pub last_action: Action,
    /// Null if it has been removed from the game, or is concealed from you.
    pub avatar: Option<AvatarView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AvatarView {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    /// Its top-left corner, in pixels.
    pub x: i32,
    pub y: i32,
    /// The cell that holds its centre.
    pub column: i32,
    pub row: i32,
    pub facing: Direction,
    /// In blocks a tick.
    pub speed: f64,
    pub alive: bool,
    pub health: i32,
    pub max_health: i32,
    pub health_limit: i32,
    /// What it holds any of.
    pub resources: BTreeMap<String, i32>,
}

/// A sprite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    /// Never used again in the game.
    pub id: u32,
    pub category: Category,
    /// Its top-left corner, in pixels.
    pub x: i32,
    pub y: i32,
    /// Null for a sprite that is at rest and just as its type describes it, as most walls and floors are.
    pub details: Option<Details>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Details {
    pub alive: bool,
    /// Where it was before its latest update.
    pub last: Point,
    pub facing: Direction,
    /// In blocks a tick.
    pub speed: f64,
    pub health: i32,
    /// Whether an avatar made it.
    pub shot: bool,
    /// Whether it drifts the way that it faces, and lends that direction to others.
    pub oriented: bool,
    /// Updates since its last step, up to its cooldown.
    pub idle: u32,
    /// Its updates so far. For a type that does nothing by itself, the count stops at 1.
    pub age: u32,
    /// The direction that a random mover drew last.
    pub course: Direction,
    /// How often a random mover has repeated its course, or how many sprites a spawner has made.
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Collision {
    pub tick: u32,
    /// Whether it was an avatar's shot that collided, and not the avatar.
    pub shot: bool,
    /// The avatar's or the shot's, and then the other sprite's.
    pub types: [String; 2],
    pub ids: [u32; 2],
    /// Where the avatar or the shot was.
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Bookkeeping {
    pub next_id: u32,
    /// The next one to fire is the last.
    pub timers: Vec<Timer>,
    /// In order of sprite and topic.
    pub notes: Vec<Note>,
    /// Whether a `StopCounter` is holding back the terminations that count sprites.
    pub held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Timer {
    /// The tick in which it fires; -1 is first thing in tick 0.
    pub due: i32,
    /// The interaction that it belongs to, counted from 0 with one for each pair of names.
    pub rule: u16,
    /// Whether `addTimer` set it. If not, it is a `TIME` rule's own.
    pub added: bool,
}

/// A number that few sprites have. It is 0 where there is no note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    pub sprite: u32,
    pub topic: Topic,
    pub value: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// How much it holds of the type with this index.
    Resource(u16),
    /// One more than the index of the type that replaces this entry in a spawner's list.
    Product(u16),
    /// One more than the id of the sprite that a chaser is after.
    Target,
    /// One more than the number, in reading order, of the cell where it could last reach that sprite.
    Goal,
}
