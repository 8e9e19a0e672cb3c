//! The built binary, used as people use it.

mod bench;
#[cfg(target_os = "linux")]
mod bombs;
mod bundles;
#[cfg(target_os = "linux")]
mod cells;
mod check;
mod compare;
mod compiler;
#[cfg(unix)]
mod gateway;
mod league;
#[cfg(unix)]
mod local;
mod manual;
mod packaging;
mod page;
#[cfg(target_os = "linux")]
mod processes;
mod profile;
mod projects;
mod python;
mod released;
mod replays;
mod rerun;
mod run;
mod sdks;
mod server;
#[cfg(target_os = "linux")]
mod services;
mod setting_files;
#[cfg(unix)]
mod tutorial;
mod vgdl;
#[cfg(unix)]
mod watch;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::{Value, json};
use tempfile::TempDir;

const FUELPIT: &str = env!("CARGO_BIN_EXE_fuelpit");
const TEN_TURNS: &str = "--set length.min=10 --set length.max=10";

/// An empty folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The shared cache then has the interpreter, so that no command prints its progress.
    fn with_python() -> Self {
        static READY: std::sync::Once = std::sync::Once::new();
        READY.call_once(|| {
            let desk = Self::new();
            desk.write("bot.py", "def turn(message): pass");
            desk.output("run mages bot.py @idle", 0);
        });
        Self::new()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The tests share one cache, so that each house bot is compiled once.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(FUELPIT);
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
            .env("FUELPIT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("modules"))
            .env("FUELPIT_DATA", "data")
            .env("FUELPIT_CONFIG", self.path("config"))
            .env_remove("FUELPIT_SERVER")
            .env_remove("FUELPIT_TOKEN")
            .env_remove("FUELPIT_DATABASE")
            .env_remove("FUELPIT_STORAGE")
            .env_remove("FUELPIT_QUEUE");
        #[cfg(target_os = "linux")]
        command.envs(self.database().map(|url| ("FUELPIT_DATABASE", url)));
        // A Rust bot's dependencies are all the workspace's too, so cargo has them; their build is kept between runs.
        command
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_BUILD_BUILD_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects"));
        command
    }

    /// Stdout and stderr of a command that ends with this code.
    #[track_caller]
    fn output(&self, arguments: &str, code: i32) -> (String, String) {
        let output = self.command(arguments).assert().code(code).get_output().clone();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"), 0).0).unwrap()
    }

    /// The command prints nothing but this one line.
    #[track_caller]
    fn assert_error(&self, arguments: &str, code: i32, sentence: &str) {
        assert_eq!(self.output(arguments, code), (String::new(), format!("error: {sentence}\n")));
    }
}

/// A JSON bot with `text` at address 0, which runs `body` in this turn of Miners and otherwise does nothing.
fn bot_that_in_turn(turn: u32, body: &str, text: &str) -> Vec<u8> {
    let body = body.replace("TEXT", &format!("(i32.const 0) (i32.const {})", text.len()));
    let text: String = text.bytes().map(|byte| format!("\\{byte:02x}")).collect();
    let module = format!(
        r#"(module
            (import "arena" "reply" (func $reply (param i32 i32)))
            (import "arena" "log" (func $log (param i32 i32)))
            (import "arena" "fail" (func $fail (param i32 i32)))
            (memory (export "memory") 1)
            (data (i32.const 0) "{text}")
            (global $calls (mut i32) (i32.const 0))
            (func $think (export "turn") (param i32)
                (if (i32.eq (global.get $calls) (i32.const {turn})) (then {body}))
                (global.set $calls (i32.add (global.get $calls) (i32.const 1)))))"#
    );
    wat::parse_str(module).unwrap()
}

/// As Ctrl-C would.
#[cfg(unix)]
fn interrupt(child: &std::process::Child) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), rustix::process::Signal::INT).unwrap();
}

/// The values of these keys, as a list.
fn fields<const N: usize>(object: &Value, keys: [&str; N]) -> Value {
    keys.into_iter().map(|key| object[key].clone()).collect()
}

fn house_bot(name: &str) -> &'static [u8] {
    fuelpit_assets::house_bot("miners", name).unwrap().wasm
}

fn doc(path: &str) -> &'static str {
    str::from_utf8(fuelpit_assets::file(&format!("docs/{path}")).unwrap()).unwrap()
}

/// Each fenced block of a page: the text before it, its language and its content.
fn code_blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let pieces: Vec<&str> = page.split("```").collect();
    let blocks = pieces.as_chunks().0.iter().map(|[before, block]| (before, block.split_once('\n').unwrap()));
    blocks.map(|(before, (language, content))| (*before, language, content)).collect()
}
