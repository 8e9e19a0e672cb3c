//! `fuelpit gateway` as a process. The protocol's own tests are in `host/gateway`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::*;
use crate::page::{Page, actions_in};

/// Dropping it is a `kill -9`.
struct Gateway {
    process: Child,
    pool_file: PathBuf,
    port: u16,
}

impl Gateway {
    /// Waits for its pool file, as a client does.
    fn start(command: &mut Command, folder: &Path) -> Self {
        let process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let pool_file = folder.join(format!("aimod/pools/default/{}", process.id()));
        let mut gateway = Self { process, pool_file, port: 0 };
        let start = Instant::now();
        while !gateway.pool_file.exists() {
            assert!(start.elapsed() < Duration::from_secs(30), "there is no pool file");
            std::thread::sleep(Duration::from_millis(5));
        }
        let offer: Value = serde_json::from_slice(&fs::read(&gateway.pool_file).unwrap()).unwrap();
        gateway.port = offer["port"].as_u64().unwrap() as u16;
        gateway
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// All that it printed.
    fn stop(&mut self, signal: &str) -> String {
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.process.id())]).assert().success();
        assert!(self.process.wait().unwrap().success());
        assert!(!self.pool_file.exists());
        std::io::read_to_string(self.process.stdout.take().unwrap().chain(self.process.stderr.take().unwrap())).unwrap()
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn send(socket: &mut TcpStream, message: &Value) {
    let body = message.to_string();
    socket.write_all(&[&(body.len() as u16).to_be_bytes(), body.as_bytes()].concat()).unwrap();
}

fn receive(socket: &mut TcpStream) -> Value {
    let mut header = [0; 2];
    socket.read_exact(&mut header).unwrap();
    serde_json::from_reader(socket.take(u16::from_be_bytes(header).into())).unwrap()
}

#[test]
fn the_program_that_setup_leaves_serves_its_folder_and_saves_its_match_on_sigterm() {
    let desk = Desk::new();
    let (exports, _) = desk.output("gateway it's/here --setup --replays saved --protocol-version 0.2.0", 0);
    let folder = desk.path("it's/here");
    assert_eq!(fs::metadata(folder.join("TowerFall.exe")).unwrap().permissions().mode() & 0o777, 0o755);

    let script = format!("{exports}cd \"$TOWERFALL_PATH\" && exec \"$TOWERFALL_PATH/TowerFall.exe\" --aimod");
    let mut gateway = Gateway::start(Command::new("sh").args(["-c", &script]), &folder);
    #[cfg(target_os = "linux")]
    assert_eq!(fs::read_to_string(format!("/proc/{}/comm", gateway.process.id())).unwrap(), "TowerFall.exe\n");
    desk.output("gateway it's/here --setup", 0);

    let (mut owner, mut agent) = (gateway.connect(), gateway.connect());
    send(&mut owner, &json!({"type": "config", "config": {"mode": "quest", "agents": [{"type": "remote"}]}}));
    assert_eq!(receive(&mut owner)["success"], true);
    send(&mut agent, &json!({"type": "join"}));
    assert_eq!(receive(&mut agent)["success"], true);
    assert_eq!(receive(&mut agent)["version"], "0.2.0");
    for _ in 0..12 {
        send(&mut agent, &json!({"success": true, "actions": "r"}));
        receive(&mut agent);
    }
    assert_eq!(gateway.stop("TERM"), "");

    let replay = fs::read_dir(desk.path("saved")).unwrap().next().unwrap().unwrap().file_name();
    assert_eq!(desk.json(&format!("verify saved/{}", replay.display()))["turns"], 10);
}

#[test]
fn gateways_share_a_pool_print_only_errors_and_leave_it_on_either_signal() {
    let desk = Desk::new();
    let [mut first, mut second] = [(); 2].map(|()| Gateway::start(&mut desk.command("gateway new"), &desk.path("new")));
    let mut client = first.connect();
    send(&mut client, &json!({"type": "config", "config": {}}));
    assert_eq!(receive(&mut client)["success"], false);

    let complaint = "fuelpit gateway: refused a config: Game mode need to be specified in config request.\n";
    assert_eq!(first.stop("INT"), complaint);
    assert!(second.pool_file.exists());
    assert_eq!(second.stop("TERM"), "");
}

#[test]
fn setup_does_not_overwrite_the_real_game() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("game/Content")).unwrap();
    desk.write("game/TowerFall.exe", "MZ");
    assert!(desk.output("gateway game --setup", 1).1.ends_with("the real TowerFall; choose another folder\n"));
    assert_eq!(fs::read(desk.path("game/TowerFall.exe")).unwrap(), b"MZ");
}

#[test]
fn with_a_page_a_browser_plays_the_human_slot_and_another_watches() {
    let desk = Desk::new();
    let mut gateway = Gateway::start(&mut desk.command("gateway game --replays saved --page 0"), &desk.path("game"));
    let mut line = String::new();
    BufReader::new(gateway.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let url = line.trim().strip_prefix("page on ").unwrap();
    let html = ureq::Agent::config_builder()
        .proxy(None)
        .build()
        .new_agent()
        .get(url)
        .call()
        .unwrap()
        .into_body()
        .read_to_string();
    assert!(html.unwrap().contains(r#"data-socket="/socket""#));
    let elsewhere = [("origin", "http://elsewhere.example".to_owned())];
    assert_eq!(Page::open(&format!("{url}/socket"), &elsewhere).err(), Some(403));
    let [mut spectator, mut player] = ["?watch", ""].map(|query| {
        let mut page = Page::open(&format!("{url}/socket{query}"), &[]).unwrap();
        assert_eq!(page.next()["seats"], json!([]));
        page
    });

    let (mut owner, mut agent) = (gateway.connect(), gateway.connect());
    let slots = json!([{"type": "remote"}, {"type": "human"}]);
    send(&mut owner, &json!({"type": "config", "config": {"mode": "versus", "agents": slots}}));
    receive(&mut owner);
    send(&mut agent, &json!({"type": "join"}));
    receive(&mut agent);
    player.turn(0);
    // The error comes once the frame before it has been taken in, and the match is still waiting for its agent.
    player.hold(&json!({"actions": "l"}));
    player.send("sync");
    player.expect("error");
    let start = Instant::now();
    for _ in 0..2 + 20 {
        receive(&mut agent);
        send(&mut agent, &json!({"success": true, "actions": "r"}));
    }
    player.turn(20);
    spectator.turn(20);
    assert!(start.elapsed() >= Duration::from_millis(18 * 1000 / 60), "it ran faster than a person can play");
    assert_eq!([&player, &spectator].map(|page| page.table["you"].clone()), [json!(1), Value::Null]);

    drop(agent);
    assert_eq!(player.expect("end")["finished"], false);
    gateway.stop("TERM");
    let replay = fs::read_dir(desk.path("saved")).unwrap().next().unwrap().unwrap().file_name();
    let buttons = [0, 1].map(|seat| actions_in(&desk, &format!("saved/{}", replay.display()), seat));
    assert_eq!(buttons, [vec![json!(2); 20], vec![json!(1); 20]]);
}
