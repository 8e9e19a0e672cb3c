//! Playing on from a turn of a finished match.

use super::*;

/// Returns the finished match.
fn played(host: &Client, game: &str, bots: &Value, settings: &Value) -> Value {
    let queued = host.post("/matches", &json!({"game": game, "bots": bots, "settings": settings})).json(201);
    host.wait_for(&queued["id"], "finished")
}

fn take_over(player: &Client, found: &Value, turn: u32, seat: u8) -> Answer {
    player.post(&format!("/matches/{}/takeover", found["id"]), &json!({"turn": turn, "seat": seat}))
}

#[test]
fn a_person_who_plays_as_the_bot_did_gets_the_very_same_match() {
    let (desk, _server, ada) = arena("--workers 1");
    let original = played(&ada, "miners", &json!(["@idle", "@random"]), &miners_for(44));
    let mut page = ada.visit(&take_over(&ada, &original, 40, 0).json(201));
    let position = page.turn(0);
    assert_eq!(position["number"], 40);
    page.answer(&position, &json!([]));
    let found = ada.stored(&desk, &page.play_out(|_| json!([])));

    // @random's generator has moved on through the first 40 turns, and it has burnt the same fuel on them.
    assert_eq!(found["result"]["hash"], original["result"]["hash"]);
    assert_eq!(found["result"]["seats"][1], original["result"]["seats"][1]);
    assert_eq!(names(&found), ["Ada", "@random"]);
}

#[test]
fn a_bot_remembers_the_earlier_turns_and_the_recorded_actions_and_faults_stand() {
    let (desk, _server, ada) = arena("--workers 1");
    let upload = |name: &str, file: Vec<u8>| {
        ada.send("POST", &format!("/api/v1/bots?game=conquer&name={name}"), &file).json(201)["id"].take()
    };
    // Each counts its calls, and the briefing is call 0.
    let faulty = upload("faulty", bot_that_in_turn(1, "(call $fail TEXT)", "oops"));
    let giver = upload("giver", bot_that_in_turn(2, "(call $reply TEXT)", "[4, 0, 0, 7]"));
    let late = upload("late", bot_that_in_turn(3, "(call $reply TEXT)", "[4, 0, 0, 5]"));
    let original = played(&ada, "conquer", &json!([faulty, giver, late]), &json!({"rounds": 3, "map": "small"}));

    let gift = |stonks: u8| json!({"donate": {"to": 0, "stonks": stonks}});
    let end = ada.visit(&take_over(&ada, &original, 6, 1).json(201)).play_out(|_| gift(1));
    let found = ada.stored(&desk, &end);
    let nothing = || json!("nothing");
    assert_eq!(actions_in(&desk, "live.fpr", 1), [nothing(), gift(7), gift(1)]);
    assert_eq!(actions_in(&desk, "live.fpr", 2), [nothing(), nothing(), gift(5)]);
    assert_eq!(found["result"]["seats"][0]["faults"], original["result"]["seats"][0]["faults"]);

    // The faults of a seat that is taken stand too, though its bot does not run.
    let end = ada.visit(&take_over(&ada, &original, 6, 0).json(201)).play_out(|_| nothing());
    assert_eq!(ada.stored(&desk, &end)["result"]["seats"][0]["faults"][0]["turn"], 1);
}

#[test]
fn a_stopped_game_is_resumed_with_the_other_persons_seat_open() {
    let (desk, server, ada) = arena("--workers 0");
    let bob = server.user(&desk, "Bob");
    let table = ada.open_table("miners", &json!(["me", "friend"]), &miners_for(9));
    bob.accept_invitation(&table).json(200);
    let mut pages = [ada.visit(&table), bob.visit(&table)];
    for page in &mut pages {
        let opening = page.turn(0);
        page.answer(&opening, &json!([]));
    }
    for page in &mut pages {
        page.turn(1);
        page.leave();
    }
    let stopped = ada.stored(&desk, &pages[0].expect("end"));
    let resumed = take_over(&bob, &stopped, 1, 1).json(201);
    assert_eq!(resumed["seats"], json!([null, "Bob"]));
    assert_eq!(bob.visit(&resumed).turn(0)["number"], 1);
}

#[test]
fn a_take_over_needs_a_turn_a_seat_and_bots_that_can_still_play() {
    let (desk, server, ada) = arena("--workers 1");
    let bob = server.user(&desk, "Bob");
    let bot = bob.upload("gone", house_bot("@idle")).json(201)["id"].take();
    let found = played(&ada, "miners", &json!(["@idle", bot]), &miners_for(5));
    assert_eq!(take_over(&ada, &found, 5, 0).problem(422), "this match can be taken over up to turn 4, not at 5");
    assert_eq!(take_over(&ada, &found, 0, 2).problem(422), "this match has no seat 2; its last is 1");
    assert_eq!(bob.delete("/me").status, 204);
    take_over(&ada, &found, 4, 0).problem(410);
    take_over(&ada, &found, 4, 1).json(201);
}
