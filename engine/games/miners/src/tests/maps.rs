use fuelpit_core::Seed;

use super::*;
use crate::Grid;
use crate::map::generate;

fn tiles_and_total(map: &Map, resource: Resource) -> (usize, u32) {
    let amounts = || map.deposits.iter().filter(|deposit| deposit.resource == resource).map(|deposit| deposit.amount);
    (amounts().count(), amounts().sum())
}

#[test]
fn seeds_give_the_maps_of_the_original() {
    let maps = [
        (0, 498, (51, 23), (5, 12), (138, 1592), (52, 366), ((9, 15), 20), 0xd38b_cedf),
        (1, 434, (52, 23), (5, 8), (152, 1734), (50, 332), ((15, 20), 20), 0xa87a_6df8),
        (120, 531, (49, 24), (6, 9), (138, 1600), (42, 302), ((10, 11), 24), 0xfd5a_a714),
        (4_294_967_301, 440, (51, 25), (3, 11), (106, 1238), (66, 476), ((15, 23), 11), 0x809a_72a8),
    ];
    for (seed, length, size, (x, y), ore, fuel, (first_tile, amount), checksum) in maps {
        let map = generate(&Settings::default(), Seed(seed));
        assert_eq!((map.length, (map.width, map.height)), (length, size));
        assert_eq!(map.bases, [Pos::new(x, y), Pos::new(size.0 as i32 - 1 - x, y)]);
        assert_eq!([tiles_and_total(&map, Resource::Ore), tiles_and_total(&map, Resource::Fuel)], [ore, fuel]);
        assert!(map.deposits.contains(&Deposit {
            pos: Pos::new(first_tile.0, first_tile.1),
            resource: Resource::Ore,
            amount
        }));

        let letter = |resource| if resource == Resource::Ore { 'O' } else { 'F' };
        let entry = |d: &Deposit| format!("{},{},{},{};", d.pos.x, d.pos.y, letter(d.resource), d.amount);
        assert_eq!(crc32fast::hash(map.deposits.iter().map(entry).collect::<String>().as_bytes()), checksum);
    }
}

#[test]
fn a_thousand_maps_have_the_totals_of_the_original_and_a_route_between_the_bases() {
    let maps: Vec<Map> = (0..1000).map(|seed| generate(&Settings::default(), Seed(seed))).collect();
    let summary = |resource| {
        let totals = || maps.iter().map(|map| tiles_and_total(map, resource).1);
        (totals().min().unwrap(), totals().max().unwrap(), (totals().sum::<u32>() + 500) / 1000)
    };
    assert_eq!([summary(Resource::Ore), summary(Resource::Fuel)], [(888, 1988, 1379), (218, 576, 379)]);

    for map in &maps {
        let mut unvisited = Grid::new(map.width, map.height, true);
        map.deposits.iter().for_each(|deposit| unvisited[deposit.pos] = false);
        let mut frontier = vec![map.bases[0]];
        while let Some(pos) = frontier.pop() {
            frontier.extend(
                pos.neighbours().into_iter().filter(|&next| unvisited.get_mut(next).is_some_and(std::mem::take)),
            );
        }
        assert!(!unvisited[map.bases[1]]);
    }
}

#[test]
fn a_secret_length_leaves_the_map_as_it_is() {
    let mut settings = Settings::default();
    settings.length.secret = true;
    let (open, secret) = (generate(&Settings::default(), Seed(0)), generate(&settings, Seed(0)));
    assert_eq!(secret.deposits, open.deposits);
    // 400 + 201 x the first word of `openssl enc -chacha20` for this seed and purpose, over 2^32.
    assert_eq!(secret.length, 479);
}

#[test]
fn the_start_is_as_in_the_rules() {
    let game = Miners::new(&Settings::default(), 2, Seed(0)).unwrap();
    let ids = |ships: &mut dyn Iterator<Item = &Ship>| ships.map(|ship| ship.id.0).collect::<Vec<_>>();
    assert_eq!(ids(&mut game.players()[0].miners()), [3, 5, 7, 9, 11, 13, 15, 17, 19, 21]);
    assert_eq!(ids(&mut game.players()[1].fighters()), [24, 26, 28]);
    assert_eq!((game.view(ME).turn, game.view(ME).next_id, game.scores()), (1, Id(29), [350, 350]));
}
