//! When an action is valid, and what it does.

use fuelpit_core::{Events, Seat};

use crate::{Action, Amount, Country, Dice, Event, Invalid, Map, View};

pub(crate) const FEWEST_ATTACKERS: u32 = 2;

impl View {
    /// Whether `seat` could take the action now, and if not, why not.
    pub fn check(&self, map: &Map, seat: Seat, action: Action) -> Result<(), Invalid> {
        self.assess(map, seat, action).map(drop)
    }

    /// Takes an action for `seat`, whether or not it is that seat's turn. An invalid one changes nothing.
    ///
    /// Only an attack looks at the dice: choose them, or use [`Dice::roll`]. Time stands still until
    /// [`end_turn`](Self::end_turn).
    pub fn play(&mut self, map: &Map, seat: Seat, action: Action, dice: Dice) -> Result<(), Invalid> {
        self.act(map, seat, action, dice, &mut Events::refusals_only())
    }

    pub(crate) fn act(
        &mut self,
        map: &Map,
        seat: Seat,
        action: Action,
        dice: Dice,
        events: &mut Events<Event>,
    ) -> Result<(), Invalid> {
        let amount = self.assess(map, seat, action)?;
        match action {
            Action::Deploy { to, .. } => {
                self.players[seat.index()].stonks -= amount;
                self.reinforce(to, amount);
                events.emit(Event::Deployed { seat, to, troops: amount });
            }
            Action::Attack { from, to } => self.attack(seat, from, to, dice, events),
            Action::Move { from, to, .. } => {
                self.march(from, to, amount);
                events.emit(Event::Moved { seat, from, to, troops: amount });
            }
            Action::Assist { from, to, .. } => {
                self.march(from, to, amount);
                events.emit(Event::Assisted { seat, from, to, troops: amount });
            }
            Action::Donate { to, .. } => {
                self.players[seat.index()].stonks -= amount;
                self.players[to.index()].stonks += amount;
                events.emit(Event::Donated { seat, to, stonks: amount });
            }
            Action::Nothing | Action::Misspelt => {}
        }
        Ok(())
    }

    /// Returns the troops or stonks that a valid action hands over.
    fn assess(&self, map: &Map, seat: Seat, action: Action) -> Result<u32, Invalid> {
        self.require_player(seat)?;
        match action {
            Action::Deploy { to, troops } => {
                self.require_own(seat, to)?;
                self.share_of_purse(seat, troops)
            }
            Action::Attack { from, to } => {
                self.require_route(map, seat, from, to)?;
                self.require_foreign(seat, to)?;
                let troops = self.troops(from);
                require(troops >= FEWEST_ATTACKERS, Invalid::TooFewToAttack { from, troops })?;
                Ok(0)
            }
            Action::Move { from, to, troops } => {
                self.require_route(map, seat, from, to)?;
                self.require_own(seat, to)?;
                self.share_of_troops(from, troops)
            }
            Action::Assist { from, to, troops } => {
                self.require_route(map, seat, from, to)?;
                self.require_foreign(seat, to)?;
                self.share_of_troops(from, troops)
            }
            Action::Donate { to, stonks } => {
                self.require_player(to)?;
                require(to != seat, Invalid::DonationToSelf)?;
                self.share_of_purse(seat, stonks)
            }
            Action::Nothing => Ok(0),
            Action::Misspelt => Err(Invalid::Misspelt),
        }
    }

    fn require_player(&self, seat: Seat) -> Result<(), Invalid> {
        require(seat.index() < self.players.len(), Invalid::NoSuchPlayer { players: self.players.len() })
    }

    fn require_country(&self, country: Country) -> Result<(), Invalid> {
        require(country.index() < self.owners.len(), Invalid::NoSuchCountry { countries: self.owners.len() })
    }

    fn require_own(&self, seat: Seat, country: Country) -> Result<(), Invalid> {
        self.require_country(country)?;
        require(self.owner(country) == Some(seat), Invalid::NotYours(country))
    }

    fn require_foreign(&self, seat: Seat, country: Country) -> Result<(), Invalid> {
        require(self.owner(country) != Some(seat), Invalid::Yours(country))
    }

    fn require_route(&self, map: &Map, seat: Seat, from: Country, to: Country) -> Result<(), Invalid> {
        self.require_own(seat, from)?;
        self.require_country(to)?;
        require(map.has_link(from, to), Invalid::NoLink { from, to })
    }

    fn share_of_purse(&self, seat: Seat, amount: Amount) -> Result<u32, Invalid> {
        let stonks = self.players[seat.index()].stonks;
        let wanted = resolve(amount, stonks, stonks / 2)?;
        require(wanted <= stonks, Invalid::TooFewStonks { wanted, stonks })?;
        Ok(wanted)
    }

    fn share_of_troops(&self, from: Country, amount: Amount) -> Result<u32, Invalid> {
        let troops = self.troops(from);
        let wanted = resolve(amount, troops.saturating_sub(1), troops / 2)?;
        require(wanted < troops, Invalid::TooFewTroops { from, troops })?;
        Ok(wanted)
    }

    fn attack(&mut self, seat: Seat, from: Country, to: Country, dice: Dice, events: &mut Events<Event>) {
        let throw = dice.throw(self.troops(from), self.troops(to));
        events.emit(Event::Attacked { seat, from, to, defender: self.owner(to), throw });
        let losses = throw.losses();
        self.deplete(from, losses.attacker);
        self.deplete(to, losses.defender);
        if self.troops(to) == 0 && self.troops(from) > 0 {
            self.conquer(seat, from, to, events);
        }
    }

    fn conquer(&mut self, seat: Seat, from: Country, to: Country, events: &mut Events<Event>) {
        let defender = self.owner(to);
        events.emit(Event::Conquered { seat, from, to, defender });
        self.grant(seat, to);
        self.march(from, to, 1);
        if let Some(defender) = defender {
            self.players[defender.index()].countries -= 1;
            if self.players[defender.index()].countries == 0 {
                self.dead.push(defender);
                events.emit(Event::Eliminated { seat: defender, last_stand: to });
            }
        }
    }

    pub(crate) fn grant(&mut self, seat: Seat, country: Country) {
        self.owners.set(country, Some(seat));
        self.players[seat.index()].countries += 1;
    }

    fn march(&mut self, from: Country, to: Country, troops: u32) {
        self.deplete(from, troops);
        self.reinforce(to, troops);
    }

    fn reinforce(&mut self, country: Country, troops: u32) {
        self.troops.set(country, self.troops(country) + troops);
    }

    fn deplete(&mut self, country: Country, troops: u32) {
        self.troops.set(country, self.troops(country).saturating_sub(troops));
    }
}

fn resolve(amount: Amount, all: u32, half: u32) -> Result<u32, Invalid> {
    match amount {
        Amount::ALL => Ok(all),
        Amount::HALF => Ok(half),
        Amount(number) => number.try_into().map_err(|_| Invalid::NegativeAmount(number)),
    }
}

fn require(condition: bool, otherwise: Invalid) -> Result<(), Invalid> {
    if condition { Ok(()) } else { Err(otherwise) }
}
