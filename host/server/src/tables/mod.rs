//! Games that people are playing. A table is kept in memory only, and is stored as a match once its game has ended.

mod host;
pub(crate) mod socket;
mod table;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::watch;

pub(crate) use self::host::{Plan, open};
pub(crate) use self::table::{Occupant, Table};
use crate::problem::{Problem, Result};
use crate::store::User;

/// One to play, and one that is still waiting for a closed tab to come back.
const TABLES_PER_USER: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct LiveLimits {
    /// How many may be open at a time. Each has a process of its own.
    pub games: usize,
    /// How long a game waits for a person to move, or to take a seat.
    pub idle: Duration,
}

pub(crate) struct Tables {
    limits: LiveLimits,
    /// By id.
    open: Mutex<BTreeMap<String, Arc<Table>>>,
    /// Each table's task holds a receiver until its pages have heard the end.
    is_closing: watch::Sender<bool>,
}

impl Tables {
    pub(crate) fn new(limits: LiveLimits) -> Self {
        Self { limits, open: Mutex::default(), is_closing: watch::Sender::new(false) }
    }

    pub(crate) fn find(&self, id: &str) -> Option<Arc<Table>> {
        self.lock().get(id).cloned()
    }

    pub(crate) fn all(&self) -> Vec<Arc<Table>> {
        self.lock().values().cloned().collect()
    }

    pub(crate) fn stop_games(&self) {
        self.is_closing.send_replace(true);
    }

    pub(crate) async fn all_ended(&self) {
        self.is_closing.closed().await;
    }

    fn add(&self, table: &Arc<Table>, host: &User) -> Result<()> {
        let mut open = self.lock();
        let unavailable = |detail: &str| Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail));
        if self.limits.games == 0 {
            unavailable("this arena does not host live games")
        } else if !host.admin && open.values().filter(|table| table.host_id == host.id).count() >= TABLES_PER_USER {
            let detail =
                format!("an account may host at most {TABLES_PER_USER} live games; finish or give up one first");
            Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail))
        } else if open.len() >= self.limits.games {
            let most = self.limits.games;
            unavailable(&format!("this arena is at its limit of live games, {most}; try again when one has ended"))
        } else {
            open.insert(table.id.clone(), Arc::clone(table));
            Ok(())
        }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Table>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
