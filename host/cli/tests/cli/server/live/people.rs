//! Several people at one table, and what each may see.

use super::*;

#[test]
fn two_people_and_a_bot_share_a_game_that_a_stranger_watches() {
    let (desk, server, ada) = arena("--workers 0");
    let [bob, eve] = ["Bob", "Eve"].map(|name| server.user(&desk, name));
    let table = ada.open_table("conquer", &json!(["friend", "@idle", "me"]), &json!({"rounds": 1, "map": "small"}));
    let path = table["url"].as_str().unwrap();
    assert_eq!(table["seats"], json!([null, "@idle", "Ada"]));
    assert_eq!(eve.get(path).json(200)["invitation"], Value::Null);
    eve.post(&format!("{path}/seats"), &json!({"key": "0000"})).problem(403);
    assert!(server.stranger().page("/play").text(200).contains("open seat vs @idle vs Ada"));

    let (mut adas, mut spectator) = (ada.visit(&table), server.stranger().visit(&table));
    adas.turn(0);
    assert_eq!((&adas.table["you"], &adas.table["started"]), (&json!(2), &json!(false)));
    assert_eq!(bob.accept_invitation(&table).json(200)["seats"], json!(["Bob", "@idle", "Ada"]));
    assert_eq!(eve.accept_invitation(&table).problem(409), "every seat at this game is taken, but you can watch it");

    let mut bobs = bob.visit(&table);
    let opening = bobs.turn(0);
    adas.answer(&opening, &Value::Null);
    assert_eq!(adas.expect("error")["message"], "it is not your turn");
    spectator.answer(&opening, &Value::Null);
    assert_eq!(spectator.expect("error")["message"], "you are watching this game, not playing it");

    let gift = |to: u8| json!({"donate": {"to": to, "stonks": 3}});
    bobs.answer(&opening, &gift(2));
    let end = adas.play_out(|_| gift(1));
    assert_eq!([bobs.expect("end"), spectator.expect("end")], [end.clone(), end.clone()]);
    assert_eq!(names(&ada.stored(&desk, &end)), ["Bob", "@idle", "Ada"]);
    assert_eq!([0, 2].map(|seat| actions_in(&desk, "live.fpr", seat)), [[gift(2)], [gift(1)]]);
    assert_eq!(desk.json("verify live.fpr")["seats"][0]["name"], "Bob");
    assert!(eve.page(path).text(200).contains(&format!("{}/replay", end["replay"].as_str().unwrap())));
}

#[test]
fn when_one_person_leaves_the_other_plays_on() {
    let (desk, server, ada) = arena("--workers 0");
    let bob = server.user(&desk, "Bob");
    let table = ada.open_table("miners", &json!(["me", "friend"]), &miners_for(3));
    bob.accept_invitation(&table).json(200);
    let (mut adas, mut bobs) = (ada.visit(&table), bob.visit(&table));
    bobs.leave();
    let end = adas.play_out(|_| json!([]));
    assert_eq!((&end["finished"], &adas.table["seats"][1]["out"]), (&json!(true), &json!(true)));
}

#[test]
fn a_seat_is_kept_through_a_reload_and_goes_to_the_newest_tab() {
    let (desk, _server, ada) = arena("--workers 0");
    let table = ada.open_table("miners", &json!(["me", "@idle"]), &miners_for(50));
    let mut first = ada.visit(&table);
    let opening = first.turn(0);
    first.answer(&opening, &json!([]));
    first.turn(1);
    drop(first);

    let mut reloaded = ada.visit(&table);
    reloaded.expect("briefing");
    let position = reloaded.turn(0);
    assert_eq!((&position["number"], &reloaded.table["you"]), (&json!(1), &json!(0)));
    let mut newest = ada.visit(&table);
    assert_eq!(reloaded.refusal(), "your seat is now played from another page");
    newest.answer(&position, &json!([]));
    newest.turn(2);
    newest.leave();
    let end = newest.expect("end");
    assert_eq!(end["reason"], "the game was given up");
    assert_eq!(ada.stored(&desk, &end)["result"]["turns"], 2);
    let replay = fuelpit_core::replay::Replay::from_bytes(&fs::read(desk.path("live.fpr")).unwrap()).unwrap();
    assert_eq!(replay.header.ending, fuelpit_core::replay::Ending::Stopped);
}

#[test]
fn a_bots_log_stays_with_its_owner_and_a_deleted_account_leaves_no_name() {
    let (desk, server, ada) = arena("--workers 0");
    let bob = server.user(&desk, "Bob");
    let bot = bob.upload("chatty", &bot_that_in_turn(1, "(call $log TEXT)", "secret plan")).json(201)["id"].take();
    let mut page = ada.visit(&ada.open_table("miners", &json!(["me", bot]), &miners_for(2)));
    let end = page.play_out(|_| json!([{"id": 9999, "move": "up"}]));
    assert!(!String::from_utf8_lossy(&page.heard).contains("secret plan"));
    let logs_for = |reader: &Client| {
        reader.stored(&desk, &end);
        let (dump, _) = desk.output("dump live.fpr", 0);
        (dump.contains("[arena] skipped"), dump.contains("secret plan"))
    };
    assert_eq!([logs_for(&ada), logs_for(&bob)], [(true, false), (false, true)]);

    assert_eq!(ada.delete("/me").status, 204);
    assert_eq!(names(&bob.stored(&desk, &end)), ["deleted account", "chatty"]);
    until(|| {
        let name_in = |file: fs::DirEntry| {
            let replay = fuelpit_core::replay::Replay::from_bytes(&fs::read(file.path()).ok()?).ok()?;
            Some(replay.header.seats[0].result.name.clone())
        };
        let names: Vec<_> = fs::read_dir(desk.path("data/replays")).unwrap().flatten().filter_map(name_in).collect();
        (names == ["deleted bot"]).then_some(())
    });
}
