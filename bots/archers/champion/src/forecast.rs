//! Plays a plan out on the real rules, and puts a value on what happens.

use fuelpit_sdk::archers::{Action, Archer, ArcherState, ArrowType, Briefing, Death, Mode, View, World, foes};

use crate::goals::ammunition;
use crate::plan::Plan;
use crate::routes::Routes;

/// How many ticks to look ahead.
const HORIZON: i32 = 28;

/// Values are in ticks of running.
const LIFE: i32 = 10_000;
const KILL: i32 = 1000;
/// A hit on an archer who is free to dodge is more likely to make it do so, and that leaves it open to the next.
const PRESSURE: i32 = 150;
const WOUND: i32 = 400;
const SHIELD: i32 = 500;
const DODGE: i32 = 120;
/// What a quiver is worth, by the arrows in it. The last is dear, since it is all that keeps others at a distance.
const QUIVER: [i32; 7] = [0, 170, 260, 320, 360, 390, 410];
/// For each tick that is spent where a foe could land on us or strike before we can react.
const CROWDING: i32 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub(crate) plan: Plan,
    pub(crate) value: i32,
    /// The ticks until we are hit, if we are.
    pub(crate) hit_in: Option<i32>,
    /// How much nearer to a goal it ends.
    pub(crate) progress: i32,
}

/// The position to play on from.
pub(crate) struct Forecaster<'a> {
    pub(crate) briefing: &'a Briefing,
    pub(crate) routes: &'a Routes,
    pub(crate) view: &'a View,
    pub(crate) me: &'a Archer,
    pub(crate) world: &'a mut World,
}

impl Forecaster<'_> {
    pub(crate) fn play(&mut self, plan: Plan) -> Forecast {
        let seat = self.briefing.seat;
        let mut forecast = Forecast { plan, value: 0, hit_in: None, progress: 0 };
        let (mut plan, mut me, mut actions) = (plan, *self.me, carry_on(self.view));
        let (first_cost, mut summed_cost) = (plan.route_cost(self.routes, &me), 0);
        self.world.restore(self.view);
        for tick in 0..HORIZON {
            actions[seat.index()] = plan.advance(self.routes, &me);
            self.world.step(&actions);
            let view = self.world.view();
            forecast.value += view.deaths.iter().map(|death| self.value_of(death, tick)).sum::<i32>();
            let Some(&now) = view.archer(seat.0) else {
                // The later it comes, the likelier it is that something turns up.
                let value = forecast.value - LIFE + tick * LIFE / (4 * HORIZON);
                return Forecast { value, hit_in: forecast.hit_in.or(Some(tick)), ..forecast };
            };
            if me.shield && !now.shield {
                forecast.hit_in = Some(tick);
            }
            me = now;
            let cost = plan.route_cost(self.routes, &me);
            (summed_cost, forecast.progress) = (summed_cost + cost, first_cost - cost);
            forecast.value -= CROWDING * crowd(self.briefing, view, &me);
        }
        // The mean cost favours being early, and the last one being right.
        forecast.value += forecast.progress / 2 - summed_cost / HORIZON + self.standing(self.world.view(), &me);
        forecast
    }

    /// Of another player's death, `tick` ticks from now.
    fn value_of(&self, death: &Death, tick: i32) -> i32 {
        let seat = self.briefing.seat.0;
        let Some(victim) = self.view.archer(death.player).filter(|_| death.player != seat) else { return 0 };
        if self.briefing.terms.mode == Mode::Quest || self.view.side_of(death.player) == self.view.side_of(seat) {
            return -2 * KILL;
        }
        let value = if ticks_until_dodge(victim) > tick || tick < 3 { KILL } else { PRESSURE };
        // The further off it is, the less our guess at the victim's moves is worth.
        value * (2 * HORIZON - tick) / (2 * HORIZON)
    }

    /// Of what we hold at the end, and of what is left of the foes.
    fn standing(&self, view: &View, me: &Archer) -> i32 {
        let seat = self.briefing.seat;
        let has_dodged = me.dodge_cooldown() && ticks_until_dodge(me) + HORIZON > ticks_until_dodge(self.me) + 1;
        let gear = i32::from(me.wings) + i32::from(me.boots);
        let kit = QUIVER[ammunition(me)] + SHIELD * i32::from(me.shield) + 100 * gear - DODGE * i32::from(has_dodged);

        let is_foe = |archer: &&Archer| archer.player.is_none_or(|player| view.side_of(player) != view.side_of(seat.0));
        let archers = view.archers.iter().filter(is_foe).filter(|archer| !archer.is_dead()).map(|archer| {
            let is_sealed = archer.state == ArcherState::Frozen;
            i32::from(archer.is_enemy()) + i32::from(archer.shield) - i32::from(is_sealed)
        });
        let enemies = view.entities.iter().filter(|enemy| enemy.is_enemy() && !enemy.is_dead());
        let hits_to_go: i32 = archers.chain(enemies.map(|enemy| i32::from(enemy.hits))).sum();

        // A trigger arrow that is in place keeps us from shooting.
        let traps =
            view.arrows.iter().filter(|arrow| arrow.arrow_type == ArrowType::Trigger && arrow.player == me.player);
        kit - WOUND * hits_to_go - 20 * traps.count() as i32
    }
}

/// Our guess at everybody's buttons: the same as now, but a drawn bow is let go.
fn carry_on(view: &View) -> [Action; 4] {
    std::array::from_fn(|seat| {
        view.archer(seat as u8).map_or(Action::NONE, |archer| archer.held.without(Action::SHOOT))
    })
}

fn ticks_until_dodge(archer: &Archer) -> i32 {
    const COOLDOWN: i32 = 24;
    match archer.state {
        ArcherState::Dodging => i32::from(archer.timers.state) + COOLDOWN,
        _ => archer.timers.dodge_cooldown.into(),
    }
}

/// The foes that are close by, and not under our feet.
fn crowd(briefing: &Briefing, view: &View, me: &Archer) -> i32 {
    let here = me.body.center();
    let ways = foes(briefing, view).map(|foe| here.to(foe.center()));
    ways.filter(|way| way.x.abs() < 22 && (-8..45).contains(&way.y)).count() as i32
}
