use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use ureq::http::Request;

/// A server on a new data folder, and an admin of it.
pub(crate) struct Arena {
    process: Child,
    data: TempDir,
    url: String,
    agent: ureq::Agent,
    pub(crate) admin: String,
}

pub(crate) fn fuelpit(data: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fuelpit"));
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
        // On a real disk, which the system's temporary folder may not be.
        let data = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut serve = fuelpit(data.path(), &format!("serve --listen 127.0.0.1:0 {options}"));
        let mut process = serve.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let url = line.strip_prefix("listening on ").unwrap().to_owned();
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let mut arena = Self { process, data, url, agent, admin: String::new() };
        arena.admin = arena.add_user("Admin --admin");
        arena
    }

    /// Returns the token.
    pub(crate) fn add_user(&self, arguments: &str) -> String {
        output(fuelpit(self.data.path(), &format!("admin add-user {arguments}"))).lines().last().unwrap().to_owned()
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

    pub(crate) fn api(&self, token: &str, method: &str, path: &str, body: &str) -> Value {
        serde_json::from_slice(&self.send(token, method, &format!("/api/v1{path}"), body)).unwrap()
    }

    /// All that the server has used so far, where the system says.
    pub(crate) fn cpu_seconds(&self) -> Option<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id())).ok()?;
        let ticks = stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().ok());
        Some(ticks.sum::<Option<f64>>()? / 100.0)
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
