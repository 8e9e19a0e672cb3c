//! Real PostgreSQL, NATS and S3 servers on loopback, each in a folder of its own. The benchmarks use them too.

use std::fs;
use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

/// As a URL has it, and as it is.
const PASSWORD: [&str; 2] = ["p%40ss%2Fword", "p@ss/word"];
const NOBODY: u32 = 65_534;

/// `None`, so that the test is skipped, unless `FUELPIT_TEST_SERVICES` insists on it.
fn find(program: &str) -> Option<PathBuf> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/find-service");
    let found = Command::new(script).arg(program).output().unwrap();
    if found.status.success() {
        return Some(String::from_utf8(found.stdout).unwrap().trim_end().into());
    }
    assert!(std::env::var_os("FUELPIT_TEST_SERVICES").is_none(), "{program} is not installed");
    eprintln!("skipped: {program} is not installed");
    None
}

/// Below the range that the system hands out, so that it is still free when its server restarts.
pub(crate) fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 12_000 + ((std::process::id() * 211 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 20_000) as u16;
    std::iter::repeat_with(next).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

pub(crate) fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}

/// Dropping it ends it with that signal.
struct Service(Child, Signal);

impl Service {
    fn start(command: &mut Command, end: Signal, is_ready: impl Fn() -> bool) -> Self {
        let mut service = Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(), end);
        let deadline = Instant::now() + Duration::from_secs(120);
        while !is_ready() {
            assert!(service.0.try_wait().unwrap().is_none() && Instant::now() < deadline, "{command:?} did not start");
            std::thread::sleep(Duration::from_millis(50));
        }
        service
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|ended| ended.is_none()) {
            let _ = kill_process(Pid::from_child(&self.0), self.1);
            let _ = self.0.wait();
        }
    }
}

pub(crate) struct Postgres {
    service: Option<Service>,
    programs: PathBuf,
    folder: TempDir,
    port: u16,
    is_durable: bool,
}

impl Postgres {
    /// Unless it `is_durable`, its data outlives a crash of its own, but not one of the machine.
    pub(crate) fn start(is_durable: bool) -> Option<Self> {
        let programs = find("initdb")?.parent().unwrap().to_owned();
        let mut postgres =
            Self { service: None, programs, folder: TempDir::new().unwrap(), port: free_port(), is_durable };
        fs::write(postgres.folder.path().join("password"), PASSWORD[1]).unwrap();
        if geteuid().is_root() {
            chown(postgres.folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let options = "-D data -U arena --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync";
        let created = postgres.command("initdb").args(options.split(' ')).output().unwrap();
        assert!(created.status.success(), "{}", String::from_utf8_lossy(&created.stderr));
        postgres.restart();
        Some(postgres)
    }

    /// As a crash would: it has to recover from its log.
    pub(crate) fn kill(&mut self) {
        self.service = None;
    }

    pub(crate) fn restart(&mut self) {
        self.kill();
        let mut command = self.command("postgres");
        command.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string(), "-N", "300"]);
        command.args((!self.is_durable).then_some("-F"));
        let is_ready = || block_on(PgConnection::connect(&format!("{}/postgres", self.url()))).is_ok();
        self.service = Some(Service::start(&mut command, Signal::QUIT, is_ready));
    }

    /// Without a database's name.
    pub(crate) fn url(&self) -> String {
        format!("postgres://arena:{}@127.0.0.1:{}", PASSWORD[0], self.port)
    }

    /// Returns the new database's URL.
    pub(crate) fn create(url: &str, name: &str) -> String {
        Self::execute(&format!("{url}/postgres"), &format!("CREATE DATABASE \"{name}\""));
        format!("{url}/{name}")
    }

    pub(crate) fn execute(database: &str, sql: &str) {
        block_on(async {
            let mut connection = PgConnection::connect(database).await.unwrap();
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
            connection.close().await.unwrap();
        });
    }

    /// PostgreSQL refuses to run as root.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.join(program));
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.current_dir(self.folder.path());
        command
    }
}

pub(crate) struct Nats {
    service: Option<Service>,
    program: PathBuf,
    folder: TempDir,
    port: u16,
}

impl Nats {
    pub(crate) fn start() -> Option<Self> {
        let program = find("nats-server")?;
        let mut nats = Self { service: None, program, folder: TempDir::new().unwrap(), port: free_port() };
        nats.restart();
        Some(nats)
    }

    pub(crate) fn restart(&mut self) {
        self.service = None;
        let mut command = Command::new(&self.program);
        command.args(["-a", "127.0.0.1", "-p", &self.port.to_string(), "--user", "arena", "--pass", PASSWORD[1]]);
        command.args(["-js", "-sd"]).arg(self.folder.path());
        let greets =
            || TcpStream::connect(("127.0.0.1", self.port)).and_then(|mut it| it.read_exact(&mut [0; 4])).is_ok();
        self.service = Some(Service::start(&mut command, Signal::KILL, greets));
    }

    pub(crate) fn lose_data(&mut self) {
        self.service = None;
        self.folder = TempDir::new().unwrap();
        self.restart();
    }

    pub(crate) fn url(&self) -> String {
        format!("nats://arena:{}@127.0.0.1:{}", PASSWORD[0], self.port)
    }

    pub(crate) async fn connect(&self) -> async_nats::Client {
        let options = async_nats::ConnectOptions::with_user_and_password("arena".into(), PASSWORD[1].into());
        options.connect(format!("127.0.0.1:{}", self.port)).await.unwrap()
    }
}

/// SeaweedFS, with one bucket called `arena`.
pub(crate) struct Bucket {
    _service: Service,
    _folder: TempDir,
    port: u16,
    /// It lists the bucket's files with no need for a signature.
    pub(crate) filer: String,
}

impl Bucket {
    pub(crate) fn start() -> Option<Self> {
        let (mut command, folder) = (Command::new(find("weed")?), TempDir::new().unwrap());
        let keys = serde_json::json!([{"accessKey": "arena", "secretKey": PASSWORD[1]}]);
        let users = serde_json::json!({"identities": [{"name": "arena", "credentials": keys, "actions": ["Admin"]}]});
        fs::write(folder.path().join("users.json"), users.to_string()).unwrap();
        let options = "server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none \
            -master.volumeSizeLimitMB=64 -volume.max=16 -volume.minFreeSpace=0 -filer.localSocket=filer.sock \
            -s3 -s3.config=users.json -s3.localSocket=s3.sock -s3.port.iceberg=0";
        command.args(options.split(' ')).current_dir(folder.path());
        let [_, _, filer, port] = ["master", "volume", "filer", "s3"].map(|part| {
            let (http, grpc) = (free_port(), free_port());
            command.args([format!("-{part}.port={http}"), format!("-{part}.port.grpc={grpc}")]);
            http
        });

        let filer = format!("http://127.0.0.1:{filer}/buckets/arena");
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let takes_files = || agent.put(format!("{filer}/ready")).send(&[0; 4096][..]).is_ok();
        let is_ready = || TcpStream::connect(("127.0.0.1", port)).is_ok() && takes_files();
        let service = Service::start(&mut command, Signal::KILL, is_ready);
        Some(Self { _service: service, _folder: folder, port, filer })
    }

    pub(crate) fn variables(&self) -> [(&'static str, String); 3] {
        [
            ("AWS_ENDPOINT", format!("http://127.0.0.1:{}", self.port)),
            ("AWS_ACCESS_KEY_ID", "arena".to_owned()),
            ("AWS_SECRET_ACCESS_KEY", PASSWORD[1].to_owned()),
        ]
    }
}
