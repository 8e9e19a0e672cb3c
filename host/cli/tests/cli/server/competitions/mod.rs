//! Competitions, as organisers, entrants and strangers use them.

mod access;
mod classroom;
#[cfg(target_os = "linux")]
mod cluster;
mod faults;
#[cfg(target_os = "linux")]
mod kills;
mod ladder;
mod live;
mod phases;
mod privacy;
mod queue;
mod released;
mod teams;
mod tournaments;
mod workbench;

use std::io::{BufRead, BufReader};

use super::*;

/// A running arena with one competition.
struct Contest {
    desk: Desk,
    server: Server,
    organiser: Client,
    /// As the organiser saw it when it was created.
    created: Value,
    /// Such as `/competitions/1`.
    path: String,
}

struct Entrant {
    client: Client,
    id: Value,
    user_id: Value,
    /// Such as `/entrants/1`.
    path: String,
    /// The start of the address to upload to.
    uploads: String,
    personal_code: Value,
}

impl Contest {
    /// By default it is public, has no ladder, and plays Miners for ten turns.
    fn new(options: &str, changes: &Value) -> Self {
        let desk = Desk::new();
        let server = Server::start(&desk, &format!("--no-house-matches {options}"));
        let organiser = server.user(&desk, "Teacher --admin");
        let settings = json!({"length.min": 10, "length.max": 10});
        let mut form = json!({"name": "Spring cup", "game": "miners", "settings": settings, "ladder_bouts": 0});
        form.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let created = organiser.post("/competitions", &form).json(201);
        Self { path: format!("/competitions/{}", created["id"]), desk, server, organiser, created }
    }

    fn at(&self, rest: &str) -> String {
        format!("{}{rest}", self.path)
    }

    #[track_caller]
    fn change(&self, changes: &Value) -> Value {
        self.organiser.send_json("PATCH", &self.path, changes).json(200)
    }

    fn entrant(&self, client: Client, id: &Value, user_id: &Value, personal_code: Value) -> Entrant {
        let uploads =
            format!("/api/v1/bots?game={}&competition_id={}", text(&self.created["game"]), self.created["id"]);
        Entrant {
            client,
            id: id.clone(),
            user_id: user_id.clone(),
            path: format!("/entrants/{id}"),
            uploads,
            personal_code,
        }
    }

    /// Enters a new user in a public competition.
    #[track_caller]
    fn enter(&self, name: &str) -> Entrant {
        let client = self.server.user(&self.desk, name);
        let entered = client.post(&self.at("/entrants"), &Value::Null).json(201);
        self.entrant(client, &entered["id"], &entered["members"][0]["id"], Value::Null)
    }

    /// Joins a private competition as a student.
    #[track_caller]
    fn join(&self, nickname: &str) -> Entrant {
        let answer =
            self.server.stranger().post("/join", &json!({"code": self.created["join_code"], "nickname": nickname}));
        let joined = answer.json(201);
        let client = self.browser_after(&answer);
        self.entrant(client, &joined["entrant_id"], &joined["user"]["id"], joined["personal_code"].clone())
    }

    fn browser_after(&self, answer: &Answer) -> Client {
        self.server.stranger().with("cookie", answer.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap())
    }

    /// Entrants whose bots crash in turn 2, in turn 4, and so on, so that each beats all before it.
    fn field<const N: usize>(&self, names: [&str; N]) -> [Entrant; N] {
        let entrants = names.map(|name| self.enter(name));
        for (turn, entrant) in (2..).step_by(2).zip(&entrants) {
            entrant.submit(&crashing_in(turn));
        }
        entrants
    }

    fn list(&self, path: &str) -> Vec<Value> {
        let joint = if path.contains('?') { '&' } else { '?' };
        items(&self.organiser.get(&format!("{path}{joint}limit=200")))
    }

    fn matches(&self) -> Vec<Value> {
        self.list(&format!("/matches?competition_id={}", self.created["id"]))
    }

