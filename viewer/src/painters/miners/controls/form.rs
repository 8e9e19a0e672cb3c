use fuelpit_miners::{Id, Kind, Miners, Pos, Resource};

use super::duties::{Duty, nearest_base};
use super::{Clock, MinersControls, SPEEDS, Squad, enemy, me};
use crate::live::{Form, Seated, button};
use crate::painters::miners::words::{counted, stock_in_words};

/// In a list, a piece goes by its id, and these by numbers that no id reaches.
const SQUADS: [(u32, Squad, &str); 3] = [
    (u32::MAX, Squad::Miners, "All miners"),
    (u32::MAX - 1, Squad::IdleMiners, "Idle miners"),
    (u32::MAX - 2, Squad::Fighters, "All fighters"),
];

impl MinersControls {
    pub(super) fn fill(&mut self, form: &mut Form, at: &Seated<Miners>) {
        form.prompt = match (self.placing, self.clock) {
            (Some(kind), _) => format!("Choose an open tile for the {kind}."),
            (None, Clock::Running) => "Turns are running. You can give orders meanwhile.".into(),
            _ if self.duties.is_empty() => "Paused. Click a deposit to send your miners to it.".into(),
            _ => "Paused. Give more orders, or press Run.".into(),
        };
        self.offer_time(form);
        self.offer_squads(form, at);
        self.offer_orders(form, at);
        self.offer_ships(form, at);
        self.offer_tile(form, at);
    }

    fn offer_time(&mut self, form: &mut Form) {
        form.group("Time");
        let is_running = self.clock == Clock::Running;
        let note = if is_running { "press to pause" } else { "" };
        if form.button(button("Run").note(note.into()).main(!is_running).pressed(is_running)) {
            self.clock = if is_running { Clock::Paused } else { Clock::Running };
        }
        if form.button(button("One turn")) {
            self.clock = Clock::OneTurn;
        }
        let speeds = (0..).zip(SPEEDS.map(|(name, _)| name.to_owned())).collect();
        if let Some(speed) = form.list("Speed", self.speed as u32, speeds) {
            self.speed = speed as usize;
        }
    }

    fn offer_squads(&mut self, form: &mut Form, at: &Seated<Miners>) {
        let me = me(at);
        let size = |squad| self.members(me, squad).len();
        let squads = SQUADS.iter().map(|&(number, squad, name)| (number, format!("{name} ({})", size(squad))));
        let buildings = me.buildings.iter().map(|building| {
            (building.id.0, format!("In the {} at {} ({})", building.kind, building.pos, building.ships.len()))
        });
        let ships = me.ships.iter().map(|ship| {
            let duty = match self.duty(ship) {
                Some(Duty::Go(_)) => "moving",
                Some(Duty::Mine(..)) => "mining",
                Some(Duty::Build(..)) => "building",
                Some(Duty::Attack(_)) => "attacking",
                None => "idle",
            };
            (ship.id.0, format!("{} {}, {duty}", ship.kind, ship.id))
        });
        let options = squads.chain(buildings).chain(ships).collect();
        let current = match self.squad {
            Squad::Piece(id) => id.0,
            squad => SQUADS.iter().find(|known| known.1 == squad).map_or(0, |known| known.0),
        };
        let size = size(self.squad) as u32;

        form.group("Ships");
        if let Some(number) = form.list("Selected", current, options) {
            self.select(
                SQUADS.iter().find(|known| known.0 == number).map_or(Squad::Piece(Id(number)), |known| known.1),
            );
        }
        if let Some(count) = form.number("How many", self.count.unwrap_or(size).min(size), size.min(1)..=size) {
            self.count = (count < size).then_some(count);
        }
    }

    fn offer_orders(&mut self, form: &mut Form, at: &Seated<Miners>) {
        form.group("Orders");
        for (label, resource) in [("Mine ore", Resource::Ore), ("Mine crystals", Resource::Fuel)] {
            if form.button(button(label)) {
                form.attempt(self.mine_nearest(at, resource));
            }
        }
        if form.button(button("Go home")) {
            form.attempt(self.command(at, &|ship| nearest_base(me(at), ship.pos).map(Duty::Go)));
        }
        if form.button(button("Stop")) {
            form.attempt(self.command(at, &|_| None));
        }
        let enemy = enemy(at);
        if form.button(button("Attack ships")) {
            let in_the_open = || enemy.ships.iter().filter(|ship| !ship.docked);
            let nearest = |pos: Pos| in_the_open().min_by_key(|ship| ship.pos.distance(pos));
            form.attempt(match in_the_open().next() {
                Some(_) => self.command(at, &|ship| Some(Duty::Attack(nearest(ship.pos)?.id))),
                None => Err("All enemy ships are docked, where they cannot be shot.".into()),
            });
        }
        if form.button(button("Attack a base")) {
            let nearest = |pos: Pos| enemy.bases().min_by_key(|base| base.pos.distance(pos));
            form.attempt(self.command(at, &|ship| Some(Duty::Attack(nearest(ship.pos)?.id))));
        }
    }

    fn offer_ships(&mut self, form: &mut Form, at: &Seated<Miners>) {
        form.group("Build");
        let offer = |label, kind| button(label).note(stock_in_words(at.game.settings().cost(kind)));
        for (label, kind) in [("Miner", Kind::Miner), ("Fighter", Kind::Fighter)] {
            if form.button(offer(label, kind)) {
                self.shipyard.push(kind);
            }
        }
        for (label, kind) in [("Turret", Kind::Turret), ("Base", Kind::Base)] {
            let is_placing = self.placing == Some(kind);
            if form.button(offer(label, kind).pressed(is_placing)) {
                self.placing = (!is_placing).then_some(kind);
            }
        }
        if !self.shipyard.is_empty() {
            let waiting = format!("{} to be built when the stock allows", counted(self.shipyard.len(), "ship"));
            if form.button(button("Cancel ships").note(waiting)) {
                self.shipyard.clear();
            }
        }
    }

    fn offer_tile(&mut self, form: &mut Form, at: &Seated<Miners>) {
        let (width, height) = at.game.size();
        let Some(tile) = self.tile.or_else(|| me(at).bases().next().map(|base| base.pos)) else { return };
        form.group("A tile, by its numbers");
        let x = form.number("X", tile.x as u32, 0..=width - 1);
        let y = form.number("Y", tile.y as u32, 0..=height - 1);
        if x.or(y).is_some() {
            self.tile = Some(Pos::new(x.map_or(tile.x, |x| x as i32), y.map_or(tile.y, |y| y as i32)));
        }
        if form.button(button("Choose this tile")) {
            form.attempt(self.point_at(at, tile));
        }
    }
}
