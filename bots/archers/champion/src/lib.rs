//! Finds its way round the level, and tries out its moves and shots on the real rules.
//!
//! It thinks on two scales. A few times a second it prices every cell by how far it is from somewhere useful, such as
//! a loose arrow or a clear shot, which gives it `Routes` for a `Pilot` to follow. Far more often it plays the next
//! half second out in a `World`. If that shows a danger, a chance or no progress, it plays out other `Plan`s too, and
//! takes the best. Leading a shot, catching an arrow and landing on a head all come from that one search.

mod forecast;
mod goals;
mod pilot;
mod plan;
mod routes;
mod terrain;

use fuelpit_sdk::archers::{
    Action, Archer, ArcherState, Archers, ArrowType, Briefing, HEIGHT, Id, Rect, Vec2, View, WIDTH, World, foes,
};
use fuelpit_sdk::{Bot, Rng, export_bot, fuel_left};

use crate::forecast::{Forecast, Forecaster};
use crate::goals::{add_tolls, ammunition, goals};
use crate::plan::Plan;
use crate::routes::Routes;
use crate::terrain::{CELLS, Terrain, cells_of};

/// The ticks between two updates of the routes, two looks ahead, and two searches that no danger forces.
const ROUTE_TICKS: u32 = 12;
const LOOK_TICKS: u32 = 3;
const SEARCH_TICKS: u32 = 9;
/// After a shot it waits for up to this many ticks, at random, so as not to empty its quiver at one chance.
const BOW_TICKS: u32 = 20;
/// A dodge is kept until a hit is this many ticks away: most of those that are forecast never come.
const DODGE_TICKS: i32 = 7;
/// A foe within this many px is worth a search.
const NEAR: i32 = 60;
/// Another plan must be better by up to this much, at random. That keeps it from dithering, but not for ever.
const LOYALTY: u32 = 12;
/// Boredom is in 32nds of a tick of toll. A cell gains this much at each update that finds us there.
const LINGERING: i32 = 64;
/// The boredom that it starts a round with, in a quarter of the level.
const DISLIKE: i32 = 256;
/// The boredom at which it stops waiting for a better moment.
const PATIENCE: i32 = 8 * LINGERING;
/// With less fuel than this it only follows its plan, so that a small budget weakens it and never makes it fault.
const FUEL_RESERVE: u64 = 4_000_000;

pub struct Champion {
    briefing: Briefing,
    world: World,
    rng: Rng,
    routes: Routes,
    plan: Plan,
    /// A toll on the cells where it has lingered of late, which gets it out of any rut.
    boredom: [i32; CELLS],
    /// The ticks at which each kind of thinking is next due.
    route_due: u32,
    look_due: u32,
    search_due: u32,
    shot_due: u32,
    /// Anything with this id or a later one is news.
    first_unseen: Id,
}

impl Bot for Champion {
    type Game = Archers;

    fn new(briefing: Briefing) -> Self {
        Self::with_rng(briefing, fuelpit_sdk::rng())
    }

    /// Keeps the generator, or every round would open in the same way.
    fn brief_again(&mut self, briefing: Briefing) {
        *self = Self::with_rng(briefing, self.rng.clone());
    }

    fn turn(&mut self, view: View) -> Action {
        let Some(me) = view.archer(self.briefing.seat.0).filter(|me| me.state != ArcherState::Frozen) else {
            return Action::NONE;
        };
        if view.tick >= self.route_due && fuel_left() > FUEL_RESERVE {
            self.find_routes(&view, me);
        }
        if view.tick >= self.look_due || view.next_id > self.first_unseen {
            self.look_ahead(&view, me);
        }
        let buttons = self.plan.advance(&self.routes, me);
        if buttons.holds(Action::SHOOT) {
            self.shot_due = view.tick + 1 + self.rng.below(BOW_TICKS);
        }
        let has_toy_in_the_way = me.quiver.first() == Some(ArrowType::Toy) && ammunition(me) > 0;
        if has_toy_in_the_way && !me.held.holds(Action::ROTATE) { buttons | Action::ROTATE } else { buttons }
    }
}

impl Champion {
    fn with_rng(briefing: Briefing, mut rng: Rng) -> Self {
        // Two champions who liked the same routes would mirror each other into a draw.
        let disliked = Vec2::new(rng.below(WIDTH as u32) as i32, rng.below(HEIGHT as u32) as i32);
        let mut boredom = [0; CELLS];
        cells_of(Rect::around(disliked, Vec2::new(WIDTH, HEIGHT) / 2)).for_each(|cell| boredom[cell.index()] = DISLIKE);
        Self {
            world: World::new(&briefing, View::default(), 0),
            briefing,
            rng,
            routes: Routes::new(),
            plan: Plan::default(),
            boredom,
            route_due: 0,
            look_due: 0,
            search_due: 0,
            shot_due: 0,
            first_unseen: 0,
        }
    }

    fn find_routes(&mut self, view: &View, me: &Archer) {
        self.route_due = view.tick + ROUTE_TICKS;
        let terrain = Terrain::new(&self.briefing.level.grid, view);
        self.boredom.iter_mut().for_each(|boredom| *boredom = *boredom * 31 / 32);
        self.boredom[terrain.cell_of(me).index()] += LINGERING;
        let mut tolls = self.boredom.map(|boredom| boredom / 32);
        add_tolls(&self.briefing, view, &mut tolls);
        self.routes.update(&terrain, &goals(&self.briefing, view, &terrain, me), &tolls);
    }

    fn look_ahead(&mut self, view: &View, me: &Archer) {
        if fuel_left() < FUEL_RESERVE {
            return;
        }
        (self.look_due, self.first_unseen) = (view.tick + LOOK_TICKS + self.rng.below(2), view.next_id);
        let Self { briefing, routes, world, rng, .. } = self;
        let mut forecaster = Forecaster { briefing, routes, view, me, world };
        let mut best = forecaster.play(self.plan);
        best.value += 1 + rng.below(LOYALTY) as i32;
        let mut consider = |best: &mut Forecast, plans: &mut dyn Iterator<Item = Plan>| {
            for forecast in plans.take_while(|_| fuel_left() > FUEL_RESERVE).map(|plan| forecaster.play(plan)) {
                if forecast.value > best.value {
                    *best = forecast;
                }
            }
        };

        let is_near = foes(briefing, view).any(|foe| me.body.center().to(foe.center()).is_within(NEAR));
        if best.hit_in.is_some() || (view.tick >= self.search_due && (is_near || best.progress <= 0)) {
            self.search_due = view.tick + SEARCH_TICKS;
            consider(&mut best, &mut Plan::moves(me));
            // A wait can always push the bad part of a route past the end of the forecast, so it could go on for ever.
            if best.hit_in.is_some() || self.boredom[routes.terrain().cell_of(me).index()] < PATIENCE {
                consider(&mut best, &mut Plan::waits());
            }
        }
        if view.tick >= self.shot_due || best.hit_in.is_some() {
            consider(&mut best, &mut self.plan.shots(briefing, view, me));
        }
        if best.hit_in.is_some_and(|ticks| ticks <= DODGE_TICKS) {
            consider(&mut best, &mut Plan::dodges(me));
        }
        self.plan = best.plan;
    }
}

export_bot!(Champion);
