use super::*;

fn miners_with(settings: &str) -> String {
    format!(r#"{{"game": "miners", "bots": ["@idle", "@idle"], "settings": {settings}}}"#)
}

#[cfg(target_os = "linux")]
#[test]
fn a_request_past_a_limit_is_refused_within_little_memory_and_time() {
    let desk = Desk::new();
    let server = Server::spawn(&mut desk.capped("serve --listen 127.0.0.1:0 --workers 0"));
    let ada = server.user(&desk, "Ada");
    let nested = |depth: usize| miners_with(&format!(r#"{{"hold": {}{}}}"#, "[".repeat(depth), "]".repeat(depth)));
    let too_deep = "the body is nested deeper than the limit of 32 levels";
    let members = (0..19_000).map(|number| (number.to_string(), json!(0))).collect::<serde_json::Map<_, _>>();
    for (body, status, sentence) in [
        (" ".repeat((1 << 20) + 1), 413, "the body is larger than the limit of 1 MiB"),
        (nested(30), 422, "the setting hold must be a whole number"),
        (nested(31), 400, too_deep),
        (nested(400_000), 400, too_deep),
        (
            miners_with(&json!({"hold": vec![json!({"": 0}); 100_000]}).to_string()),
            413,
            "the body holds more than the limit of 20,000 values",
        ),
        (miners_with(&json!({"k".repeat(800_000): members}).to_string()), 422, "miners has no setting 'kkk"),
        (miners_with(r#"{"map.width.max": 201}"#), 422, "the setting map.width.max must be from 2 to 200, not 201"),
    ] {
        let detail = ada.send("POST", "/api/v1/matches", body.as_bytes()).problem(status);
        assert!(detail.starts_with(sentence), "{detail}");
    }

    let answer = |request: &str| read_through(&mut connect(&server, request), "\r\n");
    let post = "POST /api/v1/session HTTP/1.1\r\nHost: arena.test\r\n";
    let chunks = format!("10000\r\n{}\r\n", " ".repeat(1 << 16)).repeat(17);
    assert_eq!(answer(&format!("{post}Content-Length: 999999999999\r\n\r\n")), "HTTP/1.1 413 Payload Too Large\r\n");
    assert_eq!(
        answer(&format!("{post}Transfer-Encoding: chunked\r\n\r\n{chunks}")),
        "HTTP/1.1 413 Payload Too Large\r\n"
    );
    assert!(answer(&format!("{post}Cookie: {}\r\n\r\n", "a".repeat(33 << 10))).starts_with("HTTP/1.1 431"));
    // This client sends it all before it reads.
    assert_eq!(ada.upload("large", &vec![0; 17 << 20]).status, 413);
    assert_eq!(ada.get("/me").status, 200);
}

#[test]
fn only_an_admin_can_ask_for_a_match_that_could_take_very_long() {
    let (desk, server, ada) = arena("--workers 0");
    let root = server.user(&desk, "Root --admin");
    let play = |user: &Client, game: &str, seats: usize, settings: &Value| {
        user.post("/matches", &json!({"game": game, "bots": vec!["@idle"; seats], "settings": settings}))
    };
    play(&ada, "conquer", 20, &json!({})).json(201);
    play(&ada, "miners", 2, &json!({"length.max": 3000})).json(201);
    let too_long = [
        // Each seat has 3 starts of 5G, a bank of 20G, and 800M in each of 10,001 messages.
        (
            "miners",
            2,
            json!({"length.max": 10_000}),
            "give a match more than 5T of fuel in all, and this one could use 16.1T; shorten it, or lower fuel.turn",
        ),
        (
            "conquer",
            20,
            json!({"rounds": 50_000, "fuel.turn": 0}),
            "give a match's bots more than 500,000 turns in all, and this one could have 1,000,000",
        ),
    ];
    for (game, seats, settings, what) in too_long {
        assert_eq!(
            play(&ada, game, seats, &settings).problem(422),
            format!("on this server, only an admin can {what}")
        );
        play(&root, game, seats, &settings).json(201);
    }

    let form = json!({"name": "Long", "game": "conquer", "seats": 2, "settings": {"rounds": 50_000}});
    let id = root.post("/competitions", &form).json(201)["id"].take();
    ada.post(&format!("/competitions/{id}/entrants"), &Value::Null).json(201);
    let practise = |seats| {
        ada.post(&format!("/matches?competition_id={id}"), &json!({"game": "conquer", "bots": vec!["@idle"; seats]}))
    };
    assert_eq!([2, 3].map(|seats| practise(seats).status), [201, 422]);

    let id = ada.get("/me").json(200)["id"].take();
    root.patch(&format!("/admin/users/{id}"), &json!({"role": "organiser"})).json(200);
    let form = json!({"name": "Long", "game": "miners", "settings": {"length.max": 10_000}});
    assert!(ada.post("/competitions", &form).problem(422).contains("more than 5T of fuel"));
}

#[test]
fn an_accounts_matches_stop_at_its_quota_even_if_they_are_queued_already() {
    const FULL: &str = "an account's matches may take at most 1 MiB of storage; ask an admin for more";
    let (desk, server, ada) = arena("--workers 0 --no-house-matches");
    let root = server.user(&desk, "Root --admin");
    root.patch("/admin/policy", &json!({"max_match_mib": 1})).json(200);
    // The three leave about 100 bytes, which is too little for any replay.
    let settings = json!({"hold": format!("4{}", " ".repeat((1 << 20) / 3 - 45))});
    let play = |user: &Client, settings: &Value| {
        user.send("POST", "/api/v1/matches", miners_with(&settings.to_string()).as_bytes())
    };
    // The second is played while the first is being stored.
    let [first, _, third] = [(); 3].map(|()| play(&ada, &settings).json(201)["id"].take());

    drop(server);
    let server = Server::start(&desk, "--workers 1 --no-house-matches");
    let (ada, root) = (ada.at(&server), root.at(&server));
    ada.wait_for(&first, "finished");
    assert_eq!(ada.wait_for(&third, "failed")["error"], FULL);
    assert_eq!(play(&ada, &json!({})).problem(403), FULL);
    root.patch("/admin/policy", &json!({"max_match_mib": 2})).json(200);
    play(&ada, &json!({})).json(201);
}

#[test]
fn an_account_has_at_most_a_hundred_tokens() {
    let (_desk, _server, ada) = arena("--workers 0");
    let create = || ada.post("/tokens", &json!({"label": "another"}));
    // It has one from the start.
    assert!((1..100).all(|_| create().status == 201));
    assert_eq!(create().problem(403), "an account may have at most 100 tokens; revoke one first");
}
