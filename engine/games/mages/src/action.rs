use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Name;

/// A list in a reply is cut to this length as it is read. That is more than the rules use, so they can still tell
/// the bot that it sent too much.
const LONGEST_LIST: usize = 16;

/// A bot's reply: its team in the first turn, and a spell in each later one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Loses the move. In the first turn it leaves the team empty, which loses the battle.
    #[default]
    Pass,
    /// The mages, by slot.
    Team(#[serde(deserialize_with = "short_list")] Vec<Recruit>),
    /// The move of the mage whose turn it is.
    Cast { spell: Name, target: Target },
}

/// A mage as its bot declares it. Stats that add up to more than the budget are scaled down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Recruit {
    pub name: Name,
    /// One that is not in the book, or not for mages, becomes Ice.
    pub element: Name,
    #[serde(deserialize_with = "points")]
    #[schemars(with = "f64")]
    pub health: u64,
    #[serde(deserialize_with = "points")]
    #[schemars(with = "f64")]
    pub attack: u64,
    #[serde(deserialize_with = "points")]
    #[schemars(with = "f64")]
    pub defense: u64,
    #[serde(deserialize_with = "points")]
    #[schemars(with = "f64")]
    pub speed: u64,
    /// Only the first four count. They are not checked until they are cast.
    #[serde(deserialize_with = "short_list")]
    pub spells: Vec<Name>,
}

impl Recruit {
    /// How many spells a mage can know.
    pub const SPELLS: usize = 4;
}

/// Whom a spell is aimed at. A single spell aimed at a team strikes a random slot, even that of a fainted mage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Allies,
    Enemies,
    /// The mage in this slot of the caster's team, which may be the caster.
    Ally(u8),
    /// The mage in this slot of the other team.
    Enemy(u8),
}

/// In JSON a stat is any number. Its sign and its fraction are dropped here, so the rules see only integers.
fn points<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    if deserializer.is_human_readable() {
        f64::deserialize(deserializer).map(|number| number.abs() as u64)
    } else {
        u64::deserialize(deserializer)
    }
}

fn short_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Front<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Front<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut kept = Vec::with_capacity(items.size_hint().unwrap_or(0).min(LONGEST_LIST));
            while let Some(item) = items.next_element()? {
                if kept.len() < LONGEST_LIST {
                    kept.push(item);
                }
            }
            Ok(kept)
        }
    }

    deserializer.deserialize_seq(Front(PhantomData))
}
