//! What a worker and a server say to each other. Both must be the same release, so none of it is public.

use std::time::Duration;

use fuelpit_cell::Order;
use fuelpit_core::replay::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};

use crate::store::WorkerId;

/// A worker posts its greeting here, and does everything else under the id that it gets.
pub(crate) const SESSIONS: &str = "/api/v1/worker/sessions";

/// In one batch.
pub(crate) const MOST_MATCHES: usize = 64;
/// A worker ends a batch early once its replays come to this.
pub(crate) const REPORT_BYTES: usize = 4 << 20;
/// So the reports of one batch never come to more than this.
pub(crate) const REPORTS_BYTES: usize = 2 * REPORT_BYTES + MAX_FILE_BYTES;

/// The one part that must stay as it is, so that any release can tell any other that they differ.
#[derive(Serialize, Deserialize)]
pub(crate) struct Greeting {
    pub(crate) engine: String,
    pub(crate) threads: u16,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub(crate) id: WorkerId,
    pub(crate) arena_id: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(crate) match_id: i64,
    pub(crate) order: Order,
}

/// A batch's reports travel together, in postcard.
#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) match_id: i64,
    pub(crate) fate: Fate,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Fate {
    Played {
        replay: Vec<u8>,
        took: Duration,
    },
    Failed(String),
    /// The batch had taken long enough without it.
    Unplayed,
}
