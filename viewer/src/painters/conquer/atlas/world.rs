//! The real shapes of the world map's countries.

use std::collections::BTreeMap;

use fuelpit_conquer::{Country, Map};

use super::{Corner, Territory};
use crate::canvas::{Point, point};

const SHAPES: &str = include_str!("world.txt");

type Spot = [i32; 2];

struct Shape {
    code: &'static str,
    capital: Spot,
    room: i32,
    outlines: Vec<Vec<Spot>>,
}

/// `None` unless the map has just the world's countries. Its links may differ.
pub(super) fn territories(map: &Map) -> Option<Vec<Territory>> {
    let shapes: Vec<Shape> = SHAPES.lines().filter(|line| !line.starts_with('#')).map(read).collect::<Option<_>>()?;
    if !shapes.iter().map(|shape| shape.code).eq(map.countries().map(|country| map.code(country))) {
        return None;
    }

    // Every outline runs clockwise, so two neighbours walk their common edges in opposite directions.
    let mut walkers: BTreeMap<[Spot; 2], Country> = BTreeMap::new();
    for (country, shape) in map.countries().zip(&shapes) {
        let edges = shape.outlines.iter().flat_map(|outline| outline.windows(2));
        walkers.extend(edges.map(|edge| ([edge[0], edge[1]], country)));
    }
    let territory = |(country, shape): (Country, &Shape)| {
        let corners = |outline: &Vec<Spot>| {
            let beyond = |from, to| walkers.get(&[to, from]).copied().filter(|&other| other != country);
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            edges.map(|(&from, &to)| Corner { at: locate(from), beyond: beyond(from, to) }).collect()
        };
        Territory::new(locate(shape.capital), shape.room.into(), shape.outlines.iter().map(corners).collect())
    };
    Some(map.countries().zip(&shapes).map(territory).collect())
}

fn read(line: &'static str) -> Option<Shape> {
    let (code, rest) = line.split_once('|')?;
    let numbers = |field: &str| field.split(' ').map(|number| number.parse().ok()).collect::<Option<Vec<i32>>>();
    let fields: Vec<Vec<i32>> = rest.split('|').map(numbers).collect::<Option<_>>()?;
    let (circle, outlines) = fields.split_first()?;
    let [x, y, room] = circle[..].try_into().ok()?;
    Some(Shape { code, capital: [x, y], room, outlines: outlines.iter().map(|steps| walk(steps)).collect() })
}

/// Adds up the steps, and returns to the start.
fn walk(steps: &[i32]) -> Vec<Spot> {
    let mut spot = [0, 0];
    let step = |[dx, dy]: &Spot| {
        spot = [spot[0] + dx, spot[1] + dy];
        spot
    };
    let mut outline: Vec<Spot> = steps.as_chunks().0.iter().map(step).collect();
    outline.extend(outline.first().copied());
    outline
}

fn locate([x, y]: Spot) -> Point {
    point(x.into(), y.into())
}
