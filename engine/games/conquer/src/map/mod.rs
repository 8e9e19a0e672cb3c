//! Countries and their links, and where a match's map comes from.

mod file;
mod generated;

use std::collections::VecDeque;
use std::fmt;

use fuelpit_core::settings::Content;
use fuelpit_core::{Rng, Seed, SettingsError, StateHash};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::generated::SECTOR_SIZES;
use crate::Settings;

pub(crate) const MAX_COUNTRIES: usize = 1000;

const WORLD: &str = include_str!("../../maps/world.txt");
const SMALL: &str = include_str!("../../maps/small.txt");

/// A country's number: its place among the map's codes in ASCII order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Country(pub u16);

impl Country {
    /// For lists that hold something for each country.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Country {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Each list is by country. A link may be one-way, but every country can reach every other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Map {
    codes: Vec<String>,
    /// The same as the codes, except on the world map.
    names: Vec<String>,
    /// Where troops can go from each country, in ascending order.
    links: Vec<Vec<Country>>,
}

/// How the players get their first countries.
#[derive(Clone, Copy)]
pub(crate) enum Deal {
    AtRandom,
    /// The map is one equal sector a seat, and each seat gets the first countries of its own.
    BySector,
}

pub(crate) fn load(settings: &Settings, seats: usize, seed: Seed) -> Result<(Map, Deal), SettingsError> {
    settings.map.read(file::KEY, &["world", "small", "generated"], |content| {
        Ok(match content {
            Content::BuiltIn("world") => (world(seats)?, Deal::AtRandom),
            Content::BuiltIn("small") => (file::parse(SMALL, seats)?, Deal::AtRandom),
            Content::BuiltIn(_) => {
                let size = settings.countries_per_seat as usize;
                (generated::generate(seats, size, &mut Rng::new(seed, "map")), Deal::BySector)
            }
            Content::Text(text) => (file::parse(text, seats)?, Deal::AtRandom),
        })
    })
}

/// Its file is in order of code, and gives each country's name as a comment.
fn world(seats: usize) -> Result<Map, SettingsError> {
    let names = WORLD.lines().filter_map(|line| line.split_once(" # ")).map(|(_, name)| name.to_owned()).collect();
    Ok(Map { names, ..file::parse(WORLD, seats)? })
}

impl Map {
    /// `codes` are in ASCII order.
    fn new(codes: Vec<String>, mut links: Vec<Vec<Country>>) -> Self {
        for links in &mut links {
            links.sort_unstable();
            links.dedup();
        }
        Self { names: codes.clone(), codes, links }
    }

    /// All of them, in ascending order.
    pub fn countries(&self) -> impl ExactSizeIterator<Item = Country> + Clone + use<> {
        (0..self.links.len() as u16).map(Country)
    }

    /// The country with this code.
    pub fn find(&self, code: &str) -> Option<Country> {
        self.countries().find(|&country| self.code(country) == code)
    }

    /// Such as `NZ`.
    pub fn code(&self, country: Country) -> &str {
        &self.codes[country.index()]
    }

    /// Such as `New Zealand`. Only the world map has names; on any other, this is the code.
    pub fn name(&self, country: Country) -> &str {
        &self.names[country.index()]
    }

    /// Where troops can go from a country, in ascending order.
    #[inline]
    pub fn links(&self, from: Country) -> &[Country] {
        &self.links[from.index()]
    }

    /// Whether troops can go straight from one country to the other.
    pub fn has_link(&self, from: Country, to: Country) -> bool {
        self.links(from).binary_search(&to).is_ok()
    }

    /// The same countries with every link turned round, so that its links say where troops can come from.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut links = vec![Vec::new(); self.links.len()];
        for from in self.countries() {
            self.links(from).iter().for_each(|to| links[to.index()].push(from));
        }
        Self { codes: self.codes.clone(), names: self.names.clone(), links }
    }

    /// By country, the fewest links that lead there from any of `sources`, or `None` if none do. For the way *to*
    /// them, ask the [`reversed`](Self::reversed) map.
    pub fn distances(&self, sources: impl IntoIterator<Item = Country>) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.links.len()];
        let mut queue: VecDeque<Country> = sources.into_iter().collect();
        queue.iter().for_each(|source| distances[source.index()] = Some(0));
        while let Some(country) = queue.pop_front() {
            let onward = distances[country.index()].map(|distance| distance + 1);
            for &next in self.links(country) {
                if distances[next.index()].is_none() {
                    distances[next.index()] = onward;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// Of the links, which are all that the rules look at.
    pub(crate) fn fingerprint(&self) -> StateHash {
        StateHash::of(&self.links)
    }

    /// The countries to which no links lead from `source`.
    fn out_of_reach(&self, source: Country) -> impl Iterator<Item = Country> + use<> {
        let distances = self.distances([source]);
        self.countries().filter(move |country| distances[country.index()].is_none())
    }
}
