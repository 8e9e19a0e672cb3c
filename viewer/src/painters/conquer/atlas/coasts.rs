//! Grows a territory around each capital of a layout.
//!
//! A country has an arm to the middle of each link that can be a border, and claims the land that is nearer to its
//! arms than to any other's. Water parts it from the countries that it has no such link with. Last, one smooth
//! distortion of the whole plane makes straight borders wander without pulling neighbours apart.

use std::f64::consts::TAU;

use fuelpit_conquer::{Country, Map};

use super::{Corner, Territory};
use crate::canvas::{Point, point};
use crate::sorting::sort_by_number;

/// Units of the atlas to one link of the layout, which gives countries about the size that they have in the world.
const SCALE: f64 = 160.0;
/// A longer link is a sea lane.
const LONGEST_BORDER_LINK: f64 = 2.2;
/// A link that passes closer than this to another capital is a sea lane too.
const CLEARANCE: f64 = 0.33;
/// How far land extends from an arm.
const REACH: f64 = 0.6;
const STRAIT: f64 = 0.15;

/// An outline is found along this many rays from the capital, and has a few corners between each two.
const RAYS: u32 = 90;
const CORNERS_PER_RAY: u32 = 2;

struct Claim {
    capital: Point,
    /// The countries that it borders, and the tips of its arms towards them.
    arms: Vec<(Country, Point)>,
}

pub(super) fn territories(map: &Map, capitals: &[Point]) -> Vec<Territory> {
    let mut claims: Vec<Claim> = capitals.iter().map(|&capital| Claim { capital, arms: Vec::new() }).collect();
    for [a, b] in border_links(map, capitals) {
        let middle = capitals[a.index()].towards(capitals[b.index()], 0.5);
        claims[a.index()].arms.push((b, middle));
        claims[b.index()].arms.push((a, middle));
    }
    let territory = |(country, claim): (Country, &Claim)| {
        let is_near = |other: &Claim| (other.capital - claim.capital).length() < claim.span() + other.span() + STRAIT;
        let rivals = map.countries().zip(&claims).filter(|&(other, claim)| other != country && is_near(claim));
        claim.territory(&rivals.collect::<Vec<_>>())
    };
    map.countries().zip(&claims).map(territory).collect()
}

/// As many links as can be drawn without crossing, shortest first.
fn border_links(map: &Map, capitals: &[Point]) -> Vec<[Country; 2]> {
    let line = |link: [Country; 2]| link.map(|country| capitals[country.index()]);
    let length = |link| (line(link)[0] - line(link)[1]).length();
    let mut links: Vec<[Country; 2]> = super::routes::linked_pairs(map).collect();
    links.retain(|&link| length(link) < LONGEST_BORDER_LINK);
    sort_by_number(&mut links, |&link| length(link));

    let mut borders: Vec<[Country; 2]> = Vec::new();
    for link in links {
        let mut others = map.countries().filter(|country| !link.contains(country));
        let is_clear = others.all(|other| distance_to_line(capitals[other.index()], line(link)) > CLEARANCE);
        if is_clear && !borders.iter().any(|&border| cross(line(border), line(link))) {
            borders.push(link);
        }
    }
    borders
}

impl Claim {
    /// The furthest that its land can be from the capital.
    fn span(&self) -> f64 {
        REACH + self.arms.iter().map(|&(_, tip)| (tip - self.capital).length()).fold(0.0, f64::max)
    }

    /// Arms that stop short of each other leave a border that runs square to their link.
    fn distance(&self, at: Point) -> f64 {
        let to_arm =
            |&(_, tip): &(Country, Point)| distance_to_line(at, [self.capital, self.capital.towards(tip, 0.6)]);
        self.arms.iter().map(to_arm).fold((at - self.capital).length(), f64::min)
    }

    /// `Err` holds what is at the point instead of this claim's land.
    fn survey(&self, at: Point, rivals: &[(Country, &Self)]) -> Result<(), Option<Country>> {
        let distance = self.distance(at);
        let borders = |rival| self.arms.iter().any(|&(neighbour, _)| neighbour == rival);
        let mut nearer = None;
        for &(rival, claim) in rivals {
            match claim.distance(at) - distance {
                lead if lead < STRAIT && !borders(rival) => return Err(None),
                lead if lead < 0.0 => nearer = Some(rival),
                _ => {}
            }
        }
        if nearer.is_none() && distance < REACH { Ok(()) } else { Err(nearer) }
    }

    /// Where the land ends in one direction.
    fn edge(&self, angle: f64, rivals: &[(Country, &Self)]) -> Corner {
        let direction = Point::polar(angle, 1.0);
        let (mut length, mut step, mut beyond) = (0.0, 0.2, None);
        while step > 0.002 {
            match self.survey(self.capital + direction * (length + step), rivals) {
                Ok(()) => length += step,
                Err(found) => (step, beyond) = (step / 2.0, found),
            }
        }
        Corner { at: self.capital + direction * length, beyond }
    }

    fn territory(&self, rivals: &[(Country, &Self)]) -> Territory {
        let edges: Vec<Corner> =
            (0..RAYS).map(|ray| self.edge(TAU * f64::from(ray) / f64::from(RAYS), rivals)).collect();
        let mut outline = Vec::new();
        for (from, to) in edges.iter().zip(edges.iter().cycle().skip(1)) {
            let shares = (0..CORNERS_PER_RAY).map(|corner| f64::from(corner) / f64::from(CORNERS_PER_RAY));
            outline.extend(shares.map(|share| Corner { at: weather(from.at.towards(to.at, share)), ..*from }));
        }
        outline.push(outline[0]);

        // A coastal country grows out to sea, so its roomiest spot is some way from where it began.
        let room = |at: Point| outline.iter().map(|corner| (corner.at - at).length()).fold(f64::MAX, f64::min);
        let spots =
            edges.iter().step_by(6).flat_map(|edge| [0.1, 0.25, 0.4].map(|way| self.capital.towards(edge.at, way)));
        let rooms = spots.map(weather).map(|spot| (spot, room(spot)));
        let (capital, room) = rooms.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Territory::new(capital, room, vec![outline])
    }
}

/// From the layout to the atlas. Each ripple is a shear, which cannot fold the plane however strong it is.
fn weather(mut at: Point) -> Point {
    let (mut frequency, mut height) = (1.7, 0.13);
    for ripple in 0..16 {
        // Steps of the golden angle never line up.
        let angle = 2.399_963 * f64::from(ripple);
        let along = Point::polar(angle, 1.0);
        let phase = (at.x * along.x + at.y * along.y) * frequency + angle * 5.0;
        at = at + point(-along.y, along.x) * (phase.sin() * height);
        (frequency, height) = (frequency * 1.27, height * 0.815);
    }
    at * SCALE
}

fn distance_to_line(at: Point, [from, to]: [Point; 2]) -> f64 {
    let (line, offset) = (to - from, at - from);
    let share = (offset.x * line.x + offset.y * line.y) / (line.x * line.x + line.y * line.y).max(1e-12);
    (offset - line * share.clamp(0.0, 1.0)).length()
}

/// Lines that only meet at an end do not cross.
fn cross(a: [Point; 2], b: [Point; 2]) -> bool {
    let parts = |[from, to]: [Point; 2], ends: [Point; 2]| {
        let [first, second] = ends.map(|end| (to.x - from.x) * (end.y - from.y) - (to.y - from.y) * (end.x - from.x));
        first * second < 0.0
    };
    parts(a, b) && parts(b, a)
}
