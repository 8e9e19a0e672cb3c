//! All that the arena keeps: rows in SQLite or PostgreSQL, and files named by their hash. No SQL is written outside
//! this module.

mod accounts;
mod announcements;
mod audit;
mod backup;
mod batches;
mod bots;
mod bouts;
mod competitions;
mod copy;
mod credentials;
mod discards;
mod drafts;
mod entrants;
mod erasure;
mod files;
mod fixtures;
mod flags;
mod invitations;
mod live_matches;
mod location;
mod match_bytes;
mod match_record;
mod matches;
mod members;
mod moving;
mod new_match;
mod phases;
mod policy;
mod quarantines;
mod queue;
mod ratings;
mod rechecks;
mod runs;
mod sql;
mod students;
mod submissions;
mod suspensions;
mod terms;
mod tournaments;
mod users;
mod visibility;
mod workers;

use std::io;
use std::time::SystemTime;

use sqlx::migrate::MigrateError;

pub(crate) use self::accounts::{Account, AccountFilter};
pub(crate) use self::announcements::Announcement;
pub(crate) use self::audit::AuditEntry;
pub use self::backup::{BackupError, back_up, restore};
pub(crate) use self::batches::Batch;
pub(crate) use self::bots::{Bot, BotFile, BotFilter, Language, NewBot};
pub(crate) use self::bouts::Fielded;
pub(crate) use self::competitions::{Charter, Competition};
pub(crate) use self::credentials::{CredentialKind, Token};
pub(crate) use self::drafts::Draft;
pub(crate) use self::entrants::{Entrant, EntrantStatus, Member, NextMatch};
pub(crate) use self::erasure::{DELETED_BOT, Unscrubbed};
use self::files::Files;
pub use self::files::StorageUrl;
pub(crate) use self::files::{Shelf, Shelved, is_lost, unless_missing};
pub(crate) use self::fixtures::{Fixtures, TournamentStep};
pub(crate) use self::flags::Flag;
pub(crate) use self::invitations::{Invitation, Redeemed};
pub(crate) use self::live_matches::{LiveMatch, Person};
pub use self::location::Location;
pub(crate) use self::match_record::{Match, MatchKind, MatchSeat, Status};
pub(crate) use self::matches::MatchFilter;
pub use self::moving::{Moved, move_arena};
pub(crate) use self::new_match::{MatchSettings, NewMatch, NewSeat, Origin};
pub(crate) use self::phases::{Deadlines, Phase};
pub(crate) use self::policy::{Policy, SignUp};
pub(crate) use self::quarantines::Quarantine;
pub(crate) use self::queue::{Finished, Trust};
pub(crate) use self::ratings::{RatedPlayer, Rating, RatingPoint, Record, SeatRecord};
pub(crate) use self::rechecks::Recheck;
pub(crate) use self::sql::Channel;
pub use self::sql::PostgresUrl;
use self::sql::{Database, query};
pub(crate) use self::submissions::{BotVersion, Submission, SubmittedFile};
pub(crate) use self::suspensions::Suspension;
pub(crate) use self::terms::Terms;
pub(crate) use self::tournaments::{NewTournament, Tournament, TournamentEntry, TournamentPlan, TournamentStatus};
pub(crate) use self::users::{Role, User};
pub(crate) use self::workers::{LEASE_SECONDS, PULSE, Worker, WorkerId};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another fuelpit server is using this data folder")]
    InUse,
    #[error("this arena was written by a newer release of fuelpit, and has been left as it is")]
    Newer,
    #[error("the database's encoding is {0}; create one with UTF8")]
    Encoding(String),
    #[error("S3 storage needs keys; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")]
    NoStorageKeys,
    #[error(
        "the bots and replays there belong to another arena, as the file arena-id says; choose another --data or \
         --storage, or bring that arena along with `fuelpit admin move`"
    )]
    ForeignStorage,
    #[error(
        "this arena's bots and replays are somewhere else; give every server the same --storage, or the same --data folder"
    )]
    StorageElsewhere,
    #[error(
        "this arena has moved to PostgreSQL, so give it --database; to go back to it as it was then, delete the file \
         moved-to-postgresql"
    )]
    Moved,
    #[error("this machine's clock is {0} seconds off the database's; set both by NTP")]
    Clock(i64),
    #[error("another server has taken over the scheduling")]
    NotScheduler,
    #[error(transparent)]
    Files(#[from] io::Error),
    // Not transparent, since sqlx's messages already end with their causes.
    #[error("{0}")]
    Database(sqlx::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        if let MigrateError::VersionMissing(_) = error { Self::Newer } else { Self::Database(error.into()) }
    }
}

impl StoreError {
    pub(crate) fn is_disk_full(&self) -> bool {
        const SQLITE_FULL: &str = "13";
        const POSTGRES_FULL: &str = "53100";
        match self {
            Self::Files(error) => matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded),
            _ => self.code().is_some_and(|code| code == SQLITE_FULL || code == POSTGRES_FULL),
        }
    }

    /// Whether PostgreSQL is out of reach, or is starting or stopping.
    pub(crate) fn is_outage(&self) -> bool {
        matches!(self, Self::Database(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut))
            || self.code().is_some_and(|code| code.starts_with("57P"))
    }

    fn code(&self) -> Option<std::borrow::Cow<'_, str>> {
        if let Self::Database(sqlx::Error::Database(error)) = self { error.code() } else { None }
    }
}

#[derive(Clone)]
pub(crate) struct Store {
    database: Database,
    pub(crate) files: Files,
}

/// Selects a page of a list, newest first.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// Only rows with a lower id.
    pub(crate) before: i64,
    pub(crate) limit: u32,
}

impl Window {
    pub(crate) const fn newest(limit: u32) -> Self {
        Self { before: i64::MAX, limit }
    }
}

impl Store {
    /// Whether other servers may be using it too.
    pub(crate) fn is_shared(&self) -> bool {
        self.database.is_postgres()
    }

    /// To those other servers.
    pub(crate) fn channel(&self) -> Option<Channel> {
        self.database.channel()
    }

    pub(crate) async fn ping(&self) -> Result<(), StoreError> {
        query("SELECT 1").rows(&self.database).await?;
        Ok(())
    }

    pub(crate) async fn close(&self) {
        self.database.close().await;
    }
}

pub(crate) fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs() as i64)
}
