//! Framing, and clients that misbehave.

use super::*;

#[test]
fn a_frame_may_arrive_in_pieces_or_with_the_next_one() {
    const JOIN: &[u8] = b"\x00\x0f{\"type\":\"join\"}";
    let refusal = r#"{"type":"result","success":false,"message":"No open slot to join."}"#;
    let server = Server::start();
    let mut client = server.connect();
    client.0.set_nodelay(true).unwrap();
    for byte in JOIN {
        client.0.write_all(&[*byte]).unwrap();
        thread::sleep(Duration::from_millis(1));
    }
    assert_eq!(client.receive_text(), refusal);

    client.0.write_all(&JOIN.repeat(3)).unwrap();
    (0..3).for_each(|_| assert_eq!(client.receive_text(), refusal));
    client.send_bytes(format!("{:65535}", r#"{"type":"join"}"#).as_bytes());
    assert_eq!(client.receive_text(), refusal);
}

#[test]
fn an_unknown_type_is_refused_and_the_connection_stays() {
    let server = Server::start();
    let mut client = server.connect();
    let refusal = client.refusal(&json!({"type": "dance"}));
    assert_eq!(refusal, "Invalid message: type: must be one of config, join, reset, not 'dance'");
    assert_eq!(client.refusal(&json!({})), "Invalid message: type: is missing");
    let refusal = client.refusal(&json!({"type": "x".repeat(65_000)}));
    assert!(refusal.len() < 200, "{refusal}");
    client.configure(&versus());
}

#[test]
fn bad_json_or_an_empty_frame_is_refused_and_closes_the_connection() {
    let server = Server::start();
    let nested = "[".repeat(60_000);
    let cases: [(&[u8], _); 5] = [
        (b"", "its length is 0"),
        (b"{\"type\":", "it is not JSON: EOF while parsing a value"),
        (b"{\"type\":\"\xff\"}", "it is not JSON: "),
        (nested.as_bytes(), "it is not JSON: recursion limit exceeded"),
        (b"[1]", "must be a JSON object, not '[1]'"),
    ];
    for (body, reason) in cases {
        let mut owner = server.configure(&versus());
        owner.send_bytes(body);
        let reply = owner.receive();
        assert_eq!(reply["success"], false);
        assert!(reply["message"].as_str().unwrap().starts_with(&format!("Invalid message: {reason}")), "{reply}");
        owner.assert_closed();
        assert!(server.pool_file().exists());
    }
}

#[test]
fn a_crowd_of_silent_and_vanishing_connections_displaces_only_its_own_oldest() {
    let server = Server::start();
    let (mut owner, mut agent) = server.sandbox(&json!([entry("archer", 160.0, 110.0)]));
    let mut oldest = server.connect();
    let mut crowd = Vec::new();
    for number in 0..300 {
        let mut stranger = server.connect();
        stranger.0.write_all(&b"\xff\xff{\"ty"[..number % 7]).unwrap();
        crowd.extend((number % 4 > 0).then_some(stranger));
        assert_eq!(agent.tick("")["id"], number);
    }
    oldest.assert_closed();
    crowd.last_mut().unwrap().assert_silent();
    server.connect().reset(&Value::Null);
    owner.configure(&versus());
}

#[test]
fn a_client_that_never_reads_its_replies_delays_nobody() {
    let server = Server::start();
    let mut deaf = server.connect();
    deaf.0.set_write_timeout(Some(Duration::from_millis(100))).unwrap();
    let requests = b"\x00\x02{}".repeat(10_000);
    let flood = thread::spawn(move || while deaf.0.write_all(&requests).is_ok() {});

    let (_owner, mut agents) = server.play::<2>(&versus());
    for id in 0..100 {
        agents.iter_mut().for_each(|agent| assert_eq!(agent.tick("")["id"], id));
    }
    flood.join().unwrap();
}

#[test]
fn an_agent_at_fault_ends_the_match_and_the_owner_starts_another() {
    type Fault = fn(&mut Client);
    let faults: [(Fault, &str); 6] = [
        (|agent| agent.0.shutdown(std::net::Shutdown::Write).unwrap(), "closed its connection"),
        (|agent| agent.send(&json!({"id": 7})), "sent a bad reply: id: must be 0, as in the update, not '7'"),
        (|agent| agent.send(&json!({"actions": 5})), "sent a bad reply: actions: must be a string, not '5'"),
        (|agent| agent.send_bytes(b"jr"), "sent a bad reply: it is not JSON: expected value at line 1 column 1"),
        (
            |agent| agent.send_bytes(b""),
            "sent a bad reply: it is not JSON: EOF while parsing a value at line 1 column 0",
        ),
        (|agent| agent.send(&Value::Null), "sent a bad reply: must be a JSON object, not 'null'"),
    ];
    let server = Server::start();
    let mut owner = server.connect();
    for (fault, reason) in faults {
        owner.configure(&with(versus(), &json!({"agentTimeout": "12:00:00"})));
        let mut agents = [server.join(), server.join()];
        for kind in ["init", "scenario"] {
            agents.iter_mut().for_each(|agent| _ = agent.acknowledge(kind));
        }
        agents.iter_mut().for_each(|agent| _ = agent.receive());
        // The first agent is still thinking.
        fault(&mut agents[1]);
        agents.iter_mut().for_each(Client::assert_closed);
        assert_eq!(server.next_report(), format!("the match has ended: agent 1 {reason}"));
    }
    assert_eq!(server.connect().refusal(&json!({"type": "join"})), "No open slot to join.");
    assert!(!server.pool_file().exists(), "the owner stays");
}

#[test]
fn a_late_or_unwilling_agent_ends_the_match() {
    let server = Server::start();
    let quest = json!({"mode": "quest", "agents": [{"type": "remote"}]});
    let mut owner = server.configure(&with(quest.clone(), &json!({"agentTimeout": "00:00:00.05"})));
    let mut agent = server.join();
    assert_eq!(agent.receive()["type"], "init");
    agent.assert_closed();
    assert_eq!(server.next_report(), "the match has ended: agent 0 did not reply within the agentTimeout of 50ms");

    owner.configure(&quest);
    let mut agent = server.join();
    agent.acknowledge("init");
    agent.receive();
    agent.send(&json!({"type": "result", "success": false, "message": "no"}));
    agent.assert_closed();
    assert_eq!(
        server.next_report(),
        "the match has ended: agent 0 sent a bad reply: success: is false, with the message 'no'"
    );
}

#[test]
fn an_agent_that_leaves_before_the_start_ends_the_match() {
    let server = Server::start();
    let _owner = server.configure(&sandbox(3));
    let (mut stays, leaves) = (server.join(), server.join());
    drop(leaves);
    stays.assert_closed();
    assert_eq!(server.next_report(), "the match has ended: agent 1 closed its connection");
}
