//! Updates, rounds and rematches.

use super::*;

fn lone_archer() -> Value {
    json!([entry("archer", 160.0, 107.0)])
}

#[test]
fn all_agents_get_the_same_update_before_any_has_replied() {
    let server = Server::start();
    let (_owner, [mut first, mut second]) = server.play(&versus());
    for id in 0..3 {
        let text = second.receive_text();
        second.send(&json!({}));
        second.assert_silent();
        assert_eq!(first.receive_text(), text);
        assert!(text.ends_with(&format!(r#"],"dt":1.0,"id":{id},"events":[]}}"#)), "{text}");
        first.send(&json!({"Actions": null, "ID": id.to_string()}));
    }
}

#[test]
fn each_agent_moves_the_archer_of_its_slot_and_a_human_stands_still() {
    let server = Server::start();
    let slots = ["remote", "human", "remote"].map(|kind| json!({"type": kind}));
    let mut owner = server.configure(&with(sandbox(1), &json!({"agents": slots})));
    owner.reset(&json!([60.0, 160.0, 260.0].map(|x| entry("archer", x, 107.0))));
    let mut agents = [server.join(), server.join()];
    for kind in ["init", "scenario"] {
        agents.iter_mut().for_each(|agent| _ = agent.acknowledge(kind));
    }
    for _ in 0..9 {
        agents[0].tick("l");
        agents[1].tick("rr?ud");
    }
    let update = agents[0].receive();
    let speeds = [0, 1, 2].map(|player| archer(&update, player).unwrap()["vel"]["x"].clone());
    assert_eq!(speeds, [-1.563, 0.0, 1.563].map(Value::from));
}

#[test]
fn rounds_and_rematches_follow_each_other_with_ids_that_run_on() {
    let server = Server::start();
    let slots = json!([{"type": "remote", "team": "red"}, {"type": "human", "team": "blue"}]);
    let (_owner, [mut agent]) = server.play(&json!({"mode": "versus", "scoreToWin": 2, "agents": slots}));
    let (mut id, mut round_ends, mut archer_ids) = (0, Vec::new(), Vec::new());
    // A match has at most 15 rounds.
    while round_ends.len() < 16 {
        let update = agent.receive();
        assert_eq!(update["id"], id);
        id += 60;
        assert!(id < 16 * 3600, "every round ends within a minute");
        if archer_ids.len() == round_ends.len() {
            assert_eq!(archer(&update, 0).unwrap()["state"], "frozen");
            archer_ids.push(archer(&update, 0).unwrap()["id"].as_u64().unwrap());
        }
        // Running makes the round uneven, so that the miasma takes one archer before the other.
        agent.send(&json!({"actions": "r", "id": update["id"], "frames": 60}));
        if let Some(end) = update["events"].as_array().unwrap().iter().find(|event| event["type"] == "roundEnd") {
            round_ends.push(end.clone());
            agent.answer_briefing();
        }
    }
    assert!(archer_ids.is_sorted_by(|a, b| a < b), "{archer_ids:?}");

    let scores = |end: &Value| [0, 1].map(|side| end["scores"][side].as_u64().unwrap());
    let last = round_ends.iter().position(|end| end["winner"] != -1).unwrap();
    assert_eq!(scores(&round_ends[last])[round_ends[last]["winner"].as_u64().unwrap() as usize], 2);
    assert!(scores(&round_ends[last + 1]).iter().sum::<u64>() <= 1, "the rematch starts from nothing");
}

#[test]
fn frames_holds_the_buttons_for_the_least_that_any_agent_asks() {
    let server = Server::start();
    let (_owner, [mut first, mut second]) = server.play(&versus());
    let mut id = 0;
    for (frames, played) in [(json!([4, 9]), 4), (json!([4, null]), 1), (json!([1000, "61"]), 60), (json!([0, 5]), 1)] {
        for (agent, frames) in [(&mut first, &frames[0]), (&mut second, &frames[1])] {
            assert_eq!(agent.receive()["id"], id);
            agent.send(&json!({"id": id, "frames": frames}));
        }
        id += played;
    }
    assert_eq!(first.receive()["id"], id);
}

#[test]
fn held_frames_lead_to_the_same_state_as_single_ones_and_keep_their_events() {
    let server = Server::start();
    let (mut owner, mut agent) = server.sandbox(&json!([entry("archer", 160.0, 107.0), entry("archer", 200.0, 107.0)]));
    agent.tick("s");
    let events: Vec<Value> = (0..40).flat_map(|_| agent.tick("")["events"].as_array().unwrap().clone()).collect();
    let singly = agent.receive();
    assert_eq!(events, [json!({"type": "death", "playerIndex": 1, "killerIndex": 0, "cause": "arrow"})]);

    assert_eq!(owner.request(&json!({"type": "reset", "seed": 0})), success());
    agent.press(&singly, "");
    agent.tick("s");
    agent.receive();
    agent.send(&json!({"frames": 40}));
    assert_eq!(agent.receive(), with(singly, &json!({"events": events})));
}

#[test]
fn fps_caps_the_rate() {
    let server = Server::start();
    let mut owner = server.configure(&with(sandbox(1), &json!({"fps": 50})));
    let mut agent = server.join();
    let start = Instant::now();
    owner.reset(&lone_archer());
    agent.answer_briefing();
    (0..12).for_each(|_| _ = agent.tick(""));
    // A slow machine can only lengthen it. The first update is not delayed, and the second may catch up.
    assert!(start.elapsed() >= Duration::from_millis(200));
}

#[test]
fn a_match_of_humans_alone_leaves_the_gateway_answering() {
    let server = Server::start();
    let mut owner = server.configure(&json!({"mode": "quest", "agents": [{"type": "human"}]}));
    assert_eq!(server.connect().refusal(&json!({"type": "join"})), "No open slot to join.");
    owner.configure(&versus());
}
