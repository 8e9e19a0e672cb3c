//! Miners by hand. A game has hundreds of turns, so a person gives standing orders and lets the turns run.

mod duties;
mod form;
mod marks;
#[cfg(test)]
mod tests;
mod traffic;

use fuelpit_miners::{Event, Id, Kind, Miners, Order, Player, Pos, Resource, Ship};

use self::duties::{Duty, Shift, building_at};
use super::{Scene, centre};
use crate::canvas::{Pen, Point};
use crate::live::{Controls, Form, Seated};

/// Which ships the next order is for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Squad {
    #[default]
    Miners,
    IdleMiners,
    Fighters,
    /// One ship, or all those in a building.
    Piece(Id),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Clock {
    #[default]
    Paused,
    OneTurn,
    Running,
}

#[derive(Default)]
pub(crate) struct MinersControls {
    squad: Squad,
    /// How many of the squad are meant, if not all.
    count: Option<u32>,
    duties: Vec<(Id, Duty)>,
    /// The building that the next click places.
    placing: Option<Kind>,
    /// The tile that was pointed at last.
    tile: Option<Pos>,
    /// The ships to build as soon as the stock allows, in order.
    shipyard: Vec<Kind>,
    clock: Clock,
    /// An index in `SPEEDS`.
    speed: usize,
}

/// In turns a second.
const SPEEDS: [(&str, f64); 3] = [("Steady", 3.0), ("Brisk", 7.0), ("Fast", 18.0)];

impl Controls<Miners> for MinersControls {
    const HINT: &str = "Click ships of yours, then a deposit to mine, an enemy to attack or a tile to go to. \
        They keep at it and avoid each other. Press Run to let the turns pass.";

    fn turns_per_second(&self) -> Option<f64> {
        Some(SPEEDS[self.speed].1)
    }

    /// A new miner goes to work by itself.
    fn observe(&mut self, at: &Seated<Miners>, events: &[Event]) -> Vec<String> {
        self.duties.retain(|&(id, _)| me(at).ship(id).is_some());
        for event in events {
            if let Event::Built { piece } = *event
                && (piece.seat, piece.kind) == (at.seat, Kind::Miner)
                && let Some(deposit) = at.game.deposits().iter().min_by_key(|deposit| deposit.pos.distance(piece.pos))
            {
                self.duties.push((piece.id, Duty::Mine(deposit.resource, deposit.pos)));
            }
        }
        Vec::new()
    }

    fn form(&mut self, form: &mut Form, at: &Seated<Miners>) {
        self.fill(form, at);
    }

    fn click(&mut self, at: &Seated<Miners>, point: Point) -> Result<(), String> {
        let (width, height) = at.game.size();
        let tile = Pos::new(point.x.round() as i32, point.y.round() as i32);
        let is_on_board = (0..width as i32).contains(&tile.x) && (0..height as i32).contains(&tile.y);
        if is_on_board { self.point_at(at, tile) } else { Ok(()) }
    }

    fn focus(&self, at: &Seated<Miners>) -> Option<Point> {
        self.selected(at).first().map(|ship| centre(ship.pos))
    }

    fn mark(&self, pen: &Pen, scene: &Scene, at: &Seated<Miners>, pixel: f64) {
        self.draw(pen, scene, at, pixel);
    }

    fn decide(&mut self, at: &Seated<Miners>) -> Result<Option<Vec<Order>>, String> {
        match self.clock {
            Clock::Paused => return Ok(None),
            Clock::OneTurn => self.clock = Clock::Paused,
            Clock::Running => {}
        }
        let (mut shift, mut orders) = (Shift::new(at.game, at.seat), Vec::new());
        for ship in &me(at).ships {
            let order = self.duty(ship).and_then(|duty| shift.perform(ship, duty)).unwrap_or_else(|| {
                self.assign(ship, None);
                shift.rest(ship)
            });
            orders.extend(Some(order).filter(|order| *order != Order::to(ship.id)));
        }
        for base in me(at).bases() {
            if let Some(order) = self.shipyard.first().and_then(|&kind| shift.launch(base, kind)) {
                self.shipyard.remove(0);
                orders.push(order);
            }
        }
        Ok(Some(orders))
    }
}

impl MinersControls {
    fn duty(&self, ship: &Ship) -> Option<Duty> {
        self.duties.iter().find(|(id, _)| *id == ship.id).map(|&(_, duty)| duty)
    }

