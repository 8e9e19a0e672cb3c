//! 30 Python teams play a Mages round robin on two workers.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::arena::Arena;

const TEAMS: usize = 30;
const STARTER: &str = include_str!("../../../../bots/mages/starter.py");

pub(crate) fn run() {
    let arena = Arena::start(2);
    let as_admin = |method, path: &str, body: &str| arena.api(&arena.admin, method, path, body);
    as_admin("POST", "/competitions", &json!({"name": "Class", "game": "mages", "ladder_bouts": 0}).to_string());
    for team in 0..TEAMS {
        let token = arena.add_user(&format!("Team{team}"));
        let source = STARTER.replace("self.health = 35", &format!("self.health = {}", 20 + team));
        let source = source.replace("self.attack = 25", &format!("self.attack = {}", 40 - team));
        let entrant = arena.api(&token, "POST", "/competitions/1/entrants", "");
        let bot = arena.api(&token, "POST", "/bots?game=mages&name=team", &source);
        let submission = json!({"bot": bot["id"]}).to_string();
        arena.api(&token, "POST", &format!("/entrants/{}/submissions", entrant["id"]), &submission);
    }
    let is_idle = || {
        as_admin("GET", "/matches", "")["items"].as_array().unwrap().iter().all(|house| house["status"] == "finished")
    };
    wait_until(is_idle);

    let (started, cpu) = (Instant::now(), arena.cpu_seconds());
    as_admin("POST", "/competitions/1/tournaments", r#"{"format": "round-robin"}"#);
    let tournament = || as_admin("GET", "/competitions/1/tournaments", "")["items"][0].take();
    wait_until(|| tournament()["status"] == "finished");
    println!("{TEAMS} Python teams played {} battles in {:.1?}", tournament()["matches_played"], started.elapsed());
    if let Some((before, after)) = cpu.zip(arena.cpu_seconds()) {
        println!("the server used {:.1} CPU-seconds for that", after - before);
    }
}

fn wait_until(is_done: impl Fn() -> bool) {
    while !is_done() {
        std::thread::sleep(Duration::from_millis(200));
    }
}
