//! The things to try: some buttons for a while, and then back to the route.

use fuelpit_sdk::archers::{Action, Archer, ArrowState, ArrowType, Body, Briefing, DIRECTIONS, UNIT, Vec2, View, foes};

use crate::pilot::{Pilot, with_jump};
use crate::routes::Routes;

/// The furthest that a shot is worth trying, in px.
const RANGE: i64 = 130;

#[derive(Clone, Copy, Default)]
pub(crate) struct Plan {
    buttons: Action,
    /// How much longer to hold them.
    ticks: u8,
    pilot: Pilot,
}

impl Plan {
    fn hold(buttons: Action, ticks: u8) -> Self {
        Self { buttons, ticks, pilot: Pilot::default() }
    }

    /// Plays the next tick of it.
    pub(crate) fn advance(&mut self, routes: &Routes, me: &Archer) -> Action {
        if self.ticks == 0 {
            return self.pilot.buttons(routes, me);
        }
        self.ticks -= 1;
        match self.buttons {
            buttons if buttons.holds(Action::JUMP) => with_jump(me, buttons),
            // The keys that are down as the bow is let go are the ones that aim it.
            buttons if self.ticks == 0 => buttons.without(Action::SHOOT),
            buttons => buttons,
        }
    }

    pub(crate) fn route_cost(&self, routes: &Routes, me: &Archer) -> i32 {
        self.pilot.cost(routes, me)
    }

    /// Back to the route at once, and every way to leave it on foot.
    pub(crate) fn moves(me: &Archer) -> impl Iterator<Item = Self> + use<> {
        let can_jump = me.on_ground || me.on_wall || me.wings || me.timers.grace > 0 || me.timers.rise > 0;
        let sideways = [Action::LEFT, Action::RIGHT];
        let runs = sideways.into_iter().flat_map(|way| [Self::hold(way, 6), Self::hold(way, 22)]);
        let jumps = [Action::LEFT, Action::NONE, Action::RIGHT].map(|way| Self::hold(way | Action::JUMP, 18));
        std::iter::once(Self::default()).chain(runs).chain(jumps.into_iter().filter(move |_| can_jump))
    }

    pub(crate) fn waits() -> impl Iterator<Item = Self> {
        [Self::hold(Action::NONE, 12), Self::hold(Action::DOWN, 16)].into_iter()
    }

    pub(crate) fn dodges(me: &Archer) -> impl Iterator<Item = Self> + use<> {
        let is_ready = !me.dodge_cooldown();
        DIRECTIONS.into_iter().filter(move |_| is_ready).map(|way| Self::hold(Action::DODGE | Action::toward(way), 1))
    }

    /// The shots that have a foe somewhere in front of them.
    pub(crate) fn shots(self, briefing: &Briefing, view: &View, me: &Archer) -> impl Iterator<Item = Self> {
        // The button sets off a trigger arrow that is in place, wherever we aim.
        let has_trap = view.arrows.iter().any(|arrow| {
            arrow.arrow_type == ArrowType::Trigger && arrow.state == ArrowState::Stuck && arrow.player == me.player
        });
        let may_hit = move |&direction: &Vec2| {
            (has_trap && direction == me.aim)
                || (!me.quiver.is_empty() && foes(briefing, view).any(|foe| is_in_front(me, direction, foe)))
        };
        DIRECTIONS.into_iter().filter(may_hit).map(move |direction| Self {
            buttons: Action::SHOOT | Action::toward(direction),
            ticks: if me.aiming { 1 } else { 2 },
            ..self
        })
    }
}

/// Whether a foe will be near enough to an arrow's line for it to be worth a look.
fn is_in_front(me: &Archer, direction: Vec2, foe: &Body) -> bool {
    let (unit, way) = (direction.with_length(UNIT), me.body.center().to(foe.center()));
    let ticks_of_flight = (way.dot(unit) / i64::from(5 * UNIT)) as i32;
    let way = way + foe.moved * ticks_of_flight / UNIT;
    let [ahead, aside] = [unit, unit.left()].map(|axis| way.dot(axis) / i64::from(UNIT));
    (0..RANGE).contains(&ahead) && aside.abs() <= ahead / 3 + i64::from(foe.size.y)
}
