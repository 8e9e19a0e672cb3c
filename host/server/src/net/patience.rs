use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

/// Below this speed, patience runs out in the end. A plain timeout would let a byte now and then go on for ever.
const LEAST_BYTES_A_SECOND: f64 = 4096.0;

/// Time that is spent while a client keeps us waiting, and earned back by the bytes that it moves.
pub(super) struct Patience {
    most: Duration,
    left: Duration,
    waiting: Option<Pin<Box<Sleep>>>,
}

impl Patience {
    pub(super) fn new(most: Duration) -> Self {
        Self { most, left: most, waiting: None }
    }

    /// Passes on the outcome of a read or a write, or gives `None` once patience has run out.
    pub(super) fn watch<T>(
        &mut self,
        context: &mut Context<'_>,
        attempt: Poll<T>,
        bytes: impl FnOnce(&T) -> usize,
    ) -> Poll<Option<T>> {
        let Poll::Ready(outcome) = attempt else {
            return self
                .waiting
                .get_or_insert_with(|| Box::pin(sleep(self.left)))
                .as_mut()
                .poll(context)
                .map(|()| None);
        };
        if let Some(waiting) = self.waiting.take() {
            self.left = waiting.deadline().saturating_duration_since(Instant::now());
        }
        self.left = self.most.min(self.left + Duration::from_secs_f64(bytes(&outcome) as f64 / LEAST_BYTES_A_SECOND));
        Poll::Ready(Some(outcome))
    }
}
