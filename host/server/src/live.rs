//! Tells open pages what kind of thing has changed, so that they can fetch it again.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::broadcast::error::{RecvError, TryRecvError};
use tokio::sync::{broadcast, watch};

/// A listener hears at most one piece of news in this time, however busy the arena is.
const GATHERING: Duration = Duration::from_millis(500);
const BACKLOG: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Topic {
    Competition,
    Entrants,
    Leaderboard,
    Matches,
    /// The only one that concerns every competition at once.
    Queue,
    Tournaments,
}

impl Topic {
    pub(crate) const ALL: [Self; 6] =
        [Self::Competition, Self::Entrants, Self::Leaderboard, Self::Matches, Self::Queue, Self::Tournaments];

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Competition => "competition",
            Self::Entrants => "entrants",
            Self::Leaderboard => "leaderboard",
            Self::Matches => "matches",
            Self::Queue => "queue",
            Self::Tournaments => "tournaments",
        }
    }
}

/// A topic, and the competition that it changed in. `None` if anything may have changed.
type Change = Option<(Topic, Option<i64>)>;

pub(crate) struct Live {
    changes: broadcast::Sender<Change>,
    closed: watch::Sender<bool>,
}

pub(crate) struct Listener {
    changes: broadcast::Receiver<Change>,
    closed: watch::Receiver<bool>,
    /// `None` hears of the whole arena.
    competition_id: Option<i64>,
}

impl Live {
    pub(crate) fn new() -> Self {
        Self { changes: broadcast::Sender::new(BACKLOG), closed: watch::Sender::new(false) }
    }

    /// Only this server's pages.
    pub(crate) fn tell(&self, topic: Topic, competition_id: Option<i64>) {
        // It fails only if nobody is listening.
        let _ = self.changes.send(Some((topic, competition_id)));
    }

    pub(crate) fn tell_everything(&self) {
        let _ = self.changes.send(None);
    }

    pub(crate) fn listen(&self, competition_id: Option<i64>) -> Listener {
        Listener { changes: self.changes.subscribe(), closed: self.closed.subscribe(), competition_id }
    }

    /// Ends every listener, since a stopping server waits for its connections.
    pub(crate) fn close(&self) {
        self.closed.send_replace(true);
    }
}

impl Listener {
    /// Waits for news. `None` once the server is stopping.
    pub(crate) async fn next(&mut self) -> Option<BTreeSet<Topic>> {
        let mut closed = self.closed.clone();
        tokio::select! {
            topics = self.gather() => topics,
            _ = closed.wait_for(|&closed| closed) => None,
        }
    }

    async fn gather(&mut self) -> Option<BTreeSet<Topic>> {
        let mut topics = BTreeSet::new();
        while topics.is_empty() {
            match self.changes.recv().await {
                Ok(Some(change)) => topics.extend(self.concern(change)),
                Ok(None) | Err(RecvError::Lagged(_)) => topics.extend(Topic::ALL),
                Err(RecvError::Closed) => return None,
            }
        }
        tokio::time::sleep(GATHERING).await;
        loop {
            match self.changes.try_recv() {
                Ok(Some(change)) => topics.extend(self.concern(change)),
                Ok(None) | Err(TryRecvError::Lagged(_)) => topics.extend(Topic::ALL),
                Err(TryRecvError::Empty | TryRecvError::Closed) => return Some(topics),
            }
        }
    }

    fn concern(&self, (topic, competition_id): (Topic, Option<i64>)) -> Option<Topic> {
        (topic == Topic::Queue || self.competition_id.is_none() || self.competition_id == competition_id)
            .then_some(topic)
    }
}
