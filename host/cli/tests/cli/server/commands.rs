//! `login`, `upload` and `download`, with the real server, and with a stand-in for what that never does.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use super::*;

impl Server {
    /// Makes a user, and pipes their token into `login`.
    pub(super) fn logged_in(&self, desk: &Desk, arguments: &str) -> Client {
        let printed = desk.output(&format!("admin add-user {arguments}"), 0).0;
        assert_cmd::Command::from_std(desk.command(&format!("login {}", self.url)))
            .env("FUELPIT_TOKEN", "another-arenas")
            .write_stdin(&*printed)
            .assert()
            .success();
        self.holder_of(printed.lines().last().unwrap())
    }
}

/// Gives these answers in order, each as its status line's end and headers, and its body. Passes on each request's head.
fn stand_in(answers: Vec<(String, Vec<u8>)>) -> (String, mpsc::Receiver<(Instant, String)>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (sender, requests)) = (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        for ((head, body), stream) in answers.into_iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let request = lines.collect::<Vec<_>>().join("\n");
            let _ = sender.send((Instant::now(), request));
            let head = format!("HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len());
            stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
        }
    });
    (url, requests)
}

fn answer(head: &str, body: &Value) -> (String, Vec<u8>) {
    (head.to_owned(), body.to_string().into_bytes())
}

#[test]
fn a_token_is_private_and_goes_only_to_its_own_server() {
    let desk = Desk::new();
    let server = Server::start(&desk, "--no-house-matches");
    desk.write("bot.wasm", house_bot("@idle"));
    desk.assert_error("upload bot.wasm", 2, "no server is chosen; run `fuelpit login URL` first, or pass --server URL");
    server.logged_in(&desk, "Ada");
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(desk.path("config/logins.toml")).unwrap()) & 0o777,
        0o600
    );

    let (other, requests) = stand_in(vec![answer("200 OK", &json!({}))]);
    let not_logged_in = format!("you are not logged in to {other}; run `fuelpit login {other}`");
    desk.assert_error(&format!("upload bot.wasm --server {other}"), 1, &not_logged_in);
    assert!(requests.try_recv().is_err());

    let basil = desk.output("admin add-user Basil", 0).0;
    desk.command("upload bot.wasm").env("FUELPIT_TOKEN", basil.lines().last().unwrap()).assert().success();
    desk.output("upload bot.wasm", 0);
    let owners = server.stranger().get("/bots").json(200);
    assert_eq!([0, 1].map(|index| owners["items"][index]["owner"].clone()), ["Ada", "Basil"]);

    desk.output("logout", 0);
    assert!(!desk.read("config/logins.toml").contains(&server.url));
}

#[test]
fn a_wrong_token_or_address_gets_one_sentence_and_stores_nothing() {
    let desk = Desk::new();
    let server = Server::start(&desk, "--no-house-matches");
    let url = &server.url;
    let unknown = format!("{url} does not know that token; make one at {url}/account, and paste all of it");
    desk.assert_error(&format!("login {url}/matches --token wrong"), 1, &unknown);
    let malformed = "'ftp://arena' is not a server's address; write it as https://HOST or http://HOST:PORT";
    desk.assert_error("login ftp://arena --token wrong", 2, malformed);

    let (website, _) = stand_in(vec![("200 OK".to_owned(), b"<html>".to_vec())]);
    let no_arena = format!("{website} does not answer as a fuelpit server does; check the address");
    desk.assert_error(&format!("login {website} --token wrong"), 1, &no_arena);

    let fails_with = |url: &str, start: &str| {
        let error = desk.output(&format!("login {url} --token wrong"), 1).1;
        assert!(
            error.starts_with(start) && error.contains("; check the address") && error.lines().count() == 1,
            "{error}"
        );
    };
    fails_with(&url.replace("http:", "https:"), "error: cannot connect securely to https://");
    let url = url.clone();
    drop(server);
    fails_with(&url, "error: cannot reach http://");
    assert!(!desk.path("config").exists());
}

#[test]
fn a_redirect_is_not_followed_and_a_servers_text_is_inert() {
    let desk = Desk::new();
    let (elsewhere, requests) = stand_in(vec![answer("200 OK", &json!({"id": 1, "name": "Ada"}))]);
    let (url, _) = stand_in(vec![
        answer(&format!("307 Moved\r\nlocation: {elsewhere}/api/v1/me"), &Value::Null),
        answer("403 Forbidden", &json!({"detail": "no\x1b[2J"})),
        answer("200 OK", &json!({"id": 1, "name": "Ada\x1b[2J"})),
    ]);
    let login = format!("login {url} --token secret");
    let redirects =
        format!("{url} redirects to {elsewhere}; if you trust that server, run `fuelpit login {elsewhere}`");
    desk.assert_error(&login, 1, &redirects);
    assert!(requests.try_recv().is_err());
    desk.assert_error(&login, 1, &format!("{url} says: no\\u{{1b}}[2J"));
    assert_eq!(desk.output(&login, 0).0, format!("logged in to {url} as Ada\\u{{1b}}[2J\n"));
}

