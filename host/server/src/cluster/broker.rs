//! The JetStream work queue that hands batches to workers.
//!
//! A message only names a batch. Seeds and bots come from a server, in return for a token, so the broker holds no
//! secret, and nothing that the database cannot make again.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::stream::{self, RetentionPolicy};
use async_nats::jetstream::{self, AckKind, Context};
use async_nats::{ConnectOptions, ServerAddr};
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::store::{Batch, PULSE};

const CONSUMER: &str = "workers";
/// A batch goes to another worker once its own has missed this many pulses.
const ACK_WAIT: Duration = PULSE.saturating_mul(3);
/// After this the broker gives up on a message, and the scheduler publishes its matches in a new one.
const DELIVERIES: i64 = 3;
/// Clears away what it has given up on.
const MESSAGE_LIFE: Duration = Duration::from_secs(3600);
/// Far above its defaults, which a thousand threads would reach.
const MOST_THREADS: i64 = 100_000;
const LONGEST_PULL: Duration = Duration::from_secs(2);

/// One or more servers of one NATS cluster. It is shown without its password.
#[derive(Clone)]
pub struct QueueUrl(Vec<ServerAddr>);

impl FromStr for QueueUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = |text: &str| {
            let has_scheme = ["nats://", "tls://"].iter().any(|scheme| text.starts_with(scheme));
            text.parse::<ServerAddr>().ok().filter(|address| has_scheme && !address.host().is_empty())
        };
        let addresses = text.split(',').map(str::trim).map(address).collect::<Option<_>>();
        addresses.map(Self).ok_or("a queue is given as nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT")
    }
}

impl fmt::Display for QueueUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            self.0.iter().map(|address| format!("{}://{}:{}", address.scheme(), address.host(), address.port()));
        f.write_str(&Vec::from_iter(shown).join(","))
    }
}

impl QueueUrl {
    /// async-nats does not read credentials from an address.
    fn options(&self) -> ConnectOptions {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        match self.0.iter().find_map(|address| Some((address.username()?, address.password()))) {
            Some((user, Some(password))) => ConnectOptions::with_user_and_password(decode(user), decode(password)),
            Some((token, None)) => ConnectOptions::with_token(decode(token)),
            None => ConnectOptions::new(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BrokerError(String);

fn trouble(cause: impl fmt::Display) -> BrokerError {
    BrokerError(cause.to_string())
}

#[derive(Serialize, Deserialize)]
struct Message {
    batch: i64,
    /// For whoever looks into the stream. A worker gets the matches from its claim.
    matches: Vec<i64>,
}

#[derive(Clone)]
pub(crate) struct Broker {
    jetstream: Context,
    /// Each arena has a stream of its own, so that several can share a broker.
    stream: String,
    subject: String,
}

impl Broker {
    /// Fails if the broker is not there now. Once connected, it comes back by itself.
    pub(crate) async fn connect(url: &QueueUrl, arena_id: &str) -> Result<Self, BrokerError> {
        crate::tls::install();
        let options = url.options().name("fuelpit").ping_interval(Duration::from_secs(10));
        let options = options.reconnect_delay_callback(|attempts| Duration::from_millis(100 * attempts.min(10) as u64));
        let client = options.connect(&url.0[..]).await;
        let client = client.map_err(|error| trouble(format_args!("cannot reach the queue at {url}: {error}")))?;
        let mut jetstream = jetstream::new(client);
        jetstream.set_timeout(Duration::from_secs(3));
        Ok(Self { jetstream, stream: format!("fuelpit-{arena_id}"), subject: format!("fuelpit.{arena_id}.batches") })
    }

    /// Creates the stream and its consumer if they are missing, and returns how many messages are waiting there.
    pub(crate) async fn tend(&self) -> Result<usize, BrokerError> {
        if let Ok(consumer) = self.consumer().await {
            return Ok(consumer.cached_info().num_pending as usize);
        }
        let stream = stream::Config {
            name: self.stream.clone(),
            subjects: vec![self.subject.clone()],
            retention: RetentionPolicy::WorkQueue,
            max_age: MESSAGE_LIFE,
            ..stream::Config::default()
        };
        let consumer = pull::Config {
            durable_name: Some(CONSUMER.to_owned()),
            ack_wait: ACK_WAIT,
            max_deliver: DELIVERIES,
            max_ack_pending: MOST_THREADS,
            max_waiting: MOST_THREADS,
            ..pull::Config::default()
        };
        let advice =
            |error| trouble(format_args!("the broker makes no stream ({error}); it must run with JetStream on"));
        let stream = self.jetstream.get_or_create_stream(stream).await.map_err(advice)?;
        let consumer = stream.get_or_create_consumer(CONSUMER, consumer).await.map_err(trouble)?;
        Ok(consumer.cached_info().num_pending as usize)
    }

    pub(crate) async fn publish(&self, batches: Vec<Batch>) -> Result<(), BrokerError> {
        let mut receipts = Vec::new();
        for Batch { number, matches } in batches {
            let message = serde_json::to_vec(&Message { batch: number, matches }).map_err(trouble)?;
            receipts.push(self.jetstream.publish(self.subject.clone(), message.into()).await.map_err(trouble)?);
        }
        for receipt in receipts {
            receipt.await.map_err(trouble)?;
        }
        Ok(())
    }

    pub(crate) async fn consumer(&self) -> Result<PullConsumer, BrokerError> {
        self.jetstream.get_consumer_from_stream(CONSUMER, &self.stream).await.map_err(trouble)
    }
}

/// A message that a worker has taken.
pub(crate) struct Ticket {
    pub(crate) batch: i64,
    message: jetstream::Message,
}

impl Ticket {
    /// `None` if none comes for a while.
    pub(crate) async fn pull(consumer: &PullConsumer) -> Result<Option<Self>, BrokerError> {
        let pull =
            async { consumer.batch().max_messages(1).expires(LONGEST_PULL).messages().await?.next().await.transpose() };
        // A broker that restarts forgets the request.
        let message = tokio::time::timeout(2 * LONGEST_PULL, pull).await.map_err(|_| trouble("it does not answer"))?;
        let Some(message) = message.map_err(trouble)? else { return Ok(None) };
        let Ok(Message { batch, .. }) = serde_json::from_slice(&message.payload) else {
            return message.ack_with(AckKind::Term).await.map(|()| None).map_err(trouble);
        };
        Ok(Some(Self { batch, message }))
    }

    /// Keeps the broker from giving it to another. Never returns.
    pub(crate) async fn keep(&self) -> std::convert::Infallible {
        loop {
            tokio::time::sleep(PULSE).await;
            drop(self.message.ack_with(AckKind::Progress).await);
        }
    }

    /// If this is lost, the next worker finds the batch empty.
    pub(crate) async fn done(self) {
        drop(tokio::time::timeout(PULSE, self.message.ack()).await);
    }
}
