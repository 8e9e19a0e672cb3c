//! One person plays each game.

use super::*;

/// As text, and in each form that a binary frame could give it.
#[track_caller]
fn assert_seed_is_unheard(page: &Page, found: &Value) {
    let text = found["result"]["seed"].as_str().unwrap();
    let seed: u128 = text.parse().unwrap();
    let packed = postcard::to_allocvec(&seed).unwrap();
    for form in [text.as_bytes(), &packed, &seed.to_le_bytes()[..8], &seed.to_be_bytes()[..8]] {
        assert!(!page.heard.windows(form.len()).any(|bytes| bytes == form));
    }
    assert!(page.heard.len() > 500);
}

/// Plays seat 0 of a turn-based game to its end, and returns the match and what that seat played.
fn play(game: &str, settings: &Value, action: impl Fn(&Value) -> Value) -> (Value, Vec<Value>) {
    let (desk, _server, ada) = arena("--workers 0");
    let mut page = ada.visit(&ada.open_table(game, &json!(["me", "@idle"]), settings));
    let end = page.play_out(action);
    assert_eq!(page.next(), json!({"type": "close", "code": 1000}));
    let found = ada.stored(&desk, &end);
    assert_eq!((&found["stopped"], names(&found)), (&json!(false), vec!["Ada", "@idle"]));
    assert_seed_is_unheard(&page, &found);
    (found, actions_in(&desk, "live.fpr", 0))
}

#[test]
fn miners_waits_for_each_turns_orders() {
    let (found, played) = play("miners", &miners_for(4), |turn| json!([{"id": turn["number"], "move": "right"}]));
    assert_eq!(played.iter().map(|orders| &orders[0]["id"]).collect::<Vec<_>>(), [0, 1, 2, 3]);
    assert_eq!([0, 1].map(|seat| &found["bots"][seat]["by_hand"]), [true, false]);
}

#[test]
fn in_mages_a_person_declares_a_team_and_beats_one_that_only_passes() {
    let team = json!({"team": [{"name": "Ember", "element": "Fire", "health": 40, "attack": 40, "defense": 10,
        "speed": 10, "spells": ["Flame Wave"]}]});
    let cast = json!({"cast": {"spell": "Flame Wave", "target": "enemies"}});
    let (found, played) =
        play("mages", &json!({"team_size": 1}), |turn| if turn["number"] == 0 { &team } else { &cast }.clone());
    assert_eq!((&played[0]["team"][0]["name"], &played[1]), (&json!("Ember"), &cast));
    assert_eq!([0, 1].map(|seat| &found["result"]["seats"][seat]["rank"]), [1, 2]);
}

#[test]
fn in_conquer_a_bot_acts_at_most_once_a_second() {
    let (answered, gift) = (std::cell::RefCell::new(Vec::new()), json!({"donate": {"to": 1, "stonks": 2}}));
    let (_, played) = play("conquer", &json!({"rounds": 4, "map": "small"}), |_| {
        answered.borrow_mut().push(Instant::now());
        gift.clone()
    });
    assert_eq!(played, vec![gift; 4]);
    // Three of the bot's actions lie between the person's first and fourth.
    let answered = answered.take();
    assert!(answered[3] - answered[0] >= Duration::from_secs(2));
}

#[test]
fn archers_runs_by_itself_holds_the_latest_buttons_and_loses_no_tap() {
    let (desk, server, ada) = arena("--workers 0");
    let settings = json!({"mode": "sandbox", "ticks": 30, "entities": "archer 100 110, archer 220 110"});
    let table = ada.open_table("archers", &json!(["me", "@idle"]), &settings);
    // It never reads a frame, and holds nothing up.
    let _stalled = server.stranger().visit(&table);
    let mut page = ada.visit(&table);
    page.turn(0);
    assert_eq!(page.table["ticks_per_second"], 60);
    for buttons in ["j", "", "r"] {
        page.hold(&json!({"actions": buttons}));
    }
    let found = ada.stored(&desk, &page.expect("end"));
    assert_seed_is_unheard(&page, &found);

    // Jump is bit 2, and right is bit 1.
    let played = actions_in(&desk, "live.fpr", 0);
    let from_the_jump: Vec<_> = played.iter().skip_while(|&buttons| buttons == 0).collect();
    assert_eq!((played.len(), &from_the_jump[..3]), (30, &[&json!(4), &json!(0), &json!(2)][..]));
    assert!(from_the_jump[3..].iter().all(|&buttons| buttons == 2));
}

#[test]
fn in_vgdl_each_tap_is_one_step() {
    let (desk, _server, ada) = arena("--workers 0");
    let mut page = ada.visit(&ada.open_table("vgdl", &json!(["me"]), &json!({"game": "crates", "last_tick": 7})));
    page.turn(0);
    for key in ["up", "up", "left"] {
        page.send(json!({"type": "act", "action": key, "once": true}).to_string());
    }
    let end = page.expect("end");
    assert_seed_is_unheard(&page, &ada.stored(&desk, &end));
    let steps: Vec<_> = actions_in(&desk, "live.fpr", 0).into_iter().filter(|action| action != "nil").collect();
    assert_eq!((json!(steps), &end["won"]), (json!(["up", "up", "left"]), &json!([false])));
}

#[test]
fn a_game_whose_seats_have_secrets_cannot_be_watched() {
    let (_desk, server, ada) = arena("--workers 0");
    let table = ada.open_table("vgdl", &json!(["me", "@idle"]), &json!({"game": "gemrush", "conceal": true}));
    ada.visit(&table).turn(0);
    let mut spectator = server.stranger().visit(&table);
    assert_eq!(spectator.next()["you"], Value::Null);
    assert!(spectator.next()["message"].as_str().unwrap().contains("have secrets from each other"));
    assert_eq!(spectator.next()["code"], 1008);
}
