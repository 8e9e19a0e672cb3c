//! What never changes: deep water, the lines of a chart, and the shallows along every coast.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::Sizes;
use super::atlas::Atlas;
use crate::canvas::{Color, Ink, Pen, Point, Rect, Surface, Viewport, point};

const OPEN_WATER: Color = Color::hex(0x0e2f52);
const ABYSS: Color = Color::hex(0x061226);
const SHALLOWS: Color = Color::hex(0x2f9fc9);
const CHART: Color = Color::hex(0x9fd0ff);

/// The shallows have no sharp edges, so they are drawn this small and stretched.
const SHALLOWS_PIXELS: f64 = 350.0;

/// As shares of the atlas. The compass takes the first that is in open water.
const COMPASS_SPOTS: [(f64, f64); 4] = [(0.1, 0.62), (0.94, 0.88), (0.94, 0.12), (0.06, 0.12)];

#[derive(Default)]
pub(super) struct Sea {
    shallows: Option<Surface>,
}

impl Sea {
    pub(super) fn paint(&mut self, pen: &Pen, atlas: &Atlas, sizes: Sizes) {
        let (bounds, area) = (atlas.bounds, pen.viewport().area);
        let depths = [(0.0, OPEN_WATER), (0.55, OPEN_WATER.mix(ABYSS, 0.4)), (1.0, ABYSS)];
        pen.rect(area).fill(Ink::Radial(bounds.centre(), bounds.size.x * 0.62, &depths));
        graticule(pen, bounds, sizes.pixel);
        let radius = bounds.size.y * 0.075;
        let spots = COMPASS_SPOTS.map(|(across, down)| bounds.at(across, down));
        if let Some(&spot) = spots.iter().find(|&&spot| atlas.within(Rect::square(spot, radius)).next().is_none()) {
            compass(pen, spot, radius, sizes.pixel);
        }
        self.shallows = self.shallows.take().or_else(|| shallows(atlas));
        if let Some(shallows) = &self.shallows {
            pen.copy(shallows);
        }
        let coasts = atlas.coasts(area.grown(sizes.caption));
        let surf = pen.lines(coasts.iter().map(|coast| coast.thinned(2.0 * sizes.pixel)));
        surf.stroke(SHALLOWS.lighter(0.3).alpha(0.3), 4.0 * sizes.pixel);
    }
}

fn shallows(atlas: &Atlas) -> Option<Surface> {
    let area = atlas.bounds.grown(atlas.bounds.size.y * 0.1);
    Surface::painted(Viewport { area, scale: SHALLOWS_PIXELS / area.size.x }, |pen| {
        let coasts = atlas.coasts(area);
        for band in 1..=7 {
            let width = area.size.y * 0.0045 * f64::from(band).powf(1.4);
            let step = width.clamp(area.size.y * 0.012, area.size.y * 0.03);
            pen.lines(coasts.iter().map(|coast| coast.thinned(step))).stroke(SHALLOWS.alpha(0.04), width);
        }
    })
}

fn graticule(pen: &Pen, bounds: Rect, pixel: f64) {
    // A screen of another shape sees past the map.
    let (centre, reach, spacing) = (bounds.centre(), bounds.size.x, bounds.size.x / 24.0);
    let offsets = (-24..=24).map(|line| f64::from(line) * spacing);
    let lines = offsets.flat_map(|at| [[point(at, -reach), point(at, reach)], [point(-reach, at), point(reach, at)]]);
    pen.lines(lines.map(|line| line.map(|end| centre + end))).stroke(CHART.alpha(0.05), pixel);
}

fn compass(pen: &Pen, centre: Point, radius: f64, pixel: f64) {
    for ring in [0.62, 0.7] {
        pen.circle(centre, radius * ring).stroke(CHART.alpha(0.16), pixel);
    }
    for (turn, length) in [(FRAC_PI_4, 0.58), (0.0, 1.0)] {
        for angle in (0..4).map(|quarter| turn + f64::from(quarter) * FRAC_PI_2) {
            let tip = centre + Point::polar(angle, radius * length);
            for (side, light) in [(-FRAC_PI_4, 0.32), (FRAC_PI_4, 0.12)] {
                let shoulder = centre + Point::polar(angle + side, radius * length * 0.2);
                pen.polygon([centre, shoulder, tip]).fill(OPEN_WATER.mix(CHART, light));
            }
        }
    }
}
