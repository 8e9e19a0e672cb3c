//! `fuelpit worker`: a process that plays an arena's matches with nothing but a token and the broker's address.

mod bots;
mod client;
mod shift;

use std::sync::Arc;
use std::time::Duration;

use fuelpit_cell::Cells;
use tokio::sync::watch;
use tokio::task::JoinSet;

use self::bots::Bots;
use self::client::{Client, Setback};
use crate::cluster::{Broker, BrokerError, Greeting, QueueUrl};
use crate::playing::Held;
use crate::store::PULSE;

/// How long the matches in hand may take to finish once the worker is told to stop. Any others go to other workers.
const LAST_MATCHES: Duration = Duration::from_secs(20);

pub struct WorkerOptions {
    /// Any of the arena's servers, each as `https://HOST:PORT`. If one fails, the next is tried.
    pub servers: Vec<String>,
    pub token: String,
    pub queue: QueueUrl,
    /// How many matches to play at a time.
    pub threads: u16,
}

#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error("{0}")]
    Server(String),
    #[error(transparent)]
    Broker(#[from] BrokerError),
}

impl From<Setback> for WorkerError {
    fn from(setback: Setback) -> Self {
        Self::Server(setback.to_string())
    }
}

pub struct Worker(Arc<Workshop>);

/// What a worker's threads share.
struct Workshop {
    client: Client,
    broker: Broker,
    cells: Cells,
    bots: Bots,
    held: Held,
    threads: u16,
}

impl Worker {
    /// Fails at once if no server answers or takes it on, or if the broker is not there.
    pub async fn join(options: WorkerOptions, cells: Cells) -> Result<Self, WorkerError> {
        let WorkerOptions { servers, token, queue, threads } = options;
        let (client, arena_id) =
            Client::greet(servers, token, &Greeting { engine: fuelpit_cell::engine(), threads }).await?;
        match Broker::connect(&queue, &arena_id).await {
            Ok(broker) => Ok(Self(Arc::new(Workshop {
                client,
                broker,
                cells,
                bots: Bots::new(),
                held: Held::default(),
                threads,
            }))),
            Err(error) => {
                client.take_leave().await;
                Err(error.into())
            }
        }
    }

    /// Works until `stop` resolves or the server turns it away. It waits out any outage.
    pub async fn work(self, stop: impl Future<Output = ()>) -> Result<(), WorkerError> {
        let Self(workshop) = self;
        let (drain, stopping) = watch::channel(false);
        let mut shifts: JoinSet<_> =
            (0..workshop.threads).map(|_| shift::work(Arc::clone(&workshop), stopping.clone())).collect();
        let drained = async {
            stop.await;
            drain.send_replace(true);
            drop(tokio::time::timeout(LAST_MATCHES, async { while shifts.join_next().await.is_some() {} }).await);
        };
        tokio::select! {
            () = drained => {}
            refusal = keep_pulse(&workshop) => return Err(refusal.into()),
        }
        shifts.shutdown().await;
        workshop.client.take_leave().await;
        Ok(())
    }
}

/// Returns only if the server turns this worker away.
async fn keep_pulse(workshop: &Workshop) -> Setback {
    loop {
        tokio::time::sleep(PULSE).await;
        match workshop.client.pulse(&workshop.held.ids()).await {
            Ok(()) => {}
            Err(refusal @ Setback::Refused(_)) => return refusal,
            Err(trouble) => tracing::warn!("{trouble}"),
        }
    }
}
