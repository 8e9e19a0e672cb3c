//! What a person has asked for, while it waits for their turn.

use std::collections::VecDeque;

use fuelpit_conquer::{Action, Conquer, Country, Dice, Invalid, Map, View};

use crate::live::Seated;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Once(Action),
    /// Attacks in every turn, until the country falls or the troops run out.
    Siege {
        from: Country,
        to: Country,
    },
}

impl Order {
    fn action(self) -> Action {
        match self {
            Self::Once(action) => action,
            Self::Siege { from, to } => Action::Attack { from, to },
        }
    }
}

/// Each takes a turn or more, oldest first.
#[derive(Default)]
pub(super) struct Orders(VecDeque<Order>);

impl Orders {
    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().map(|order| order.action())
    }

    /// The position once these orders are carried out, as far as no dice decide it.
    pub(super) fn outlook(&self, at: &Seated<Conquer>) -> View {
        let mut view = at.game.position().clone();
        for action in self.actions() {
            if !matches!(action, Action::Attack { to, .. } if view.troops(to) > 0) {
                // One that has become invalid is reported when its turn comes.
                let _ = view.play(at.game.map(), at.seat, action, Dice { attacker: [1; 3], defender: [1; 2] });
            }
        }
        view
    }

    pub(super) fn check(&self, at: &Seated<Conquer>, order: Order) -> Result<(), String> {
        check(&self.outlook(at), at, order.action())
    }

    pub(super) fn give(&mut self, at: &Seated<Conquer>, order: Order) -> Result<(), String> {
        self.check(at, order).map(|()| self.0.push_back(order))
    }

    /// The action for this turn. An order that has become invalid is dropped, and costs no turn.
    pub(super) fn next(&mut self, at: &Seated<Conquer>) -> Result<Option<Action>, String> {
        self.end_siege(at);
        let Some(order) = self.0.pop_front() else { return Ok(None) };
        check(at.game.position(), at, order.action())?;
        if matches!(order, Order::Siege { .. }) {
            self.0.push_front(order);
        }
        Ok(Some(order.action()))
    }

    pub(super) fn end_siege(&mut self, at: &Seated<Conquer>) {
        let is_ours = |country| at.game.position().owner(country) == Some(at.seat);
        if matches!(self.0.front(), Some(&Order::Siege { to, .. }) if is_ours(to)) {
            self.0.pop_front();
        }
    }
}

/// The rules allow an amount of nothing, which would only waste the turn.
fn check(view: &View, at: &Seated<Conquer>, action: Action) -> Result<(), String> {
    let map = at.game.map();
    view.check(map, at.seat, action).map_err(|invalid| in_words(map, invalid))?;
    match action {
        Action::Deploy { .. } | Action::Donate { .. } if view.players[at.seat.index()].stonks == 0 => {
            Err("You have no stonks until the next income.".into())
        }
        Action::Move { from, .. } | Action::Assist { from, .. } if view.troops(from) < 2 => {
            Err(in_words(map, Invalid::TooFewTroops { from, troops: view.troops(from) }))
        }
        _ => Ok(()),
    }
}

/// A bot's log gives countries by number.
fn in_words(map: &Map, invalid: Invalid) -> String {
    match invalid {
        Invalid::NotYours(country) => format!("{} is not yours.", map.name(country)),
        Invalid::Yours(country) => format!("{} is already yours.", map.name(country)),
        Invalid::NoLink { from, to } => format!("{} has no link to {}.", map.name(from), map.name(to)),
        Invalid::TooFewToAttack { from, troops } => {
            format!("An attack takes 2 troops, and {} has {troops}.", map.name(from))
        }
        Invalid::TooFewTroops { from, troops } => {
            format!("One troop must stay behind, and {} has {troops}.", map.name(from))
        }
        other => format!("That cannot be done: {other}."),
    }
}
