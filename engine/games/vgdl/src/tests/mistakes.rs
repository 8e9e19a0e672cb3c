use fuelpit_core::StateHash;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Sketch, sketch};
use crate::library::GAMES;
use crate::text::{class_names, effect_names};
use crate::{Action, Dialect, Dice, Rules, Severity, World};

fn found(game: Sketch) -> Vec<String> {
    let diagnostics = Rules::check(&game.text(), Dialect::Gvgai).diagnostics;
    diagnostics.iter().map(|diagnostic| format!("{:?} at {diagnostic}", diagnostic.severity)).collect()
}

#[test]
fn a_wrong_name_gets_its_line_and_the_nearest_right_one() {
    let game = Sketch {
        header: "dialect=shaul",
        sprites: "rock > Imovable; ghost > Chaser stype=avatr colour=RED",
        rules: "avatar rok > stepBack; avatar rock > stepback; ghost rock > killSprite scorechange=1",
        ends: "SpriteCount stype=rock",
    };
    let expected = [
        "Error at line 1: dialect is one of gvgai, schaul, rubenvereecken, not 'shaul'; did you mean schaul?",
        "Error at line 3: there is no sprite class 'Imovable'; did you mean Immovable?",
        "Error at line 4: the SpriteSet has no type 'avatr'; did you mean avatar?",
        "Warning at line 4: Chaser has no parameter 'colour'; did you mean color?",
        "Error at line 6: the SpriteSet has no type 'rok'; did you mean rock?",
        "Error at line 7: there is no effect 'stepback'; did you mean stepBack?",
        "Warning at line 8: killSprite has no parameter 'scorechange'; did you mean scoreChange?",
        "Error at line 10: there is no termination 'SpriteCount'; did you mean SpriteCounter?",
    ];
    assert_eq!(found(game), expected);
}

#[test]
fn other_mistakes_say_what_to_write() {
    let cases = [
        (sketch("m > Missile speed=fast", ""), "Warning at line 3: speed is ignored: it must be a number, not 'fast'"),
        (sketch("m > Missile speed=1e9", ""), "Error at line 3: speed must be from -1000 to 1000, not '1e9'"),
        (sketch("f > Flicker; m > Missile limit=2", ""), "Warning at line 4: Missile has no parameter 'limit'"),
        (sketch("rock Immovable", ""), "Error at line 3: this line needs a >, as in `name > Class key=value`"),
        (sketch("", "avatar wall > spawn"), "Error at line 5: spawn needs stype=TYPE"),
        (sketch("", "EOS TIME > killSprite"), "Error at line 5: one side of an interaction must be a sprite type"),
        (sketch("", "avatar wall > addTimer"), "Error at line 5: addTimer needs ftype=EFFECT"),
        (
            Sketch { header: "no_players=3", ..sketch("", "") },
            "Error at line 1: no_players must be from 1 to 2, not '3'",
        ),
    ];
    for (game, sentence) in cases {
        assert_eq!(found(game), [sentence]);
    }
    let first = |text| Rules::parse(text).unwrap_err().to_string();
    assert_eq!(first("\n\nwww"), "line 3: a description begins with BasicGame, not 'www'");
    assert!(first("BasicGame\n SpriteSet\n InteractonSet").ends_with("did you mean InteractionSet?"));
}

#[test]
fn continuous_physics_is_refused_by_name() {
    let games = [
        sketch("avatar > CarAvatar", ""),
        sketch("", "avatar wall > wallStop"),
        sketch("b > Passive physicstype=CONT", ""),
    ];
    for (game, name) in games.into_iter().zip(["3: CarAvatar", "5: wallStop", "3: physicstype 'CONT'"]) {
        assert_eq!(
            found(game),
            [format!("Error at line {name} needs continuous physics, and fuelpit plays only grid games")]
        );
    }
    assert!(Rules::parse("GameSpace").unwrap_err().message.starts_with("GameSpace and its ParameterSet"));
}

#[test]
fn a_mapping_to_no_type_spoils_only_the_levels_that_use_it() {
    let rules = Rules::parse("BasicGame\nLevelMapping\nx > wal").unwrap();
    assert!(World::new(rules.clone(), "Aw").is_ok());
    assert_eq!(
        World::new(rules, "A\nx").unwrap_err().to_string(),
        "line 2: 'x' has a mistake in the rules, at line 3: the SpriteSet has no type 'wal'; did you mean wall?"
    );
}

#[test]
fn ragged_rows_are_padded_or_cut_and_a_level_needs_its_avatars() {
    let rules = Rules::parse("BasicGame").unwrap();
    let checked = World::check(rules.clone(), "\nwww\nA\nw?ww\n \n\n");
    let world = checked.result.unwrap();
    assert_eq!(
        (world.columns(), world.rows(), world.block(), world.start(Dice::java(1)).number("wall")),
        (3, 3, 266, 5)
    );
    assert!(checked.diagnostics.iter().map(|it| (it.line, it.severity)).eq([(4, Severity::Warning); 2]));
    assert_eq!(World::new(rules, "www").unwrap_err().message, "the level has no avatar");
}

