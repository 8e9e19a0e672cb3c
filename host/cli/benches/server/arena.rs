use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::Request;

/// A server on a new data folder, and an admin of it.
pub(crate) struct Arena {
    process: Child,
    data: TempDir,
    url: String,
    agent: ureq::Agent,
    /// Empty for SQLite.
    database: String,
    pub(crate) admin: String,
    pub(crate) time_to_ready: Duration,
}

pub(crate) fn fuelpit(data: &Path, arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("FUELPIT").unwrap_or_else(|| env!("CARGO_BIN_EXE_fuelpit").into()));
    command.args(arguments.split(' ')).env("FUELPIT_DATA", data).stderr(Stdio::null());
    command.env("FUELPIT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("modules"));
    command
}

pub(crate) fn output(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

impl Arena {
    pub(crate) fn start(workers: usize) -> Self {
        Self::with_options(&format!("--workers {workers}"))
    }

    pub(crate) fn with_options(options: &str) -> Self {
        Self::on("", options)
    }

    pub(crate) fn on(database: &str, options: &str) -> Self {
        // On a real disk, which the system's temporary folder may not be.
        let data = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut serve = fuelpit(data.path(), &format!("serve --listen 127.0.0.1:0 {options}"));
        let started = Instant::now();
        let mut process = serve.env("FUELPIT_DATABASE", database).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let (time_to_ready, database) = (started.elapsed(), database.to_owned());
        let url = line.strip_prefix("listening on ").unwrap().to_owned();
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let mut arena = Self { process, data, url, agent, database, admin: String::new(), time_to_ready };
        arena.admin = arena.add_user("Admin --admin");
        arena
    }

    /// Returns the token.
    pub(crate) fn add_user(&self, arguments: &str) -> String {
        let mut command = fuelpit(self.data.path(), &format!("admin add-user {arguments}"));
        command.env("FUELPIT_DATABASE", &self.database);
        output(command).lines().last().unwrap().to_owned()
    }

    pub(crate) fn url(&self) -> &str {
        &self.url
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.data.path().to_owned()
    }

    /// An empty token is a stranger's. Any error panics.
    pub(crate) fn send(&self, token: &str, method: &str, path: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        if !token.is_empty() {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let response = match method {
            "GET" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body.as_ref()).unwrap()),
        };
        response.unwrap_or_else(|error| panic!("{method} {path}: {error}")).body_mut().read_to_vec().unwrap()
    }

    pub(crate) fn api(&self, token: &str, method: &str, path: &str, body: impl AsRef<[u8]>) -> Value {
        serde_json::from_slice(&self.send(token, method, &format!("/api/v1{path}"), body)).unwrap()
    }

    /// A competition with no ladder, whose entrants all play one house bot. Returns its id.
    pub(crate) fn competition_of(&self, game: &'static str, bot: &str, entrants: usize) -> u64 {
        let form = json!({"name": "Benchmark", "game": game, "ladder_bouts": 0});
        let id = self.api(&self.admin, "POST", "/competitions", form.to_string())["id"].as_u64().unwrap();
        (0..entrants).for_each(|number| {
            self.enter(id, game, &format!("Team{number}"), fuelpit_assets::house_bot(game, bot).unwrap().wasm);
        });
        id
    }

    pub(crate) fn enter(&self, competition: u64, game: &str, name: &str, file: impl AsRef<[u8]>) {
        let token = self.add_user(name);
        let entrant = self.api(&token, "POST", &format!("/competitions/{competition}/entrants"), "");
        let bot = self.api(&token, "POST", &format!("/bots?game={game}&name=team"), file);
        let submission = json!({"bot": bot["id"]}).to_string();
        self.api(&token, "POST", &format!("/entrants/{}/submissions", entrant["id"]), submission);
    }

    pub(crate) fn begin_round_robin(&self, competition: u64, seeds: usize) {
        let plan = json!({"format": "round-robin", "seeds": seeds}).to_string();
        self.api(&self.admin, "POST", &format!("/competitions/{competition}/tournaments"), plan);
    }

    /// Returns how many matches the competition's latest tournament had.
    pub(crate) fn wait_for_end(&self, competition: u64) -> u64 {
        let path = format!("/competitions/{competition}/tournaments");
        wait_until(|| {
            let tournament = self.api(&self.admin, "GET", &path, "")["items"][0].take();
            tournament["matches_played"].as_u64().filter(|_| tournament["status"] == "finished")
        })
    }

    pub(crate) fn count(&self, status: &str) -> usize {
        let metrics = String::from_utf8(self.send(&self.admin, "GET", "/metrics", "")).unwrap();
        let name = format!("fuelpit_matches{{status=\"{status}\"}} ");
        metrics.lines().find_map(|line| line.strip_prefix(&name)?.parse().ok()).unwrap()
    }

    pub(crate) fn wait_until_idle(&self) {
        wait_until(|| (self.count("queued") + self.count("running") == 0).then_some(()));
    }
}

pub(crate) fn wait_until<T>(look: impl Fn() -> Option<T>) -> T {
    loop {
        match look() {
            Some(found) => return found,
            None => std::thread::sleep(Duration::from_millis(200)),
        }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
