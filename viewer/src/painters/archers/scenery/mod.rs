//! The parts of a level that play has no effect on. They are drawn once, but for lamps and weather.

mod backdrop;
mod masonry;
mod shapes;
mod vistas;

use fuelpit_archers::{CELL, Grid, HEIGHT, Kind, Level, Rect, Theme, UNIT, WIDTH};

use self::masonry::Masonry;
use self::vistas::Weather;
use super::art::{self, INK};
use super::film::Film;
use crate::canvas::noise::Dice;
use crate::canvas::pixels::{Bitmap, Blend, Palette, Sheet};
use crate::canvas::{Color, Point, point};

/// Lamps stand at least this far apart, in px.
const LAMP_SPACING: f64 = 70.0;

pub(super) struct Scenery {
    theme: Theme,
    grid: Grid,
    palette: Palette,
    back: Bitmap,
    tiles: Bitmap,
    /// The tiles as they would be if fake walls were real.
    disguise: Bitmap,
    lamp: Vec<Bitmap>,
    /// Where lamps stand.
    lamps: Vec<Point>,
}

impl Scenery {
    pub(super) fn new(level: &Level) -> Self {
        let sheet = art::theme(level.theme);
        let palette = sheet.palette("theme").map_or_else(art::common, |theme| art::common().under(theme));
        let masonry = Masonry { sheet: &sheet, palette: &palette, grid: level.grid };
        let mut back = Film::new(backdrop::paint(vistas::of(level.theme)));
        let lamps = decorate(&mut back, &sheet, &palette, level.grid);
        let tiles = masonry.tiles();
        let disguised = with_fake_walls(level);
        Self {
            theme: level.theme,
            grid: level.grid,
            back: back.into_bitmap(),
            disguise: if disguised == level.grid {
                tiles.clone()
            } else {
                Masonry { grid: disguised, ..masonry }.tiles()
            },
            tiles,
            lamp: sheet.frames("lamp").iter().map(|frame| frame.paint(&palette)).collect(),
            lamps,
            palette,
        }
    }

    pub(super) fn is_of(&self, level: &Level) -> bool {
        (self.theme, self.grid) == (level.theme, level.grid)
    }

    /// The common colours and the theme's.
    pub(super) fn palette(&self) -> &Palette {
        &self.palette
    }

    pub(super) fn back(&self) -> &Bitmap {
        &self.back
    }

    /// What moves behind the tiles.
    pub(super) fn paint_back(&self, film: &mut Film, time: f64) {
        for (&foot, index) in self.lamps.iter().zip(0..) {
            let flicker = (time * 0.13 + foot.x).sin() + (time * 0.31 + foot.y).sin();
            film.glow(foot - point(0.0, 6.0), 28.0 + flicker, self.palette.color(b'*').alpha(0.42));
            film.stand(&self.lamp[(time as usize / 8 + index) % self.lamp.len()], foot - point(0.0, 1.0));
        }
        let Weather { count, color, wind, sway, radius } = vistas::of(self.theme).weather;
        for mut dice in (0..count).map(Dice::new) {
            let start = point(dice.between(0.0, WIDTH.into()), dice.between(0.0, HEIGHT.into()));
            let (nearness, phase) = (dice.between(0.4, 1.0), dice.angle() + time * 0.03);
            let at = start + wind * (time * nearness) + point(phase.sin(), (0.7 * phase).cos()) * sway;
            film.disc(at, radius * nearness, Color::hex(color).alpha(nearness * (0.65 + 0.25 * (2.0 * phase).sin())));
        }
    }

    pub(super) fn paint_tiles(&self, film: &mut Film) {
        film.blit(&self.tiles, [0, 0], Blend::Over);
    }

    /// The look of a fake wall. It reaches into its neighbours, to hide their edges.
    pub(super) fn wall(&self, rect: Rect) -> Bitmap {
        let rect = rect.grown(CELL);
        let source = |x: i32, y: i32| [(rect.left + x).rem_euclid(WIDTH), (y - rect.top()).rem_euclid(HEIGHT)];
        Bitmap::shaded([rect.width, rect.height], |[x, y]| self.disguise.get(source(x, y)))
    }
}

fn with_fake_walls(level: &Level) -> Grid {
    let fakes = level.placements.iter().filter(|placement| placement.kind == Kind::FakeWall);
    let fakes: Vec<_> = fakes.map(|fake| Rect::around(fake.pos / UNIT, fake.size)).collect();
    Grid::from_fn(|column, row| {
        let cell = Rect { left: column * CELL, bottom: row * CELL, width: CELL, height: CELL };
        level.grid.is_solid(column, row) || fakes.iter().any(|fake| fake.overlaps(cell))
    })
}

/// Scatters ornaments over floors and ceilings, and returns the places for lamps.
fn decorate(back: &mut Film, sheet: &Sheet, palette: &Palette, grid: Grid) -> Vec<Point> {
    let mut lamps: Vec<Point> = Vec::new();
    for (column, row) in (0..Grid::ROWS).flat_map(|row| (0..Grid::COLUMNS).map(move |column| (column, row))) {
        let mut dice = Dice::at(column, row + grid.0[row as usize].count_ones() as i32 * Grid::ROWS);
        let (chance, pick) = (dice.between(0.0, 1.0), dice.between(0.0, 60.0) as usize);
        // Dimmed, so that nobody takes an ornament for a piece in play.
        let ornament = |name| {
            let sprite = sheet.frame(name, pick).map(|sprite| sprite.paint(palette)).unwrap_or_default();
            sprite.recolored(|color| color.tinted(palette.color(b'5'), 0.4)).outlined(INK.alpha(0.35))
        };
        let is_solid = |up: i32| grid.is_solid(column, row + up);
        let foot = point(f64::from(column * CELL + CELL / 2), f64::from(HEIGHT - row * CELL));
        match [-1, 0, 1].map(is_solid) {
            [true, false, false] if chance < 0.2 && lamps.iter().all(|&lamp| (lamp - foot).length() > LAMP_SPACING) => {
                lamps.push(foot);
            }
            [true, false, false] if chance > 0.76 => back.stand(&ornament("decor"), foot),
            [false, false, true] if chance > 0.85 => {
                let hanging = ornament("hanging");
                back.stand(&hanging, foot + point(0.0, f64::from(hanging.size()[1] - CELL - 2)));
            }
            _ => {}
        }
    }
    lamps
}
