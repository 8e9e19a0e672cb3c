//! The political map. It changes only with a conquest, and then only around that country, so it is kept and patched.

use fuelpit_conquer::Country;
use fuelpit_core::Seat;

use super::atlas::{Lane, Territory};
use super::hatching::Hatching;
use super::sea::Sea;
use super::{Frame, NEUTRAL, art};
use crate::canvas::{Color, Point, Rect, Surface, Viewport, point};

/// How far inland an empire's border glows, in CSS pixels.
const GLOW: f64 = 7.0;
/// More would bury the map, so then only those of the country under the pointer are drawn.
const MOST_LANES: usize = 600;

#[derive(Default)]
pub(super) struct Land {
    sea: Sea,
    sheets: Option<Sheets>,
}

/// All show the last viewport.
struct Sheets {
    water: Surface,
    /// A patch is drawn here first: under a clip, a browser smooths edges differently, and the patch would show.
    draft: Surface,
    map: Surface,
    /// By country, as `map` shows them. Empty until it has been drawn.
    owners: Vec<Option<Seat>>,
}

impl Land {
    pub(super) fn paint(&mut self, frame: &Frame) {
        let (viewport, view) = (frame.pen.viewport(), frame.scene.after().position());
        self.sheets = self.sheets.take().or_else(|| Sheets::new(viewport));
        let Some(sheets) = &mut self.sheets else { return };

        let owners: Vec<_> = frame.atlas.iter().map(|(country, _)| view.owner(country)).collect();
        if sheets.owners.is_empty() || sheets.map.viewport() != viewport {
            [&mut sheets.water, &mut sheets.draft, &mut sheets.map]
                .into_iter()
                .for_each(|sheet| sheet.look_at(viewport));
            self.sea.paint(&sheets.water.pen(), frame.atlas, frame.sizes);
            sheets.patch(frame, viewport.area);
        } else if owners != sheets.owners {
            let has_changed = |country: Country| owners[country.index()] != sheets.owners[country.index()];
            let changed = frame.atlas.iter().filter(|&(country, _)| has_changed(country));
            let area = Rect::enclosing(changed.flat_map(|(_, territory)| territory.bounds.corners()));
            sheets.patch(frame, on_whole_pixels(area.grown((GLOW + 2.0) * frame.sizes.pixel), viewport));
        }
        sheets.owners = owners;
        frame.pen.copy(&sheets.map);
    }
}

impl Sheets {
    fn new(viewport: Viewport) -> Option<Self> {
        let blank = || Surface::new(viewport);
        Some(Self { water: blank()?, draft: blank()?, map: blank()?, owners: Vec::new() })
    }

    fn patch(&self, frame: &Frame, area: Rect) {
        let (draft, map) = (self.draft.pen(), self.map.pen());
        draft.copy(&self.water);
        Frame { pen: &draft, ..*frame }.political_map(area);
        map.rect(area).clip(|| map.copy(&self.draft));
    }
}

/// A patch that ended within a pixel would leave a seam.
fn on_whole_pixels(area: Rect, viewport: Viewport) -> Rect {
    let snapped = |corner: Point| {
        let pixels = (corner - viewport.area.origin) * viewport.scale;
        viewport.area.origin + point(pixels.x.round(), pixels.y.round()) * viewport.scale.recip()
    };
    Rect::enclosing(area.corners().map(snapped))
}

/// Its ends, and points at least `step` apart. A wide stroke hides finer detail, and is slow to draw at each corner.
fn thinned(line: &[Point], step: f64) -> Vec<Point> {
    let mut kept = line.to_vec();
    kept.dedup_by(|next, last| (*next - *last).length() < step);
    kept.extend(line.last());
    kept
}

/// A country's colour. An empire's shades, from 0 to 1, stay close, so that none is taken for another empire's.
fn ground(owner: Option<Seat>, shade: f64) -> Color {
    owner.map_or(NEUTRAL.darker(0.15 + 0.15 * shade), |seat| Color::of(seat).darker(0.15 + 0.05 * shade))
}

