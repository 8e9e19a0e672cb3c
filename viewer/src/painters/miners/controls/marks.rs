use fuelpit_miners::{Miners, Piece, Ship};

use super::duties::{Duty, piece};
use super::{MinersControls, enemy};
use crate::canvas::{Color, Pen, Rect, point};
use crate::live::Seated;
use crate::painters::miners::cast::Cast;
use crate::painters::miners::{Scene, art, centre};

const GOLD: Color = Color::hex(0xffd166);
const HOSTILE: Color = Color::hex(0xff6b81);

impl MinersControls {
    /// Rings the selected ships, and shows where they have been sent.
    pub(super) fn draw(&self, pen: &Pen, scene: &Scene, at: &Seated<Miners>, pixel: f64) {
        let cast = Cast::of(scene);
        let locate = |ship: &Ship| cast.locate(Piece { seat: at.seat, id: ship.id, kind: ship.kind, pos: ship.pos });
        for ship in self.selected(at) {
            pen.circle(locate(ship), if ship.docked { 1.1 } else { 0.62 }).stroke(GOLD, 1.5 * pixel);
            let (goal, color) = match self.duty(ship) {
                Some(Duty::Go(tile) | Duty::Mine(_, tile) | Duty::Build(_, tile)) => (Some(tile), GOLD),
                Some(Duty::Attack(id)) => (piece(enemy(at), id).map(|(_, tile)| tile), HOSTILE),
                None => continue,
            };
            if let Some(goal) = goal.map(centre) {
                pen.line(locate(ship), goal).stroke(color.alpha(0.22), pixel);
                pen.rect(Rect::square(goal, 0.5)).stroke(color, 1.5 * pixel);
            }
        }
        let plans = self.duties.iter().filter_map(|&(_, duty)| match duty {
            Duty::Build(kind, tile) => Some((kind, centre(tile))),
            _ => None,
        });
        let at_pointer = self.placing.zip(scene.pointer).map(|(kind, at)| (kind, point(at.x.round(), at.y.round())));
        let mut ghosts = Vec::from_iter(plans.chain(at_pointer));
        ghosts.dedup();
        for (kind, place) in ghosts {
            pen.faded(0.4, || pen.placed(place, 0.0, 0.7, || art::symbol(pen, kind)));
        }
        if let Some(tile) = self.tile {
            pen.rect(Rect::square(centre(tile), 0.5)).stroke(Color::WHITE.alpha(0.5), pixel);
        }
    }
}
