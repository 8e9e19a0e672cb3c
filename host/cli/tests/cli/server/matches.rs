use fuelpit_core::replay::Replay;

use super::*;

#[test]
fn a_match_on_the_server_is_the_one_that_run_plays() {
    let (desk, server, ada) = arena("");
    let bot = ada.upload("mine", house_bot("@starter")).json(201);
    let request =
        json!({"game": "miners", "bots": [bot["id"], "@random"], "seed": "120", "settings": {"start": {"ore": 40}}});
    let id = &ada.post("/matches", &request).json(201)["id"];
    let finished = server.stranger().wait_for(id, "finished");

    desk.write("mine.wasm", house_bot("@starter"));
    let local = desk.json("run miners mine.wasm @random --seed 120 --set start.ore=40");
    assert_eq!(finished["result"], local);
    desk.write("match.fpr", server.stranger().get(&format!("/matches/{id}/replay")).body);
    assert_eq!(desk.json("verify match.fpr"), local);
    assert_eq!(ada.get(&format!("/matches?bot_id={}", bot["id"])).json(200)["items"][0]["result"], local);
}

#[test]
fn a_match_keeps_its_seed_secret_and_has_no_replay_until_it_is_played() {
    let (_desk, _server, ada) = arena("--workers 0");
    let created =
        ada.post("/matches", &json!({"game": "miners", "bots": ["@idle", "@idle"], "seed": "987654321987"})).json(201);
    assert_eq!([&created["status"], &created["result"]], [&json!("queued"), &Value::Null]);
    let id = &created["id"];
    assert!(!(created.to_string() + &ada.page(&format!("/matches/{id}")).text(200)).contains("987654321987"));
    assert_eq!(
        ada.get(&format!("/matches/{id}/replay")).problem(409),
        format!("match {id} has no replay, because its status is queued")
    );
}

#[test]
fn logs_and_fault_details_are_for_the_owner_and_admins_alone() {
    let (desk, server, ada) = arena("");
    let (eve, root) = (server.user(&desk, "Eve"), server.user(&desk, "Root --admin"));
    let bot = ada
        .upload("shy", &bot_that_in_turn(2, "(call $log TEXT) (call $fail TEXT) unreachable", "secret plan"))
        .json(201);
    let id = eve.queue(&json!([bot["id"], "@starter"]));
    eve.wait_for(&id, "finished");

    for (client, may_read) in [(ada, true), (root, true), (eve, false), (server.stranger(), false)] {
        let fault = &client.get(&format!("/matches/{id}")).json(200)["result"]["seats"][0]["faults"][0];
        assert_eq!([&fault["turn"], &fault["kind"]], [&json!(2), &json!("trap")]);
        assert_eq!(fault["message"].as_str().unwrap().contains("secret plan"), may_read);
        assert_eq!(client.page(&format!("/matches/{id}")).text(200).contains("secret plan"), may_read);
        assert!(!client.get("/matches").text(200).contains("secret plan"));

        let holds_secret = |query: &str| {
            let replay = Replay::from_bytes(&client.get(&format!("/matches/{id}/replay{query}")).body).unwrap();
            format!("{replay:?}").contains("secret plan")
        };
        assert_eq!([holds_secret(""), holds_secret("?logs=true")], [false, may_read]);
    }
}

#[test]
fn a_wrong_request_gets_one_sentence_and_queues_nothing() {
    let (_desk, server, ada) = arena("--workers 0");
    let before = ada.get("/matches").json(200);
    let cases = [
        (json!({"game": "minors"}), 422, "there is no game 'minors'; did you mean miners?"),
        (json!({"bots": ["@idle"]}), 422, "Miners takes 2 bots, not 1"),
        (json!({"bots": ["@idle", 99]}), 404, "there is no bot 99"),
        (json!({"bots": ["@idle", "cmd:sh"]}), 422, "'cmd:sh' is neither a bot's id nor a house bot such as @idle"),
        (
            json!({"bots": ["@idle", "@boss"]}),
            422,
            "miners has no house bot '@boss'; it has @idle, @random, @starter, @champion",
        ),
        (json!({"settings": {"hols": 1}}), 422, "miners has no setting 'hols'; did you mean hold?"),
        (
            json!({"settings": {"fuel.bank": "1T"}}),
            422,
            "on this server, only an admin can set fuel.bank above 200,000,000,000",
        ),
        (json!({"seed": "soon"}), 400, "the body is wrong: seed: a seed is a whole number from 0 to 2^128 - 1"),
        (
            json!({"sed": 1}),
            400,
            "the body is wrong: sed: unknown field `sed`, expected one of `game`, `bots`, `seed`, `settings`",
        ),
    ];
    for (change, status, sentence) in cases {
        let mut request = json!({"game": "miners", "bots": ["@idle", "@idle"]});
        request.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        assert_eq!(ada.post("/matches", &request).problem(status), sentence);
    }
    assert!(
        ada.send("POST", "/api/v1/matches", b"{\"game\":").problem(400).starts_with("the body is not valid JSON: EOF")
    );
    assert_eq!(server.stranger().post("/matches", &json!({})).status, 401);
    assert_eq!(ada.get("/matches").json(200), before);
}

