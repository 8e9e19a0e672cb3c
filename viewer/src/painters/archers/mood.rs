//! What colours a whole frame: orbs, and the kill that decides a round.

use fuelpit_archers::{Event, Family, HEIGHT, Phase, Vec2, WIDTH, World};

use super::film::{banded, pixel, place};
use super::frame::Frame;
use crate::canvas::noise::Dice;
use crate::canvas::{Color, Point, point, ramp};
use crate::playback::SlowMotion;

const ROUND_KILL: SlowMotion = SlowMotion { turns_before: 6, turns_after: 10, factor: 4.0 };
const FINAL_KILL: SlowMotion = SlowMotion { turns_before: 14, turns_after: 20, factor: 7.0 };
/// A round's result is one tick of the game, which is held for long enough to read the score.
const RESULT: SlowMotion = SlowMotion { turns_before: 0, turns_after: 0, factor: 100.0 };
/// The ticks over which an orb's effect fades away.
const ORB_FADE: f64 = 30.0;

pub(super) fn slow_motion(world: &World, events: &[Event]) -> Option<SlowMotion> {
    match world.view().phase {
        Phase::Ended(_) => Some(RESULT),
        _ => climax(world, events).map(|(_, motion)| motion),
    }
}

/// Where the tick that led to `world` settled a round or a quest, or felled a boss.
fn climax(world: &World, events: &[Event]) -> Option<(Vec2, SlowMotion)> {
    let (view, terms) = (world.view(), world.terms());
    let is_match_point = |player: u8| view.players[usize::from(player)].score + 1 >= terms.score_to_win;
    let is_last_round =
        || view.round >= terms.rounds || view.archers.iter().filter_map(|archer| archer.player).any(is_match_point);
    let is_quest_won = || {
        view.wave.is_some_and(|wave| wave.number == wave.last && wave.waiting == 0)
            && view.entities.iter().all(|entity| !entity.is_enemy() || entity.is_dead())
            && view.archers.iter().all(|archer| !archer.is_enemy() || archer.is_dead())
    };
    events.iter().find_map(|event| match *event {
        Event::Died(death) if matches!(view.phase, Phase::Closing(_)) => {
            Some((death.at, if is_last_round() { FINAL_KILL } else { ROUND_KILL }))
        }
        Event::Slain { at, kind, .. } if kind.family() == Family::Boss || is_quest_won() => Some((at, FINAL_KILL)),
        _ => None,
    })
}

impl Frame<'_> {
    pub(super) fn mood(&mut self) {
        let orbs = self.view.orbs;
        let strength = |ticks_left: u16| ramp(ticks_left.into(), 0.0, ORB_FADE);
        if orbs.time > 0 {
            self.film
                .wash(|[_, y]| Color::hex(0x58c8ff).alpha(strength(orbs.time) * if y % 2 == 0 { 0.2 } else { 0.12 }));
        }
        if orbs.space > 0 {
            self.stardust(strength(orbs.space));
        }
        if orbs.dark > 0 {
            let archers = self.view.archers.iter().map(|archer| (self.spot(&archer.body), 44.0));
            let arrows = self.view.arrows.iter().filter(|arrow| arrow.is_flying());
            let lights: Vec<_> = archers.chain(arrows.map(|arrow| (self.spot(&arrow.body), 18.0))).collect();
            self.darken(0.9 * strength(orbs.dark), &lights);
        }
        self.spotlight();
        let jolt = self.jolt();
        if jolt != [0, 0] {
            self.film.shift(jolt);
        }
    }

    fn stardust(&mut self, strength: f64) {
        for mut dice in (0..70).map(Dice::new) {
            let start = point(dice.between(0.0, WIDTH.into()), dice.between(0.0, HEIGHT.into()));
            let speed = dice.between(0.2, 0.9);
            let color = Color::hex(0xcfe0ff).alpha(strength * speed);
            self.film.line(start - point(0.0, self.time * speed), point(0.0, 4.0 * speed), color);
        }
    }

    /// Picks out the victim and the survivors while the slow motion lasts.
    fn spotlight(&mut self) {
        let latest = (0..=FINAL_KILL.turns_after as usize).find_map(|ago| {
            let moment = self.scene.ago(ago);
            climax(moment.game.world(), moment.events.happened())
                .map(|climax| (ago as f64 + self.scene.progress, climax))
        });
        let Some((age, (at, motion))) = latest else { return };
        let end = f64::from(motion.turns_after);
        let survivors = self.view.archers.iter().map(|archer| (self.spot(&archer.body), 34.0));
        let lights: Vec<_> = survivors.chain([(place(at), 70.0)]).collect();
        self.darken(0.65 * ramp(age, 0.0, 1.0) * ramp(age, end, end - 5.0), &lights);
    }

    /// Each light is a centre and a radius.
    fn darken(&mut self, strength: f64, lights: &[(Point, f64)]) {
        let index = |[x, y]: [i32; 2]| (y.rem_euclid(HEIGHT) * WIDTH + x.rem_euclid(WIDTH)) as usize;
        let mut gloom = vec![1.0_f64; (WIDTH * HEIGHT) as usize];
        for &(centre, radius) in lights {
            let ([x, y], reach) = (pixel(centre), radius as i32);
            for down in -reach..=reach {
                for across in -reach..=reach {
                    let out = f64::from(across * across + down * down) / (radius * radius);
                    let here = &mut gloom[index([x + across, y + down])];
                    *here = here.min(1.3 * out - 0.3);
                }
            }
        }
        self.film.wash(|at| Color::hex(0x05030f).alpha(strength * banded(gloom[index(at)], 4.0, at)));
    }
}
