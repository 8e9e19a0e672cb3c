//! The sandbox, and the timing of `reset`.

use super::*;

fn lone_archer(x: f64) -> Value {
    json!([entry("archer", x, 107.0)])
}

fn x_of(update: &Value) -> f64 {
    archer(update, 0).unwrap()["pos"]["x"].as_f64().unwrap()
}

#[test]
fn the_sandbox_waits_for_its_agents_and_a_reset_in_either_order() {
    let server = Server::start();
    let mut owner = server.configure(&sandbox(1));
    let mut agent = server.join();
    agent.assert_silent();
    owner.reset(&lone_archer(10.0));
    agent.answer_briefing();
    assert_eq!(x_of(&agent.receive()), 10.0);

    owner.configure(&sandbox(1));
    server.connect().reset(&lone_archer(20.0));
    let mut agent = server.join();
    let grid = agent.answer_briefing()["grid"].clone();
    assert_eq!(x_of(&agent.receive()), 20.0);
    let column: Vec<_> = (0..24).map(|y| u8::from(y == 9)).collect();
    assert_eq!(grid, json!(vec![column; 32]));
}

#[test]
fn the_last_waiting_reset_follows_the_reply_to_the_update_already_sent() {
    let server = Server::start();
    let (mut owner, mut agent) = server.sandbox(&lone_archer(10.0));
    (0..5).for_each(|_| _ = agent.tick("rj"));
    let unanswered = agent.receive();
    owner.reset(&lone_archer(50.0));
    owner.reset(&lone_archer(90.0));
    agent.assert_silent();
    agent.press(&unanswered, "rj");

    let first = agent.tick("j");
    assert_eq!((&unanswered["id"], &first["id"], x_of(&first)), (&json!(5), &json!(0), 90.0));
    let second = agent.receive();
    assert!(archer(&second, 0).unwrap()["vel"]["y"].as_f64().unwrap() > 0.0, "jump is a new press");

    owner.reset(&Value::Null);
    agent.press(&second, "");
    assert_eq!(agent.receive(), first);
}

#[test]
fn each_type_shows_where_it_was_listed_in_the_first_two_updates() {
    let kinds = [
        ("slime", &["green", "blue", "red"][..]),
        ("cultist", &["normal", "boss", "scythe"]),
        ("evilCrystal", &["red", "blue", "green", "pink"]),
        ("ghost", &["blue", "green", "fire", "greenFire"]),
    ];
    let plain = ["bat", "batBomb", "batSuperBomb", "bird", "birdman", "flamingSkull", "mole", "worm", "exploder"];
    let defaults = kinds.iter().map(|(kind, sub_types)| (*kind, Value::Null, json!(sub_types[0])));
    let chosen = kinds.iter().flat_map(|(kind, sub_types)| sub_types.iter().map(|it| (*kind, json!(it), json!(it))));

    let server = Server::start();
    let (mut owner, mut agent) = server.sandbox(&lone_archer(10.0));
    let mut last = agent.receive();
    for (kind, asked, shown) in plain.into_iter().map(|it| (it, Value::Null, Value::Null)).chain(defaults).chain(chosen)
    {
        let enemy = with(entry(kind, 220.5, 160.25), &json!({"subtype": asked, "facing": 1}));
        owner.reset(&json!([enemy, entry("archer", 160.0, 110.0)]));
        agent.press(&last, "");
        let first = agent.tick("");
        last = agent.receive();

        let [enemy, archer] = entities(&first) else { panic!("{first}") };
        assert_eq!([&enemy["id"], &archer["id"], &enemy["type"]], [&json!(0), &json!(1), &json!(kind)]);
        assert_eq!([&enemy["subType"], &enemy["isEnemy"]], [&shown, &json!(true)]);
        assert_eq!(enemy["pos"], json!({"x": 220.5, "y": 160.25}));
        assert_eq!([&enemy["vel"], &archer["vel"]], [&json!({"x": 0.0, "y": 0.0}); 2]);
        assert!(enemy["facing"] == 1 || kind == "worm");
        assert_eq!([&archer["facing"], &archer["state"]], [&json!(1), &json!("normal")]);
        assert_eq!(archer["arrows"], json!(["normal", "normal", "normal"]));

        assert_eq!(entities(&last).len(), 2);
        for ((before, after), axis) in
            entities(&first).iter().zip(entities(&last)).flat_map(|it| [(it, "x"), (it, "y")])
        {
            assert!(
                (before["pos"][axis].as_f64().unwrap() - after["pos"][axis].as_f64().unwrap()).abs() < 2.0,
                "{kind}"
            );
        }
    }
}

