//! The gateway, through sockets on loopback.

mod connections;
mod management;
mod matches;
mod replays;
mod resets;

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use fuelpit_gateway::{Gateway, Options, Version};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::oneshot;

/// How long a test waits for something that must happen.
const PATIENCE: Duration = Duration::from_secs(30);

struct Server {
    address: SocketAddr,
    reports: mpsc::Receiver<String>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    folder: TempDir,
}

impl Server {
    fn start() -> Self {
        Self::start_with(|_| {})
    }

    fn start_with(adjust: impl FnOnce(&mut Options)) -> Self {
        let folder = TempDir::new().unwrap();
        let (report, reports) = mpsc::channel();
        let mut options = Options {
            game_folder: folder.path().into(),
            replays: None,
            version: Version::default(),
            idle_limit: None,
            report: Arc::new(move |trouble: &str| _ = report.send(trouble.to_owned())),
        };
        adjust(&mut options);
        let ((stop, stopped), (ready, address)) = (oneshot::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                let gateway = Gateway::open(options).await.unwrap();
                ready.send(gateway.address()).unwrap();
                gateway.serve(async { _ = stopped.await }).await;
            });
        });
        Self { address: address.recv().unwrap(), reports, running: Some((stop, thread)), folder }
    }

    fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().unwrap();
        }
    }

    fn pool_file(&self) -> PathBuf {
        self.folder.path().join(format!("aimod/pools/default/{}", std::process::id()))
    }

    fn next_report(&self) -> String {
        self.reports.recv_timeout(PATIENCE).unwrap()
    }

    fn connect(&self) -> Client {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Client(stream)
    }

    /// The owner's connection.
    #[track_caller]
    fn configure(&self, config: &Value) -> Client {
        let mut owner = self.connect();
        owner.configure(config);
        owner
    }

    #[track_caller]
    fn join(&self) -> Client {
        let mut agent = self.connect();
        let welcome = json!({"type": "result", "success": true, "message": "Game will start once all agents join."});
        assert_eq!(agent.request(&json!({"type": "join"})), welcome);
        agent
    }

    /// The owner and the one agent of a sandbox, whose first update is on its way.
    fn sandbox(&self, entities: &Value) -> (Client, Client) {
        let mut owner = self.configure(&sandbox(1));
        let mut agent = self.join();
        owner.reset(entities);
        agent.answer_briefing();
        (owner, agent)
    }

    /// The owner and the agents of a match that needs no reset, whose first update is on its way.
    fn play<const N: usize>(&self, config: &Value) -> (Client, [Client; N]) {
        let owner = self.configure(config);
        let mut agents = [(); N].map(|()| self.join());
        for kind in ["init", "scenario"] {
            agents.iter_mut().for_each(|agent| _ = agent.acknowledge(kind));
        }
        (owner, agents)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.stop();
        }
    }
}

struct Client(TcpStream);

impl Client {
    /// In two writes and with Nagle's algorithm on, as the mod's client does it.
    fn send_bytes(&mut self, body: &[u8]) {
        self.0.write_all(&u16::try_from(body.len()).unwrap().to_be_bytes()).unwrap();
        self.0.write_all(body).unwrap();
    }

    fn send(&mut self, message: &Value) {
        self.send_bytes(message.to_string().as_bytes());
    }

    /// In one read for the body, as the mod's client does it.
    #[track_caller]
    fn receive_text(&mut self) -> String {
        let mut header = [0; 2];
        self.0.read_exact(&mut header).unwrap();
        let mut body = vec![0; u16::from_be_bytes(header).into()];
        assert_eq!(self.0.read(&mut body).unwrap(), body.len());
        assert!(body.is_ascii());
        String::from_utf8(body).unwrap()
    }

    #[track_caller]
    fn receive(&mut self) -> Value {
        serde_json::from_str(&self.receive_text()).unwrap()
    }

    #[track_caller]
    fn request(&mut self, message: &Value) -> Value {
        self.send(message);
        self.receive()
    }

    /// The message of a request's failure.
    #[track_caller]
    fn refusal(&mut self, message: &Value) -> String {
        let reply = self.request(message);
        assert_eq!((&reply["type"], &reply["success"]), (&json!("result"), &json!(false)), "{message}");
        reply["message"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn configure(&mut self, config: &Value) {
        assert_eq!(self.request(&json!({"type": "config", "config": config})), success());
    }

    #[track_caller]
    fn reset(&mut self, entities: &Value) {
        assert_eq!(self.request(&json!({"type": "reset", "entities": entities})), success());
    }

    #[track_caller]
    fn acknowledge(&mut self, kind: &str) -> Value {
        let message = self.receive();
        assert_eq!(message["type"], kind);
        self.send(&success());
        message
    }

    /// Returns the scenario.
    #[track_caller]
    fn answer_briefing(&mut self) -> Value {
        self.acknowledge("init");
        self.acknowledge("scenario")
    }

    fn press(&mut self, update: &Value, buttons: &str) {
        self.send(&json!({"type": "actions", "actions": buttons, "id": update["id"]}));
    }

    /// Answers the next update, and returns it.
    #[track_caller]
    fn tick(&mut self, buttons: &str) -> Value {
        let update = self.receive();
        assert_eq!(update["type"], "update");
        self.press(&update, buttons);
        update
    }

    #[track_caller]
    fn assert_closed(&mut self) {
        assert_eq!(self.0.read(&mut [0]).unwrap(), 0);
    }

    #[track_caller]
    fn assert_silent(&mut self) {
        self.0.set_read_timeout(Some(Duration::from_millis(60))).unwrap();
        assert!(matches!(self.0.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut));
        self.0.set_read_timeout(Some(PATIENCE)).unwrap();
    }
}

fn success() -> Value {
    json!({"type": "result", "success": true})
}

fn versus() -> Value {
    let agents = json!([{"type": "remote", "team": "blue"}, {"type": "remote", "team": "red"}]);
    json!({"mode": "versus", "level": "3", "agents": agents})
}

/// Its one floor has its surface at y = 100.
fn sandbox(agents: usize) -> Value {
    let solids: Vec<_> = (0..24).map(|row| [u8::from(row == 14); 32]).collect();
    json!({"mode": "sandbox", "level": "2", "solids": solids, "agents": vec![json!({"type": "remote"}); agents]})
}

fn with(mut object: Value, changes: &Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

fn entry(kind: &str, x: f64, y: f64) -> Value {
    json!({"type": kind, "pos": {"x": x, "y": y}})
}

fn entities(update: &Value) -> &[Value] {
    update["entities"].as_array().unwrap()
}

fn archer(update: &Value, player: usize) -> Option<&Value> {
    entities(update).iter().find(|entity| entity["type"] == "archer" && entity["playerIndex"] == player)
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}
