//! Caps the number of updates a second.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

/// How far behind its schedule a match may fall and still catch up. Timers are this coarse on some systems.
const SLACK: Duration = Duration::from_millis(16);

pub(crate) struct Pace {
    interval: Duration,
    due: Instant,
}

impl Pace {
    pub(crate) fn new(interval: Duration) -> Self {
        Self { interval, due: Instant::now() }
    }

    pub(crate) async fn wait(&mut self) {
        let now = Instant::now();
        if now < self.due {
            sleep_until(self.due).await;
        } else if now - self.due > SLACK {
            self.due = now;
        }
        self.due += self.interval;
    }
}
