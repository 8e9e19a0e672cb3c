//! What never moves: a nebula that takes each side's colour, stars, and the field's grid.

use crate::canvas::noise::{Dice, clouds};
use crate::canvas::{Color, Ink, Pen, Point, Rect, Surface, Viewport, point, ramp};

const SPACE: Color = Color::hex(0x060914);
const LEFT_GAS: Color = Color::hex(0x124a86);
const MIDDLE_GAS: Color = Color::hex(0x3a2478);
const RIGHT_GAS: Color = Color::hex(0x7a2749);
const GRID: Color = Color::hex(0x9db4ff);

/// Gas has no sharp edges, so it is shaded coarsely and stretched.
const NEBULA_PIXELS: f64 = 180.0;
const STARS: u32 = 1100;

#[derive(Default)]
pub(super) struct Backdrop {
    nebula: Option<Surface>,
    /// The whole backdrop, as the last viewport saw it.
    picture: Option<Surface>,
}

impl Backdrop {
    pub(super) fn paint(&mut self, pen: &Pen, field: Rect) {
        let viewport = pen.viewport();
        if self.picture.as_ref().is_none_or(|picture| picture.viewport() != viewport) {
            self.redraw(viewport, field);
        }
        if let Some(picture) = &self.picture {
            pen.copy(picture);
        }
    }

    fn redraw(&mut self, viewport: Viewport, field: Rect) {
        // A screen of another shape sees past the field.
        let sky = field.grown(field.size.x.max(field.size.y) * 0.2);
        self.nebula = self.nebula.take().or_else(|| nebula(sky));
        self.picture = self.picture.take().or_else(|| Surface::new(viewport));
        let Some(picture) = &mut self.picture else { return };
        picture.look_at(viewport);
        let pen = picture.pen();
        pen.rect(viewport.area).fill(SPACE);
        if let Some(nebula) = &self.nebula {
            pen.copy(nebula);
        }
        stars(&pen, sky);
        grid(&pen, field);
    }
}

fn nebula(sky: Rect) -> Option<Surface> {
    let span = sky.size.x.max(sky.size.y);
    Surface::shaded(Viewport { area: sky, scale: NEBULA_PIXELS / span }, |at| {
        let offset = at - sky.centre();
        let place = offset * (8.0 / span) + point(3.3, 8.1);
        let swirl = point(clouds(place, 2), clouds(place + point(40.0, 9.0), 2));
        let gas = clouds(place + swirl * 0.9, 5);

        let across = offset.x / span + (swirl.x - 0.5) * 0.3;
        let hue = LEFT_GAS.mix(MIDDLE_GAS, ramp(across, -0.25, 0.0)).mix(RIGHT_GAS, ramp(across, 0.0, 0.25));
        let from_edge = 0.5 - (offset.x / sky.size.x).abs().max((offset.y / sky.size.y).abs());
        let density = ramp(gas, 0.22, 0.8).powi(2) * 0.85 + 0.13;
        SPACE.mix(hue, density * ramp(from_edge, 0.0, 0.2))
    })
}

fn stars(pen: &Pen, sky: Rect) {
    let mut dice = Dice::new(7);
    let unit = sky.size.x.max(sky.size.y) / 70.0;
    for _ in 0..STARS {
        let at = sky.at(dice.between(0.0, 1.0), dice.between(0.0, 1.0));
        let brightness = dice.between(0.0, 1.0).powi(4);
        let color = Color::hex(0xaec8ff).mix(Color::hex(0xffe3c8), dice.between(0.0, 1.0));
        pen.circle(at, (0.02 + 0.025 * brightness) * unit).fill(color.alpha(0.25 + 0.55 * brightness));
        if brightness > 0.85 {
            let halo = [(0.0, color.alpha(0.25)), (1.0, color.alpha(0.0))];
            pen.circle(at, 0.22 * unit).fill(Ink::Radial(at, 0.22 * unit, &halo));
        }
    }
}

fn grid(pen: &Pen, field: Rect) {
    let Point { x: width, y: height } = field.size;
    let pixel = pen.viewport().scale.recip();
    let columns = (1..width as u32).map(|x| f64::from(x) / width).map(|x| [field.at(x, 0.0), field.at(x, 1.0)]);
    let rows = (1..height as u32).map(|y| f64::from(y) / height).map(|y| [field.at(0.0, y), field.at(1.0, y)]);
    pen.lines(columns.chain(rows)).stroke(GRID.alpha(0.04), 0.035);

    let border = field.grown(0.15);
    pen.rect(border).stroke(GRID.alpha(0.18), pixel.max(0.04));
    let bracket = |(x, y): (f64, f64)| {
        let (corner, inwards) = (border.at(x, y), point(1.0 - 2.0 * x, 1.0 - 2.0 * y));
        [corner + point(inwards.x, 0.0), corner, corner + point(0.0, inwards.y)]
    };
    pen.lines([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(bracket)).stroke(GRID.alpha(0.6), 0.09);
}
