//! Messages as numbers, and numbers as actions. `docs/training-layouts.md` has each layout, which its name freezes.

mod archers;
mod conquer;
mod layout;
mod mages;
mod miners;
mod vgdl;

use fuelpit_core::settings::Changes;
use fuelpit_core::text::quoted;
use fuelpit_core::{Game, Rng, Seed};
use pyo3::{PyResult, pyfunction};

pub(crate) use self::layout::{Layout, Parts};
use crate::episode::StarterOf;
use crate::interface::Starter;
use crate::setup::Order;
use crate::table::Portable;
use crate::value_error;

pub(crate) type Action<E> = <<E as Encoder>::Game as Game>::Action;
type View<E> = <<E as Encoder>::Game as Game>::View;

/// One seat's encoder, for one scene. It gets only what a bot gets, so nothing hidden can reach an observation.
pub(crate) trait Encoder: Clone + Send + Sync + 'static {
    type Game: Portable;

    /// A change to the layout takes a new version.
    const NAME: &str;
    /// Whether every seat moves in every turn.
    const IS_SIMULTANEOUS: bool;

    /// The settings are only for sizes that must hold for every seed.
    fn new(briefing: <Self::Game as Game>::Briefing, settings: &<Self::Game as Game>::Settings) -> Self;

    /// The same for every seat, seed and scene.
    fn layout(&self) -> Layout;

    fn observe(&self, view: &View<Self>, parts: &mut Parts);

    /// Marks the choices that the rules accept, for a seat that is to move. The caller marks each row's first.
    fn mask(&self, view: &View<Self>, mask: &mut [i8]);

    /// `choices` has one in range for each row. Choice 0 does nothing.
    fn action(&self, view: impl FnOnce() -> View<Self>, choices: &[usize]) -> Action<Self>;

    /// A random action for the first turn, in a game where that turn has no numeric form.
    fn opening(&self, _rng: &mut Rng) -> Option<Action<Self>> {
        None
    }
}

pub(crate) struct Listing {
    name: &'static str,
    title: &'static str,
    rules: &'static str,
    is_simultaneous: bool,
    pub(crate) open: fn(Order) -> PyResult<Box<dyn Starter>>,
}

static LISTINGS: [Listing; 5] = [
    Listing::of::<miners::MinersV0>(),
    Listing::of::<mages::MagesV0>(),
    Listing::of::<conquer::ConquerV0>(),
    Listing::of::<archers::ArchersV0>(),
    Listing::of::<vgdl::VgdlV0>(),
];

impl Listing {
    const fn of<E: Encoder>() -> Self {
        Self {
            name: E::NAME,
            title: E::Game::TITLE,
            rules: E::Game::RULES.as_str(),
            is_simultaneous: E::IS_SIMULTANEOUS,
            open: StarterOf::<E>::open,
        }
    }
}

pub(crate) fn find(name: &str) -> PyResult<&'static Listing> {
    LISTINGS.iter().find(|listing| listing.name == name).ok_or_else(|| {
        let names = LISTINGS.each_ref().map(|listing| listing.name).join(", ");
        value_error(format!("there is no environment {}; choose from {names}", quoted(name)))
    })
}

/// Each environment's name, its game's title, and whether that is simultaneous.
#[pyfunction]
pub(crate) fn games() -> Vec<(&'static str, &'static str, bool)> {
    LISTINGS.iter().map(|listing| (listing.name, listing.title, listing.is_simultaneous)).collect()
}

/// The game's usual number of seats, unless the settings need another.
#[pyfunction]
pub(crate) fn usual_seats(name: &str, settings: &str) -> PyResult<usize> {
    let game = fuelpit_catalog::find(find(name)?.rules).map_err(value_error)?;
    let changes: Changes = serde_json::from_str(settings).map_err(value_error)?;
    Ok(game.seat_counts().find(|&seats| game.check(&changes, seats, Seed(0)).is_ok()).unwrap_or(game.usual_seats))
}
