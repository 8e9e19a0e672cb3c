use std::time::Duration;

use wasmtime::Engine;

use crate::HostFault;

const TICK: Duration = Duration::from_millis(100);

/// A wall-clock backstop for one call. It never decides a match: when it fires, the host is at fault.
#[derive(Clone, Copy, Debug)]
pub struct Watchdog {
    pub patience: Duration,
    /// The slowest honest rate. A call gets the time to use its whole allowance at this rate, on top of `patience`.
    pub fuel_per_second: u64,
}

impl Default for Watchdog {
    fn default() -> Self {
        // A loop that misses the cache on every load still burns about 30 million fuel a second.
        Self { patience: Duration::from_secs(10), fuel_per_second: 10_000_000 }
    }
}

impl Watchdog {
    pub(crate) fn ticks_for(self, fuel: u64) -> u64 {
        let millis = self.patience.as_millis() as u64 + fuel / self.fuel_per_second * 1000;
        // The first tick may come at once.
        millis / TICK.as_millis() as u64 + 1
    }
}

/// Counts ticks, not clock time, so that a laptop waking from sleep does not void its matches.
pub(crate) fn start_ticking(engine: &Engine) -> Result<(), HostFault> {
    let engine = engine.weak();
    std::thread::Builder::new().name("watchdog".to_owned()).spawn(move || {
        while engine.upgrade().map(|engine| engine.increment_epoch()).is_some() {
            std::thread::sleep(TICK);
        }
    })?;
    Ok(())
}
