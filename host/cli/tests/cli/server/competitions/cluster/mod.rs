//! Several servers and workers, on real PostgreSQL and NATS.

mod liars;
mod outages;
mod puppet;
mod workers;

use std::sync::OnceLock;

use rustix::process::Signal;

use super::*;
use crate::processes::signal;
use crate::services::Nats;

const TOURNAMENT: &str = "/tournaments/1";

/// A tournament that has yet to begin, and what it comes to on one process.
struct Baseline {
    backup: Vec<u8>,
    organiser: Client,
    created: Value,
    record: (Value, Vec<String>),
}

impl Baseline {
    fn get() -> &'static Self {
        static BASELINE: OnceLock<Baseline> = OnceLock::new();
        BASELINE.get_or_init(|| {
            let contest = Contest::new("--workers 0", &json!({"settings": {"length.min": 60, "length.max": 90}}));
            // Equal bots, so that who meets whom hangs on the very seeds and results.
            for (name, bot) in ["Ada", "Bo", "Cy", "Di"].into_iter().zip(["@starter", "@random"].repeat(2)) {
                contest.enter(name).submit(house_bot(bot));
            }
            assert_eq!(contest.begin(&json!({"format": "double-elimination", "seeds": 5})), TOURNAMENT);
            contest.desk.output("admin backup start.zip", 0);
            let contest = contest.restart("--workers 1");
            let record = contest.record(TOURNAMENT);
            // Four entrants need six meetings, of five seeds from both seats.
            assert!(record.1.len() >= 60);
            let backup = fs::read(contest.desk.path("start.zip")).unwrap();
            Self { backup, organiser: contest.organiser.clone(), created: contest.created.clone(), record }
        })
    }

    /// `prepare` gets a desk whose data folder has the arena.
    fn serve(&self, options: &str, prepare: impl FnOnce(&Desk)) -> Contest {
        let desk = Desk::new();
        desk.write("start.zip", &self.backup);
        desk.output("admin restore start.zip", 0);
        prepare(&desk);
        let server = Server::start(&desk, &format!("--no-house-matches --workers 0 {options}"));
        let (organiser, created) = (self.organiser.at(&server), self.created.clone());
        Contest { desk, server, organiser, path: format!("/competitions/{}", created["id"]), created }
    }

    /// Every result is as it was, and the replays bear that out.
    #[track_caller]
    fn assert_reached_by(&self, contest: &Contest) {
        assert_eq!(contest.record(TOURNAMENT), self.record);
        contest.desk.write("bundle.zip", contest.organiser.get(&format!("{TOURNAMENT}/bundle")).body);
        contest.desk.output("verify bundle.zip", 0);
    }
}

/// `fuelpit worker`, on one thread. Dropping it is a `kill -9`.
struct Worker(Child);

impl Worker {
    fn command(desk: &Desk, servers: &[&Server], nats: &Nats, token: &str) -> Command {
        let servers = Vec::from_iter(servers.iter().map(|server| &server.url[..])).join(",");
        let mut command = desk.command(&format!("worker --threads 1 --server {servers} --queue {}", nats.url()));
        command.env("FUELPIT_TOKEN", token);
        command
    }

    fn start(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let mut worker = Self(process);
        assert!(line.is_some_and(|line| line.unwrap().starts_with("working for http://")), "{}", worker.last_words().1);
        worker
    }

    fn signal(&self, which: Signal) {
        signal(self.0.id(), which);
    }

    /// Its exit code, and all that it has logged.
    fn last_words(&mut self) -> (Option<i32>, String) {
        let code = until(|| self.0.try_wait().unwrap()).code();
        (code, std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// `options` say where the arena is.
fn worker_token(desk: &Desk, name: &str, options: &str) -> String {
    desk.output(format!("admin add-user {name} --worker {options}").trim_end(), 0).0.trim().to_owned()
}
