//! Where a map's countries lie. The rules know only links, so every shape is the painter's own.

mod coasts;
mod layout;
mod routes;
mod world;

use std::cell::RefCell;
use std::ops::Index;
use std::rc::Rc;

use fuelpit_conquer::{Country, Map};

pub(super) use self::routes::{Curve, Lane};
use crate::canvas::{Point, Rect, point};
use crate::sorting::sort_by_number;

/// The stage takes the shape of the atlas, so sea is added to one that is too tall or too flat for a screen.
const ASPECTS: [f64; 2] = [1.7, 2.5];

pub(super) struct Atlas {
    /// By country.
    territories: Vec<Territory>,
    /// The links that no shared border shows.
    pub(super) lanes: Vec<Lane>,
    pub(super) bounds: Rect,
    /// The median of the territories' `room`.
    pub(super) usual_room: f64,
    /// Whether east and west meet.
    is_globe: bool,
}

pub(super) struct Territory {
    /// Where its troops are shown.
    pub(super) capital: Point,
    /// From the capital to the nearest border.
    pub(super) room: f64,
    /// Its islands and holes. The last corner of each repeats the first.
    outlines: Vec<Vec<Corner>>,
    /// The same, cut where the country on the other side changes.
    pub(super) borders: Vec<Border>,
    pub(super) bounds: Rect,
}

pub(super) struct Border {
    /// `None` is water.
    pub(super) beyond: Option<Country>,
    line: Vec<Point>,
}

#[derive(Clone, Copy)]
struct Corner {
    at: Point,
    /// What lies across the edge from here to the next corner; `None` is water.
    beyond: Option<Country>,
}

impl Atlas {
    /// A layout takes a moment, and most of a painter's functions have no `self` to keep it in.
    pub(super) fn of(map: &Map) -> Rc<Self> {
        thread_local!(static LATEST: RefCell<Option<(Map, Rc<Atlas>)>> = const { RefCell::new(None) });
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(known, _)| known != map);
            Rc::clone(&latest.get_or_insert_with(|| (map.clone(), Rc::new(Self::new(map)))).1)
        })
    }

    fn new(map: &Map) -> Self {
        let world = world::territories(map);
        let is_globe = world.is_some();
        let territories = world.unwrap_or_else(|| coasts::territories(map, &layout::capitals(map)));
        let mut rooms: Vec<f64> = territories.iter().map(|territory| territory.room).collect();
        sort_by_number(&mut rooms, |&room| room);
        let land = Rect::enclosing(territories.iter().flat_map(|territory| territory.bounds.corners()));
        let size = land.grown(land.size.y * if is_globe { 0.015 } else { 0.06 }).size;
        let bounds =
            Rect::around(land.centre(), point(size.x.max(size.y * ASPECTS[0]), size.y.max(size.x / ASPECTS[1])));
        let mut atlas = Self { territories, lanes: Vec::new(), bounds, usual_room: rooms[rooms.len() / 2], is_globe };
        atlas.lanes = atlas.chart_lanes(map);
        atlas
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Country, &Territory)> {
        (0..).map(Country).zip(&self.territories)
    }

    /// Those that reach into an area.
    pub(super) fn within(&self, area: Rect) -> impl Iterator<Item = (Country, &Territory)> {
        self.iter().filter(move |(_, territory)| territory.bounds.overlaps(area))
    }

    /// The borders with water, of the countries that reach into an area.
    pub(super) fn coasts(&self, area: Rect) -> Vec<&Border> {
        self.within(area)
            .flat_map(|(_, territory)| &territory.borders)
            .filter(|border| border.beyond.is_none())
            .collect()
    }

    /// A small island also answers for the water around its capital, or nobody could point at it.
    pub(super) fn country_at(&self, at: Point) -> Option<Country> {
        let distance = |territory: &Territory| (territory.capital - at).length();
        let near = || self.iter().filter(|(_, territory)| distance(territory) < self.usual_room * 1.5);
        let inside = self.within(Rect::square(at, 0.0)).find(|(_, territory)| territory.contains(at));
        inside.or_else(|| near().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))).map(|(country, _)| country)
    }
}

impl Index<Country> for Atlas {
    type Output = Territory;

    fn index(&self, country: Country) -> &Territory {
        &self.territories[country.index()]
    }
}

