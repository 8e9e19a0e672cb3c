//! `fuelpit serve`, through HTTP on loopback.

mod accounts;
mod admin;
mod bots;
#[cfg(target_os = "linux")]
mod bucket;
mod commands;
mod competitions;
#[cfg(target_os = "linux")]
mod confinement;
mod hosting;
mod languages;
mod live;
mod matches;
mod pages;
#[cfg(target_os = "linux")]
mod postgres;
mod restarts;
mod storage;

use std::io::Read;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use ureq::http::{HeaderMap, Request};

use super::*;

/// Dropping it is a `kill -9`.
pub(crate) struct Server {
    process: Child,
    pub(crate) url: String,
    /// All that it printed as it started.
    greeting: String,
}

impl Server {
    pub(crate) fn start(desk: &Desk, options: &str) -> Self {
        Self::spawn(&mut desk.command(format!("serve --listen 127.0.0.1:0 {options}").trim_end()))
    }

    fn spawn(command: &mut Command) -> Self {
        Self::spawn_with_log(command, Stdio::null())
    }

    fn spawn_with_log(command: &mut Command, log: Stdio) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        // It comes in one write.
        let mut bytes = [0; 4096];
        let length = process.stdout.take().unwrap().read(&mut bytes).unwrap();
        let greeting = String::from_utf8(bytes[..length].to_vec()).unwrap();
        let url = greeting.lines().next().unwrap().strip_prefix("listening on ").unwrap().to_owned();
        Self { process, url, greeting }
    }

    fn first_admin_link(&self) -> Option<String> {
        self.greeting.lines().find(|line| line.contains("/welcome#")).map(str::to_owned)
    }

    fn stranger(&self) -> Client {
        Client { url: self.url.clone(), headers: Vec::new() }
    }

    fn holder_of(&self, token: &str) -> Client {
        self.stranger().with("authorization", &format!("Bearer {token}"))
    }

    /// `arguments` are those of `admin add-user`.
    fn user(&self, desk: &Desk, arguments: &str) -> Client {
        self.holder_of(desk.output(&format!("admin add-user {arguments}"), 0).0.lines().last().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[derive(Clone)]
struct Client {
    url: String,
    headers: Vec<(&'static str, String)>,
}

struct Answer {
    status: u16,
    headers: HeaderMap,
    body: Vec<u8>,
}

impl Client {
    fn with(mut self, header: &'static str, value: &str) -> Self {
        self.headers.push((header, value.to_owned()));
        self
    }

    /// The same caller, after a restart on another port.
    fn at(&self, server: &Server) -> Self {
        Self { url: server.url.clone(), ..self.clone() }
    }

    /// Does not wait for the body, which for a stream of events never ends.
    fn call(&self, method: &str, path: &str, body: &[u8]) -> ureq::http::Response<ureq::Body> {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let response = if ["POST", "PUT", "PATCH"].contains(&method) {
            agent.run(request.body(body).unwrap())
        } else {
            agent.run(request.body(()).unwrap())
        };
        response.unwrap()
    }

    fn send(&self, method: &str, path: &str, body: &[u8]) -> Answer {
        let (parts, mut body) = self.call(method, path, body).into_parts();
        Answer { status: parts.status.as_u16(), headers: parts.headers, body: body.read_to_vec().unwrap() }
    }

    fn page(&self, path: &str) -> Answer {
        self.send("GET", path, b"")
    }

    fn get(&self, path: &str) -> Answer {
        self.page(&format!("/api/v1{path}"))
    }

    fn post(&self, path: &str, body: &Value) -> Answer {
        self.send_json("POST", path, body)
    }

    fn patch(&self, path: &str, body: &Value) -> Answer {
        self.send_json("PATCH", path, body)
    }

    fn delete(&self, path: &str) -> Answer {
        self.send_json("DELETE", path, &Value::Null)
    }

    fn send_json(&self, method: &str, path: &str, body: &Value) -> Answer {
        self.send(method, &format!("/api/v1{path}"), body.to_string().as_bytes())
    }

    fn upload(&self, name: &str, file: &[u8]) -> Answer {
        self.send("POST", &format!("/api/v1/bots?game=miners&name={name}"), file)
    }

    /// Returns the match's id.
    #[track_caller]
    fn queue(&self, bots: &Value) -> Value {
        self.post("/matches", &json!({"game": "miners", "bots": bots, "seed": 1})).json(201)["id"].take()
    }

    /// The match, once it has this status.
    #[track_caller]
    fn wait_for(&self, id: &Value, status: &str) -> Value {
        let deadline = Instant::now() + Duration::from_secs(180);
        loop {
            let found = self.get(&format!("/matches/{id}")).json(200);
            if found["status"] == status {
                return found;
            }
            assert!(
                ["queued", "running"].contains(&found["status"].as_str().unwrap()) && Instant::now() < deadline,
                "{found}"
            );
            std::thread::sleep(Duration::from_millis(25));
        }
    }
}

impl Answer {
    #[track_caller]
    fn text(&self, status: u16) -> String {
        let text = String::from_utf8_lossy(&self.body).into_owned();
        assert_eq!(self.status, status, "{text}");
        text
    }

    #[track_caller]
    fn json(&self, status: u16) -> Value {
        serde_json::from_str(&self.text(status)).unwrap()
    }

    /// The sentence of an error in the one shape.
    #[track_caller]
    fn problem(&self, status: u16) -> String {
        let problem = self.json(status);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert!(problem["status"] == status && problem["title"].is_string() && problem["type"] == "about:blank");
        problem["detail"].as_str().unwrap().to_owned()
    }
}

#[track_caller]
pub(crate) fn until<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(180);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// A new arena, and a user of it called Ada.
fn arena(options: &str) -> (Desk, Server, Client) {
    let desk = Desk::new();
    let server = Server::start(&desk, options);
    let ada = server.user(&desk, "Ada");
    (desk, server, ada)
}
