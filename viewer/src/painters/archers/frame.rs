use fuelpit_archers::{Body, Event, Look, UNIT, Vec2, View, World};

use super::film::{Film, place};
use super::scenery::Scenery;
use super::{Scene, art};
use crate::canvas::Point;
use crate::canvas::pixels::Palette;

/// What each layer of a frame draws with.
pub(super) struct Frame<'a> {
    pub(super) film: Film,
    pub(super) scene: &'a Scene<'a>,
    pub(super) scenery: &'a Scenery,
    pub(super) world: &'a World,
    pub(super) view: &'a View,
    /// In ticks.
    pub(super) time: f64,
}

impl<'a> Frame<'a> {
    pub(super) fn new(scene: &'a Scene<'a>, scenery: &'a Scenery) -> Self {
        let world = scene.after().world();
        Self { film: Film::new(scenery.back().clone()), scene, scenery, world, view: world.view(), time: scene.time() }
    }

    /// Where the centre of a body is at this instant, on a whole pixel.
    pub(super) fn spot(&self, body: &Body) -> Point {
        let behind = |moved: i32| (f64::from(moved) * (1.0 - self.scene.progress)) as i32;
        let along = |at: i32, moved: i32| (at - behind(moved) + UNIT / 2).div_euclid(UNIT);
        place(Vec2::new(along(body.pos.x, body.moved.x), along(body.pos.y, body.moved.y)))
    }

    /// A count that rises once in so many ticks, for animation.
    pub(super) fn beat(&self, ticks: u32) -> usize {
        self.time as usize / ticks as usize
    }

    /// On for so many ticks, and then off for as many.
    pub(super) fn blinks(&self, ticks: u32) -> bool {
        self.beat(ticks).is_multiple_of(2)
    }

    /// The views of this round before this tick's, latest first.
    pub(super) fn past(&self, ticks: usize) -> impl Iterator<Item = &'a View> + use<'a> {
        let (scene, now) = (self.scene, self.view);
        (1..=ticks).map(move |ago| scene.ago(ago).game.world().view()).take_while(|view| view.round == now.round)
    }

    /// The recent events of this round, oldest first, each with its age in ticks.
    pub(super) fn events(&self) -> impl Iterator<Item = (f64, &'a Event)> + use<'a> {
        let (scene, round) = (self.scene, self.view.round);
        let ticks_ago = move |age: f64| (age - scene.progress).round() as usize;
        scene.aged_events().filter(move |&(age, _)| scene.ago(ticks_ago(age)).game.world().view().round == round)
    }

    pub(super) fn look(&self, player: Option<u8>) -> Option<Look> {
        look(self.world, player)
    }

    pub(super) fn dress(&self, player: Option<u8>) -> Palette {
        art::dress(self.look(player))
    }
}

pub(super) fn look(world: &World, player: Option<u8>) -> Option<Look> {
    world.terms().looks.get(usize::from(player?)).copied()
}
