//! The strip above the level: the game's name, and each player's health and resources.

use fuelpit_core::Seat;
use fuelpit_core::text::inert;
use fuelpit_vgdl::{State, World};

use super::art::SIDE;
use super::field;
use super::pictures::{Pictures, Pose};
use super::wardrobe::{Costume, Wardrobe};
use crate::canvas::pixels::{Bitmap, Blend, Screen};
use crate::canvas::{Color, Pen, Point, Rect, point};

/// The strip's width, in its own heights, lies in this range whatever the level's size.
const SLOTS: [f64; 2] = [16.0, 28.0];
/// More health than this is shown as a number.
const MOST_HEARTS: i32 = 5;
const MOST_LETTERS: usize = 20;
const LOST_HEART: Color = Color::hex(0x39405a);

/// An icon, and the number beside it.
type Item = (Pose, Option<i32>);

pub(super) fn area(world: &World) -> Rect {
    let Rect { origin, size } = field(world);
    let height = size.x / size.x.clamp(SLOTS[0], SLOTS[1]);
    Rect { origin: origin - point(0.0, height * 1.15), size: point(size.x, height) }
}

pub(super) fn paint(pen: &Pen, screen: &mut Screen, state: &State, wardrobe: &Wardrobe, pictures: &mut Pictures) {
    let area = area(state.world());
    let (slot, slots) = (area.size.y, area.size.x / area.size.y);
    let mut strip = Bitmap::filled([(slots * f64::from(SIDE)) as i32, SIDE], Color::CLEAR);
    let mut labels = Vec::new();
    for player in 0..state.players().len() {
        let items = items(state, wardrobe, player);
        let width = |(_, number): &Item| number.map_or(0.95, |number| 1.3 + 0.32 * number.to_string().len() as f64);
        let fitting = items.iter().scan(0.0, |end, item| {
            *end += width(item);
            (*end <= slots / 2.0).then_some((*end, item))
        });
        for (end, item @ &(pose, number)) in fitting {
            let left = if player == 0 { end - width(item) } else { slots - end };
            strip.blit(pictures.of(pose), [(left * f64::from(SIDE)) as i32, 0], Blend::Over);
            labels.extend(number.map(|number| (left + (0.9 + width(item)) / 2.0, number, player)));
        }
    }
    screen.show(pen, &strip, area);

    let place = |left: f64| -> Point { area.origin + point(left, 0.55) * slot };
    for (left, number, player) in labels {
        pen.text(&number.to_string(), place(left), slot * 0.6, Color::of(Seat(player as u8)).lighter(0.7));
    }
    if let Some(name) = state.rules().name() {
        let name: String = inert(name).chars().take(MOST_LETTERS).collect();
        pen.text(&name, place(slots / 2.0), slot * 0.55, Color::hex(0xaab4cf));
    }
}

fn items(state: &State, wardrobe: &Wardrobe, player: usize) -> Vec<Item> {
    let Some(avatar) = state.avatar(player) else { return Vec::new() };
    let heart = Costume::named("heart").pose();
    let health = if avatar.is_alive() { avatar.health.max(0) } else { 0 };
    let most = state.rules()[avatar.kind].max_health.max(health);
    let mut items = vec![(wardrobe.worn_by(state, avatar).pose(), None)];
    if most > MOST_HEARTS {
        items.push((heart, Some(health)));
    } else {
        items.extend(
            (0..most).map(|index| (if index < health { heart } else { Pose { tint: LOST_HEART, ..heart } }, None)),
        );
    }
    items.extend(state.resources(avatar).map(|(kind, amount)| (wardrobe.of(kind).pose(), Some(amount))));
    items
}
