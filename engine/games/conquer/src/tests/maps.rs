use fuelpit_core::conformance::original_file;
use fuelpit_core::{Seat, Seats};

use super::{map, on_map, start};
use crate::{Country, Map, Settings};

fn links(map: &Map) -> impl Iterator<Item = (Country, Country)> {
    map.countries().flat_map(|from| map.links(from).iter().map(move |&to| (from, to)))
}

fn one_way_links(map: &Map) -> Vec<[&str; 2]> {
    links(map).filter(|&(from, to)| !map.has_link(to, from)).map(|(from, to)| [map.code(from), map.code(to)]).collect()
}

/// Panics unless every country can reach every other.
fn longest_shortest_path(map: &Map) -> u32 {
    map.countries().flat_map(|from| map.distances([from])).map(Option::unwrap).max().unwrap()
}

#[test]
fn the_world_has_real_borders_and_sea_links() {
    let world = map("world");
    let neighbours = |code| world.links(world.find(code).unwrap()).iter().map(|&to| world.name(to)).collect::<Vec<_>>();
    assert_eq!(neighbours("BO"), ["Argentina", "Brazil", "Chile", "Peru", "Paraguay"]);
    assert_eq!(neighbours("LS"), ["South Africa"]);
    assert_eq!(neighbours("IS"), ["United Kingdom", "Greenland", "Norway"]);
    assert_eq!(world.countries().last().map(|country| world.name(country)), Some("Zimbabwe"));
}

#[test]
fn the_built_in_maps_are_two_way_and_seat_twenty() {
    for name in ["world", "small"] {
        let game = start(&on_map(name), 20, 0).unwrap();
        assert!(one_way_links(game.map()).is_empty(), "{:?}", one_way_links(game.map()));
    }
}

#[test]
fn turning_a_generated_map_by_one_sector_takes_each_seat_to_the_next() {
    for (seats, size) in (2..=20).flat_map(|seats| [3, 4, 16, 50].map(|size| (seats, size))) {
        let settings = Settings { countries_per_seat: size.into(), initial_countries: 2, ..on_map("generated") };
        let game = start(&settings, seats.into(), u128::from(seats * size)).unwrap();
        let (map, view) = (game.map(), game.position());
        let turned = |country: Country| Country((country.0 + size) % (seats * size));
        assert_eq!(map.countries().len(), usize::from(seats * size));
        assert!(links(map).all(|(from, to)| from != to && map.has_link(turned(from), turned(to))));
        assert!(one_way_links(map).is_empty() && map.distances([Country(0)]).iter().all(Option::is_some));
        assert!(map.countries().map(|country| map.code(country)).is_sorted());
        for seat in Seats::all(seats.into()).iter() {
            let next = Seat((seat.0 + 1) % seats as u8);
            assert!(view.countries_of(seat).map(turned).eq(view.countries_of(next)), "{seats} seats");
        }
    }
}

#[test]
fn generated_maps_differ_by_seed() {
    let [first, second] = [1, 2].map(|seed| start(&on_map("generated"), 4, seed).unwrap());
    assert_ne!(first.map(), second.map());
}

/// The original's maps have no licence, so they are not in this repository.
#[test]
fn the_original_maps_read_as_they_did_there() {
    let files = ["conquer/conquer2_map.txt", "conquer/conquer_map.txt", "conquer/map.txt"].map(original_file);
    let [Some(competition), Some(first), Some(ring)] = files else { return };
    let maps = [competition, first, ring].map(|text| map(&text));
    let facts = |map: &Map| {
        let mut neighbours: Vec<usize> = map.countries().map(|country| map.links(country).len()).collect();
        neighbours.sort_unstable();
        let range = neighbours[0]..=neighbours[neighbours.len() - 1];
        (neighbours.len(), links(map).count(), range, longest_shortest_path(map))
    };
    assert_eq!(maps.each_ref().map(facts), [(177, 739, 1..=16, 20), (36, 126, 1..=6, 10), (5, 10, 2..=2, 2)]);
    assert_eq!(maps.each_ref().map(one_way_links), [vec![["NO", "IS"]], vec![], vec![]]);

    let [competition, first, ring] = &maps;
    let number = |map: &Map, code| map.find(code).unwrap().0;
    assert_eq!(["AE", "AF", "CN", "GB", "US", "ZZ"].map(|code| number(competition, code)), [0, 1, 33, 57, 165, 176]);
    assert_eq!([number(first, "AF"), number(first, "WO"), number(ring, "A"), number(ring, "E")], [0, 35, 0, 4]);
    let neighbours = |from| competition.links(Country(from)).iter().map(|to| to.0).collect::<Vec<_>>();
    let expected = [vec![121, 137], vec![50, 55, 73, 78, 117, 118], vec![20, 25, 37, 109, 135]];
    assert_eq!([0, 57, 165].map(neighbours), expected);
}
