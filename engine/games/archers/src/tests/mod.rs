//! The expected values are those of the rules page.

mod arrows;
mod blocks;
mod bosses;
mod geometry;
mod hazards;
mod loot;
mod monsters;
mod movers;
mod moves;
mod quests;
mod reference;
mod setup;
mod special_arrows;
mod versus;
mod worlds;

use fuelpit_core::{Events, Game, Seed, settings};
use serde_json::{Value, json};

use crate::{Action, Archer, Archers, Arrow, ArrowType, Cause, Entity, Event, Grid, Kind, Vec2, View, World};

/// Solid cells, as the left, bottom, right and top of a box in px.
type Solid = [i32; 4];

/// All the way round, with its surface at y = 100.
const FLOOR: Solid = [0, 90, 320, 100];
const WALL: Solid = [200, 100, 210, 200];
const PATIENCE: u32 = 20_000;

fn grid(solids: &[Solid]) -> Grid {
    Grid::from_fn(|column, row| {
        let covers = |&[left, bottom, right, top]: &Solid| {
            (left..right).contains(&(column * 10)) && (bottom..top).contains(&(row * 10))
        };
        solids.iter().any(covers)
    })
}

fn start(changes: &Value, seats: usize, seed: u128) -> Result<Archers, String> {
    let resolved = settings::resolve::<Archers>(changes.as_object().unwrap());
    resolved.and_then(|all| fuelpit_core::start(&all.game, seats, Seed(seed))).map_err(|error| error.to_string())
}

/// A level file with only a floor, and these lines.
fn flat_level(lines: &str) -> String {
    format!("{}{}", grid(&[FLOOR]), lines.replace(", ", "\n"))
}

/// A match to experiment on. Buttons are letters, with a `|` between seats.
struct Lab {
    game: Archers,
    events: Events<Event>,
}

impl Lab {
    /// A sandbox with only a floor.
    fn new(entities: &str) -> Self {
        Self::among(&[FLOOR], entities)
    }

    fn among(solids: &[Solid], entities: &str) -> Self {
        let seats = entities.matches("archer ").count();
        Self::of(&json!({"mode": "sandbox", "solids": grid(solids).to_string(), "entities": entities}), seats, 0)
    }

    fn of(changes: &Value, seats: usize, seed: u128) -> Self {
        Self { game: start(changes, seats, seed).unwrap(), events: Events::recording() }
    }

    fn world(&mut self) -> &mut World {
        &mut self.game.world
    }

    fn view(&self) -> &View {
        self.game.world().view()
    }

    fn edit(&mut self, player: u8) -> &mut Archer {
        self.world().view_mut().archers.iter_mut().find(|archer| archer.player == Some(player)).unwrap()
    }

    fn teleport(&mut self, player: u8, x: i32, y: i32) -> &mut Self {
        self.edit(player).body.pos = Vec2::new(x, y) * 256;
        self
    }

    fn armed(mut self, arrow_type: ArrowType) -> Self {
        self.edit(0).quiver = [arrow_type; 6].into_iter().collect();
        self
    }

    /// Nothing that a shield would stop can hurt the players for the next 255 ticks.
    fn protect(&mut self) -> &mut Self {
        let players = self.world().view_mut().archers.iter_mut().filter(|archer| !archer.is_enemy());
        players.for_each(|archer| archer.timers.immune = u8::MAX);
        self
    }

    fn hold(&mut self, buttons: &str, ticks: u32) -> &mut Self {
        let actions: Vec<Action> = buttons.split('|').map(Action::from_letters).collect();
        (0..ticks).for_each(|_| self.game.step(&actions, &mut self.events));
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold("", ticks)
    }

    /// Waits with the players protected.
    fn watch(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.protect().wait(1));
        self
    }

    /// Draws for a tick and lets go, so the arrow has flown for one tick.
    fn shoot(&mut self, direction: &str) -> &mut Self {
        self.hold(&format!("s{direction}"), 1).wait(1)
    }

    /// Returns the ticks that it took.
    #[track_caller]
    fn until(&mut self, buttons: &str, mut done: impl FnMut(&Self) -> bool) -> u32 {
        (1..PATIENCE).find(|_| done(self.hold(buttons, 1))).expect("it never happens")
    }

    #[track_caller]
    fn watch_until(&mut self, mut done: impl FnMut(&Self) -> bool) -> u32 {
        (1..PATIENCE).find(|_| done(self.watch(1))).expect("it never happens")
    }

    /// The next states of the first entity of a kind, each with the ticks that the one before it lasted.
    fn timeline<const N: usize>(&mut self, kind: Kind) -> [(u32, &'static str); N] {
        let state = |lab: &Self| lab.all(kind).next().map_or("gone", |entity| entity.state.name());
        [(); N].map(|()| {
            let before = state(self);
            (self.watch_until(|lab| state(lab) != before), state(self))
        })
    }

    #[track_caller]
    fn archer(&self, player: u8) -> &Archer {
        self.view().archer(player).expect("the archer lives")
    }

    #[track_caller]
    fn me(&self) -> &Archer {
        self.archer(0)
    }

    #[track_caller]
    fn at(&self) -> Vec2 {
        self.me().body.center()
    }

    #[track_caller]
    fn arrow(&self) -> &Arrow {
        self.view().arrows.first().expect("there is an arrow")
    }

    fn all(&self, kind: Kind) -> impl Iterator<Item = &Entity> {
        self.view().entities.iter().filter(move |entity| entity.kind == kind)
    }

    fn has(&self, kind: Kind) -> bool {
        self.all(kind).next().is_some()
    }

    #[track_caller]
    fn the(&self, kind: Kind) -> &Entity {
        self.all(kind).next().expect("there is one")
    }

    /// Every death so far: the victim, the killer and the cause.
    fn deaths(&self) -> Vec<(u8, Option<u8>, Cause)> {
        let deaths = self.events.happened().iter().filter_map(|event| match event {
            Event::Died(death) => Some((death.player, death.killer, death.cause)),
            _ => None,
        });
        deaths.collect()
    }
}

/// To within half a pixel.
#[track_caller]
fn assert_near(units: i32, pixels: f64) {
    let measured = f64::from(units) / 256.0;
    assert!((measured - pixels).abs() <= 0.5, "{measured} px is not {pixels} px");
}