#[test]
fn check_refuses_what_the_server_refuses_for_the_same_reason() {
    let desk = Desk::new();
    let server = Server::start(&desk, "--no-house-matches");
    server.logged_in(&desk, "Ada");
    desk.write("bot.wasm", wat::parse_str(r#"(module (import "env" "fetch" (func)))"#).unwrap());
    let [here, there] = ["check", "upload"].map(|command| desk.output(&format!("{command} miners bot.wasm"), 1).1);
    assert!(here.contains("env.fetch"), "{here}");
    assert_eq!(there, here.replace("bot.wasm", &format!("{} says: the file", server.url)));
}

#[test]
fn an_upload_can_join_a_competition_and_replace_the_entry() {
    let desk = Desk::new();
    let server = Server::start(&desk, "--no-house-matches");
    let organiser = server.user(&desk, "Teacher --admin");
    let create =
        |game: &str| organiser.post("/competitions", &json!({"name": game, "game": game})).json(201)["id"].take();
    let [miners, mages] = ["miners", "mages"].map(create);
    let ada = server.logged_in(&desk, "Ada");

    desk.write("a&b.wasm", bot_that_in_turn(1, "", ""));
    for version in [1, 2] {
        let uploaded = desk.json(&format!("upload a&b.wasm --competition {miners}"));
        assert_eq!(fields(&uploaded, ["game", "name", "version"]), json!(["miners", "a&b", version]));
        assert_eq!(ada.get(&format!("/entrants/{}", uploaded["entrant_id"])).json(200)["bot"]["id"], uploaded["id"]);
    }
    let other_game = format!("competition {mages} plays 'mages', and this bot plays miners; choose another");
    desk.assert_error(&format!("upload miners a&b.wasm --competition {mages}"), 1, &other_game);
}

#[test]
fn download_saves_ones_own_replays_with_logs_and_carries_on_where_it_stopped() {
    let desk = Desk::new();
    let server = Server::start(&desk, "--no-house-matches");
    let ada = server.logged_in(&desk, "Ada");
    let bot = bot_that_in_turn(2, "(call $log TEXT) unreachable", "private");
    let [first, second] = ["one", "two"].map(|name| ada.upload(name, &bot).json(201)["id"].take());
    let pairings =
        [json!([first, "@idle"]), json!([first, second]), json!(["@idle", second]), json!(["@idle", "@idle"])];
    let played = pairings.map(|bots| ada.wait_for(&ada.queue(&bots), "finished"));

    assert_eq!(desk.json("download --limit 1"), json!({"saved": 1, "kept": 0, "unavailable": 0}));
    let path =
        |found: &Value| format!("replays/match-{}-{}.fpr", found["id"], found["result"]["hash"].as_str().unwrap());
    assert!(desk.output(&format!("dump {}", path(&played[2])), 0).0.contains("private"));
    assert_eq!(desk.json("download"), json!({"saved": 2, "kept": 1, "unavailable": 0}));
    assert!(played[..3].iter().all(|found| desk.path(&path(found)).is_file()));
    assert_eq!(desk.json(&format!("download other --bot {first}"))["saved"], 2);
    assert_eq!(desk.json("download other --game mages")["saved"], 0);
}

#[test]
fn download_turns_pages_waits_when_told_to_and_keeps_no_broken_file() {
    let desk = Desk::new();
    desk.output(&format!("run miners @idle @idle {TEN_TURNS} --out m.fpr"), 0);
    let replay = fs::read(desk.path("m.fpr")).unwrap();
    let finished = |id: u32| json!({"id": id, "result": {"hash": "00000000000000ff"}});
    let sealed = json!({"id": 5, "result": {"hash": null}});
    let (url, requests) = stand_in(vec![
        answer("200 OK", &json!({"id": 1, "name": "Ada"})),
        answer("200 OK", &json!({"items": [{"id": 1}], "next": null})),
        answer("200 OK", &json!({"items": [sealed, finished(4), finished(3)], "next": 3})),
        answer("200 OK", &json!({"items": [finished(2)], "next": null})),
        answer("429 Too Many Requests\r\nretry-after: 1", &json!({"detail": "slow down"})),
        ("200 OK".to_owned(), replay[..replay.len() / 2].to_vec()),
        answer("410 Gone", &json!({"detail": "no longer kept"})),
        ("200 OK".to_owned(), replay.clone()),
    ]);
    let output = desk.command(&format!("download --server {url}")).env("FUELPIT_TOKEN", "secret").assert().code(1);
    let error = String::from_utf8_lossy(&output.get_output().stderr).into_owned();
    assert!(error.contains("warning: match 4: ") && error.contains("error: saved 1 replay, but 1 came"), "{error}");

    let requests: Vec<_> = requests.try_iter().collect();
    assert!(requests[3].1.contains("before=3 ") && requests[5].1.starts_with("GET /api/v1/matches/4/replay"));
    assert!(requests[5].0 - requests[4].0 >= Duration::from_secs(1));
    let saved: Vec<_> = fs::read_dir(desk.path("replays")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(saved, ["match-2-00000000000000ff.fpr"]);
}
