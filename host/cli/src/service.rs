//! What `serve` and `worker` share: the processes that their bots run in, and their life as a service.

use std::time::Duration;

use anyhow::{Result, ensure};
use fuelpit_cell::{Cells, Confinement, Limits};
use fuelpit_python::Python;

use crate::{output, python, setup};

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct CellArgs {
    /// The CPU time after which a match is given up
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().cpu_time.as_secs() as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    match_seconds: u32,
    /// Refuse to start unless bots run under rlimits, Landlock and seccomp
    #[arg(long)]
    require_confinement: bool,
}

impl CellArgs {
    pub(crate) fn cells(self, spare_cells: u16) -> Result<Cells> {
        Ok(Cells::new(fuelpit_cell::Options {
            program: setup::this_program()?,
            argument: setup::CELL_COMMAND,
            sandbox: setup::sandbox()?,
            prepare_python: python::prepare_in_child,
            limits: Limits { cpu_time: Duration::from_secs(self.match_seconds.into()), ..Limits::default() },
            spare_cells: spare_cells.into(),
        }))
    }

    pub(crate) fn announce(self, confinement: Confinement) -> Result<()> {
        ensure!(confinement.is_complete() || !self.require_confinement, "confinement is required, but {confinement}");
        output::tell(format_args!("{confinement}"));
        Ok(())
    }
}

/// So that the first Python bot need not wait for it.
pub(crate) fn prepare_python_in_background() {
    std::thread::spawn(|| {
        if setup::sandbox().is_ok_and(|sandbox| !Python::is_cached(&sandbox)) {
            python::prepare_in_child();
        }
    });
}

pub(crate) fn cores() -> u16 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(1024) as u16)
}

/// Runs it with a log on stderr.
pub(crate) fn run_service(service: impl Future<Output = Result<()>>) -> Result<()> {
    use tracing_subscriber::filter::{LevelFilter, Targets};
    use tracing_subscriber::prelude::*;

    // The libraries tell of every connection and migration.
    let ours = Targets::new().with_target("fuelpit", LevelFilter::INFO).with_default(LevelFilter::ERROR);
    let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    tracing_subscriber::registry().with(log).with(ours).init();
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(service);
    // A compilation may have a minute left, and nobody is waiting for it.
    runtime.shutdown_background();
    outcome
}
