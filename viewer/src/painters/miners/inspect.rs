//! What the pointer is on: finds it, marks it and describes it.

use fuelpit_core::text::grouped;
use fuelpit_miners::{Building, Deposit, Kind, Miners, Piece, Player, Resource, Settings, Site, Stock};

use super::cast::{Actor, Cast};
use super::words::{counted, stock_in_words};
use super::{Frame, art, centre, field};
use crate::canvas::{Color, Point, point};
use crate::painters::Inspection;

/// In tiles. More than half of one, because on a phone a tile is far smaller than a finger.
const REACH: f64 = 0.9;
const MAX_IDS_LISTED: usize = 12;

pub(super) enum Subject<'a> {
    Piece(&'a Actor<'a>),
    Deposit(&'a Deposit),
}

/// The nearest thing within reach of the pointer.
pub(super) fn subject<'a>(game: &'a Miners, cast: &'a Cast, pointer: Point) -> Option<Subject<'a>> {
    let all = cast.actors().iter().map(Subject::Piece).chain(game.deposits().iter().map(Subject::Deposit));
    let distance = |subject: &Subject| (subject.at() - pointer).length();
    all.filter(|subject| distance(subject) <= REACH).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The worth delivered to a site, as a share of the worth needed.
pub(super) fn completion(settings: &Settings, site: Site) -> f64 {
    settings.worth_of(site.delivered) as f64 / settings.worth_of(settings.cost(site.builds)).max(1) as f64
}

impl Subject<'_> {
    fn at(&self) -> Point {
        match self {
            Self::Piece(actor) => actor.at,
            Self::Deposit(deposit) => centre(deposit.pos),
        }
    }

    pub(super) fn describe(&self, game: &Miners) -> Inspection {
        match self {
            Self::Piece(actor) => describe_piece(actor, game),
            Self::Deposit(Deposit { pos, resource, amount }) => Inspection {
                title: match resource {
                    Resource::Ore => "Ore deposit".into(),
                    Resource::Fuel => "Fuel crystal deposit".into(),
                },
                owner: None,
                facts: vec![("Tile", pos.to_string()), ("Left", counted(*amount as usize, "unit"))],
            },
        }
    }
}

fn describe_piece(actor: &Actor, game: &Miners) -> Inspection {
    let Piece { seat, id, kind, pos } = actor.piece;
    let settings = game.settings();
    let [health, full] = [actor.health, settings.full_health(kind)].map(|health| grouped(health.into()));
    let mut facts = vec![("Tile", pos.to_string()), ("Health", format!("{health} / {full}"))];
    if let Some(weapon) = settings.weapon(kind) {
        facts.push(("Weapon", format!("{} damage, range {}", weapon.damage, weapon.range)));
    }
    if kind == Kind::Miner {
        facts.push(("Cargo", stock_in_words(Stock::of(actor.cargo))));
    }
    if let Some(building) = actor.building {
        facts.extend(building_facts(building, &game.players()[seat.index()], settings));
    }
    let mut title = format!("{kind} {id}");
    title[..1].make_ascii_uppercase();
    Inspection { title, owner: Some(seat), facts }
}

fn building_facts(building: &Building, owner: &Player, settings: &Settings) -> Vec<(&'static str, String)> {
    let mut facts = vec![("Docked", format!("{} / {}", building.ships.len(), settings.docks(building.kind)))];
    for (label, kind) in [("Miners", Kind::Miner), ("Fighters", Kind::Fighter)] {
        let ships = building.ships.iter().filter_map(|&id| owner.ship(id)).filter(|ship| ship.kind == kind);
        let mut ids: Vec<_> = ships.map(|ship| format!("#{}", ship.id)).collect();
        if ids.len() > MAX_IDS_LISTED {
            ids.splice(MAX_IDS_LISTED.., ["…".into()]);
        }
        facts.extend((!ids.is_empty()).then(|| (label, ids.join(" "))));
    }
    if let Some(site) = building.site {
        let missing = settings.cost(site.builds).minus(site.delivered).unwrap_or_default();
        facts.push(("Builds", format!("a {}, {:.0}% done", site.builds, completion(settings, site) * 100.0)));
        facts.push(("Needs", stock_in_words(missing)));
    }
    facts
}

impl Frame<'_> {
    /// Rings what the pointer is on, and shades the tiles that it can shoot at.
    pub(super) fn highlight(&self) {
        let game = self.scene.after();
        let Some(subject) = self.scene.pointer.and_then(|pointer| subject(game, self.cast, pointer)) else { return };
        let mut radius = 0.6;
        if let Subject::Piece(Actor { piece, at, .. }) = subject {
            radius = art::radius(piece.kind);
            if let Some(weapon) = game.settings().weapon(piece.kind) {
                let color = Color::of(piece.seat);
                self.pen.rect(field(game)).clip(|| {
                    let outline = self.pen.polygon(diamond(weapon.range).map(|corner| *at + corner));
                    outline.fill(color.alpha(0.13)).stroke(color.alpha(0.7), 0.05);
                });
            }
        }
        self.pen.circle(subject.at(), radius + 0.25).stroke(Color::WHITE.alpha(0.85), 0.06);
    }
}

/// The stepped outline of the tiles within `range` of the origin.
fn diamond(range: u32) -> impl Iterator<Item = Point> {
    (0..4).flat_map(move |quarter| {
        let steps = (0..=range).map(move |step| (f64::from(step), f64::from(step) - f64::from(range) - 0.5));
        let corners = steps.flat_map(|(x, y)| [point(x - 0.5, y), point(x + 0.5, y)]);
        corners.map(move |corner| (0..quarter).fold(corner, |Point { x, y }, _| point(-y, x)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::painters::miners::each_turn;

    fn title_at(scene: &super::super::Scene, pointer: Point) -> Option<String> {
        subject(scene.after(), &Cast::of(scene), pointer).map(|subject| subject.describe(scene.after()).title)
    }

    #[test]
    fn pointing_inside_a_tile_finds_what_is_on_it_and_not_a_neighbour() {
        each_turn(1.0, |scene| {
            let off_centre = |pos| centre(pos) + point(0.4, -0.4);
            for miner in scene.after().players()[0].miners().filter(|miner| !miner.docked) {
                assert_eq!(title_at(scene, off_centre(miner.pos)), Some(format!("Miner {}", miner.id)));
            }
            for base in scene.after().players()[1].bases() {
                assert_eq!(title_at(scene, off_centre(base.pos)), Some(format!("Base {}", base.id)));
            }
            assert!(title_at(scene, off_centre(scene.after().deposits()[0].pos)).unwrap().ends_with("deposit"));
            assert_eq!(title_at(scene, point(-2.0, -2.0)), None);
        });
    }

    #[test]
    fn a_site_counts_worth_and_not_units() {
        let site = Site { builds: Kind::Base, delivered: Stock::new(0, 6) };
        assert_eq!(completion(&Settings::default(), site), 30.0 / 90.0);
    }

    #[test]
    fn a_range_of_three_covers_twenty_five_tiles() {
        let corners: Vec<_> = diamond(3).collect();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        assert_eq!(edges.map(|(a, b)| a.x * b.y - b.x * a.y).sum::<f64>() / 2.0, 25.0);
    }
}
