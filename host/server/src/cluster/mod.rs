//! What servers and workers have in common: the broker, and what they say to each other over HTTP.

mod broker;
mod protocol;

pub(crate) use self::broker::{Broker, Ticket};
pub use self::broker::{BrokerError, QueueUrl};
pub(crate) use self::protocol::{
    Assignment, Fate, Greeting, MOST_MATCHES, REPORT_BYTES, REPORTS_BYTES, Report, SESSIONS, Welcome,
};
