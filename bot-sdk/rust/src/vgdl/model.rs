use fuelpit_vgdl::{Class, Comparison, Condition, Dice, Party, World};

use super::{Briefing, Kind, Point, State, View};
use crate::Rng;

/// The rules and the level of one match. A [`Kind`] is an index into the briefing's `types`.
#[derive(Clone)]
pub struct Model(World);

/// What happens when two sprites overlap: one pair of names from a line of the `InteractionSet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule<'a> {
    /// The type that the effect happens to.
    pub a: Kind,
    /// The type that it meets.
    pub b: Kind,
    /// The effect's name, such as `killSprite`.
    pub effect: &'a str,
    /// Its `scoreChange`, by seat.
    pub points: [i32; 2],
}

/// A line of the `TerminationSet` that ends the game once few enough sprites are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending<'a> {
    /// The types that it counts.
    pub kinds: &'a [Kind],
    /// Its `win`, by seat.
    pub wins: [bool; 2],
}

impl Model {
    /// # Panics
    /// If the briefing's rules or level do not load. Those from the arena always do.
    pub fn new(briefing: &Briefing) -> Self {
        Self(World::from_briefing(briefing).unwrap_or_else(|mistake| panic!("the briefing does not load: {mistake}")))
    }

    /// The position in a view, with chance of its own that is seeded from `rng`.
    ///
    /// Under the setting `conceal`, it lacks the sprites that were withheld, and so plays on only approximately.
    pub fn state(&self, view: &View, rng: &mut Rng) -> State {
        State(self.0.restore(view, Dice::quick(rng.next_u64())))
    }

    /// The type with this name.
    pub fn kind(&self, name: &str) -> Option<Kind> {
        self.0.rules().kind(name)
    }

    /// The types that a rule for `kind` covers: its ancestors, itself and its descendants.
    pub fn members(&self, kind: Kind) -> &[Kind] {
        self.0.rules().members(kind)
    }

    /// The types that an avatar of this type can shoot.
    pub fn shots(&self, avatar: Kind) -> impl Iterator<Item = Kind> {
        let weapon = match &self.0.rules()[avatar].class {
            Class::Avatar(avatar) => avatar.weapon.as_ref(),
            _ => None,
        };
        weapon.into_iter().flat_map(|weapon| weapon.shots.iter().map(|&(shot, _)| shot))
    }

    /// The rules for two sprites. Those for the edge of the screen and for timers are left out.
    pub fn rules(&self) -> impl Iterator<Item = Rule<'_>> {
        self.0.rules().interactions().iter().filter_map(|rule| {
            let Party::Sprite(b) = rule.b else { return None };
            Some(Rule { a: rule.a, b, effect: rule.name, points: rule.score })
        })
    }

    /// The ways in which the game is decided by sprites running out.
    pub fn endings(&self) -> impl Iterator<Item = Ending<'_>> {
        self.0.rules().terminations().iter().filter_map(|termination| match &termination.condition {
            Condition::Count(count) if count.test != Comparison::AtLeast && !termination.by_score => {
                Some(Ending { kinds: &count.kinds, wins: termination.wins })
            }
            _ => None,
        })
    }

    /// The column and row that hold the centre of a sprite at `position`. They may lie outside the level.
    pub fn cell_of(&self, position: Point) -> [i32; 2] {
        self.0.cell_of(position)
    }
}
