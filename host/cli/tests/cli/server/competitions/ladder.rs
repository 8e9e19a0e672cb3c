use super::*;

fn elo(row: &Value) -> f64 {
    row["rating"]["elo"].as_f64().unwrap()
}

#[test]
fn every_seed_is_played_from_both_seats_and_a_seats_advantage_shows_but_does_not_count() {
    let contest = Contest::new("", &json!({"game": "mages", "settings": {}, "ladder_bouts": 3}));
    for name in ["Ada", "Bo"] {
        contest.enter(name).submit(fuelpit_assets::house_bot("mages", "@idle").unwrap().wasm);
    }
    let rows = contest.rested(3);
    assert_eq!(each(&rows, "/rating/wins"), json!([3, 3]));
    assert!(rows.iter().all(|row| (elo(row) - 1500.0).abs() < 0.01));
    // A battle that ends level goes to the second team.
    let seats = &contest.organiser.get(&contest.path).json(200)["seat_records"];
    assert_eq!(each(seats.as_array().unwrap(), "/win_rate"), json!([0.0, 1.0]));

    let matches = contest.matches();
    let seeds: std::collections::BTreeSet<_> = matches.iter().map(|found| text(&found["result"]["seed"])).collect();
    assert_eq!([matches.len(), seeds.len()], [6, 3]);
    for seed in seeds {
        let on_seed = matches.iter().filter(|found| found["result"]["seed"] == seed);
        let first_seats = each(on_seed, "/bots/0/name");
        assert!(first_seats == json!(["Ada", "Bo"]) || first_seats == json!(["Bo", "Ada"]));
    }
}

#[test]
fn seeds_are_too_many_to_guess() {
    let contest = Contest::new("", &json!({"ladder_bouts": 8}));
    contest.field(["Ada", "Bo"]);
    contest.rested(8);
    let seeds = contest.matches().into_iter().map(|found| text(&found["result"]["seed"]).parse::<u128>().unwrap());
    let bits_used = seeds.fold(0, |bits, seed| bits | seed);
    // Each of 128 bits is clear in all eight seeds with a chance of 1 in 256.
    assert!(bits_used.count_ones() > 115, "{bits_used:b}");
}

#[test]
fn each_version_has_its_own_rating_and_old_ones_move_with_the_field() {
    let contest = Contest::new("", &json!({"ladder_bouts": 4}));
    let [ada, bo] = contest.field(["Ada", "Bo"]);
    let before = contest.rested(4);
    assert_eq!(each(&before, "/name"), json!(["Bo", "Ada"]));

    let first_version = ada.view()["bot"]["id"].take();
    assert_eq!(ada.submit(&crashing_in(6))["version"], 2);
    let after = contest.rested(4);
    assert_eq!(each(&after, "/name"), json!(["Ada", "Bo"]));
    assert_eq!(each(&after, "/rating/losses"), json!([0, 8]));
    assert!(elo(&after[1]) < elo(&before[0]) - 50.0);
    let head_to_head = json!([{"entrant_id": bo.id, "name": "Bo", "wins": 8, "draws": 0, "losses": 8}]);
    assert_eq!(json!(contest.list(&format!("{}/opponents", ada.path))), head_to_head);
    let history = contest.list(&format!("{}/history", ada.path));
    assert_eq!(
        [&history[0]["bot_id"], &history[history.len() - 1]["elo"]],
        [&first_version, &after[0]["rating"]["elo"]]
    );

    let rolled_back = ada.enter_bot(&first_version).json(201);
    assert_eq!([&rolled_back["rank"], &rolled_back["rating"]["losses"]], [2, 8]);
    assert_eq!(each(&contest.list(&format!("{}/submissions", ada.path)), "/bot/version"), json!([1, 2, 1]));
    assert!(contest.matches().iter().all(|found| found["bots"][0]["entrant_id"] != found["bots"][1]["entrant_id"]));
}

#[test]
fn ratings_depend_only_on_the_results_that_count_so_a_disqualification_leaves_no_trace() {
    let contest = Contest::new("", &json!({"ladder_bouts": 4}));
    contest.field(["Ada", "Bo"]);
    let without = contest.rested(4);
    let cheat = contest.enter("Cheat");
    cheat.submit(&crashing_in(6));
    let with = contest.rested(4);
    for row in &with {
        let [low, high] = ["low", "high"].map(|end| row["rating"][end].as_f64().unwrap());
        assert!(low < elo(row) && elo(row) < high, "{row}");
    }

    let set_status = |client: &Client, status: &str| client.send_json("PATCH", &cheat.path, &json!({"status": status}));
    let ratings = || each(&contest.list(&contest.at("/leaderboard")), "/rating");
    set_status(&contest.organiser, "disqualified").json(200);
    assert_eq!(ratings(), each(&without, "/rating"));
    set_status(&cheat.client, "active").problem(403);
    set_status(&contest.organiser, "active").json(200);
    assert_eq!(ratings(), each(&with, "/rating"));
}

