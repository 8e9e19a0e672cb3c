//! Compilation. A valid module can take Cranelift any amount of time and memory, so uploads get a child process.
//!
//! The child reads its limits and the module from stdin, and writes the compiled code to stdout.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use wasmtime::Engine;

use crate::cache::Artefact;
use crate::{AdmissionError, Effort, HostFault, Rejection};

/// The child's exit code when Cranelift itself refuses the module.
const REFUSED: i32 = 3;
/// On a busy machine, the child may wait this many times as long as it computes.
const WALL_TIME_FACTOR: u64 = 5;
const LEAST_WALL_SECONDS: u64 = 60;

#[derive(Debug, Default)]
pub enum Compiler {
    /// With no limits, for modules that are trusted.
    #[default]
    InProcess,
    /// A program that calls [`serve_compile_request`] when given this argument.
    Child { program: PathBuf, argument: &'static str, limits: CompileLimits },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CompileLimits {
    pub cpu_seconds: u64,
    pub memory_mib: u64,
}

impl Default for CompileLimits {
    fn default() -> Self {
        Self { cpu_seconds: 60, memory_mib: 2048 }
    }
}

impl Compiler {
    pub(crate) fn compile(&self, engine: &Engine, wasm: &[u8]) -> Result<Artefact, AdmissionError> {
        match self {
            Self::InProcess => Ok(Artefact(engine.precompile_module(wasm).map_err(|_| Rejection::DoesNotCompile)?)),
            Self::Child { program, argument, limits } => {
                compile_in_child(Command::new(program).arg(argument), *limits, wasm)
            }
        }
    }
}

/// Starts a child that has two pipes and nothing else of ours.
pub fn spawn_bare(command: &mut Command) -> io::Result<Child> {
    // Windows programs cannot start without some of their environment.
    #[cfg(unix)]
    command.env_clear();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
}

fn compile_in_child(command: &mut Command, limits: CompileLimits, wasm: &[u8]) -> Result<Artefact, AdmissionError> {
    let mut child = spawn_bare(command).map_err(HostFault::from)?;
    let (mut stdin, mut stdout) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");

    let (sender, receiver) = mpsc::channel();
    let answer = std::thread::scope(|scope| {
        scope.spawn(move || {
            let request = [&limits.cpu_seconds.to_le_bytes(), &limits.memory_mib.to_le_bytes(), wasm];
            let sent = request.iter().try_for_each(|part| stdin.write_all(part));
            drop(stdin);
            let mut code = Vec::new();
            sender.send(sent.and_then(|()| stdout.read_to_end(&mut code)).map(|_| code))
        });
        // Killing the child closes its pipes, which ends the thread.
        receiver
            .recv_timeout(Duration::from_secs(LEAST_WALL_SECONDS.max(WALL_TIME_FACTOR * limits.cpu_seconds)))
            .inspect_err(|_| drop(child.kill()))
    });

    let status = child.wait().map_err(HostFault::from)?;
    match (status.code(), answer) {
        (Some(0), Ok(code)) => Ok(Artefact(code.map_err(HostFault::from)?)),
        (Some(REFUSED), _) => Err(Rejection::DoesNotCompile.into()),
        _ if reached_a_limit(status) => Err(Rejection::TooCostlyToCompile(limits).into()),
        (_, Err(_)) => Err(HostFault::Engine("the compiler took too long on this busy machine".to_owned()).into()),
        _ => Err(HostFault::Engine(format!("the compiler ended with {status}")).into()),
    }
}

/// Rust aborts when an allocation fails. Any other signal came from outside, and says nothing of the module.
#[cfg(unix)]
fn reached_a_limit(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::Signal;

    [Signal::XCPU, Signal::ABORT].iter().any(|signal| status.signal() == Some(signal.as_raw()))
}

#[cfg(not(unix))]
fn reached_a_limit(_: ExitStatus) -> bool {
    false
}

/// The whole life of a child that [`Compiler::Child`] has started. `confine` is called before the module is read.
pub fn serve_compile_request(confine: impl FnOnce()) -> ! {
    let serve = || -> Result<i32, HostFault> {
        let mut stdin = io::stdin().lock();
        let mut read_number = || {
            let mut bytes = [0; 8];
            stdin.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
        };
        limit(CompileLimits { cpu_seconds: read_number()?, memory_mib: read_number()? })?;
        confine();
        let mut wasm = Vec::new();
        stdin.read_to_end(&mut wasm)?;

        // Threads would each reserve address space, and so make the memory limit depend on the machine.
        let engine = crate::engine::new(Effort::Full, false, None)?;
        let Ok(Ok(code)) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| engine.precompile_module(&wasm)))
        else {
            return Ok(REFUSED);
        };
        let mut stdout = io::stdout().lock();
        stdout.write_all(&code)?;
        stdout.flush()?;
        Ok(0)
    };
    std::process::exit(serve().unwrap_or(1))
}

#[cfg(unix)]
fn limit(limits: CompileLimits) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // The soft CPU limit sends SIGXCPU; the hard one would send SIGKILL, which anyone may have sent.
    let lower = |resource, limit: u64| {
        let Rlimit { maximum, .. } = getrlimit(resource);
        setrlimit(resource, Rlimit { current: Some(limit.min(maximum.unwrap_or(limit))), maximum })
    };
    lower(Resource::Core, 0)?;
    lower(Resource::Cpu, limits.cpu_seconds)?;
    // macOS starts a process with more address space mapped than this.
    #[cfg(target_os = "linux")]
    lower(Resource::As, limits.memory_mib << 20)?;
    Ok(())
}

/// Only the parent's timer applies here.
#[cfg(not(unix))]
fn limit(_: CompileLimits) -> io::Result<()> {
    Ok(())
}