impl Territory {
    fn new(capital: Point, room: f64, outlines: Vec<Vec<Corner>>) -> Self {
        let bounds = Rect::enclosing(outlines.iter().flatten().map(|corner| corner.at));
        let borders = outlines.iter().flat_map(|outline| Border::along(outline)).collect();
        Self { capital, room, outlines, borders, bounds }
    }

    pub(super) fn outlines(&self) -> impl Iterator<Item = impl Iterator<Item = Point>> {
        self.outlines.iter().map(|outline| outline.iter().map(|corner| corner.at))
    }

    fn edges(&self) -> impl Iterator<Item = (Corner, Point)> {
        self.outlines.iter().flat_map(|outline| outline.windows(2)).map(|edge| (edge[0], edge[1].at))
    }

    fn touches(&self, other: Country) -> bool {
        self.borders.iter().any(|border| border.beyond == Some(other))
    }

    /// A ray from inside crosses the outlines an odd number of times.
    fn contains(&self, at: Point) -> bool {
        let is_crossed = |&(Corner { at: from, .. }, to): &(Corner, Point)| {
            (from.y > at.y) != (to.y > at.y) && from.towards(to, (at.y - from.y) / (to.y - from.y)).x > at.x
        };
        self.edges().filter(is_crossed).count() % 2 == 1
    }
}

impl Border {
    fn along(outline: &[Corner]) -> Vec<Self> {
        let mut borders: Vec<Self> = Vec::new();
        for (from, to) in outline.iter().zip(&outline[1..]) {
            match borders.last_mut() {
                Some(border) if border.beyond == from.beyond => border.line.push(to.at),
                _ => borders.push(Self { beyond: from.beyond, line: vec![from.at, to.at] }),
            }
        }
        borders
    }

    /// Its ends, and points at least `step` apart. A wide stroke hides finer detail, and is slow at each corner.
    pub(super) fn thinned(&self, step: f64) -> Vec<Point> {
        let mut kept = self.line.clone();
        kept.dedup_by(|next, last| (*next - *last).length() < step);
        kept.extend(self.line.last());
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::painters::conquer::game_on;

    const STAR: &str = "Hub A B C D E F G H I\nA Hub\nB Hub\nC Hub\nD Hub\nE Hub\nF Hub\nG Hub\nH Hub\nI A\n";
    const CLIQUE: &str = "A B C D E F\nB A C D E F\nC A B D E F\nD A B C E F\nE A B C D F\nF A B C D E\n";

    #[test]
    fn every_link_is_a_border_or_a_lane_and_every_border_is_a_link() {
        let maps =
            [("world", 2), ("small", 2), ("generated", 2), ("generated", 20), ("A B\nB A", 2), (STAR, 2), (CLIQUE, 2)];
        for (source, seats) in maps {
            let game = game_on(source, seats);
            let (map, atlas) = (game.map(), Atlas::of(game.map()));
            for (from, territory) in atlas.iter() {
                assert_eq!(atlas.country_at(territory.capital), Some(from), "{source}");
                for to in map.countries() {
                    let has_lane = atlas.lanes.iter().any(|lane| [[from, to], [to, from]].contains(&lane.ends));
                    let is_linked = map.has_link(from, to) || map.has_link(to, from);
                    assert_eq!(has_lane || territory.touches(to), is_linked, "{source}: {from} and {to}");
                }
            }
        }
    }

    #[test]
    fn most_links_of_a_flat_map_become_borders() {
        for (source, seats) in [("small", 2), ("generated", 4), ("generated", 20)] {
            let game = game_on(source, seats);
            let links = game.map().countries().map(|country| game.map().links(country).len()).sum::<usize>() / 2;
            let lanes = Atlas::of(game.map()).lanes.len();
            assert!(lanes * 5 <= links, "{source}: {lanes} of {links}");
        }
    }

    #[test]
    fn only_the_pacific_lanes_cross_the_edge_of_the_world() {
        let game = game_on("world", 2);
        let atlas = Atlas::of(game.map());
        let split = atlas.lanes.iter().filter(|lane| lane.curves.len() == 2);
        let codes: Vec<_> = split.map(|lane| lane.ends.map(|country| game.map().code(country))).collect();
        assert_eq!(codes, [["CL", "NZ"], ["RU", "US"]]);
    }
}
