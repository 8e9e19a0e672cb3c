//! Conquer by hand: choose a country of your own, then a neighbour, then what to do.

mod form;
mod orders;
#[cfg(test)]
mod tests;

use fuelpit_conquer::{Action, Amount, Conquer, Country, Event};
use fuelpit_core::Seat;

use self::orders::{Order, Orders};
use super::atlas::Atlas;
use super::{Scene, art};
use crate::canvas::{Color, Pen, Point};
use crate::live::{Controls, Form, Seated};

const HOSTILE: Color = Color::hex(0xff6b81);

pub(crate) struct ConquerControls {
    from: Option<Country>,
    /// A neighbour of `from`.
    to: Option<Country>,
    amount: Amount,
    payee: Option<Seat>,
    orders: Orders,
    /// Whether turns without an order pass by themselves, until there is an income or an attack.
    is_waiting: bool,
}

impl Default for ConquerControls {
    fn default() -> Self {
        Self { from: None, to: None, amount: Amount::ALL, payee: None, orders: Orders::default(), is_waiting: false }
    }
}

impl Controls<Conquer> for ConquerControls {
    const HINT: &str = "Click a country of yours, and again to deploy there. Click a neighbour, and again to attack it \
        or to move in. Each order takes a turn, and you may give several ahead.";
    const FADES: bool = true;

    fn observe(&mut self, at: &Seated<Conquer>, events: &[Event]) -> Vec<String> {
        self.orders.end_siege(at);
        let view = at.game.position();
        if self.from.is_none_or(|from| self.orders.outlook(at).owner(from) != Some(at.seat)) {
            self.choose(view.countries_of(at.seat).max_by_key(|&country| view.troops(country)));
        }
        let needs_attention = |event: &Event| match *event {
            Event::Paid { seat, .. } => seat == at.seat,
            Event::Attacked { defender, .. } => defender == Some(at.seat),
            _ => false,
        };
        // The dead have nothing to attend to.
        self.is_waiting = self.from.is_none() || self.is_waiting && !events.iter().any(needs_attention);
        events.iter().filter_map(|&event| news(at, event)).collect()
    }

    fn form(&mut self, form: &mut Form, at: &Seated<Conquer>) {
        self.fill(form, at);
    }

    fn click(&mut self, at: &Seated<Conquer>, point: Point) -> Result<(), String> {
        let map = at.game.map();
        let Some(country) = Atlas::of(map).country_at(point) else {
            self.to = None;
            return Ok(());
        };
        let view = self.orders.outlook(at);
        let is_ours = |country| view.owner(country) == Some(at.seat);
        match self.from {
            Some(from) if from == country && self.to.is_none() => {
                return self.give(at, Order::Once(Action::Deploy { to: from, troops: self.amount }));
            }
            Some(from) if self.to == Some(country) => {
                let march = Order::Once(Action::Move { from, to: country, troops: self.amount });
                return self.give(at, if is_ours(country) { march } else { Order::Siege { from, to: country } });
            }
            // From a country with nothing to send, a click on another of one's own can only mean to start there.
            Some(from) if map.has_link(from, country) && (view.troops(from) > 1 || !is_ours(country)) => {
                self.to = Some(country);
            }
            _ if is_ours(country) => self.choose(Some(country)),
            _ => {
                let borders = view.countries_of(at.seat).filter(|&from| map.has_link(from, country));
                let strongest = borders.max_by_key(|&from| view.troops(from));
                let from = strongest.ok_or_else(|| format!("No country of yours links to {}.", map.name(country)))?;
                (self.from, self.to) = (Some(from), Some(country));
            }
        }
        Ok(())
    }

    fn focus(&self, at: &Seated<Conquer>) -> Option<Point> {
        Some(Atlas::of(at.game.map())[self.from?].capital)
    }

    fn mark(&self, pen: &Pen, _scene: &Scene, at: &Seated<Conquer>, pixel: f64) {
        let (map, view) = (at.game.map(), at.game.position());
        let atlas = Atlas::of(map);
        let trace = |country: Country| pen.lines(atlas[country].outlines());
        let point_out = |from, to, color| {
            for curve in atlas.march(from, to) {
                art::trail(pen, curve, 3.0 * pixel, color);
            }
        };
        for action in self.orders.actions() {
            if let Action::Attack { from, to } | Action::Move { from, to, .. } | Action::Assist { from, to, .. } =
                action
            {
                point_out(from, to, Color::of(at.seat));
            }
        }
        let Some(from) = self.from else { return };
        for &to in map.links(from) {
            let color = if view.owner(to) == Some(at.seat) { Color::WHITE } else { HOSTILE };
            let is_target = self.to == Some(to);
            let outline = trace(to).fill(color.alpha(if is_target { 0.35 } else { 0.1 }));
            outline.stroke(color.alpha(0.9), if is_target { 3.0 } else { 1.2 } * pixel);
        }
        trace(from).stroke(art::GOLD, 3.0 * pixel);
        // A small country would be lost on a small screen.
        pen.circle(atlas[from].capital, 16.0 * pixel).stroke(art::GOLD.alpha(0.9), 2.0 * pixel);
        if let Some(to) = self.to {
            point_out(from, to, art::GOLD);
        }
    }

    fn decide(&mut self, at: &Seated<Conquer>) -> Result<Option<Action>, String> {
        Ok(self.orders.next(at)?.or(self.is_waiting.then_some(Action::Nothing)))
    }
}

impl ConquerControls {
    fn choose(&mut self, from: Option<Country>) {
        (self.from, self.to) = (from, None);
    }

    fn give(&mut self, at: &Seated<Conquer>, order: Order) -> Result<(), String> {
        self.orders.give(at, order)?;
        // The choice follows the troops.
        if let Order::Once(Action::Move { to, .. }) = order {
            self.choose(Some(to));
        }
        Ok(())
    }
}

/// What concerns this person.
fn news(at: &Seated<Conquer>, event: Event) -> Option<String> {
    let (me, map) = (at.seat, at.game.map());
    let name = |seat: Seat| &at.names[seat.index()];
    Some(match event {
        Event::Deployed { seat, to, troops } if seat == me => format!("You deployed {troops} in {}.", map.name(to)),
        Event::Moved { seat, to, troops, .. } if seat == me => format!("You moved {troops} to {}.", map.name(to)),
        Event::Assisted { seat, to, troops, .. } if seat == me => format!("You gave {troops} to {}.", map.name(to)),
        Event::Attacked { seat, to, throw, .. } if seat == me && throw.defender[0].is_some() => {
            format!("You attacked {} and lost {}.", map.name(to), throw.losses().attacker)
        }
        Event::Attacked { seat, to, defender, .. } if defender == Some(me) => {
            format!("{} attacked you in {}.", name(seat), map.name(to))
        }
        Event::Conquered { seat, to, .. } if seat == me => format!("You took {}.", map.name(to)),
        Event::Conquered { to, defender, .. } if defender == Some(me) => format!("You lost {}.", map.name(to)),
        Event::Donated { seat, to, stonks } if seat == me => format!("You paid {} {stonks}.", name(to)),
        Event::Donated { seat, to, stonks } if to == me => format!("{} paid you {stonks}.", name(seat)),
        Event::Paid { seat, stonks } if seat == me => format!("Your income came: {stonks} stonks."),
        _ => return None,
    })
}
