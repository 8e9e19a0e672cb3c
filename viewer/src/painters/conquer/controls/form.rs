use fuelpit_conquer::{Action, Amount, Conquer, Country, View};
use fuelpit_core::{Seat, Seats};

use super::ConquerControls;
use super::orders::{Order, Orders};
use crate::live::{Form, Seated, button};

const NOBODY: u32 = u32::MAX;

impl ConquerControls {
    pub(super) fn fill(&mut self, form: &mut Form, at: &Seated<Conquer>) {
        let view = self.orders.outlook(at);
        form.prompt = self.prompt(at, &view);
        if let Some(from) = self.from {
            self.choose_countries(form, at, &view, from);
            self.offer_orders(form, at, &view, from);
        }
        self.offer_time(form, at, &view);
        self.offer_donation(form, at);
    }

    fn prompt(&self, at: &Seated<Conquer>, view: &View) -> String {
        let name = |country| at.game.map().name(country);
        match (self.from, self.to) {
            (None, _) => "You are out, so your turns pass by themselves. You can still donate.".into(),
            _ if self.is_waiting => "Your turns pass until the next income, or until you are attacked.".into(),
            (Some(from), Some(to)) if view.owner(to) == Some(at.seat) => {
                format!("Move troops from {} to {}?", name(from), name(to))
            }
            (Some(from), Some(to)) => format!("Attack {} from {}?", name(to), name(from)),
            (Some(from), None) if view.players[at.seat.index()].stonks > 0 => {
                format!("Deploy your stonks in {}, or choose another country.", name(from))
            }
            (Some(from), None) => format!("Choose a neighbour of {}, or wait for your income.", name(from)),
        }
    }

    fn choose_countries(&mut self, form: &mut Form, at: &Seated<Conquer>, view: &View, from: Country) {
        let map = at.game.map();
        let option = |country: Country| {
            let owner = match view.owner(country) {
                Some(seat) if seat == at.seat => "yours",
                Some(seat) => &at.names[seat.index()],
                None => "neutral",
            };
            (country.0.into(), format!("{} ({owner}, {})", map.name(country), view.troops(country)))
        };
        form.group("Countries");
        if let Some(from) = form.list("From", from.0.into(), view.countries_of(at.seat).map(option).collect()) {
            self.choose(Some(Country(from as u16)));
        }
        let neighbours = [(NOBODY, "Choose a neighbour".into())].into_iter();
        let neighbours = neighbours.chain(map.links(from).iter().copied().map(option)).collect();
        if let Some(to) = form.list("To", self.to.map_or(NOBODY, |to| to.0.into()), neighbours) {
            self.to = u16::try_from(to).ok().map(Country);
        }

        let amounts = [Amount::ALL, Amount::HALF, Amount(1)];
        let kind = amounts.iter().position(|&amount| amount == self.amount).unwrap_or(2);
        let kinds = (0..).zip(["All", "Half", "Exactly"].map(String::from)).collect();
        if let Some(kind) = form.list("Amount", kind as u32, kinds) {
            self.amount = amounts[kind as usize];
        }
        if self.amount.0 > 0
            && let Some(number) = form.number("Number", self.amount.0 as u32, 1..=i32::MAX as u32)
        {
            self.amount = Amount(number as i32);
        }
    }

    fn offer_orders(&mut self, form: &mut Form, at: &Seated<Conquer>, view: &View, from: Country) {
        let troops = self.amount;
        let mut offers = vec![("Deploy", Order::Once(Action::Deploy { to: from, troops }), self.to.is_none())];
        match self.to {
            Some(to) if view.owner(to) == Some(at.seat) => {
                offers.push(("Move", Order::Once(Action::Move { from, to, troops }), true));
            }
            Some(to) => offers.extend([
                ("Attack until it falls", Order::Siege { from, to }, true),
                ("Attack once", Order::Once(Action::Attack { from, to }), false),
                ("Give troops", Order::Once(Action::Assist { from, to, troops }), false),
            ]),
            None => {}
        }
        form.group("Orders");
        for (label, order, is_main) in offers {
            self.offer(form, at, label, order, is_main);
        }
    }

    fn offer_time(&mut self, form: &mut Form, at: &Seated<Conquer>, view: &View) {
        form.group("Time");
        let rounds = view.income_in.div_ceil(view.players.len() as u32);
        let wait = button("Wait for income").note(format!("rounds to go: {rounds}")).pressed(self.is_waiting);
        self.is_waiting ^= form.button(wait);
        self.offer(form, at, "Pass", Order::Once(Action::Nothing), false);
        let count = self.orders.count();
        let cancel = button("Cancel orders").note(format!("waiting: {count}"));
        if form.button(cancel.barred((count == 0).then(|| "No order is waiting.".into()))) {
            self.orders = Orders::default();
        }
    }

    fn offer_donation(&mut self, form: &mut Form, at: &Seated<Conquer>) {
        let others = || Seats::all(at.names.len()).iter().filter(|&seat| seat != at.seat);
        let Some(to) = self.payee.or_else(|| others().next()) else { return };
        form.group("Gifts");
        let names = others().map(|seat| (seat.0.into(), format!("{} {}", seat, at.names[seat.index()]))).collect();
        if let Some(payee) = form.list("Player", to.0.into(), names) {
            self.payee = Some(Seat(payee as u8));
        }
        self.offer(form, at, "Donate stonks", Order::Once(Action::Donate { to, stonks: self.amount }), false);
    }

    fn offer(&mut self, form: &mut Form, at: &Seated<Conquer>, label: &str, order: Order, is_main: bool) {
        if form.button(button(label).main(is_main).barred(self.orders.check(at, order).err())) {
            form.attempt(self.give(at, order));
        }
    }
}
