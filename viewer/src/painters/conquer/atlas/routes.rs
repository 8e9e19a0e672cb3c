//! The lines from one country to another: sea lanes, and the paths of armies.

use fuelpit_conquer::{Country, Map};

use super::Atlas;
use crate::canvas::{Point, point};

/// A link that is drawn, because its countries do not touch or because it goes only one way.
pub(crate) struct Lane {
    pub(crate) ends: [Country; 2],
    pub(crate) is_one_way: bool,
    /// Two, if it goes round the back of the globe.
    pub(crate) curves: Vec<Curve>,
}

/// A line that bows to its left, so that the way there and the way back differ.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    pub(crate) from: Point,
    pub(crate) to: Point,
    /// How far the middle strays, as a share of the length.
    pub(crate) bow: f64,
}

impl Curve {
    pub(crate) fn at(self, share: f64) -> Point {
        let chord = self.to - self.from;
        self.from + chord * share + point(chord.y, -chord.x) * (4.0 * self.bow * share * (1.0 - share))
    }

    pub(crate) fn length(self) -> f64 {
        (self.to - self.from).length()
    }
}

/// Each two countries that have a link, once, in the direction of the link if there is only one.
pub(super) fn linked_pairs(map: &Map) -> impl Iterator<Item = [Country; 2]> {
    let links = map.countries().flat_map(|from| map.links(from).iter().map(move |&to| [from, to]));
    links.filter(|&[from, to]| from < to || !map.has_link(to, from))
}

impl Atlas {
    /// From capital to capital.
    pub(crate) fn march(&self, from: Country, to: Country) -> Vec<Curve> {
        curves(self[from].capital, self[to].capital, self.wrap(from, to), 0.13)
    }

    pub(super) fn chart_lanes(&self, map: &Map) -> Vec<Lane> {
        let lane = |ends @ [from, to]: [Country; 2]| {
            let is_one_way = !map.has_link(to, from);
            let touches = self[from].touches(to) && self[to].touches(from);
            (is_one_way || !touches).then(|| Lane { ends, is_one_way, curves: self.crossing(from, to) })
        };
        linked_pairs(map).filter_map(lane).collect()
    }

    /// A short way from shore to shore, with each end set a little inland to show whose it is.
    fn crossing(&self, from: Country, to: Country) -> Vec<Curve> {
        let wrap = self.wrap(from, to);
        let nearest = |country: Country, target: Point| {
            let shore = self[country].outlines().flatten();
            shore.min_by(|&a, &b| (a - target).length().total_cmp(&(b - target).length())).unwrap_or(target)
        };
        // Looking across from each side in turn finds one without trying every pair of corners.
        let (mut start, mut end) = (self[from].capital, self[to].capital);
        for _ in 0..2 {
            start = nearest(from, end + wrap);
            end = nearest(to, start - wrap);
        }
        let inland = |shore: Point, country: Country| {
            let capital = self[country].capital;
            let port = shore.towards(capital, (self.usual_room * 0.35 / (capital - shore).length()).min(0.6));
            // From an outlying island, the way to the capital is over water.
            if self[country].contains(port) { port } else { shore }
        };
        curves(inland(start, from), inland(end, to), wrap, 0.08)
    }

    /// What to add to the destination to take the short way round the globe.
    fn wrap(&self, from: Country, to: Country) -> Point {
        let turns = ((self[from].capital.x - self[to].capital.x) / self.bounds.size.x).round();
        if self.is_globe { point(turns * self.bounds.size.x, 0.0) } else { Point::ZERO }
    }
}

/// A way round the back is drawn twice: leaving by one edge, and arriving by the other.
fn curves(from: Point, to: Point, wrap: Point, bow: f64) -> Vec<Curve> {
    let leaving = Curve { from, to: to + wrap, bow };
    if wrap == Point::ZERO { vec![leaving] } else { vec![leaving, Curve { from: from - wrap, to, bow }] }
}