#[test]
fn a_position_is_wrapped_and_raised_out_of_the_floor() {
    let server = Server::start();
    let listed = json!([entry("archer", -10.0, 95.0), entry("archer", 700.0, 400.0), entry("bat", 1e300, 200.0)]);
    let (_owner, mut agent) = server.sandbox(&listed);
    let update = agent.receive();
    assert_eq!(archer(&update, 0).unwrap()["pos"], json!({"x": 310.0, "y": 107.0}));
    assert_eq!(archer(&update, 1).unwrap()["pos"], json!({"x": 60.0, "y": 160.0}));
    assert_eq!(entities(&update)[2]["facing"], -1);
}

#[test]
fn a_bad_reset_says_why_and_changes_nothing() {
    let server = Server::start();
    let reset = |entities: &Value| json!({"type": "reset", "entities": entities});
    let refusal = server.connect().refusal(&reset(&lone_archer(10.0)));
    assert_eq!(refusal, "Invalid reset: no match is running; send a config first");

    let (archer, bat) = (entry("archer", 10.0, 107.0), entry("bat", 200.0, 200.0));
    let second = |changes: Value| json!([archer, with(bat.clone(), &changes)]);
    let crowd = |bats| Value::from_iter([vec![archer.clone()], vec![bat.clone(); bats]].concat());
    let cases = [
        (json!([]), "entities: must have an archer for each slot, which is 1, not 0"),
        (json!(vec![&archer; 5]), "entities: must have at most 4 archers, not 5"),
        (crowd(64), "entities: must have at most 64 entries, not 65"),
        (json!({}), "entities: must be an array, not '{}'"),
        (json!([archer, 7]), "entities[1]: must be a JSON object, not '7'"),
        (second(json!({"type": "chest"})), "entities[1].type: must be one of archer, bat, "),
        (second(json!({"pos": null})), "entities[1].pos: is missing"),
        (second(json!({"pos": {"x": 1, "y": "NaN"}})), "entities[1].pos.y: must be a number, not 'NaN'"),
        (second(json!({"type": "slime", "subType": "pink"})), "entities[1].subType: there is no slime sub-type 'pink'"),
    ];
    let (mut owner, mut agent) = server.sandbox(&lone_archer(10.0));
    for (id, (entities, reason)) in cases.iter().enumerate() {
        let refusal = owner.refusal(&reset(entities));
        assert!(refusal.starts_with(&format!("Invalid reset: {reason}")), "{refusal}");
        assert_eq!(agent.tick("")["id"], id);
    }
    let last = agent.receive();
    owner.reset(&crowd(63));
    agent.press(&last, "");
    assert_eq!(entities(&agent.receive()).len(), 64);
}

#[test]
fn outside_the_sandbox_a_reset_does_nothing() {
    let server = Server::start();
    let (mut owner, mut agents) = server.play::<2>(&versus());
    for id in 0..4 {
        owner.reset(&[Value::Null, json!([]), lone_archer(10.0), Value::Null][id]);
        agents.iter_mut().for_each(|agent| assert_eq!(agent.tick("")["id"], id));
    }
}

#[test]
fn the_update_after_a_death_waits_for_a_reset() {
    let server = Server::start();
    let (_owner, mut agent) = server.sandbox(&json!([entry("archer", 160.0, 107.0), entry("archer", 160.0, 150.0)]));
    let update = loop {
        let update = agent.receive();
        if archer(&update, 0).is_none() {
            break update;
        }
        assert_ne!(update["id"], 60, "the upper archer lands within a second");
        agent.press(&update, "");
    };
    let death = json!({"type": "death", "playerIndex": 0, "killerIndex": 1, "cause": "jumpedOn"});
    assert_eq!(update["events"], json!([death]));

    // A slow machine can only lengthen the wait.
    let replied = Instant::now();
    agent.press(&update, "");
    assert_eq!(agent.receive()["events"], json!([]));
    assert!(replied.elapsed() >= Duration::from_millis(20));
}
