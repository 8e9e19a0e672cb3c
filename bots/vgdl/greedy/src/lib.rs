//! Butterflies' greedy policy, for any game: head for the nearest sprite that pays, along the axis with the longer way
//! to go. It is blind to walls and gets stuck behind them, but it looks one tick ahead so as not to walk to its death.

use fuelpit_sdk::vgdl::{Action, Briefing, Category, Kind, Model, Sprite, State, TypeFacts, Vgdl, View};
use fuelpit_sdk::{Bot, Rng, Seat, export_bot};

pub struct Greedy {
    seat: Seat,
    model: Model,
    types: Vec<TypeFacts>,
    rng: Rng,
}

impl Bot for Greedy {
    type Game = Vgdl;

    fn new(briefing: Briefing) -> Self {
        Self { seat: briefing.seat, model: Model::new(&briefing), types: briefing.types, rng: fuelpit_sdk::rng() }
    }

    fn turn(&mut self, view: View) -> Action {
        let now = self.model.state(&view, &mut self.rng);
        let Some(me) = now.avatar(self.seat) else { return Action::Nil };
        let wish = self.wish(&now, me);
        let survives = |&action: &Action| {
            let mut future = now.clone();
            future.advance(|seat| if seat == self.seat { action } else { Action::Nil });
            future.avatar(self.seat).is_some()
        };
        wish.into_iter().chain(view.actions).find(survives).unwrap_or_default()
    }
}

impl Greedy {
    fn wish(&self, now: &State, me: Sprite) -> Option<Action> {
        let prizes = self.prizes(me.kind).flat_map(|kind| now.sprites(kind)).filter(|prize| prize.id != me.id);
        // A door or a chest seldom pays the empty-handed, so those come last.
        let is_empty_handed = now.resources(self.seat).next().is_none();
        let can_wait = |prize: &Sprite| is_empty_handed && self.types[prize.kind.index()].category == Category::Portal;
        let target = prizes.min_by_key(|prize| (can_wait(prize), prize.position.distance(me.position)))?;
        let (across, down) = (target.position.x - me.position.x, target.position.y - me.position.y);
        let way = match (across.abs() > down.abs(), across < 0, down < 0) {
            (true, true, _) => Action::Left,
            (true, false, _) => Action::Right,
            (false, _, true) => Action::Up,
            (false, _, false) => Action::Down,
        };
        let can = |action| now.actions(self.seat).contains(&action);
        let is_shot_for = |shot| self.paying(shot).any(|kind| kind == target.kind);
        let is_in_line = !can(way) || me.facing == way.direction() && (across == 0 || down == 0);
        // Every other tick, so that a short weapon still gets closer.
        let shoots = is_in_line && now.tick().is_multiple_of(2) && self.model.shots(me.kind).any(is_shot_for);
        [shoots.then_some(Action::Use), Some(way)].into_iter().flatten().find(|&action| can(action))
    }

    /// The types that pay when the avatar or its shot meets them.
    fn prizes(&self, avatar: Kind) -> impl Iterator<Item = Kind> {
        self.model.shots(avatar).chain([avatar]).flat_map(|mine| self.paying(mine))
    }

    fn paying(&self, mine: Kind) -> impl Iterator<Item = Kind> {
        let rules = self.model.rules().filter(|rule| rule.points[self.seat.index()] > 0);
        let pairs = rules.flat_map(|rule| [(rule.a, rule.b), (rule.b, rule.a)]);
        let others = pairs.filter(move |&(one, _)| self.model.members(one).contains(&mine));
        others.flat_map(|(_, other)| self.model.members(other)).copied()
    }
}

export_bot!(Greedy);