#[test]
fn the_way_that_a_file_was_saved_does_not_change_the_game() {
    let savings: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}{text}\n\n \n"),
        |text| text.trim_end().to_owned(),
        |text| if text.contains("BasicGame") { text.replace("    ", "\t").replace('\n', " \n") } else { text.into() },
    ];
    for game in GAMES {
        let end = |save: fn(&str) -> String| {
            let world = World::new(Rules::parse(&save(game.rules)).unwrap(), &save(game.levels[0])).unwrap();
            StateHash::of(&world.start(Dice::java(1)).after("RRDDXLLUUX"))
        };
        assert_eq!(savings.map(end), [end(str::to_owned); 5], "{}", game.name);
    }
}

#[test]
fn the_manual_names_every_class_and_effect() {
    let manual = include_str!("../../../../../docs/vgdl-language.md");
    let missing: Vec<_> =
        class_names().chain(effect_names()).filter(|name| !manual.contains(&format!("`{name}`"))).collect();
    assert_eq!(missing, [""; 0]);
}

/// Whatever loads must also play.
fn read_and_play(text: &str, level: &str, dialect: Dialect) -> bool {
    let Ok(world) = Rules::check(text, dialect).result.and_then(|rules| World::new(rules, level)) else { return false };
    let mut state = world.start(Dice::quick(1));
    for action in Action::ALL.repeat(4) {
        state = state.step(&[action; 2]).0;
    }
    true
}

/// A game that is well formed, but whose classes, effects and numbers are anything at all.
fn arbitrary_game() -> impl Strategy<Value = String> {
    const TYPES: &str = "stype stype1 stypes stypeMissile stypeTo stypeCount stype_other estype resource heldResource ammo spawnPoint target";
    const NUMBERS: &str = "limit value cooldown total timer scoreChange healthPoints cons spend timeToLive";
    const REALS: &str = "speed offset prob strength epsilon";
    const FLAGS: &str = "singleton killSecond repeating subtract takeOrientation align randomTarget";
    let pairs = |keys: &'static str, values: &'static [&'static str]| {
        let values = prop::collection::vec(select(values), keys.split(' ').count());
        values.prop_map(|values| {
            keys.split(' ').zip(values).map(|(key, value)| format!(" {key}={value}")).collect::<String>()
        })
    };
    let params = move || {
        let numbers = pairs(NUMBERS, &["", "", "0", "1", "3", "-1", "2147483647", "-2147483648"]);
        let rest = (pairs(REALS, &["", "", "0", "0.3", "1", "-2", "1000"]), pairs(FLAGS, &["True", "False", "False"]));
        (pairs(TYPES, &["a", "b", "c", "avatar"]), numbers, rest, pairs("orientation", &["", "UP", "RIGHT"]))
            .prop_map(|(types, numbers, (reals, flags), facing)| types + &numbers + &reals + &flags + &facing)
    };
    let sprite =
        || (select(class_names().collect::<Vec<_>>()), params()).prop_map(|(class, params)| format!("{class}{params}"));
    let effect = || select(effect_names().collect::<Vec<_>>());
    let rule = ("(a|b|c|avatar) (a|b|c|avatar|EOS|ANY|TIME)", effect(), effect(), params())
        .prop_map(|(pair, effect, timed, params)| format!("{pair} > {effect} ftype={timed}{params}"));
    let header = select(&["", "no_players=2", "schedule=simultaneous", "dialect=schaul", "dialect=rubenvereecken"][..]);
    (header, [sprite(), sprite(), sprite()], prop::collection::vec(rule, 0..6)).prop_map(
        |(header, [a, b, c], rules)| {
            Sketch { header, ..sketch(&format!("a > {a}; b > {b}; c > {c}"), &rules.join("; ")) }.text()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn arbitrary_text_is_refused_or_plays(
        text in "(BasicGame\n)?(\\PC{0,6}|[ \t\r\n>=#,]|SpriteSet\n|LevelMapping\n|InteractionSet\n|TerminationSet\n|avatar|EOS){0,40}",
        level in "[A\\PC\n]{0,30}",
    ) {
        read_and_play(&text, &level, Dialect::Gvgai);
        read_and_play(&text, &level, Dialect::Schaul);
    }

    #[test]
    fn a_damaged_game_is_refused_or_plays(game in 0..GAMES.len(), cuts: [(prop::sample::Index, prop::sample::Index); 3]) {
        let mut words: Vec<&str> = GAMES[game].rules.split_inclusive([' ', '=', '\n']).collect();
        for (to, from) in cuts {
            let to = to.index(words.len());
            words[to] = *from.get(&words);
        }
        read_and_play(&words.concat(), GAMES[game].levels[0], Dialect::Gvgai);
    }

    #[test]
    fn any_mixture_of_classes_and_effects_plays(game in arbitrary_game()) {
        prop_assume!(read_and_play(&game, "aAbc\nbcAa\nwabc", Dialect::Gvgai));
    }
}
