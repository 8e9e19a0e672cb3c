use super::{Sketch, sketch};

const ITEMS: &str = "item > Immovable;  a >;  b >";

fn alone(ends: &str, level: &str, actions: &str) -> Option<bool> {
    Sketch { ends, ..sketch(ITEMS, "item avatar > killSprite") }.play(level, actions).wins()[0]
}

fn for_two(rules: &str, ends: &str) -> Vec<Option<bool>> {
    Sketch { header: "no_players=2 no_counters=2", sprites: "t > Immovable", rules, ends }.play("AAt", "./.").wins()
}

#[test]
fn counters_compare_as_their_names_say() {
    let holds = |line: &str| ["Aa", "Aab", "Aabb"].map(|level| alone(&format!("{line} limit=2"), level, ".").is_some());
    assert_eq!(holds("SpriteCounter stype=item"), [true, true, false]);
    assert_eq!(holds("SpriteCounterMore stype=item"), [false, true, true]);
    assert_eq!(holds("MultiSpriteCounter stype1=a stype3=b"), [false, true, false]);
    assert_eq!(holds("MultiSpriteCounter stype1=a stype2=b min=True"), [false, true, true]);
    let variety = "MultiSpriteCounterSubTypes stype1=item limit=2 subTypesNum=1 win=True";
    assert_eq!(["Aaa", "Aab"].map(|level| alone(variety, level, ".")), [Some(true), None]);
}

#[test]
fn a_timeout_plays_one_tick_more_than_its_limit_and_so_does_the_engine() {
    assert_eq!(["..", "..."].map(|actions| alone("Timeout limit=2 win=True", "A", actions)), [None, Some(true)]);
    assert_eq!([2000, 2001].map(|ticks| alone("", "A", &".".repeat(ticks))), [None, Some(false)]);
}

#[test]
fn a_stop_counter_holds_back_the_counts() {
    let ends = "StopCounter stype1=b limit=1; SpriteCounter stype=a win=True";
    assert_eq!(["R", "RR"].map(|actions| alone(ends, "Aab", actions)), [None, Some(true)]);
}

#[test]
fn a_missing_win_is_a_loss() {
    assert_eq!(for_two("", "Timeout win=True"), [Some(true), Some(false)]);
}

#[test]
fn the_top_score_wins_but_for_gvgais_quirk() {
    let winners = |scores| for_two(&format!("t TIME > killSprite scoreChange={scores}"), "Timeout count_score=True");
    let expected = [[false, true], [true, true], [false, false], [true, false], [true, false]];
    assert_eq!(["1,2", "3", "0", "-1,0", "0,-1"].map(winners), expected.map(|wins| wins.map(Some)));
}

#[test]
fn equal_counters_are_a_win_for_the_second_player() {
    let winners =
        |steps| for_two(&format!("t TIME > killSprite counter={steps}"), "Timeout use_counter=True compare=True");
    assert_eq!(["1,1", "1,0"].map(winners), [[Some(false), Some(true)], [Some(true), Some(false)]]);
}
