//! Paints a vista: a sky, and layers from far to near.

use fuelpit_archers::{HEIGHT, WIDTH};

use super::super::film::{SIZE, band, banded};
use super::shapes::{Shape, Tone};
use super::vistas::{Layer, Vista};
use crate::canvas::noise::{Dice, clouds};
use crate::canvas::pixels::{Bitmap, Blend};
use crate::canvas::{Color, Point, point, ramp};

const SKY_BANDS: u8 = 21;

pub(super) fn paint(vista: &Vista) -> Bitmap {
    let bands = Vec::from_iter((0..=SKY_BANDS).map(|band| {
        let along = f64::from(band) / f64::from(SKY_BANDS) * 3.0;
        let stop = (along as usize).min(2);
        Color::hex(vista.sky[stop]).mix(Color::hex(vista.sky[stop + 1]), along - stop as f64)
    }));
    let sky = Bitmap::shaded(SIZE, |at @ [_, y]| bands[band(f64::from(y) / f64::from(HEIGHT), SKY_BANDS.into(), at)]);
    let mut picture = sky.clone();
    for (layer, seed) in vista.layers.iter().zip(vista.sky[0]..) {
        let mut dice = Dice::new(seed);
        match *layer {
            Layer::Stars(count) => stars(&mut picture, count, &mut dice),
            Layer::Orb { centre, radius, face, halo } => {
                orb(&mut picture, centre, radius, [face, halo].map(Color::hex))
            }
            Layer::Rays(color) => light(&mut picture, color, |at| {
                let shaft = clouds(point((at.x + 0.45 * at.y) / 16.0, 0.0), 1);
                0.3 * ramp(shaft, 0.5, 0.8) * ramp(at.y, 230.0, 0.0)
            }),
            Layer::Aurora(color, hem) => aurora(&mut picture, color, hem),
            Layer::Row(shape, spacing, tips, color) => {
                let row = Row { shape, spacing, tips, color: Color::hex(color), window: Color::hex(vista.window) };
                row.paint(&mut picture, &sky, &mut dice);
            }
            Layer::Hanging(shape, spacing, tips, color) => {
                let row = Row { shape, spacing, tips, color: Color::hex(color), window: Color::hex(vista.window) };
                let mut upside_down = picture.turned(2);
                row.paint(&mut upside_down, &sky.turned(2), &mut dice);
                picture = upside_down.turned(2);
            }
        }
    }
    picture
}

/// Shapes side by side, which fade into the sky's colour towards their feet.
struct Row {
    shape: Shape,
    spacing: i32,
    tips: [f64; 2],
    color: Color,
    window: Color,
}

impl Row {
    fn paint(&self, picture: &mut Bitmap, sky: &Bitmap, dice: &mut Dice) {
        let (light, spacing) = (self.color.mix(self.window, 0.13), f64::from(self.spacing));
        let window = self.color.mix(self.window, 0.6);
        let slots = WIDTH / self.spacing / 2 + 1;
        for slot in -slots..=slots {
            let stray = if self.tips[0] == self.tips[1] { 0.0 } else { dice.between(-0.3, 0.3) };
            let axis = WIDTH / 2 + ((f64::from(slot) + stray) * spacing) as i32;
            let (tip, whim) = (dice.between(self.tips[0], self.tips[1]) as i32, dice.between(0.0, 1.0));
            for y in tip.max(0)..HEIGHT {
                let reach = self.shape.reach((y - tip).into(), spacing) as i32;
                let depth = ramp(y.into(), self.tips[1].max(60.0), 260.0);
                for x in (axis - reach).max(0)..(axis + reach).min(WIDTH) {
                    let at = point(f64::from(x - axis) + 0.5, (y - tip).into());
                    let Some(tone) = self.shape.tone(at, whim) else { continue };
                    let color = match tone {
                        Tone::Dark => self.color,
                        Tone::Lit => light,
                        Tone::Window => window,
                    };
                    let mist = 0.45 * banded(depth, 5.0, [x, y]);
                    picture.plot([x, y], color.mix(sky.get([x, y]), mist), Blend::Over);
                }
            }
        }
    }
}

fn stars(picture: &mut Bitmap, count: u32, dice: &mut Dice) {
    for _ in 0..count {
        let [x, y] = [WIDTH, HEIGHT].map(|side| dice.between(0.0, side.into()) as i32);
        let brightness = dice.between(0.2, 1.0) * ramp(y.into(), 220.0, 40.0);
        picture.plot([x, y], Color::WHITE.alpha(0.8 * brightness), Blend::Over);
        for arm in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter(|_| brightness > 0.9) {
            picture.plot(arm, Color::WHITE.alpha(0.3), Blend::Over);
        }
    }
}

/// A sun or a moon.
fn orb(picture: &mut Bitmap, centre: Point, radius: f64, [face, halo]: [Color; 2]) {
    let disc = Bitmap::shaded(SIZE, |at @ [x, y]| {
        let offset = point(x.into(), y.into()) - centre;
        match offset.length() - radius {
            ..-1.5 => face.darker(if clouds(offset * 0.11, 2) > 0.58 { 0.08 } else { 0.0 }),
            ..0.0 => halo.lighter(0.5),
            out => halo.alpha(0.5 * banded(ramp(out, 1.6 * radius, 0.0), 6.0, at).powi(2)),
        }
    });
    picture.blit(&disc, [0, 0], Blend::Over);
}

fn aurora(picture: &mut Bitmap, color: u32, hem: f64) {
    let curtain = |x: f64| {
        [hem + 16.0 * (x / 37.0 + hem).sin() + 7.0 * (x / 15.0).sin(), 25.0 + 45.0 * clouds(point(x / 5.0, hem), 1)]
    };
    let columns = Vec::from_iter((0..WIDTH).map(f64::from).map(curtain));
    light(picture, color, |at| {
        let [foot, height] = columns[at.x as usize];
        0.4 * ramp(foot - at.y, -3.0, 2.0) * ramp(foot - at.y, height, 0.0)
    });
}

fn light(picture: &mut Bitmap, color: u32, strength: impl Fn(Point) -> f64) {
    let shade = |at @ [x, y]: [i32; 2]| Color::hex(color).alpha(banded(strength(point(x.into(), y.into())), 14.0, at));
    picture.blit(&Bitmap::shaded(SIZE, shade), [0, 0], Blend::Light);
}
