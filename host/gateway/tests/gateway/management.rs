//! `config`, `join`, ownership and the pool.

use std::fs;

use super::*;

fn config(config: &Value) -> Value {
    json!({"type": "config", "config": config})
}

#[test]
fn the_pool_file_exists_while_nobody_owns_the_gateway() {
    let mut server = Server::start();
    let (file, port) = (server.pool_file(), server.address.port());
    let content = format!(r#"{{"port":{port},"fastrun":true,"nographics":false}}"#);
    assert_eq!(fs::read_to_string(&file).unwrap(), content);
    assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);

    let mut owner = server.connect();
    owner.refusal(&config(&json!({})));
    assert!(file.exists(), "a refused config changes nothing");
    owner.configure(&versus());
    assert!(!file.exists());
    drop(owner);
    wait_until(|| file.exists());
    assert_eq!(fs::read_to_string(&file).unwrap(), content);

    server.stop();
    assert!(!file.exists());
}

#[test]
fn a_pool_that_cannot_be_written_is_not_fatal() {
    let server = Server::start_with(|options| fs::write(options.game_folder.join("aimod"), "a file").unwrap());
    assert!(server.next_report().starts_with("clients cannot find this gateway: cannot write "));
    let (_owner, [mut agent, _]) = server.play(&versus());
    assert_eq!(agent.receive()["id"], 0);
}

#[test]
fn only_the_owner_may_configure_until_its_socket_closes() {
    let server = Server::start();
    let (owner, mut agents) = server.play::<2>(&versus());
    let mut other = server.connect();
    assert_eq!(other.refusal(&config(&versus())), "Game is currently owned by a different client.");
    assert_eq!(server.next_report(), "refused a config: Game is currently owned by a different client.");

    drop(owner);
    wait_until(|| server.pool_file().exists());
    for id in 0..3 {
        agents.iter_mut().for_each(|agent| assert_eq!(agent.tick("")["id"], id, "the match goes on"));
    }
    other.configure(&versus());
}

#[test]
fn a_new_config_closes_the_agents_and_forgets_the_reset() {
    let server = Server::start();
    let (mut owner, mut old) = server.sandbox(&json!([entry("archer", 160.0, 110.0)]));
    old.tick("");
    assert_eq!(old.receive()["id"], 1);

    owner.configure(&sandbox(1));
    old.assert_closed();
    server.join().assert_silent();
    owner.configure(&sandbox(1));
    assert!(owner.refusal(&json!({"type": "reset"})).starts_with("Invalid reset: it lists no entities"));
}

