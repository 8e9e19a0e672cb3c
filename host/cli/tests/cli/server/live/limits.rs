//! What frees a table, what is refused, and what a page may send.

use super::*;

fn try_table(host: &Client, seats: &Value) -> Answer {
    host.post("/tables", &json!({"game": "miners", "seats": seats}))
}

impl Server {
    /// The ids of its child processes.
    #[cfg(target_os = "linux")]
    fn cells(&self) -> std::collections::BTreeSet<String> {
        let parent_of = |id: &str| {
            let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
            status.lines().find_map(|line| line.strip_prefix("PPid:")?.trim().parse::<u32>().ok())
        };
        let ids = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().into_string().ok());
        ids.filter(|id| parent_of(id) == Some(self.process.id())).collect()
    }
}

#[test]
fn live_games_are_capped_for_an_account_and_for_the_arena() {
    let (desk, server, ada) = arena("--workers 0 --live-games 3");
    let (bob, seats) = (server.user(&desk, "Bob"), json!(["me", "friend"]));
    let [first, _] = [(); 2].map(|()| try_table(&ada, &seats).json(201));
    let sentence = "an account may host at most 2 live games; finish or give up one first";
    assert_eq!(try_table(&ada, &seats).problem(429), sentence);
    try_table(&bob, &seats).json(201);
    let sentence = "this arena is at its limit of live games, 3; try again when one has ended";
    assert_eq!(try_table(&bob, &seats).problem(503), sentence);

    let mut page = ada.visit(&first);
    page.leave();
    assert_eq!(page.expect("end")["replay"], Value::Null);
    try_table(&bob, &seats).json(201);
    assert_eq!(
        ada.visit(&first).refusal(),
        format!("there is no live game {}; it may have ended", first["id"]).replace('"', "'")
    );
}

/// Plays one turn, does what `desert` does with the page, and returns the reason that a spectator is given.
fn deserted(desert: impl FnOnce(Page) -> Option<Page>) -> Value {
    let (desk, server, ada) = arena("--workers 0 --live-games 1 --live-idle 4");
    let (seats, stranger) = (json!(["me", "@idle"]), server.stranger());
    let table = try_table(&ada, &seats).json(201);
    let (mut page, mut spectator) = (ada.visit(&table), stranger.visit(&table));
    let opening = page.turn(0);
    page.answer(&opening, &json!([]));
    page.turn(1);
    #[cfg(target_os = "linux")]
    let cells = server.cells();
    try_table(&ada, &seats).problem(503);

    let _page = desert(page);
    let mut end = spectator.expect("end");
    #[cfg(target_os = "linux")]
    assert_eq!(cells.difference(&server.cells()).count(), 1);
    assert_eq!(ada.stored(&desk, &end)["result"]["turns"], 1);
    try_table(&ada, &seats).json(201);
    end["reason"].take()
}

#[test]
fn a_dropped_connection_frees_its_cell_and_its_place() {
    assert_eq!(deserted(|_| None), "the connection was lost for more than 4 seconds");
}

#[test]
fn an_abandoned_game_frees_its_cell_and_its_place() {
    assert_eq!(deserted(Some), "no move was made for 4 seconds");
}

#[cfg(unix)]
#[test]
fn a_server_that_is_stopped_stores_its_games_first() {
    let (desk, mut server, ada) = arena("--workers 0");
    let mut page = ada.visit(&try_table(&ada, &json!(["me", "@idle"])).json(201));
    let opening = page.turn(0);
    page.answer(&opening, &json!([]));
    page.turn(1);
    Command::new("sh").args(["-c", &format!("kill -TERM {}", server.process.id())]).assert().success();
    let end = page.expect("end");
    assert_eq!(end["reason"], "the server is stopping");
    assert!(server.process.wait().unwrap().success());
    let server = Server::start(&desk, "--workers 0");
    assert_eq!(ada.at(&server).stored(&desk, &end)["result"]["turns"], 1);
}

#[test]
fn a_wrong_table_gets_a_sentence() {
    let (_desk, _server, ada) = arena("--workers 0");
    for (seats, sentence) in [
        (json!(["friend", "@idle"]), "exactly one seat must be \"me\""),
        (json!(["me", "me"]), "exactly one seat must be \"me\""),
        (json!(["me"]), "Miners takes 2 bots, not 1"),
        (json!(["me", "you"]), "'you' is neither a bot's id nor a house bot such as @idle"),
    ] {
        assert_eq!(try_table(&ada, &seats).problem(422), sentence);
    }
}

#[test]
fn bad_frames_cost_nothing_but_the_connection_at_worst() {
    let (_desk, server, ada) = arena("--workers 0");
    let table = ada.open_table("miners", &json!(["me", "@idle"]), &miners_for(1));
    let from = |origin: &str| Page::open(&ada.socket_of(&table), &ada.clone().with("origin", origin).headers);
    assert_eq!(from("http://elsewhere.example").err(), Some(403));

    let mut page = from(&server.url).unwrap();
    page.turn(0);
    for (frame, start) in [
        ("hello".into(), "that is not a frame: expected value"),
        (r#"{"type": "win"}"#.into(), "that is not a frame: unknown variant `win`"),
        (r#"{"type": "act", "turn": 0, "action": [{"id": "x"}]}"#.into(), "that is not an action: [0].id"),
        (r#"{"type": "act", "action": []}"#.into(), "an action must name the turn that it answers"),
        (r#"{"type": "act", "turn": 1, "action": []}"#.into(), "it is not your turn"),
        (tungstenite::Message::binary(vec![0]), "a frame must be text, not binary"),
    ] {
        page.send(frame);
        let error = page.expect("error");
        assert!(error["message"].as_str().unwrap().starts_with(start), "{error}");
    }
    page.send(" ".repeat((16 << 10) + 1));
    assert_eq!(page.refusal(), "a frame must be valid, and at most 16 KiB");

    let mut page = ada.visit(&table);
    (0..5000).for_each(|_| page.send(tungstenite::Message::Pong(Vec::new().into())));
    assert_eq!(page.refusal(), "a page may send at most 120 frames a second");
    assert_eq!(ada.visit(&table).play_out(|_| json!([]))["finished"], true);
}
