//! Areas that hurt.

use crate::geometry::{TURN, at_angle};
use crate::rules::motion::{DOWN, RIGHT, UP};
use crate::rules::{Fate, Tick};
use crate::{Body, CELL, Entity, Kind, Route, State, UNIT, Vec2, WIDTH};

const LAVA_DEPTH: i32 = 30;
const LAVA_TICKS_PER_PIXEL: i32 = 4;
const LAVA_STAY: i32 = 480;
const SPIKE_BALL_PERIOD: i32 = 256;
const SHOCK_THICKNESS: i32 = 4;
const BRAMBLE_INTERVAL: i32 = 4;

impl Tick<'_> {
    pub(in crate::rules) fn run_hazard(&mut self, hazard: &mut Entity) -> Fate {
        let ticks = i32::from(hazard.timer);
        match (hazard.kind, hazard.route) {
            (Kind::Lava, _) => {
                let until_gone = 2 * LAVA_DEPTH * LAVA_TICKS_PER_PIXEL + LAVA_STAY - ticks;
                let depth = (ticks.min(until_gone) / LAVA_TICKS_PER_PIXEL).min(LAVA_DEPTH);
                hazard.body.size = Vec2::new(WIDTH, depth);
                hazard.body.move_to(Vec2::new(WIDTH, depth) * (UNIT / 2));
            }
            (Kind::SpikeBall, Some(Route { from, to })) => {
                let radius = ((to - from) * UNIT).length_squared().isqrt() as i32;
                hazard.orbit(from * UNIT, radius, SPIKE_BALL_PERIOD);
            }
            (Kind::ShockCircle, _) => hazard.body.size = Vec2::new(2, 2) * ticks,
            (Kind::EnemyAttack, _) => {
                let owner = hazard.parent.and_then(|owner| self.view.entity(owner));
                hazard.body.shift(owner.map_or(Vec2::ZERO, |owner| owner.body.moved));
            }
            _ => {}
        }
        Fate::Stays
    }

    /// On each bare face of a tile within reach, the nearest first.
    pub(in crate::rules) fn grow_brambles(&mut self, at: Vec2, reach: i32, player: Option<u8>) {
        for delay in (0..).map(|grown| grown * BRAMBLE_INTERVAL) {
            let Some(body) = self.nearest_bare_face(at, reach) else { return };
            let brambles = self.spawn(Kind::Brambles, at);
            (brambles.body, brambles.player, brambles.count) = (body, player, delay);
            if delay > 0 {
                brambles.state = State::Hidden;
            }
        }
    }

    /// The place of the brambles that would grow on it.
    fn nearest_bare_face(&self, at: Vec2, reach: i32) -> Option<Body> {
        let is_solid = |cell: Vec2| self.level.grid.is_solid(cell.x, cell.y);
        let around = |pixel: i32| (pixel - reach).div_euclid(CELL) - 1..=(pixel + reach).div_euclid(CELL) + 1;
        let cells = around(at.y).flat_map(|row| around(at.x).map(move |column| Vec2::new(column, row)));
        let Vec2 { x: long, y: thick } = Kind::Brambles.size();
        let is_overgrown = |body: &Body| {
            self.view.entities.iter().any(|other| other.kind == Kind::Brambles && other.body.pos == body.pos)
        };
        cells
            .filter(|&cell| is_solid(cell))
            .flat_map(|cell| [UP, RIGHT, -RIGHT, DOWN].map(|side| (cell, side)))
            .filter(|&(cell, side)| !is_solid(cell + side))
            .map(|(cell, side)| ((cell * 2 + Vec2::new(1, 1) + side) * (CELL / 2), side))
            .filter(|&(face, _)| (face - at).is_within(reach))
            .map(|(face, side)| {
                let size = if side.x == 0 { Vec2::new(long, thick) } else { Vec2::new(thick, long) };
                ((face - at).length_squared(), Body::at(face + side * (thick / 2), size))
            })
            .filter(|(_, body)| !is_overgrown(body))
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, body)| body)
    }
}

impl Entity {
    /// Goes on round a pivot. The pivot and the radius are in u.
    pub(in crate::rules) fn orbit(&mut self, pivot: Vec2, radius: i32, period: i32) {
        self.count = (self.count + self.facing * TURN / period).rem_euclid(TURN);
        self.body.move_to(pivot + at_angle(self.count, radius));
    }

    /// Whether a body touches it. For most kinds that is to overlap its box.
    pub fn covers(&self, body: &Body) -> bool {
        let (center, rect) = (self.body.center(), body.rect());
        let half = body.size / 2;
        match self.kind {
            Kind::Miasma => {
                let (left, right) = self.miasma_edges();
                !(left + 1..right).contains(&body.center().x)
            }
            Kind::Explosion => rect.offset_from(center).is_within(self.body.size.x / 2),
            Kind::ShockCircle => {
                let (radius, offset) = (self.body.size.x / 2, center.to(body.center()));
                let farthest = Vec2::new(offset.x.abs(), offset.y.abs()) + half;
                rect.offset_from(center).is_within(radius) && !farthest.is_within((radius - SHOCK_THICKNESS).max(0))
            }
            // It ends at the edges of the screen, so this one offset does not wrap.
            Kind::KingReaperBeam => {
                let across = self.direction().left();
                let reach = half.x * across.x.abs() + half.y * across.y.abs() + Self::BEAM_WIDTH / 2 * UNIT;
                (body.center() - center).dot(across).abs() < reach.into()
            }
            _ => self.body.rect().overlaps(rect),
        }
    }
}