impl Frame<'_> {
    fn political_map(&self, area: Rect) {
        let Self { pen, atlas, sizes, .. } = *self;
        for (country, territory) in atlas.within(area.grown(sizes.pixel)) {
            self.country(country, territory);
        }
        // A lane round the back of the globe stops at the edge, even on a screen that sees past it.
        if atlas.lanes.len() <= MOST_LANES {
            pen.rect(atlas.bounds).clip(|| atlas.lanes.iter().for_each(|lane| self.lane(lane, sizes.em * 0.085)));
        }
        atlas.within(area.grown(2.0 * sizes.em)).for_each(|(country, territory)| self.name(country, territory));
    }

    fn lane(&self, lane: &Lane, width: f64) {
        for &curve in &lane.curves {
            art::lane(self.pen, curve, width);
            if lane.is_one_way {
                art::signpost(self.pen, curve, width);
            }
        }
    }

    fn country(&self, country: Country, territory: &Territory) {
        let (pen, pixel, view) = (self.pen, self.sizes.pixel, self.scene.after().position());
        let owner = view.owner(country);
        // Neighbours differ a little in shade, as on a printed map.
        let shade = f64::from(u32::from(country.0) * 37 % 11) / 10.0;
        let fill = ground(owner, shade);
        let seam = if owner.is_some() { fill.darker(0.45) } else { NEUTRAL.lighter(0.2) };
        let outline = pen.lines(territory.outlines()).fill(fill).stroke(seam, 0.8 * pixel);
        let Some(seat) = owner else { return };
        let color = Color::of(seat);
        outline.clip(|| {
            Hatching::of(seat).paint(pen, territory.bounds, pixel);
            let frontier = territory.borders(|beyond| beyond.is_none_or(|other| view.owner(other) != owner));
            let glow = (GLOW * pixel).min(self.sizes.em * 0.5);
            let trace = |step| pen.lines(frontier.iter().map(|stretch| thinned(stretch, step)));
            trace(1.5 * glow).stroke(color.alpha(0.45), 1.5 * glow);
            trace(2.0 * pixel).stroke(color.lighter(0.3), 0.45 * glow).stroke(Color::NIGHT.alpha(0.7), 0.7 * pixel);
        });
    }

    /// The name where it fits, or else the code, so that zooming in brings more of them.
    fn name(&self, country: Country, territory: &Territory) {
        let (map, height) = (self.scene.after().map(), (self.sizes.em * 0.68).max(8.0 * self.sizes.pixel));
        let fits = |text: &&str| text.chars().count() as f64 * height * 0.26 < territory.room;
        let Some(text) = [map.name(country), map.code(country)].into_iter().find(fits) else { return };
        if territory.room > self.sizes.em * 0.7 + height {
            let at = territory.capital + point(0.0, self.sizes.em * 0.55 + height * 0.8);
            self.pen.faded(0.72, || self.pen.text(text, at, height, Color::WHITE));
        }
    }

    /// Picks out the country under the pointer, and those that it links to.
    pub(super) fn highlight(&self) {
        let Some(country) = self.scene.pointer.and_then(|at| self.atlas.country_at(at)) else { return };
        let trace = |country: Country| self.pen.lines(self.atlas[country].outlines());
        for &neighbour in self.scene.after().map().links(country) {
            trace(neighbour).fill(Color::WHITE.alpha(0.14)).stroke(Color::WHITE.alpha(0.5), self.sizes.pixel);
        }
        trace(country).fill(Color::WHITE.alpha(0.3)).stroke(Color::WHITE, 2.0 * self.sizes.pixel);
        for lane in self.atlas.lanes.iter().filter(|lane| lane.ends.contains(&country)) {
            self.lane(lane, self.sizes.em * 0.15);
        }
    }
}

#[test]
fn eight_empires_and_neutral_land_stay_apart_for_colour_blind_eyes() {
    let owners = Vec::from_iter((0..8).map(|seat| Some(Seat(seat))).chain([None]));
    for (index, &first) in owners.iter().enumerate() {
        for (&second, shade) in owners[..index].iter().flat_map(|second| [(second, 0.0), (second, 1.0)]) {
            let closest = crate::canvas::eyes::closest_pair(&[ground(first, shade), ground(second, 1.0 - shade)]);
            assert!(closest.distance >= 6.0, "{first:?} and {second:?}: {closest:?}");
        }
    }
}
