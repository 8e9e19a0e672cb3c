//! The three messages that an agent receives.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::str::FromStr;

use fuelpit_core::Seat;
use schemars::{JsonSchema, Schema, schema_for};
use serde::Serialize;

use super::decimal::Decimal;
use super::details::index_of;
use super::entity::Listing;
use crate::{CELL, Cause, Death, Grid, Phase, RoundEnd, Team, View, names};

/// A frame gives its length in two bytes.
const MOST_BYTES: usize = u16::MAX as usize;

/// What `init` claims to be. Nothing else depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    #[default]
    Original,
    /// The fork whose extensions we also have. Its clients look for this number before they use them.
    Fork,
}

impl Version {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Original => "0.1.1",
            Self::Fork => "0.2.0",
        }
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        names::find("protocol version", text, &[Self::Original, Self::Fork], Self::name)
    }
}

/// What a bot receives. Only the reply to `update` counts, and no message says that the match is over.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Message<'a> {
    /// Starts each round. `index` is your `playerIndex`.
    Init { version: &'static str, index: Seat },
    /// Follows `init`. `grid[x][y]` is 1 for a solid cell, and y is 0 at the bottom.
    Scenario { grid: Vec<Vec<u8>>, cell_size: Decimal },
    /// Comes before each tick. The entities are in ascending order of `id`.
    Update { entities: &'a [Listing], dt: Decimal, id: u64, events: &'a [Event] },
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Event {
    /// `killerIndex` is -1 if no player is to blame.
    Death { player_index: u8, killer_index: i32, cause: Cause },
    /// `scores` is blue's and red's, or each player's if any is neutral. `winner` indexes it, or is -1 until the match
    /// is won.
    RoundEnd { scores: Vec<u32>, winner: i32 },
}

pub(crate) fn message_schema() -> Schema {
    schema_for!(Message)
}

pub fn init(seat: Seat, version: Version) -> Vec<u8> {
    to_json(&Message::Init { version: version.name(), index: seat })
}

pub fn scenario(grid: &Grid) -> Vec<u8> {
    let column = |x| (0..Grid::ROWS).map(|y| grid.is_solid(x, y).into()).collect();
    to_json(&Message::Scenario { grid: (0..Grid::COLUMNS).map(column).collect(), cell_size: Decimal::whole(CELL) })
}

/// `deaths` are those since the last update, which may be more than a tick ago.
pub fn update(view: &View, id: u64, deaths: &[Death]) -> Vec<u8> {
    let mut events: Vec<Event> = deaths.iter().map(Event::death).collect();
    if let Phase::Ended(end) = view.phase {
        events.push(Event::round_end(view, end));
    }
    let encode = |entities: &_| to_json(&Message::Update { entities, dt: Decimal::whole(1), id, events: &events });
    let mut entities = Listing::all_in(view);
    let whole = encode(entities.as_slice());
    if whole.len() <= MOST_BYTES {
        return whole;
    }
    shed(&mut entities, whole.len() - MOST_BYTES);
    encode(entities.as_slice())
}

/// Leaves out the least important entities, newest first, until they add up to this many bytes.
fn shed(entities: &mut Vec<Listing>, mut excess: usize) {
    let mut queue: Vec<&Listing> = entities.iter().collect();
    queue.sort_unstable_by_key(|listing| (listing.importance, Reverse(listing.id)));
    let mut omitted = BTreeSet::new();
    for listing in queue {
        if excess == 0 {
            break;
        }
        excess = excess.saturating_sub(to_json(listing).len() + ",".len());
        omitted.insert(listing.id);
    }
    entities.retain(|listing| !omitted.contains(&listing.id));
}

impl Event {
    fn death(death: &Death) -> Self {
        Self::Death { player_index: death.player, killer_index: index_of(death.killer), cause: death.cause }
    }

    fn round_end(view: &View, end: RoundEnd) -> Self {
        let players = &view.players;
        if players.iter().any(|player| player.team == Team::Neutral) {
            let scores = players.iter().map(|player| player.score).collect();
            return Self::RoundEnd { scores, winner: index_of(end.winner) };
        }
        let score = |team| players.iter().find(|player| player.team == team).map_or(0, |player| player.score);
        let winner = end.winner.map(|side| u8::from(players[usize::from(side)].team == Team::Red));
        Self::RoundEnd { scores: vec![score(Team::Blue), score(Team::Red)], winner: index_of(winner) }
    }
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("messages are structs with text keys")
}
