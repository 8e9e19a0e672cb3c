use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use fuelpit_core::{Rng, Seed};
use serde_json::{Value, json};
use ureq::http::Request;

use super::{Record, bots};

/// One person, at an address of their own.
pub(super) struct Visitor<'a> {
    url: &'a str,
    number: usize,
    record: &'a Mutex<Record>,
    agent: ureq::Agent,
    rng: Rng,
    cookie: String,
    bot: Option<i64>,
    /// The match that they are waiting for.
    awaited: Option<i64>,
}

impl<'a> Visitor<'a> {
    pub(super) fn new(url: &'a str, number: usize, record: &'a Mutex<Record>) -> Self {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_global(Some(Duration::from_secs(300))).build().new_agent();
        let rng = Rng::new(Seed(number as u128), "load");
        Self { url, number, record, agent, rng, cookie: String::new(), bot: None, awaited: None }
    }

    pub(super) fn visit_until(mut self, end: Instant) {
        self.pause(10_000);
        let account = json!({"name": format!("Visitor {}", self.number), "password": "correct horse"});
        self.api("POST", "/users", account.to_string().as_bytes());
        let mut events = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        write!(events, "GET /api/v1/events HTTP/1.1\r\nHost: arena\r\nX-Forwarded-For: {}\r\n\r\n", self.address())
            .unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| std::io::copy(&mut &events, &mut std::io::sink()));
            while Instant::now() < end {
                if self.bot.is_none() || self.rng.below(30) == 0 {
                    self.upload();
                }
                match self.awaited {
                    Some(id) => self.watch(id),
                    None => self.challenge(),
                }
                self.browse();
                self.pause(4000);
            }
            _ = events.shutdown(Shutdown::Both);
        });
    }

    fn pause(&mut self, most_milliseconds: u32) {
        std::thread::sleep(Duration::from_millis(self.rng.below(most_milliseconds).into()));
    }

    fn upload(&mut self) {
        let file = match self.number % 10 {
            0 => bots::misbehaving(self.number / 10, &mut self.rng),
            _ => bots::ordinary(&mut self.rng),
        };
        let id = self.api("POST", "/bots?game=miners&name=bot", &file)["id"].as_i64();
        self.record.lock().unwrap().bots.extend(id);
        self.bot = id.or(self.bot);
    }

    fn challenge(&mut self) {
        let rival = self.rng.pick(&self.record.lock().unwrap().bots).copied();
        let settings = json!({"length.min": 100, "length.max": 100});
        let request = json!({"game": "miners", "bots": [self.bot, rival], "settings": settings});
        self.awaited = self.api("POST", "/matches", request.to_string().as_bytes())["id"].as_i64();
        self.record.lock().unwrap().matches.extend(self.awaited);
    }

    fn watch(&mut self, id: i64) {
        if self.api("GET", &format!("/matches/{id}"), b"")["status"] == "finished" {
            self.page(&format!("/matches/{id}"));
            self.send("GET", &format!("/api/v1/matches/{id}/replay?logs=true"), b"");
            self.record.lock().unwrap().replays += 1;
            self.awaited = None;
        }
    }

    fn browse(&mut self) {
        let bot = self.bot.map(|id| format!("/bots/{id}"));
        let pages: Vec<&str> =
            ["/", "/matches", "/games/miners", "/competitions"].into_iter().chain(bot.as_deref()).collect();
        let page = *self.rng.pick(&pages).unwrap();
        self.page(page);
    }

    fn page(&mut self, path: &str) {
        let started = Instant::now();
        self.send("GET", path, b"");
        let time = started.elapsed();
        self.record.lock().unwrap().page_times.push(time);
    }

    fn api(&mut self, method: &str, path: &str, body: &[u8]) -> Value {
        serde_json::from_slice(&self.send(method, &format!("/api/v1{path}"), body)).unwrap_or_default()
    }

    /// Only ever a header's value: every connection is to loopback.
    fn address(&self) -> String {
        format!("10.0.{}.{}", self.number / 256, self.number % 256)
    }

    fn send(&mut self, method: &str, path: &str, body: &[u8]) -> Vec<u8> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = request.header("x-forwarded-for", self.address()).header("cookie", &self.cookie);
        let response = match method {
            "GET" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        };
        let answer = response.and_then(|mut response| Ok((response.body_mut().read_to_vec()?, response)));
        let mut record = self.record.lock().unwrap();
        let Ok((body, response)) = answer.map_err(|error| record.failures.push(format!("{method} {path}: {error}")))
        else {
            return Vec::new();
        };
        *record.statuses.entry(response.status().as_u16()).or_default() += 1;
        if !response.status().is_success() {
            record.failures.push(format!("{method} {path}: {} {}", response.status(), String::from_utf8_lossy(&body)));
        } else if let Some(cookie) = response.headers().get("set-cookie") {
            cookie.to_str().unwrap().split(';').next().unwrap().clone_into(&mut self.cookie);
        }
        body
    }
}
