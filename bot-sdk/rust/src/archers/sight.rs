//! What an archer can tell at a glance, for a small part of the fuel that stepping a world takes.

use super::{Archer, Arrow, Body, Briefing, Grid, Mode, Rect, Team, UNIT, Vec2, View};

/// The ways to aim or dodge, anticlockwise from the right.
pub const DIRECTIONS: [Vec2; 8] = [
    Vec2::new(1, 0),
    Vec2::new(1, 1),
    Vec2::new(0, 1),
    Vec2::new(-1, 1),
    Vec2::new(-1, 0),
    Vec2::new(-1, -1),
    Vec2::new(0, -1),
    Vec2::new(1, -1),
];

/// From an archer's centre to where its arrows appear, in px.
const BOW: Vec2 = Vec2::new(0, 3);
/// Of a normal arrow, in u a tick.
const ARROW_SPEED: i32 = 1280;
/// The ticks for which a normal arrow flies straight, and for which a dodge can catch one.
const STRAIGHT_TICKS: i32 = 18;
/// The age at which an arrow can hit its own shooter.
const ARMED_AGE: i32 = 12;

/// The bodies of the briefed seat's living opponents, and of all living enemies.
pub fn foes<'a>(briefing: &Briefing, view: &'a View) -> impl Iterator<Item = &'a Body> + use<'a> {
    let (seat, is_quest) = (briefing.seat, briefing.terms.mode == Mode::Quest);
    let team = view.players.get(seat.index()).map(|player| player.team).filter(|&team| team != Team::Neutral);
    let archers = view.archers.iter().filter(move |archer| match archer.player {
        Some(player) => !is_quest && player != seat.0 && Some(archer.team) != team,
        None => !archer.is_dead(),
    });
    let enemies = view.entities.iter().filter(|entity| entity.is_enemy() && !entity.is_dead());
    archers.map(|archer| &archer.body).chain(enemies.map(|enemy| &enemy.body))
}

/// The one of the [`DIRECTIONS`] in which a normal arrow flies straight into `target` with no tile in the way.
///
/// That is a range of 90 px. It knows nothing of blocks, of seeking, or of how the target will move.
pub fn aim(grid: &Grid, archer: &Archer, target: Rect) -> Option<Vec2> {
    let bow = archer.body.center() + BOW;
    let way = bow.to(target.center());
    if !target.offset_from(bow).is_within(STRAIGHT_TICKS * ARROW_SPEED / UNIT + Arrow::SIZE.x) {
        return None;
    }
    let direction = DIRECTIONS.into_iter().max_by_key(|direction| direction.with_length(UNIT).dot(way))?;
    let speed = direction.with_length(ARROW_SPEED);
    let flight = (0..=STRAIGHT_TICKS).map(|tick| Rect::around(bow + speed * tick / UNIT, Arrow::SIZE));
    flight.take_while(|&arrow| !grid.overlaps(arrow)).any(|arrow| arrow.overlaps(target)).then_some(direction)
}

/// In how many ticks a dangerous arrow will touch an archer, if both keep their speeds and nothing is in the way.
///
/// It looks 18 ticks ahead, which is as long as a dodge lasts.
pub fn ticks_until_hit(arrow: &Arrow, archer: &Archer) -> Option<u32> {
    if !arrow.is_dangerous() {
        return None;
    }
    let first = if arrow.shooter == archer.id { ARMED_AGE - i32::from(arrow.age) } else { 1 };
    let (start, target, speed) = (arrow.body.rect(), archer.body.rect(), arrow.body.speed - archer.body.speed);
    let hit = (first.max(1)..=STRAIGHT_TICKS).find(|&tick| start.shifted(speed * tick / UNIT).overlaps(target));
    hit.map(i32::unsigned_abs)
}
