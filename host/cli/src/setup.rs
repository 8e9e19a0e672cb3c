//! What several commands need from the machine: a sandbox, a listening socket.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fuelpit_loader::Loader;
use fuelpit_python::Python;
use fuelpit_sandbox::{CompileLimits, Compiler, Options, Pool, Sandbox};
use tokio::net::TcpListener;

pub(crate) const COMPILE_COMMAND: &str = "compile-for-parent";
pub(crate) const CELL_COMMAND: &str = "cell-for-parent";

pub(crate) fn this_program() -> Result<PathBuf> {
    // On Linux this still names the running binary after an upgrade has replaced its file.
    let this = PathBuf::from("/proc/self/exe");
    if this.exists() { Ok(this) } else { std::env::current_exe().context("fuelpit cannot find its own binary") }
}

pub(crate) fn loader(python: Python) -> Result<Loader> {
    Ok(Loader::new(sandbox()?, python))
}

/// For a command that plays many matches, this many at a time.
pub(crate) fn loader_for_many(python: Python, at_once: usize) -> Result<Loader> {
    Ok(Loader::new(sandbox_with(Some(fuelpit_referee::pool_for(at_once)))?, python))
}

pub(crate) fn sandbox() -> Result<Sandbox> {
    sandbox_with(None)
}

fn sandbox_with(pool: Option<Pool>) -> Result<Sandbox> {
    let compiler =
        Compiler::Child { program: this_program()?, argument: COMPILE_COMMAND, limits: CompileLimits::default() };
    Ok(Sandbox::new(Options { compiler, cache: fuelpit_loader::cache_folder(), pool, ..Options::default() })?)
}

/// Returns the socket and its address, which has the real port if 0 was asked for.
pub(crate) async fn listen(address: &str) -> Result<(TcpListener, SocketAddr)> {
    listen_as("--listen", address).await
}

/// The same, for an address that was given with this flag.
pub(crate) async fn listen_as(flag: &str, address: &str) -> Result<(TcpListener, SocketAddr)> {
    let address = if address.parse::<u16>().is_ok() { format!("127.0.0.1:{address}") } else { address.to_owned() };
    let listener = TcpListener::bind(&address).await.map_err(|error| match error.kind() {
        std::io::ErrorKind::InvalidInput => crate::wrong_call(format!("{flag} takes HOST:PORT or PORT, not {address}")),
        _ => anyhow::anyhow!("cannot listen on {address}: {error}; choose another address with {flag}"),
    })?;
    let bound = listener.local_addr()?;
    Ok((listener, bound))
}

/// Resolves on Ctrl-C or SIGTERM. It listens from the moment that it is called, not from its first poll.
#[cfg(unix)]
pub(crate) fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub(crate) fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
