//! Turns a grid into stonework. Edges come from each pixel's distance to the air, so any shape fits together.

use fuelpit_archers::{CELL, Grid, WIDTH};

use super::super::art::INK;
use super::super::film::{Film, SIZE, banded};
use crate::canvas::noise::Dice;
use crate::canvas::pixels::{Bitmap, Blend, Palette, Sheet};
use crate::canvas::{Color, ramp};

/// The rows of a cap that stand above the floor.
const CAP_RISE: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Masonry<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) palette: &'a Palette,
    pub(super) grid: Grid,
}

impl Masonry<'_> {
    pub(super) fn tiles(&self) -> Bitmap {
        let stone = self.sprite("stone");
        let [core, lit, shaded] = [b'0', b'9', b'5'].map(|glyph| self.palette.color(glyph));
        let mut film = Film::new(Bitmap::shaded(SIZE, |at @ [x, y]| {
            if !self.is_solid(at) {
                let is_beside = [-1, 1].iter().any(|step| self.is_solid([x + step, y]) || self.is_solid([x, y + step]));
                return if is_beside { INK } else { Color::CLEAR };
            }
            let block = Dice::at(x / CELL, y / 5).between(0.0, 0.14);
            let face = repeated(&stone, at).mix(core, block + 0.8 * banded(ramp(self.depth(at), 4.0, 18.0), 4.0, at));
            match [[x - 1, y], [x + 1, y], [x, y + 1]].map(|beside| self.is_solid(beside)) {
                [false, ..] => face.mix(lit, 0.6),
                [_, false, _] | [_, _, false] => face.mix(shaded, 0.5),
                _ => face,
            }
        }));
        self.trim(&mut film, "fringe", 1, 1);
        self.trim(&mut film, "cap", -1, -CAP_RISE);
        film.into_bitmap()
    }

    /// Lays a strip along each face that has air `outward` of it: -1 is above, and 1 below.
    fn trim(&self, film: &mut Film, name: &str, outward: i32, offset: i32) {
        let strip = self.sprite(name);
        let edges = (0..Grid::ROWS).map(|row| row * CELL + if outward < 0 { 0 } else { CELL - 1 });
        for [x, y] in edges.flat_map(|y| (0..WIDTH).map(move |x| [x, y])) {
            if self.is_solid([x, y]) && !self.is_solid([x, y + outward]) {
                for down in 0..strip.size()[1] {
                    film.plot([x, y + offset + down], repeated(&strip, [x, down]), Blend::Over);
                }
            }
        }
    }

    fn sprite(&self, name: &str) -> Bitmap {
        self.sheet.frame(name, 0).map(|sprite| sprite.paint(self.palette)).unwrap_or_default()
    }

    fn is_solid(&self, [x, y]: [i32; 2]) -> bool {
        self.grid.is_solid(x.div_euclid(CELL), Grid::ROWS - 1 - y.div_euclid(CELL))
    }

    /// The distance to the air. It looks two cells each way.
    fn depth(&self, [x, y]: [i32; 2]) -> f64 {
        let gap = |at: i32, cells: i32| {
            let start = (at.div_euclid(CELL) + cells) * CELL;
            (start - at).max(at - (start + CELL - 1)).max(0)
        };
        let cells = (-2..=2).flat_map(|down| (-2..=2).map(move |across| (across, down)));
        let found = cells.filter(|(across, down)| !self.is_solid([x + across * CELL, y + down * CELL]));
        let nearest = found.map(|(across, down)| gap(x, across).pow(2) + gap(y, down).pow(2)).min();
        nearest.map_or(f64::INFINITY, |squared| f64::from(squared).sqrt())
    }
}

fn repeated(pattern: &Bitmap, [x, y]: [i32; 2]) -> Color {
    let [width, height] = pattern.size();
    pattern.get([x % width, y % height])
}
