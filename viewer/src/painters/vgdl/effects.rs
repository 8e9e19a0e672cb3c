//! What lies over the sprites: sparks, points that float up, and the numbers of rivals.

use std::f64::consts::TAU;

use fuelpit_core::Seat;
use fuelpit_vgdl::{Category, Class, Event, Subject};

use super::board::Board;
use super::cast::{self, DEATH, is_visible};
use super::pictures::Pose;
use super::wardrobe::Costume;
use super::{Scene, centre, field, noise};
use crate::canvas::{Color, Pen, Point, point, ramp};

/// In turns.
const SPARK_LIFE: f64 = 3.0;
const FLASH_LIFE: f64 = 1.2;
const POINTS_LIFE: f64 = 6.5;
/// A game may kill thousands of sprites at a stroke. Only the latest few are marked.
const MOST_EFFECTS: usize = 64;

const GOLD: Color = Color::hex(0xffe37a);
const BLOOD: Color = Color::hex(0xff5a6e);
const BALM: Color = Color::hex(0x6fe07a);

struct Burst {
    source: Subject,
    color: Color,
    sparks: i32,
    /// A sprite that flashes up first.
    flash: Option<&'static str>,
}

pub(super) fn sparks(board: &mut Board) {
    let scene = board.scene;
    let recent = scene.aged_events().map(|(age, event)| (age - DEATH, event));
    let recent = recent.filter(|(age, _)| (0.0..SPARK_LIFE).contains(age));
    let bursts: Vec<_> = recent.filter_map(|(age, event)| Some((age, burst(board, event)?))).collect();
    for (age, Burst { source, color, sparks, flash }) in bursts.into_iter().rev().take(MOST_EFFECTS) {
        let (at, share) = (centre(scene.after().state().world(), source.at), age / SPARK_LIFE);
        if let Some(flash) = flash.filter(|_| age < FLASH_LIFE) {
            board.stamp(Pose { tint: color, ..Costume::named(flash).pose() }, at);
        }
        for spark in 0..sparks {
            let chance = f64::from(noise([source.id as i32, spark]) % 100) / 100.0;
            let angle = (f64::from(spark) + chance) / f64::from(sparks) * TAU;
            let flight = Point::polar(angle, (0.5 + 0.6 * chance) * share.sqrt()) + point(0.0, 0.35 * share * share);
            let size = if share + 0.5 * chance < 0.85 { 2 } else { 1 };
            board.dab(at + flight, [size; 2], color.lighter(0.5 * chance).alpha(ramp(share, 1.0, 0.6)));
        }
    }
}

fn burst(board: &Board, event: &Event) -> Option<Burst> {
    let state = board.scene.after().state();
    let tint = |subject: Subject| board.wardrobe.of(subject.kind).tint;
    let (source, color, sparks, flash) = match *event {
        Event::Killed(victim) => match (&state.rules()[victim.kind].class, state.rules()[victim.kind].category()) {
            (Class::Flicker(_), _) => return None,
            (_, Category::Avatar) => (victim, tint(victim), 20, Some("explosion")),
            (_, Category::Npc) => (victim, tint(victim), 12, Some("sparkle")),
            (_, Category::Movable) => (victim, tint(victim), 5, None),
            _ => (victim, tint(victim), 9, None),
        },
        Event::Transformed { from, into } if tint(from) != tint(into) => (into, tint(into), 6, None),
        Event::HealthChanged { sprite, by } => (sprite, if by < 0 { BLOOD } else { BALM }, 6, None),
        _ => return None,
    };
    is_visible(state, source.kind).then_some(Burst { source, color, sparks, flash })
}

/// Rivals may wear the same picture in two colours, so each also carries its seat's number.
pub(super) fn numbers(pen: &Pen, scene: &Scene) {
    if scene.after().state().players().len() > 1 {
        for actor in cast::of(scene) {
            let Some(player) = actor.sprite.player else { continue };
            pen.badge(Seat(player), actor.centre + point(0.45, -0.45), 0.42);
        }
    }
}

pub(super) fn points(pen: &Pen, scene: &Scene) {
    let state = scene.after().state();
    let events: Vec<_> = scene.aged_events().filter(|(_, event)| matches!(event, Event::Scored { .. })).collect();
    for &(age, event) in &events[events.len().saturating_sub(MOST_EFFECTS)..] {
        let Event::Scored { player, points, at: Some(at) } = *event else { continue };
        let (at, share) = (centre(state.world(), at), (age - DEATH) / POINTS_LIFE);
        let color = match (state.players().len(), points) {
            (2.., _) => Color::of(Seat(player)).lighter(0.35),
            (_, ..0) => BLOOD,
            _ => GOLD,
        };
        let height = (field(state.world()).size.x / 50.0).max(0.55);
        if share >= 0.0 {
            let at = at - point(0.0, 0.5 + 0.9 * share.sqrt());
            pen.faded(ramp(share, 1.0, 0.6), || pen.text(&format!("{points:+}"), at, height, color));
        }
    }
}
