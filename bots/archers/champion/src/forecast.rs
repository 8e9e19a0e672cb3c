//! Plays a plan out on the real rules, and puts a value on what happens.

use fuelpit_sdk::archers::{
    Action, Archer, ArcherState, ArrowType, Briefing, Death, ItemType, Kind, Mode, State, View, World, aim, foes,
};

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
const GEAR: i32 = 100;
const DODGE: i32 = 120;
const TRAP: i32 = 20;
/// What a quiver is worth, by the arrows in it. The last is dear, since it is all that keeps others at a distance.
const QUIVER: [i32; 7] = [0, 170, 260, 320, 360, 390, 410];
/// For each tick that is spent where a foe could land on us or strike before we can react.
const CROWDING: i32 = 6;
/// For each tick that is spent in an archer's line of fire with no way to catch.
const EXPOSURE: i32 = 20;
/// For each px that we end up inside the reach of a bomb whose fuse outlasts the forecast.
const BLAST: i32 = 25;

/// An arrow from within this many px arrives before we can see it and dodge.
const POINT_BLANK: i32 = 22;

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
            forecast.value -= CROWDING * crowd(self.briefing, view, &me) + EXPOSURE * self.bows_trained_on(view, &me);
        }
        // The mean cost favours being early, and the last one being right.
        forecast.value += forecast.progress / 2 - summed_cost / HORIZON + self.standing(self.world.view(), &me);
        forecast
    }

    /// Of another player's death, `tick` ticks from now.
    fn value_of(&self, death: &Death, tick: i32) -> i32 {
        let seat = self.briefing.seat.0;
        let Some(victim) = self.view.archer(death.player).filter(|_| death.player != seat) else { return 0 };
        if self.is_ally(death.player) {
            return -2 * KILL;
        }
        let value = if ticks_until_dodge(victim) > tick || tick < 3 { KILL } else { PRESSURE };
        // The further off it is, the less our guess at the victim's moves is worth.
        value * (2 * HORIZON - tick) / (2 * HORIZON)
    }

    /// Of what we hold at the end, and of what is left of the foes.
    fn standing(&self, view: &View, me: &Archer) -> i32 {
        let has_dodged = me.dodge_cooldown() && ticks_until_dodge(me) + HORIZON > ticks_until_dodge(self.me) + 1;
        let gear = i32::from(me.wings) + i32::from(me.boots);
        let kit = QUIVER[ammunition(me)] + SHIELD * i32::from(me.shield) + GEAR * gear - DODGE * i32::from(has_dodged);

        let archers = self.hostile_archers(view).map(|archer| {
            let is_sealed = archer.state == ArcherState::Frozen;
            i32::from(archer.is_enemy()) + i32::from(archer.shield) - i32::from(is_sealed)
        });
        let enemies = view.entities.iter().filter(|enemy| enemy.is_enemy() && !enemy.is_dead());
        let hits_to_go: i32 = archers.chain(enemies.map(|enemy| i32::from(enemy.hits))).sum();

        // A trigger arrow that is in place keeps us from shooting.
        let traps =
            view.arrows.iter().filter(|arrow| arrow.arrow_type == ArrowType::Trigger && arrow.player == me.player);
        kit - WOUND * hits_to_go - TRAP * traps.count() as i32 - BLAST * depth_in_blasts(view, me)
    }

    fn hostile_archers<'v>(&self, view: &'v View) -> impl Iterator<Item = &'v Archer> {
        view.archers.iter().filter(|archer| !archer.is_dead() && archer.player.is_none_or(|it| !self.is_ally(it)))
    }

    fn is_ally(&self, player: u8) -> bool {
        self.briefing.terms.mode == Mode::Quest || self.view.side_of(player) == self.view.side_of(self.briefing.seat.0)
    }

    /// The foes that could shoot us now, with nothing that we could do about it.
    fn bows_trained_on(&self, view: &View, me: &Archer) -> i32 {
        let is_helpless_against = |foe: &Archer| {
            me.timers.dodge_cooldown > 0 || me.body.center().to(foe.body.center()).is_within(POINT_BLANK)
        };
        let threats = self.hostile_archers(view).filter(|foe| !foe.quiver.is_empty() && is_helpless_against(foe));
        threats.filter(|foe| aim(&self.briefing.level.grid, foe, me.body.rect().grown(4)).is_some()).count() as i32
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

/// Summed over everything that is about to explode, in px.
fn depth_in_blasts(view: &View, me: &Archer) -> i32 {
    let arrows = view.arrows.iter().filter(|arrow| arrow.fuse > 0);
    let arrows = arrows.map(|arrow| (arrow.body, arrow.arrow_type == ArrowType::SuperBomb));
    let entities = view.entities.iter().filter(|entity| match entity.kind {
        Kind::BatBomb | Kind::BatSuperBomb => entity.is_dead(),
        Kind::Exploder => entity.state != State::Idle,
        _ => entity.item_type() == Some(ItemType::Bomb),
    });
    let bombs = arrows.chain(entities.map(|entity| (entity.body, entity.kind == Kind::BatSuperBomb)));
    let depths = bombs.map(|(bomb, is_large)| {
        let radius = if is_large { 44 } else { 22 };
        radius - me.body.rect().offset_from(bomb.center()).length_squared().isqrt() as i32
    });
    depths.filter(|&depth| depth > 0).sum()
}
