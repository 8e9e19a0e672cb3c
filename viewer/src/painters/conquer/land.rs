//! The political map. A leap changes most countries' owners, so all that does not depend on them is painted once for a
//! viewport, and a conquest repaints only the empires' colours and frontiers.

use fuelpit_conquer::Country;
use fuelpit_core::Seat;

use super::atlas::{Border, Lane, Territory};
use super::hatching::Hatching;
use super::sea::Sea;
use super::{Frame, NEUTRAL, art};
use crate::canvas::{Color, Surface, Viewport, point};

/// How far inland an empire's border glows, in CSS pixels.
const GLOW: f64 = 7.0;
/// How much darker than its empire's ground a country may be. Any more, and it could be taken for another empire's.
const SHADING: f64 = 0.06;
/// More would bury the map, so then only those of the country under the pointer are drawn.
const MOST_LANES: usize = 600;

#[derive(Default)]
pub(super) struct Land {
    sea: Sea,
    sheets: Option<Sheets>,
}

/// All show the last viewport.
struct Sheets {
    /// The sea, with every country neutral.
    base: Surface,
    /// What lies on an empire's ground: each country's shade, seams and coast.
    relief: Surface,
    /// Lanes and names.
    labels: Surface,
    map: Surface,
    /// By country, as `map` shows them. Empty until it has been drawn.
    owners: Vec<Option<Seat>>,
}

impl Land {
    pub(super) fn paint(&mut self, frame: &Frame) {
        let (viewport, view) = (frame.pen.viewport(), frame.scene.after().position());
        self.sheets = self.sheets.take().or_else(|| Sheets::new(viewport));
        let Some(sheets) = &mut self.sheets else { return };

        if sheets.owners.is_empty() || sheets.map.viewport() != viewport {
            sheets.prepare(frame, &mut self.sea);
        }
        let owners: Vec<_> = frame.atlas.iter().map(|(country, _)| view.owner(country)).collect();
        if owners != sheets.owners {
            sheets.compose(frame);
            sheets.owners = owners;
        }
        frame.pen.copy(&sheets.map);
    }
}

impl Sheets {
    fn new(viewport: Viewport) -> Option<Self> {
        let blank = || Surface::new(viewport);
        Some(Self { base: blank()?, relief: blank()?, labels: blank()?, map: blank()?, owners: Vec::new() })
    }

    fn prepare(&mut self, frame: &Frame, sea: &mut Sea) {
        for sheet in [&mut self.base, &mut self.relief, &mut self.labels] {
            sheet.look_at(frame.pen.viewport());
        }
        sea.paint(&self.base.pen(), frame.atlas, frame.sizes);
        Frame { pen: &self.base.pen(), ..*frame }.neutral_land();
        Frame { pen: &self.relief.pen(), ..*frame }.relief();
        Frame { pen: &self.labels.pen(), ..*frame }.labels();
        self.owners.clear();
    }

    fn compose(&mut self, frame: &Frame) {
        self.map.look_at(frame.pen.viewport());
        let pen = self.map.pen();
        let frame = Frame { pen: &pen, ..*frame };
        frame.empires();
        pen.atop(|| {
            pen.copy(&self.relief);
            frame.rim(&frame.frontiers());
        });
        pen.beneath(|| pen.copy(&self.base));
        pen.copy(&self.labels);
    }
}

/// From 0 to 1. Neighbours differ a little, as on a printed map.
fn shade(country: Country) -> f64 {
    f64::from(u32::from(country.0) * 37 % 11) / 10.0
}

fn neutral_ground(shade: f64) -> Color {
    NEUTRAL.darker(0.15 + 0.15 * shade)
}

fn ground(seat: Seat) -> Color {
    Color::of(seat).darker(0.15)
}

impl Frame<'_> {
    fn in_view(&self) -> Vec<(Country, &Territory)> {
        self.atlas.within(self.pen.viewport().area.grown(2.0 * self.sizes.em)).collect()
    }

    fn neutral_land(&self) {
        for (country, territory) in self.in_view() {
            let outline = self.pen.lines(territory.outlines());
            outline.fill(neutral_ground(shade(country))).stroke(NEUTRAL.lighter(0.2), 0.8 * self.sizes.pixel);
        }
    }

    fn relief(&self) {
        for (country, territory) in self.in_view() {
            let outline = self.pen.lines(territory.outlines()).fill(Color::NIGHT.alpha(SHADING * shade(country)));
            outline.stroke(Color::NIGHT.alpha(0.36), 0.8 * self.sizes.pixel);
        }
        self.rim(&self.atlas.coasts(self.pen.viewport().area.grown(self.sizes.em)));
    }

    fn labels(&self) {
        let Self { pen, atlas, sizes, .. } = *self;
        // A lane round the back of the globe stops at the edge, even on a screen that sees past it.
        if atlas.lanes.len() <= MOST_LANES {
            pen.rect(atlas.bounds).clip(|| atlas.lanes.iter().for_each(|lane| self.lane(lane, sizes.em * 0.085)));
        }
        self.in_view().into_iter().for_each(|(country, territory)| self.name(country, territory));
    }

    fn empires(&self) {
        let (view, countries) = (self.scene.after().position(), self.in_view());
        let density = self.sizes.pixel * self.pen.viewport().scale;
        for seat in (0..view.players.len() as u8).map(Seat) {
            let mut own = countries.iter().filter(|(country, _)| view.owner(*country) == Some(seat)).peekable();
            if let Some(tile) = own.peek().and_then(|_| Hatching::of(seat).tile(ground(seat), density)) {
                self.pen.pave(own.flat_map(|(_, territory)| territory.outlines()), &tile);
            }
        }
    }

    /// Each border between two owners, as one of its sides has it.
    fn frontiers(&self) -> Vec<&Border> {
        let view = self.scene.after().position();
        let mut frontiers = Vec::new();
        for (country, territory) in self.in_view() {
            let is_frontier =
                |border: &&Border| border.beyond.is_some_and(|other| view.owner(other) < view.owner(country));
            frontiers.extend(territory.borders.iter().filter(is_frontier));
        }
        frontiers
    }

    /// A dark line, with light on both sides.
    fn rim(&self, borders: &[&Border]) {
        let pixel = self.sizes.pixel;
        let glow = (GLOW * pixel).min(self.sizes.em * 0.5);
        let trace = |step| self.pen.lines(borders.iter().map(|border| border.thinned(step)));
        trace(1.5 * glow).stroke(Color::WHITE.alpha(0.09), 1.5 * glow);
        trace(2.0 * pixel).stroke(Color::WHITE.alpha(0.33), 0.45 * glow).stroke(Color::NIGHT.alpha(0.7), 0.7 * pixel);
    }

    fn lane(&self, lane: &Lane, width: f64) {
        for &curve in &lane.curves {
            art::lane(self.pen, curve, width);
            if lane.is_one_way {
                art::signpost(self.pen, curve, width);
            }
        }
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
    let shaded = |owner: Option<Seat>, shade| match owner {
        Some(seat) => ground(seat).darker(SHADING * shade),
        None => neutral_ground(shade),
    };
    for (index, &first) in owners.iter().enumerate() {
        for (&second, shade) in owners[..index].iter().flat_map(|second| [(second, 0.0), (second, 1.0)]) {
            let closest = crate::canvas::eyes::closest_pair(&[shaded(first, shade), shaded(second, 1.0 - shade)]);
            assert!(closest.distance >= 6.0, "{first:?} and {second:?}: {closest:?}");
        }
    }
}
