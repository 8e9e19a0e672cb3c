//! The life of a cell.

mod jobs;
mod live;
mod parent;
mod verify;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fuelpit_loader::Loader;
use fuelpit_python::Python;
use fuelpit_sandbox::{BotThread, HostFault, Options, Sandbox};
use serde::{Deserialize, Serialize};

use self::jobs::Workshop;
use self::parent::Parent;
use crate::confinement::{Layers, confine, lower_priority, set_rlimits};
use crate::wire::{self, Setback};

/// The first frame that a cell reads.
#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) cpu_seconds: u64,
    /// Whether people are waiting for each of its turns.
    pub(crate) is_urgent: bool,
}

/// The whole life of a child that [`Cells`](crate::Cells) has started. It ends when its stdin closes, as it does when
/// the parent is killed.
pub fn serve_parent() -> ! {
    std::process::exit(serve().is_err().into())
}

fn serve() -> Result<(), HostFault> {
    let (Setup { cpu_seconds, is_urgent }, _) = wire::read(&mut io::stdin())?;
    let program = std::env::current_exe()?;
    if !is_urgent {
        lower_priority();
    }
    let rlimits = set_rlimits(cpu_seconds);
    let layers = Layers { rlimits, ..confine() };

    let (parent, jobs) = Parent::connect()?;
    let pool = Some(fuelpit_referee::pool_for(1));
    let sandbox = Sandbox::new(Options { supplier: Some(Arc::clone(&parent) as _), pool, ..Options::default() })?;
    let loader = Loader::new(sandbox, Python::new(|_| {}));
    BotThread::run(move |thread| {
        let workshop = Workshop { parent: &parent, loader: &loader, thread, layers, program: &program };
        for job in jobs {
            parent.work(|| {
                // After any trouble the parent ends this cell, so nothing sees what a panic has left behind.
                catch_unwind(AssertUnwindSafe(|| workshop.run(job))).unwrap_or_else(|panic| {
                    let text = panic.downcast_ref::<String>().map(String::as_str);
                    let text = text.or(panic.downcast_ref().copied()).unwrap_or("no reason");
                    Err(Setback::Trouble(format!("the referee panicked: {text}")))
                })
            });
        }
    })
}
