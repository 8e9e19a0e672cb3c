use fuelpit_core::StateHash;

use super::{Sketch, sketch};
use crate::{Event, Rules, Runaway, World};

/// The limit that ends a game, and the number of ticks that it lasts. Recording events must change neither.
fn fate(game: Sketch, level: &str) -> (Option<Runaway>, u32) {
    let (mut quiet, mut events) = (game.start(level), Vec::new());
    let mut recorded = quiet.clone();
    while !quiet.is_over() {
        quiet.advance(&[]);
        events.clear();
        recorded.advance_recording(&[], &mut events);
    }
    assert_eq!((StateHash::of(&quiet), quiet.wins()), (StateHash::of(&recorded), vec![Some(false)]));
    assert_eq!(events.last().copied(), quiet.runaway().map(Event::Stopped));
    (quiet.runaway(), quiet.tick())
}

#[test]
fn sprites_that_double_in_each_tick_end_the_game() {
    for header in ["", "schedule=simultaneous", "dialect=schaul"] {
        // 2^14 is the first power of two past 10,000.
        let game = Sketch { header, ..sketch("b > Passive", "b ANY > cloneSprite") };
        assert_eq!(fate(game, "Ab"), (Some(Runaway::Sprites), 14), "{header}");
    }
}

#[test]
fn timers_that_pile_up_end_the_game() {
    let game = sketch("", "avatar ANY > addTimer timer=5000 ftype=killAll stype=wall repeat=100");
    assert_eq!(fate(game, "A"), (Some(Runaway::Timers), 101));
}

#[test]
fn resources_that_are_handed_down_without_end_stop_the_game() {
    let sprites: String = (0..50).map(|n| format!("r{n} > Resource; ")).collect();
    let gifts: String = (0..50).map(|n| format!("b TIME > changeResource resource=r{n}; ")).collect();
    // Each of 11 sprites that hold 50 things turns into 100 that do.
    let rules = gifts + "avatar ANY > transformToAll stype=b stypeTo=c repeat=100";
    let game = sprites + "b > Passive; c > Passive";
    assert_eq!(fate(sketch(&game, &rules), "Abbbbbbbbbbb"), (Some(Runaway::Holdings), 1));
}

#[test]
fn a_pile_of_sprites_that_all_collide_ends_the_game() {
    for header in ["", "schedule=simultaneous"] {
        let game = Sketch { header, ..sketch("b > Passive; s > SpawnPoint stype=b", "b b > halfSpeed repeat=100") };
        let level = format!("A{}", "s".repeat(if header.is_empty() { 20 } else { 199 }));
        assert_eq!(fate(game, &level).0, Some(Runaway::WorkInTick), "{header}");
    }
}

#[test]
fn a_game_that_is_heavy_in_every_tick_ends_early() {
    let level = format!("A{}", vec!["w".repeat(99); 100].join("/"));
    let mut state = sketch("", "wall ANY > killIfFromAbove repeat=30").start(&level);
    // Most of the allowance is spent in advance, so that the test is quick.
    state.board.work = 390_000_000;
    assert_eq!(state.after("......").runaway(), Some(Runaway::WorkInGame));
}

#[test]
fn texts_past_a_limit_are_refused() {
    let lines = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<Vec<_>>().join("; ");
    let problem = |sprites: &str, rules: &str| Rules::parse(&sketch(sprites, rules).text()).unwrap_err().to_string();
    let nested = lines(17, |depth| format!("{}t{depth} > Passive", " ".repeat(depth)));
    assert_eq!(problem(&nested, ""), "line 19: this passes the limit of 16 levels of nesting");
    assert_eq!(
        problem(&lines(255, |n| format!("t{n} > Passive")), ""),
        "line 257: this passes the limit of 256 sprite types"
    );
    let rules = lines(1001, |_| "avatar wall > stepBack".into());
    assert_eq!(problem("", &rules), "line 1005: this passes the limit of 1,000 interactions");
    assert_eq!(problem(&" ".repeat(131_072), ""), "line 1: this passes the limit of 128 KiB of text");

    let problem = |level: String| World::new(Rules::parse("BasicGame").unwrap(), &level).unwrap_err().to_string();
    assert_eq!(problem("w".repeat(201)), "line 1: this passes the limit of 200 columns");
    assert_eq!(problem("w\n".repeat(201)), "line 201: this passes the limit of 200 rows");
    assert_eq!(problem(("w".repeat(200) + "\n").repeat(51)), "line 51: this passes the limit of 10,000 sprites");
}