#[test]
fn a_match_that_the_server_cannot_play_fails_without_a_loser() {
    let (desk, server, ada) = arena("--no-house-matches");
    let bot = ada.upload("lost", &bot_that_in_turn(1, "", "")).json(201);
    desk.write(&format!("data/bots/{}", bot["hash"].as_str().unwrap()), "damaged on disk");
    // A cell that has the bot ready would not read its file.
    drop(server);
    let server = Server::start(&desk, "--no-house-matches");
    let ada = ada.at(&server);
    let failed = ada.wait_for(&ada.queue(&json!([bot["id"], "@idle"])), "failed");
    assert!(
        failed["result"].is_null() && failed["error"].as_str().unwrap().ends_with("its log has the cause"),
        "{failed}"
    );
    assert!(ada.page("/metrics").text(200).contains("fuelpit_host_faults_total 3\n"));
}

#[test]
fn a_result_waits_until_its_replay_can_be_stored() {
    let desk = Desk::new();
    fs::create_dir(desk.path("data")).unwrap();
    desk.write("data/replays", "a file where the folder should be");
    let server = Server::start(&desk, "--workers 1");
    let (client, first) = (server.stranger(), json!(1));
    client.wait_for(&first, "running");
    std::thread::sleep(Duration::from_secs(3));
    fs::remove_file(desk.path("data/replays")).unwrap();
    client.wait_for(&first, "finished");
    assert!(client.page("/metrics").text(200).contains("fuelpit_host_faults_total 0\n"));
}

#[test]
fn a_setting_takes_a_files_text_and_never_a_path_on_the_server() {
    let (desk, _server, ada) = arena("");
    let (_, _, book) = code_blocks(doc("games/mages.md")).into_iter().find(|block| block.1 == "xml").unwrap();
    desk.write("book.xml", book);
    let with_spells = |spells: &str| {
        ada.post(
            "/matches",
            &json!({"game": "mages", "bots": ["@random", "@idle"], "seed": 1, "settings": {"spells": spells}}),
        )
    };
    assert_eq!(with_spells("book.xml").problem(422), "the setting spells must be classic or a file, not 'book.xml'");
    assert!(with_spells("<magic>\n<oops/></magic>").problem(422).starts_with("line 2 of the setting spells: "));
    let finished = ada.wait_for(&with_spells(book).json(201)["id"], "finished");
    assert_eq!(finished["result"], desk.json("run mages @random @idle --seed 1 --set spells=book.xml"));
}

#[test]
fn a_bot_plays_only_its_own_game_and_lists_show_only_its_first_faults() {
    let (_desk, server, ada) = arena("");
    let mage = json!({"name": "A", "element": "Ice", "health": 9, "attack": 0, "defense": 0, "speed": 0, "spells": []});
    let team = json!({"team": [mage, mage]}).to_string();
    let module = format!(
        r#"(module (import "arena" "reply" (func $reply (param i32 i32))) (memory (export "memory") 1)
            (data (i32.const 0) {team:?}) (global $len (mut i32) (i32.const {}))
            (func (export "turn") (param i32)
                (call $reply (i32.const 0) (global.get $len)) (global.set $len (i32.sub (global.get $len) (i32.const 1)))))"#,
        team.len() + 1
    );
    let bot = ada.send("POST", "/api/v1/bots?game=mages&name=fading", &wat::parse_str(module).unwrap()).json(201);
    let against_idle = |game: &str| ada.post("/matches", &json!({"game": game, "bots": [bot["id"], "@idle"]}));
    assert_eq!(against_idle("miners").problem(422), "bot 1 plays mages, not miners");

    // Its reply is whole only in the first turn; after that, its two mages fault in each of ten rounds.
    let faults = |found: &Value| found["result"]["seats"][0]["faults"].as_array().unwrap().len();
    assert_eq!(faults(&server.stranger().wait_for(&against_idle("mages").json(201)["id"], "finished")), 20);
    assert_eq!(faults(&ada.get("/matches?bot_id=1").json(200)["items"][0]), 10);
}
