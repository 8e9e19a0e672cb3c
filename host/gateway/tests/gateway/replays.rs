use std::fs;

use fuelpit_archers::{Archers, protocol};
use fuelpit_core::replay::{Ending, Playback, Replay};
use fuelpit_core::{Encoding, Events, Game, Message, Seat, Seed, Shape};

use super::*;

fn recording_server() -> Server {
    Server::start_with(|options| options.replays = Some(options.game_folder.join("saved/here")))
}

/// Stops the server, and returns what it saved, oldest first.
fn verified_replays(mut server: Server) -> Vec<Replay> {
    server.stop();
    let folder = fs::read_dir(server.folder.path().join("saved/here")).unwrap();
    let mut files: Vec<PathBuf> = folder.map(|file| file.unwrap().path()).collect();
    files.sort();
    let open = |file: &PathBuf| Replay::from_bytes(&fs::read(file).unwrap()).unwrap();
    files.iter().map(open).inspect(|replay| _ = Playback::<Archers>::verify(replay).unwrap()).collect()
}

#[test]
fn an_agent_gets_the_very_bytes_that_a_sandboxed_bot_gets_in_that_match() {
    let server = recording_server();
    let _owner = server.configure(&json!({"mode": "quest", "level": 2, "seed": 7, "agents": [{"type": "remote"}]}));
    let mut agent = server.join();
    let mut received = Vec::new();
    for number in 0..300 {
        received.push(agent.receive_text().into_bytes());
        let buttons = ["rs", "j", "lz"][number / 7 % 3];
        agent.send(&json!({"success": true, "actions": buttons}));
    }
    agent.receive();

    let [replay] = &verified_replays(server)[..] else { panic!("one match was played") };
    assert_eq!((replay.header.seed, replay.header.turns, replay.header.ending), (Seed(7), 298, Ending::Stopped));
    let mut playback = Playback::<Archers>::new(replay).unwrap();
    let encode = |message| Encoding::Json.encode::<Archers>(&message);
    let mut expected = encode(Message::Briefing(playback.game().briefing(Seat(0), &Archers::FUEL)));
    for _ in 0..298 {
        expected.extend(encode(Message::Turn(playback.game().view(Seat(0)))));
        playback.advance(replay, &mut Events::refusals_only()).unwrap();
    }
    assert!(received == expected);
}

#[test]
fn each_reset_starts_a_replay_that_holds_its_entities_seed_and_drawings() {
    let server = recording_server();
    let (mut owner, mut agent) = server.sandbox(&json!([entry("archer", 160.1, 110.0), entry("slime", 220.0, 105.0)]));
    let line = json!({"type": "line", "start": {"x": 1, "y": 2}, "end": {"x": 3.5, "y": 4}, "color": [1, 0, 0.2]});
    let mut firsts = Vec::new();
    for seed in [Value::Null, json!(99), Value::Null] {
        firsts.push(agent.tick("r"));
        agent.receive();
        assert_eq!(owner.request(&json!({"type": "reset", "seed": seed})), success());
        agent.send(&json!({"draws": [line], "frames": 3}));
    }
    agent.receive();

    let replays = verified_replays(server);
    let seeds: Vec<_> = replays.iter().map(|replay| replay.header.seed.0).collect();
    assert_eq!(seeds, [0, 1, 99], "a match with no tick is not saved");
    for (replay, first) in replays.iter().zip(firsts) {
        assert_eq!((replay.header.turns, replay.header.ending), (4, Ending::Stopped));
        let start = protocol::update(&Playback::<Archers>::new(replay).unwrap().game().view(Seat(0)), 0, &[]);
        assert_eq!(serde_json::from_slice::<Value>(&start).unwrap(), first);
        let shapes = &replay.journals[0].as_ref().unwrap().note(2).unwrap().shapes;
        assert_eq!(shapes, &[Shape::Line { from: [1.0, 2.0], to: [3.5, 4.0], color: Some("#ff0033".into()) }]);
    }
}

#[test]
fn a_finished_match_and_its_rematch_are_saved_apart() {
    let server = recording_server();
    let slots = json!([{"type": "remote"}, {"type": "human"}]);
    let (_owner, [mut agent]) = server.play(&json!({"mode": "versus", "scoreToWin": 1, "seed": 4, "agents": slots}));
    // A match has at most 15 rounds, each under a minute long.
    for _ in 0..16 * 60 {
        agent.receive();
        agent.send(&json!({"success": true, "actions": "r", "frames": 60}));
    }
    let replays = verified_replays(server);
    assert_eq!(replays[0].header.ending, Ending::Finished);
    assert_eq!([replays[0].header.seed, replays[1].header.seed], [Seed(4), Seed(5)]);
    let names: Vec<_> = replays[0].result().seats.into_iter().map(|seat| seat.name).collect();
    assert_eq!(names, ["agent 0", "human 1"]);
}

#[test]
fn an_endless_sandbox_outlives_its_replay_and_its_drawings() {
    let server = recording_server();
    let (_owner, mut agent) = server.sandbox(&json!([entry("archer", 160.0, 110.0)]));
    let lines = vec![json!({"start": {"x": 1, "y": 2}, "end": {"x": 3, "y": 4}}); 64];
    let (drawing, plain) = (json!({"frames": 60, "draws": lines}), json!({"frames": 60}));
    // Past the million ticks that a sandbox match may last elsewhere.
    for number in 0..17_000 {
        assert!(agent.receive_text().contains(&format!(r#""dt":1.0,"id":{},"#, number * 60)));
        agent.send(if number < 500 { &drawing } else { &plain });
    }
    let [replay] = &verified_replays(server)[..] else { panic!("one match was played") };
    assert_eq!((replay.header.turns, replay.header.ending), (216_000, Ending::Stopped));
    let notes = &replay.journals[0].as_ref().unwrap().notes;
    assert_eq!(notes.iter().map(|note| note.shapes.len()).sum::<usize>(), 30_000 / 64 * 64);
    assert!(notes.last().unwrap().log.starts_with("[arena] drawings cut off"));
}
