//! Places the countries of a map that has no shapes, so that distances on the page follow those along its links.
//!
//! This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman, 2018). One unit is a link.

use std::collections::VecDeque;

use fuelpit_conquer::Map;
use fuelpit_core::{Rng, Seed};

use crate::canvas::{Point, Rect, point};

const SWEEPS: i32 = 40;
/// A descent can end in a fold, so small maps get several, up to about this many pairs in all.
const PAIRS_TO_SPEND: usize = 60_000;
const MOST_ATTEMPTS: usize = 12;
/// No two capitals end up much closer than this.
const ELBOW_ROOM: f64 = 0.75;
/// A round map is stretched towards the shape of a screen, but only so far.
const ASPECT: f64 = 2.0;
const MOST_STRETCH: f64 = 1.55;

struct Pair {
    ends: [usize; 2],
    /// Along the links, in whichever direction.
    distance: f64,
}

/// By country. The same map always gets the same layout.
pub(super) fn capitals(map: &Map) -> Vec<Point> {
    let mut rng = Rng::new(Seed(0), "layout");
    let mut pairs = pairs(map);
    let attempts = (PAIRS_TO_SPEND / pairs.len()).clamp(1, MOST_ATTEMPTS);
    let attempt = |_| {
        let places = descend(map.countries().len(), &mut pairs, &mut rng);
        (stress(&places, &pairs), places)
    };
    let (_, mut places) = (0..attempts).map(attempt).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    loosen(&mut places, &pairs);
    lay_flat(&mut places);
    for _ in 0..SWEEPS / 4 {
        pairs.iter().for_each(|pair| part(&mut places, pair, ELBOW_ROOM, 0.5));
    }
    places
}

/// Stress packs a densely linked region too tightly for borders. This lets it swell, heeding only what is near.
fn loosen(places: &mut [Point], pairs: &[Pair]) {
    let near: Vec<&Pair> = pairs.iter().filter(|pair| gap(places, pair) < 4.0 || pair.distance == 1.0).collect();
    for _ in 0..SWEEPS * 5 {
        for pair in &near {
            if pair.distance == 1.0 {
                pull(places, pair.ends, 1.0, 0.1);
            } else {
                part(places, pair, pair.distance.min(3.0) * 0.85, 0.08);
            }
        }
    }
}

/// Like [`pull`], but only ever apart.
fn part(places: &mut [Point], pair: &Pair, distance: f64, share: f64) {
    if gap(places, pair) < distance {
        pull(places, pair.ends, distance, share);
    }
}

fn pairs(map: &Map) -> Vec<Pair> {
    let reversed = map.reversed();
    let mut pairs = Vec::new();
    for from in map.countries() {
        // Breadth first over links in both directions, since a one-way link joins two countries as closely as any.
        let mut distances = vec![None; map.countries().len()];
        let mut queue = VecDeque::from([(from, 0.0)]);
        while let Some((country, distance)) = queue.pop_front() {
            if distances[country.index()].is_none() {
                distances[country.index()] = Some(distance);
                let neighbours = map.links(country).iter().chain(reversed.links(country));
                queue.extend(neighbours.map(|&next| (next, distance + 1.0)));
            }
        }
        let earlier = distances[..from.index()].iter().enumerate();
        pairs
            .extend(earlier.filter_map(|(to, &distance)| Some(Pair { ends: [from.index(), to], distance: distance? })));
    }
    pairs
}

fn descend(countries: usize, pairs: &mut [Pair], rng: &mut Rng) -> Vec<Point> {
    let mut coordinate = || f64::from(rng.next_u32()) / f64::from(u32::MAX);
    let mut places: Vec<Point> = (0..countries).map(|_| point(coordinate(), coordinate())).collect();
    for last in 1..pairs.len() {
        pairs.swap(last, rng.below(last as u32 + 1) as usize);
    }
    // At first even the furthest pair is set right in one step; by the end only neighbours are, and gently.
    let first_rate = pairs.iter().map(|pair| pair.distance.powi(2)).fold(1.0, f64::max);
    let decay = (0.03 / first_rate).powf(f64::from(SWEEPS - 1).recip());
    for rate in (0..SWEEPS).map(|sweep| first_rate * decay.powi(sweep)) {
        for pair in &*pairs {
            pull(&mut places, pair.ends, pair.distance, (rate / pair.distance.powi(2)).min(1.0));
        }
    }
    places
}

/// Moves two places this share of the way to being `distance` apart.
fn pull(places: &mut [Point], [a, b]: [usize; 2], distance: f64, share: f64) {
    let apart = places[a] - places[b];
    let length = apart.length().max(1e-9);
    let step = apart * (share * (length - distance) / length / 2.0);
    (places[a], places[b]) = (places[a] - step, places[b] + step);
}

fn gap(places: &[Point], pair: &Pair) -> f64 {
    (places[pair.ends[0]] - places[pair.ends[1]]).length()
}

fn stress(places: &[Point], pairs: &[Pair]) -> f64 {
    pairs.iter().map(|pair| (gap(places, pair) / pair.distance - 1.0).powi(2)).sum()
}

/// Turns the long axis to run from left to right, and stretches it.
fn lay_flat(places: &mut [Point]) {
    let middle = Rect::enclosing(places.iter().copied()).centre();
    // Doubling each angle makes opposite ends of the axis add up instead of cancelling.
    let doubled =
        places.iter().map(|&place| place - middle).map(|at| Point::polar(2.0 * at.angle(), at.length().powi(2)));
    let axis = doubled.fold(Point::ZERO, |sum, offset| sum + offset).angle() / 2.0;
    for place in &mut *places {
        *place = Point::polar((*place - middle).angle() - axis, (*place - middle).length());
    }
    let size = Rect::enclosing(places.iter().copied()).size + point(1.0, 1.0);
    let stretch = (ASPECT * size.y / size.x).clamp(1.0, MOST_STRETCH).sqrt();
    places.iter_mut().for_each(|place| *place = point(place.x * stretch, place.y / stretch));
}
