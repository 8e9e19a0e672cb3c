//! The remote players of a match, who are all asked together. It knows nothing of sockets.

use std::io;
use std::time::Duration;

use fuelpit_archers::protocol::Unusable;
use fuelpit_core::Seat;
use futures_util::future::{select_all, try_join_all};

pub(crate) trait Agent {
    /// Sends a message and returns the reply. An error means that the agent is gone.
    async fn ask(&mut self, message: &[u8]) -> io::Result<Vec<u8>>;

    /// Resolves if the agent leaves while nothing is asked of it. It may be cancelled.
    async fn departure(&mut self);
}

/// What ends a match.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Breach {
    #[error("agent {0} closed its connection")]
    Left(Seat),
    #[error("agent {0} did not reply within the agentTimeout of {1:?}")]
    Late(Seat, Duration),
    #[error("agent {0} sent a bad reply: {1}")]
    BadReply(Seat, Unusable),
}

pub(crate) struct Agents<A> {
    seated: Vec<(Seat, A)>,
    timeout: Duration,
}

impl<A: Agent> Agents<A> {
    pub(crate) fn new(timeout: Duration) -> Self {
        Self { seated: Vec::new(), timeout }
    }

    pub(crate) fn seat(&mut self, seat: Seat, agent: A) {
        self.seated.push((seat, agent));
    }

    /// Sends every agent its message before it waits for any reply, since one client thread often serves several.
    pub(crate) async fn ask<Message: AsRef<[u8]>, Reply>(
        &mut self,
        message: impl Fn(Seat) -> Message,
        read: impl Fn(&[u8]) -> Result<Reply, Unusable>,
    ) -> Result<Vec<(Seat, Reply)>, Breach> {
        let (timeout, message, read) = (self.timeout, &message, &read);
        try_join_all(self.seated.iter_mut().map(|&mut (seat, ref mut agent)| async move {
            match tokio::time::timeout(timeout, agent.ask(message(seat).as_ref())).await {
                Err(_) => Err(Breach::Late(seat, timeout)),
                Ok(Err(_)) => Err(Breach::Left(seat)),
                Ok(Ok(reply)) => Ok((seat, read(&reply).map_err(|why| Breach::BadReply(seat, why))?)),
            }
        }))
        .await
    }

    /// Waits for something else, unless an agent leaves first.
    pub(crate) async fn wait_for<T>(&mut self, event: impl Future<Output = T>) -> Result<T, Breach> {
        if self.seated.is_empty() {
            return Ok(event.await);
        }
        let departures = select_all(self.seated.iter_mut().map(|(seat, agent)| {
            Box::pin(async {
                agent.departure().await;
                *seat
            })
        }));
        tokio::select! {
            value = event => Ok(value),
            (seat, ..) = departures => Err(Breach::Left(seat)),
        }
    }
}