    fn assign(&mut self, ship: &Ship, duty: Option<Duty>) {
        self.duties.retain(|(id, _)| *id != ship.id);
        self.duties.extend(duty.map(|duty| (ship.id, duty)));
    }

    fn select(&mut self, squad: Squad) {
        (self.squad, self.count, self.placing) = (squad, None, None);
    }

    fn members<'a>(&self, player: &'a Player, squad: Squad) -> Vec<&'a Ship> {
        let belongs = |ship: &&Ship| match squad {
            Squad::Miners => ship.kind == Kind::Miner,
            Squad::IdleMiners => ship.kind == Kind::Miner && self.duty(ship).is_none(),
            Squad::Fighters => ship.kind == Kind::Fighter,
            Squad::Piece(id) => ship.id == id || player.building(id).is_some_and(|home| home.pos == ship.pos),
        };
        player.ships.iter().filter(belongs).collect()
    }

    /// Where only some of a squad are meant, the idle ones come first.
    fn selected<'a>(&self, at: &Seated<'a, Miners>) -> Vec<&'a Ship> {
        let (mut ships, busy): (Vec<_>, Vec<_>) =
            self.members(me(at), self.squad).into_iter().partition(|ship| self.duty(ship).is_none());
        ships.extend(busy);
        ships.truncate(self.count.unwrap_or(u32::MAX) as usize);
        ships
    }

    /// What a click on a tile means.
    fn point_at(&mut self, at: &Seated<Miners>, tile: Pos) -> Result<(), String> {
        self.tile = Some(tile);
        let piece_of = |player: &Player| {
            let ship = || player.ships.iter().find(|ship| ship.pos == tile).map(|ship| ship.id);
            building_at(player, tile).map(|building| building.id).or_else(ship)
        };
        let deposit = at.game.deposits().iter().find(|deposit| deposit.pos == tile);
        let home = building_at(me(at), tile);
        let duty = if let Some(site) = home.and_then(|building| building.site) {
            Duty::Build(site.builds, tile)
        } else if let Some(kind) = self.placing {
            if deposit.is_some() || home.or(building_at(enemy(at), tile)).is_some() {
                return Err(format!("A {kind} needs an open tile."));
            }
            Duty::Build(kind, tile)
        } else if let Some(id) = piece_of(me(at)) {
            self.select(Squad::Piece(id));
            return Ok(());
        } else if let Some(deposit) = deposit {
            Duty::Mine(deposit.resource, tile)
        } else {
            piece_of(enemy(at)).map_or(Duty::Go(tile), Duty::Attack)
        };
        self.command(at, &|_| Some(duty))
    }

    /// Gives each selected ship a duty, if it is able to do it.
    fn command(&mut self, at: &Seated<Miners>, duty_of: &dyn Fn(&Ship) -> Option<Duty>) -> Result<(), String> {
        let mut outcome = Err("No ship is selected. Click one of yours, or choose some from the list.");
        for ship in self.selected(at) {
            let duty = duty_of(ship);
            match duty.and_then(|duty| why_unable(at, ship, duty)) {
                Some(reason) => outcome = outcome.or(Err(reason)),
                None => {
                    self.assign(ship, duty);
                    (outcome, self.placing) = (Ok(()), None);
                }
            }
        }
        outcome.map_err(String::from)
    }

    fn mine_nearest(&mut self, at: &Seated<Miners>, resource: Resource) -> Result<(), String> {
        let deposits = || at.game.deposits().iter().filter(|deposit| deposit.resource == resource);
        deposits().next().ok_or("There is none left.")?;
        let nearest = |ship: &Ship| deposits().map(|deposit| deposit.pos).min_by_key(|pos| pos.distance(ship.pos));
        self.command(at, &|ship| Some(Duty::Mine(resource, nearest(ship)?)))
    }
}

fn why_unable(at: &Seated<Miners>, ship: &Ship, duty: Duty) -> Option<&'static str> {
    match (ship.kind, duty) {
        (Kind::Fighter, Duty::Mine(..)) => Some("Only miners can mine."),
        (Kind::Fighter, Duty::Build(..)) => Some("Only miners can build."),
        (Kind::Miner, Duty::Attack(id)) => enemy(at).building(id).map(|_| "Only fighters can shoot at buildings."),
        _ => None,
    }
}

fn me<'a>(at: &Seated<'a, Miners>) -> &'a Player {
    &at.game.players()[at.seat.index()]
}

fn enemy<'a>(at: &Seated<'a, Miners>) -> &'a Player {
    &at.game.players()[1 - at.seat.index()]
}