    /// The leaderboard, once every bot on it has had this many bouts and every replay is open.
    #[track_caller]
    fn rested(&self, bouts: u64) -> Vec<Value> {
        until(|| {
            let is_open = self.matches().iter().all(|found| found["sealed"] == false);
            let rows = self.list(&self.at("/leaderboard"));
            let is_rated = |row: &Value| row["bot"].is_null() || row["rating"]["bouts"].as_u64() >= Some(bouts);
            (is_open && rows.iter().all(is_rated)).then_some(rows)
        })
    }

    /// Returns the tournament's path.
    #[track_caller]
    fn begin(&self, plan: &Value) -> String {
        format!("/tournaments/{}", self.organiser.post(&self.at("/tournaments"), plan).json(201)["id"])
    }

    #[track_caller]
    fn finished(&self, tournament: &str) -> Value {
        until(|| Some(self.organiser.get(tournament).json(200)).filter(|view| view["status"] == "finished"))
    }

    /// All that the tournament came to: its standings, and each match's seats and result.
    fn record(&self, tournament: &str) -> (Value, Vec<String>) {
        let standings = self.finished(tournament)["standings"].take();
        let (mut matches, mut before) = (Vec::new(), String::new());
        loop {
            let path = format!("/matches?competition_id={}&limit=200{before}", self.created["id"]);
            let page = self.organiser.get(&path).json(200);
            let line = |found: &Value| json!([found["status"], found["bots"], found["result"]]).to_string();
            matches.extend(page["items"].as_array().unwrap().iter().map(line));
            match &page["next"] {
                Value::Null => break,
                next => before = format!("&before={next}"),
            }
        }
        matches.sort();
        (standings, matches)
    }

    /// The data of each event that a page of the competition gets from this server, after the first.
    fn events_on(&self, server: &Server) -> impl Iterator<Item = String> + use<> {
        let url = format!("{}/api/v1/events?competition_id={}", server.url, self.created["id"]);
        let agent = ureq::Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(60))).build();
        let stream = BufReader::new(agent.new_agent().get(url).call().unwrap().into_body().into_reader());
        let mut events = stream.lines().map(Result::unwrap).filter(|line| line.starts_with("data:"));
        assert_eq!(events.next().unwrap(), "data: competition entrants leaderboard matches queue tournaments");
        events
    }

    /// Kills the server and starts it again. Only the organiser's client follows it.
    fn restart(self, options: &str) -> Self {
        let Self { desk, server, organiser, created, path } = self;
        drop(server);
        let server = Server::start(&desk, &format!("--no-house-matches {options}"));
        Self { organiser: organiser.at(&server), desk, server, created, path }
    }
}

impl Entrant {
    fn upload(&self, file: &[u8]) -> Answer {
        self.client.send("POST", &format!("{}&name=bot", self.uploads), file)
    }

    fn enter_bot(&self, id: &Value) -> Answer {
        self.client.post(&format!("{}/submissions", self.path), &json!({"bot": id}))
    }

    /// Returns the bot.
    #[track_caller]
    fn submit(&self, file: &[u8]) -> Value {
        let bot = self.upload(file).json(201);
        self.enter_bot(&bot["id"]).json(201);
        bot
    }

    fn view(&self) -> Value {
        self.client.get(&self.path).json(200)
    }

    fn choose_team(&self, contest: &Contest, code: &Value) -> Answer {
        self.client.send_json(
            "PUT",
            &contest.at(&format!("/members/{}/team", self.user_id)),
            &json!({"team_code": code}),
        )
    }
}

/// In Miners, the first to crash loses.
fn crashing_in(turn: u32) -> Vec<u8> {
    bot_that_in_turn(turn, "(call $log TEXT) (call $fail TEXT) unreachable", "secret plan")
}

#[track_caller]
fn items(answer: &Answer) -> Vec<Value> {
    answer.json(200)["items"].as_array().unwrap().clone()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// What each of some objects has at a JSON pointer.
fn each<'a>(objects: impl IntoIterator<Item = &'a Value>, pointer: &str) -> Value {
    objects.into_iter().map(|object| object.pointer(pointer).cloned().unwrap_or_default()).collect()
}

/// The names in a tournament's standings, best first.
fn ranking(view: &Value) -> Vec<&str> {
    let name = |standing: &Value| text(&view["entries"][standing["player"].as_u64().unwrap() as usize]["name"]);
    view["standings"].as_array().unwrap().iter().map(name).collect()
}
