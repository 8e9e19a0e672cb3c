use fuelpit_core::{SettingsError, StateHash};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{RING, map, on_map, start};
use crate::Country;

fn complaint(text: &str, seats: usize) -> (usize, String) {
    match start(&on_map(text), seats, 0) {
        Err(SettingsError::InFile { key: "map", line, problem }) => (line, problem),
        other => panic!("{text:?} gave {other:?}"),
    }
}

#[test]
fn countries_are_numbered_in_ascii_order_and_repeats_count_once() {
    let map = map("b Z Z a\nZ b\na b\n");
    assert_eq!(map.countries().map(|country| map.code(country)).collect::<Vec<_>>(), ["Z", "a", "b"]);
    assert_eq!(map.links(Country(2)), [Country(0), Country(1)]);
}

#[test]
fn a_file_gives_the_same_game_however_it_was_saved() {
    let clean = start(&on_map(RING), 3, 7).unwrap();
    let spellings = [
        RING.replace('\n', "\r\n"),
        RING.replace('\n', "\r"),
        format!("\u{feff}{RING}"),
        RING.replace(' ', "\t"),
        RING.replace(' ', "\u{a0} "),
        RING.replace(' ', ",").replace('\n', ",,\n"),
        RING.replace('\n', "  \n\n \t\n  "),
        RING.lines().map(|line| format!("\"{line}\"\n")).collect(),
        RING.trim_end().to_owned(),
        format!("# A ring\n{}", RING.replace('\n', " # and so on\n")),
        RING.lines().rev().collect::<Vec<_>>().join("\n"),
    ];
    for text in spellings {
        let game = start(&on_map(&text), 3, 7).unwrap();
        assert_eq!((game.map(), StateHash::of(&game)), (clean.map(), StateHash::of(&clean)), "{text:?}");
    }
}

#[test]
fn a_wrong_file_gets_its_line_and_the_cause() {
    let cases = [
        ("Peru Chile\r\n\r\nChile Pery\r\n", 3, "the neighbour 'Pery' has no line of its own; did you mean Peru?"),
        ("GB IE\nIE gb\n", 2, "the neighbour 'gb' has no line of its own; did you mean GB?"),
        ("A B\nB Atlantis\n", 2, "the neighbour 'Atlantis' has no line of its own"),
        ("A B\nB A\nA B\n", 3, "'A' already has line 1; list its links there"),
        ("A B\nB B A\n", 2, "'B' links to itself"),
        ("A B\nB A C\nC B\nD A\n", 4, "'D' cannot be reached from 'B'; links must lead from each country to all"),
        ("A B C\nB A\nC\n", 3, "'C' cannot reach 'A'; links must lead from each country to all"),
        ("A B\nB\u{1b}[2J A\n", 2, "'B\\u{1b}[2J' is not a code, which is up to 32 printable characters"),
        ("Boston,\"New York\"\n", 1, "'New York' is not a code, since it has a space; use _ instead"),
        ("\n\n", 1, "2 players need 2 countries, but the map ends here with 0"),
    ];
    for (text, line, problem) in cases {
        assert_eq!(complaint(text, 2), (line, problem.to_owned()));
    }
    assert_eq!(complaint(RING, 6), (5, "6 players need 6 countries, but the map ends here with 5".to_owned()));
}

#[test]
fn a_map_has_limits() {
    let ring = |countries: usize, links: usize| -> String {
        let line = |from| (0..=links).map(|step| format!("{} ", (from + step) % countries)).collect::<String>() + "\n";
        (0..countries).map(line).collect()
    };
    assert_eq!(map(&ring(1000, 20)).countries().len(), 1000);
    assert_eq!(complaint(&ring(1001, 1), 2), (1001, "a map can have at most 1,000 countries".to_owned()));
    assert_eq!(complaint(&ring(1000, 25), 2), (801, "a map can have at most 20,000 links".to_owned()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_a_connected_map_or_has_a_line_to_blame(
        text in "(A( [BC]){0,2}\n)?(B( [AC]){0,2}\n)?(C( [AB]){0,2}\n)?([A-Dé#, \t\n\u{feff}\0]{0,12}|\\PC{0,40})?\n",
    ) {
        match start(&on_map(&text), 2, 0) {
            Ok(game) => {
                let map = game.map();
                prop_assert!(map.countries().all(|from| map.distances([from]).iter().all(Option::is_some)));
            }
            Err(SettingsError::InFile { line, .. }) => prop_assert!((1..=text.lines().count()).contains(&line)),
            Err(other) => prop_assert!(false, "{other}"),
        }
    }

    #[test]
    fn a_written_map_reads_back(
        extra_links in prop::collection::vec(prop::collection::btree_set(0..26_u8, 0..5), 26),
        space in "[ \t]{1,3}",
        line_end in " ?(\n|\r\n){1,2}",
    ) {
        let code = |number: u8| char::from(b'A' + number).to_string();
        let (mut text, mut expected) = (String::new(), Vec::new());
        for (from, mut links) in (0..26).zip(extra_links) {
            links.insert((from + 1) % 26);
            links.remove(&from);
            let codes: Vec<String> = [from].iter().chain(links.iter().rev()).copied().map(code).collect();
            text.insert_str(0, &(codes.join(&space) + &line_end));
            expected.push(links.into_iter().map(|to| Country(to.into())).collect::<Vec<_>>());
        }
        let map = map(&text);
        prop_assert_eq!(map.countries().map(|from| map.links(from).to_vec()).collect::<Vec<_>>(), expected);
    }
}