#[test]
fn joins_fill_the_remote_slots_in_order() {
    let server = Server::start_with(|options| options.version = Version::Fork);
    let join = json!({"type": "join"});
    assert_eq!(server.connect().refusal(&join), "No open slot to join.");

    let slots = ["human", "remote", "human", "remote"].map(|kind| json!({"type": kind}));
    let _owner = server.configure(&json!({"mode": "versus", "agents": slots}));
    let mut first = server.join();
    first.assert_silent();
    let mut second = server.join();
    assert_eq!(server.connect().refusal(&join), "No open slot to join.");
    assert_eq!(first.receive_text(), r#"{"type":"init","version":"0.2.0","index":1}"#);
    assert_eq!(second.receive_text(), r#"{"type":"init","version":"0.2.0","index":3}"#);
}

#[test]
fn a_bad_config_names_its_field_and_leaves_the_match_alone() {
    let (remote, blue) = (json!({"type": "remote"}), json!({"type": "remote", "team": "blue"}));
    let second = |agent: Value| json!({"agents": [remote, with(remote.clone(), &agent)]});
    let cases = [
        (json!({"mode": null}), "Game mode need to be specified in config request."),
        (json!({"agents": vec![&remote; 5]}), "Too many agents. Only 4 bots are supported."),
        (json!({"agents": null}), "Invalid config: agents: is missing"),
        (json!({"agents": []}), "Invalid config: agents: must list at least one agent"),
        (json!({"agents": 2}), "Invalid config: agents: must be an array, not '2'"),
        (json!({"agents": [remote]}), "Invalid config: agents: versus needs at least two sides"),
        (json!({"agents": [blue, blue]}), "Invalid config: agents: versus needs at least two sides"),
        (json!({"mode": "é🏹"}), "Invalid config: mode: there is no mode 'é🏹'; choose from versus, quest, sandbox"),
        (json!({"level": 13}), "Invalid config: level: must be from 1 to 12, not '13'"),
        (json!({"level": "two"}), "Invalid config: level: must be a whole number, not 'two'"),
        (second(json!({"type": "cpu"})), "Invalid config: agents[1].type: must be one of remote, human, not 'cpu'"),
        (second(json!({"type": null})), "Invalid config: agents[1].type: is missing"),
        (second(json!({"team": "green"})), "Invalid config: agents[1].team: there is no team 'green'; choose from"),
        (second(json!({"archer": "9"})), "Invalid config: agents[1].archer: there is no archer '9'; choose from"),
        (json!({"agentTimeout": 2}), "Invalid config: agentTimeout: must be [d.]hh:mm:ss[.fraction], not '2'"),
        (json!({"fps": "fast"}), "Invalid config: fps: must be a number, not 'fast'"),
        (json!({"solids": vec![[0; 24]; 32]}), "Invalid config: solids: must be 24 rows of 32 cells"),
        (json!({"scoreToWin": 0}), "Invalid config: scoreToWin: must be from 1 to 100, not 0"),
        (json!({"seed": 0.5}), "Invalid config: seed: must be a whole number"),
    ];
    let server = Server::start();
    let (mut owner, mut agents) = server.play::<2>(&versus());
    for (changes, start) in cases {
        let refusal = owner.refusal(&config(&with(versus(), &changes)));
        assert!(refusal.starts_with(start), "{refusal}");
        assert_eq!(server.next_report(), format!("refused a config: {refusal}"));
        agents.iter_mut().for_each(|agent| _ = agent.tick(""));
    }
    assert_eq!(owner.refusal(&json!({"type": "config"})), "Game mode need to be specified in config request.");
}

#[test]
fn a_config_is_read_as_loosely_as_the_mod_reads_it() {
    let server = Server::start();
    let mut owner = server.connect();
    let mut grid_of = |config: &str| {
        owner.send_bytes(format!("\n{{ \"TYPE\": \"config\", \"Config\": {config} }} ").as_bytes());
        assert_eq!(owner.receive(), success(), "{config}");
        server.join().answer_briefing()["grid"].clone()
    };
    let quest = |more: &str| format!(r#"{{"Mode": "quest", "agents": [{{"TYPE": "remote", "team": null}}]{more}}}"#);
    let first = grid_of(&quest(r#", "level": 1"#));
    for more in
        ["", r#", "level": null"#, r#", "LEVEL": "0""#, r#", "level": -4, "noGraphics": true, "skipWaves": "99""#]
    {
        assert_eq!(grid_of(&quest(more)), first, "{more}");
    }
    let third = grid_of(&quest(r#", "level": "3", "fps": "999", "agentTimeout": "12:00:00""#));
    assert_eq!(grid_of(&quest(r#", "level": 3.0, "fps": -1, "agenttimeout": "00:00:00", "seed": -1"#)), third);
    assert_ne!(first, third);

    for look in ["green-alt", "red-secret", "0", "8-alt"] {
        owner.configure(&json!({"mode": "quest", "agents": [{"type": "remote", "archer": look}]}));
    }
}

#[test]
fn an_idle_limit_stops_the_gateway_only_once_owner_and_agents_are_gone() {
    const LIMIT: Duration = Duration::from_millis(1500);
    let server = Server::start_with(|options| options.idle_limit = Some(LIMIT));
    let has_stopped = || server.running.as_ref().unwrap().1.is_finished();
    let owner = server.configure(&sandbox(1));
    thread::sleep(LIMIT + LIMIT / 4);
    let agent = server.join();
    drop(owner);
    thread::sleep(LIMIT + LIMIT / 4);
    assert!(!has_stopped());

    let _stranger = server.connect();
    drop(agent);
    wait_until(has_stopped);
    assert!(!server.pool_file().exists());
}
