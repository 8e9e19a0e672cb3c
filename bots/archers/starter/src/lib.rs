//! Runs at the nearest foe, shoots when lined up and tries to catch. Copy it to start a bot of your own.
//!
//! It leaves you plenty to improve: it knows no way round a wall, it aims at where a foe is and not where it will be,
//! it ignores chests and traps, and it never looks ahead with a `World`.

use fuelpit_sdk::archers::{Action, Archer, Archers, Briefing, Vec2, View, WIDTH, aim, foes, ticks_until_hit};
use fuelpit_sdk::{Bot, Rng, export_bot};

/// The tick of a round at which the miasma starts to close in from the sides.
const MIASMA: u32 = 1800;

pub struct Starter {
    briefing: Briefing,
    /// The way that we are running: -1 for left, 1 for right.
    heading: i32,
    /// Without some chance, two copies would mirror each other into a draw.
    rng: Rng,
}

impl Bot for Starter {
    type Game = Archers;

    fn new(briefing: Briefing) -> Self {
        Self { briefing, heading: 1, rng: fuelpit_sdk::rng() }
    }

    /// Called at the start of each later round.
    fn brief_again(&mut self, briefing: Briefing) {
        self.briefing = briefing;
    }

    /// Called 60 times for each second of play. The reply is the buttons to hold for one tick.
    fn turn(&mut self, view: View) -> Action {
        // The dead are asked too.
        let Some(me) = view.archer(self.briefing.seat.0) else { return Action::NONE };
        if me.aiming {
            // Letting go of the bow is what fires it.
            return Action::NONE;
        }
        catch(&view, me).or_else(|| self.shoot(&view, me)).unwrap_or_else(|| self.run(&view, me))
    }
}

impl Starter {
    /// Draws the bow, if one of the eight directions leads to a foe.
    fn shoot(&mut self, view: &View, me: &Archer) -> Option<Action> {
        // One arrow at a time: the first may well be enough.
        if me.quiver.is_empty() || view.arrows.iter().any(|arrow| arrow.shooter == me.id && arrow.is_flying()) {
            return None;
        }
        let direction = foes(&self.briefing, view).find_map(|foe| aim(&self.briefing.level.grid, me, foe.rect()))?;
        self.one_in(3).then(|| Action::SHOOT | Action::toward(direction))
    }

    /// Heads for the goal, and jumps at whatever is in the way.
    fn run(&mut self, view: &View, me: &Archer) -> Action {
        let way = self.way_to_goal(view, me);
        // With the goal on another floor, keep going for a while: there may be a gap or a step further on.
        let patience = if way.y.abs() < 20 { 8 } else { 120 };
        if way.x != 0 && self.one_in(patience) {
            self.heading = way.x.signum();
        } else if me.on_wall && self.one_in(40) {
            self.heading = -self.heading;
        }
        let run = Action::toward(Vec2::new(self.heading, 0));

        // A jump takes a new press, and goes higher while the button stays down.
        let wants_to_jump = me.on_wall || (me.on_ground && way.y > 10);
        let jump = if me.held.holds(Action::JUMP) { me.body.speed.y > 0 } else { wants_to_jump };
        if jump { run | Action::JUMP } else { run }
    }

    /// The way to the nearest foe, or to the nearest arrow if we have none. It is in pixels, with y up.
    fn way_to_goal(&self, view: &View, me: &Archer) -> Vec2 {
        let here = me.body.center();
        if view.wave.is_none() && view.clock > MIASMA {
            return Vec2::new(WIDTH / 2 - here.x, 0);
        }
        // The world wraps, and `to` takes the short way round.
        let arrows = view.arrows.iter().filter(|arrow| me.quiver.is_empty() && arrow.can_be_collected());
        let to_arrow = nearest(arrows.map(|arrow| here.to(arrow.body.center())));
        let to_foe = nearest(foes(&self.briefing, view).map(|foe| here.to(foe.center())));
        to_arrow.or(to_foe).unwrap_or(Vec2::ZERO)
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.rng.below(times) == 0
    }
}

/// Dodges into an arrow that is about to hit, which catches it.
fn catch(view: &View, me: &Archer) -> Option<Action> {
    let arrow = view.arrows.iter().find(|arrow| ticks_until_hit(arrow, me).is_some_and(|ticks| ticks <= 4))?;
    (!me.dodge_cooldown()).then(|| Action::DODGE | Action::toward(-arrow.body.speed))
}

fn nearest(ways: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    ways.min_by_key(|way| way.length_squared())
}

export_bot!(Starter);
