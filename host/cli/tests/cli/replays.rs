use super::*;

fn desk_with_replay() -> (Desk, Value) {
    let desk = Desk::new();
    let result =
        desk.json("run miners @starter @random --seed 1 --set length.min=30 --set length.max=30 --out match.fpr");
    (desk, result)
}

#[test]
fn dump_prints_the_start_and_each_turn() {
    let (desk, result) = desk_with_replay();
    let lines: Vec<Value> =
        desk.output("dump match.fpr", 0).0.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["turn"].as_u64().unwrap()).collect::<Vec<_>>(), Vec::from_iter(0..=30));
    assert_eq!(lines[0]["state"]["board"]["players"][0]["buildings"][0]["pos"], json!({"x": 5, "y": 8}));
    assert_eq!(lines[1]["actions"][1]["seat"], 1);
    assert!(lines.iter().any(|line| line["events"][0]["type"] == "mined"));
    assert_eq!(lines[30]["logs"][0]["log"], format!("I scored {}.\n", result["seats"][0]["score"]));
    assert_eq!(lines[30]["hash"], result["hash"]);
}

#[test]
fn dump_stops_quietly_when_its_reader_leaves() {
    let (desk, _) = desk_with_replay();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    desk.command("dump match.fpr").stdout(writer).assert().success().stderr("");
}

#[test]
fn a_cut_corrupt_or_foreign_file_gets_one_sentence_from_each_command() {
    let (desk, _) = desk_with_replay();
    let mut file = fs::read(desk.path("match.fpr")).unwrap();
    desk.write("cut.fpr", &file[..file.len() / 2]);
    file[40] ^= 0x10;
    desk.write("corrupt.fpr", file);
    desk.write("bot.wasm", house_bot("@idle"));
    for command in ["verify", "dump", "view", "export"] {
        desk.assert_error(
            &format!("{command} cut.fpr"),
            1,
            "cut.fpr: this replay is cut short; copy or download it again",
        );
        desk.assert_error(
            &format!("{command} corrupt.fpr"),
            1,
            "corrupt.fpr: this replay is corrupt: a checksum does not match its data",
        );
        desk.assert_error(&format!("{command} bot.wasm"), 1, "bot.wasm: this is not a fuelpit replay");
    }
}

#[test]
fn export_writes_beside_the_replay_and_never_over_it() {
    let (desk, _) = desk_with_replay();
    let (stdout, stderr) = desk.output("export match.fpr", 0);
    assert_eq!([stdout, stderr], ["match.html\n", "The bots' logs were left out; --logs keeps them.\n"]);
    assert!(fs::read(desk.path("match.html")).unwrap().starts_with(b"<!doctype html>"));

    let sentence = "./match.fpr is the replay itself; name another file with --out";
    desk.assert_error("export match.fpr --out ./match.fpr", 2, sentence);
    desk.assert_error("export match.fpr --out no/a.html", 1, "cannot write no/a.html: its folder does not exist");
    desk.output("verify match.fpr", 0);
}

#[test]
fn verify_catches_a_replay_that_was_edited() {
    let (desk, _) = desk_with_replay();
    let mut replay = fuelpit_core::replay::Replay::from_bytes(&fs::read(desk.path("match.fpr")).unwrap()).unwrap();
    replay.header.seed.0 += 1;
    desk.write("edited.fpr", replay.to_bytes());
    let sentence = "edited.fpr: this replay does not match its rules: the state after turn 4 has another hash than the recorded one";
    desk.assert_error("verify edited.fpr", 1, sentence);

    replay.header.settings["hold"] = 0.into();
    desk.write("edited.fpr", replay.to_bytes());
    let sentence = "edited.fpr: this replay cannot be played: the setting hold must be from 1 to 100, not 0";
    desk.assert_error("verify edited.fpr", 1, sentence);
}