#[test]
fn bouts_against_a_disqualified_entrant_are_made_up() {
    let contest = Contest::new("", &json!({"ladder_bouts": 1}));
    let [ada, cheat] = contest.field(["Ada", "Cheat"]);
    let set_status = |entrant: &Entrant, status: &str| {
        contest.organiser.send_json("PATCH", &entrant.path, &json!({"status": status})).json(200);
    };
    contest.rested(1);
    // So Bo too meets only the cheat.
    set_status(&ada, "withdrawn");
    contest.enter("Bo").submit(&crashing_in(6));
    contest.rested(1);

    set_status(&ada, "active");
    set_status(&cheat, "disqualified");
    assert_eq!(each(&contest.rested(1), "/rating/wins"), json!([2, 0]));
}

#[test]
fn a_match_is_sealed_until_its_seed_is_out_of_use() {
    let contest = Contest::new("--workers 1", &json!({"ladder_bouts": 1000}));
    let [ada, _] = contest.field(["Ada", "Bo"]);
    let id = until(|| contest.matches().into_iter().find(|found| found["status"] == "finished"))["id"].take();
    let (path, replay) = (format!("/matches/{id}"), format!("/matches/{id}/replay?logs=true"));

    let sealed = ada.client.get(&path).json(200);
    let seen = [sealed.to_string(), ada.client.page(&path).text(200), ada.client.get("/matches").text(200)].concat();
    assert_eq!(sealed["sealed"], true);
    assert!(["seed", "hash", "turns"].iter().all(|key| sealed["result"][key].is_null()));
    assert!(sealed["result"]["seats"][0]["rank"].is_number());
    assert_eq!(
        ada.client.get(&replay).problem(403),
        format!("the replay of match {id} opens once its seed is out of use")
    );
    assert_eq!(contest.organiser.get(&replay).status, 200);

    contest.change(&json!({"ladder_bouts": 0}));
    let open = until(|| Some(ada.client.get(&path).json(200)).filter(|found| found["sealed"] == false));
    assert!(open.to_string().contains("secret plan") && ada.client.get(&replay).status == 200);
    for secret in [text(&open["result"]["seed"]), text(&open["result"]["hash"]), "secret plan"] {
        assert!(!seen.contains(secret), "{secret}");
    }
}

#[test]
fn other_settings_start_the_ladder_again_and_practice_is_unrated() {
    let contest = Contest::new("", &json!({"ladder_bouts": 1}));
    let [ada, bo] = contest.field(["Ada", "Bo"]);
    assert_eq!(each(&contest.rested(1), "/rating/wins"), json!([2, 0]));
    let challenge = ada.client.queue(&json!([ada.view()["bot"]["id"], bo.view()["bot"]["id"]]));
    assert_eq!(ada.client.wait_for(&challenge, "finished")["kind"], "unrated");

    // Nobody lives to crash in a match of one turn.
    contest.change(&json!({"settings": {"length.min": 1, "length.max": 1}}));
    let rows = contest.rested(1);
    assert_eq!([each(&rows, "/rating/draws"), each(&rows, "/rating/wins")], [json!([2, 2]), json!([0, 0])]);
}

#[test]
fn an_entrant_that_gives_its_money_away_is_flagged() {
    let contest = Contest::new("", &json!({"game": "conquer", "settings": {}, "seats": 2, "ladder_bouts": 1}));
    let gift = r#"{"donate": {"to": 1, "stonks": 0}}"#;
    let donor = format!(
        r#"(module (import "arena" "reply" (func $reply (param i32 i32))) (memory (export "memory") 1)
            (data (i32.const 0) {gift:?}) (func (export "turn") (param i32) (call $reply (i32.const 0) (i32.const {}))))"#,
        gift.len()
    );
    let ada = contest.enter("Ada");
    ada.submit(&wat::parse_str(donor).unwrap());
    contest.enter("Bo").submit(fuelpit_assets::house_bot("conquer", "@idle").unwrap().wasm);
    contest.rested(1);
    // From seat 1, the gift is to itself, which the rules refuse.
    let flags = contest.list(&contest.at("/flags"));
    assert_eq!(
        ["/giver", "/receiver", "/returned"].map(|key| each(&flags, key)),
        [json!(["Ada"]), json!(["Bo"]), json!([0])]
    );
    ada.client.get(&contest.at("/flags")).problem(403);
}
