//! What one part of an arena tells the others, on this server and on any that shares its database.
//!
//! News only says where to look. The store has the facts, so news that is lost costs time and nothing else.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use crate::app::{App, Shared};
use crate::live::Topic;
use crate::store::{Channel, StoreError, WorkerId};

/// News gathers for this long between two notifications.
const GATHERING: Duration = Duration::from_millis(10);
const PAUSE_AFTER_TROUBLE: Duration = Duration::from_secs(1);
/// So that a listener can tell a quiet arena from a dead connection.
const BETWEEN_SIGNS_OF_LIFE: Duration = Duration::from_secs(15);
/// As many as are sure to fit into one notification.
const AT_A_TIME: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum News {
    /// For the pages of a competition, or of the whole arena.
    Changed(Topic, Option<i64>),
    /// The scheduler has to look at this competition.
    Step(i64),
    /// This competition's ratings are out of date.
    Fit(i64),
    Queued,
    /// A worker has come, or has taken a batch off the broker.
    Demand,
    /// There is a match that only a server may play.
    Recheck,
    Housekeeping,
}

/// What the other servers have yet to hear.
#[derive(Default)]
pub(crate) struct Outbox {
    waiting: Mutex<BTreeSet<News>>,
    added: Notify,
}

impl Outbox {
    fn add(&self, news: impl IntoIterator<Item = News>) {
        self.lock().extend(news);
        self.added.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<News>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shared {
    pub(crate) fn tell(&self, news: News) {
        self.hear(news);
        if self.store.is_shared() {
            self.outbox.add([news]);
        }
    }

    pub(crate) fn tell_pages(&self, competition_id: Option<i64>, topics: &[Topic]) {
        topics.iter().for_each(|&topic| self.tell(News::Changed(topic, competition_id)));
    }

    /// Has the scheduler look at a competition, and tells its pages.
    pub(crate) fn changed(&self, competition_id: i64, topics: &[Topic]) {
        self.tell(News::Step(competition_id));
        self.tell_pages(Some(competition_id), topics);
    }

    /// Wakes the workers for new matches, and tells the pages.
    pub(crate) fn queued(&self, competition_id: Option<i64>) {
        self.tell(News::Queued);
        self.tell_pages(competition_id, &[Topic::Matches, Topic::Queue]);
    }

    /// A match has finished or failed.
    pub(crate) fn ended(&self, competition_id: Option<i64>) {
        match competition_id {
            Some(id) => self.changed(id, &[Topic::Matches, Topic::Tournaments]),
            None => self.tell_pages(None, &[Topic::Matches]),
        }
    }

    /// The bot with this file has been suspended, or may play again.
    pub(crate) async fn standing_changed(&self, hash: &str) -> Result<(), StoreError> {
        for competition_id in self.store.competitions_of_file(hash).await? {
            self.changed(competition_id, &[Topic::Entrants, Topic::Matches]);
        }
        self.queued(None);
        Ok(())
    }

    fn hear(&self, news: News) {
        match news {
            News::Changed(topic, competition_id) => self.live.tell(topic, competition_id),
            News::Step(competition_id) => self.scheduler.steps.add(competition_id),
            News::Fit(competition_id) => self.scheduler.fits.add(competition_id),
            News::Queued => {
                self.match_queued.notify_waiters();
                self.scheduler.offers_due.notify_one();
            }
            News::Demand => self.scheduler.offers_due.notify_one(),
            News::Recheck => self.recheck_due.notify_waiters(),
            News::Housekeeping => self.housekeeping_due.notify_one(),
        }
    }
}

/// Never returns.
pub(crate) async fn relay(app: App, channel: Channel) {
    tokio::join!(send(&app, &channel), receive(&app, &channel));
}

async fn send(app: &App, channel: &Channel) {
    loop {
        if tokio::time::timeout(BETWEEN_SIGNS_OF_LIFE, app.outbox.added.notified()).await.is_err() {
            drop(channel.send("").await);
        }
        let mut rest = GATHERING;
        let waiting = Vec::from_iter(std::mem::take(&mut *app.outbox.lock()));
        for news in waiting.chunks(AT_A_TIME) {
            if channel.send(&serde_json::json!([app.id, news]).to_string()).await.is_err() {
                app.outbox.add(news.iter().copied());
                rest = PAUSE_AFTER_TROUBLE;
            }
        }
        tokio::time::sleep(rest).await;
    }
}

async fn receive(app: &App, channel: &Channel) {
    loop {
        match channel.listen().await {
            Ok(mut receiver) => {
                // Anything may have happened while we were not listening.
                app.live.tell_everything();
                app.scheduler.survey_due.notify_one();
                app.hear(News::Queued);
                while let Some(text) = receiver.next().await {
                    let told = serde_json::from_str::<(WorkerId, Vec<News>)>(&text).ok();
                    let told = told.filter(|(sender, _)| *sender != app.id);
                    told.into_iter().flat_map(|(_, news)| news).for_each(|news| app.hear(news));
                }
            }
            Err(error) => tracing::error!("the other servers cannot be heard: {error}"),
        }
        tokio::time::sleep(PAUSE_AFTER_TROUBLE).await;
    }
}
