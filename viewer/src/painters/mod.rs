//! What a game brings to the viewer, and the list of the games that do.

mod archers;
mod conquer;
mod mages;
mod miners;
mod programme;
mod scene;
mod show;
mod vgdl;

use fuelpit_core::replay::{Replay, ReplayError, withhold_journals};
use fuelpit_core::{ForwardModel, Game, Rules, Seat};

pub(crate) use programme::Programme;
pub(crate) use scene::Scene;
pub(crate) use show::{Board, Show};

use crate::canvas::{Pen, Point, Rect, point};
use crate::live::{self, Controls, Table};
use crate::playback::SlowMotion;

struct Entry {
    rules: Rules,
    open: fn(Replay) -> Result<Show, ReplayError>,
    lay: fn() -> Box<dyn Table>,
}

/// A painter for each rules version.
const PAINTERS: &[Entry] = &[
    entry::<miners::MinersPainter>(),
    entry::<mages::MagesPainter>(),
    entry::<conquer::ConquerPainter>(),
    entry::<archers::ArchersPainter>(),
    entry::<vgdl::VgdlPainter>(),
];

const fn entry<P: Painter>() -> Entry {
    Entry { rules: P::Game::RULES, open: Show::new::<P>, lay: live::lay::<P> }
}

fn find(rules: &str) -> Option<&'static Entry> {
    PAINTERS.iter().find(|entry| entry.rules.as_str() == rules)
}

/// An empty table for a live game.
pub(crate) fn table(rules: &str) -> Option<Box<dyn Table>> {
    find(rules).map(|entry| (entry.lay)())
}

/// Leaves the journals for [`Show::read_journals`]. They can take longer to read than all the rest of a first frame.
pub(crate) fn open(file: &[u8]) -> Result<Show, ReplayError> {
    let public = withhold_journals(file, |_| false)?;
    let replay = Replay::from_bytes(&public)?;
    let Some(entry) = find(&replay.header.rules) else { return Err(ReplayError::UnknownRules(replay.header.rules)) };
    let mut show = (entry.open)(replay)?;
    show.unread = (public.len() < file.len()).then(|| file.to_vec());
    Ok(show)
}

/// Draws one game and puts it into words.
pub(crate) trait Painter: Default + 'static {
    type Game: ForwardModel;
    type Controls: Controls<Self::Game>;

    /// The title of the score chart.
    const SCORE: &str = "Score";
    /// How many earlier turns a [`Scene`] holds, for effects that outlast their turn. At least 1.
    const MEMORY: u32;
    const LEGEND: &[LegendKey];

    /// The pace at normal speed.
    fn turns_per_second(seats: usize) -> f64;

    /// Whether to linger on the turn that led to `game`.
    fn slow_motion(_game: &Self::Game, _events: &[<Self::Game as Game>::Event]) -> Option<SlowMotion> {
        None
    }

    /// The area to show, in the units in which `paint` draws.
    fn world(start: &Self::Game) -> Rect;

    /// Where a point of a bot's debug drawing lies in the world.
    fn locate(_game: &Self::Game, [x, y]: [f32; 2]) -> Point {
        point(x.into(), y.into())
    }

    /// The picture must depend on nothing but the scene and the pen's viewport: `self` is only for caches.
    fn paint(&mut self, pen: &Pen, scene: &Scene<Self::Game>);

    /// Describes what is under the scene's pointer.
    fn inspect(scene: &Scene<Self::Game>) -> Option<Inspection>;

    /// One line for the scoreboard.
    fn status(game: &Self::Game, seat: Seat) -> String;

    /// What the event list should say about the turn that led to `game`.
    fn headlines(game: &Self::Game, events: &[<Self::Game as Game>::Event]) -> Vec<Headline>;
}

pub(crate) struct LegendKey {
    pub(crate) label: &'static str,
    /// Draws the symbol between -1 and 1 on both axes.
    pub(crate) paint: fn(&Pen),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Inspection {
    pub(crate) title: String,
    pub(crate) owner: Option<Seat>,
    /// Labels and values.
    pub(crate) facts: Vec<(&'static str, String)>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Headline {
    pub(crate) seat: Seat,
    /// Follows the seat's name, as in "lost a base".
    pub(crate) text: String,
    pub(crate) weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Minor,
    Major,
    Fault,
}
