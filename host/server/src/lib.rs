//! The arena's web server: the API, the pages, the store and the match queue. It names no game.

mod access;
mod api;
mod app;
mod auth;
mod client;
mod code;
mod erasure;
mod export;
mod forgery;
mod hashing;
mod hosting;
mod likeness;
mod live;
mod metrics;
mod name;
mod net;
mod pages;
mod password;
mod problem;
mod quota;
mod rate;
mod replay_page;
mod room_page;
mod router;
mod scheduler;
mod shares;
mod showcase;
mod spreadsheet;
mod statics;
mod store;
mod tables;
mod worker;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use fuelpit_cell::{Cells, Confinement};
use tokio::net::TcpListener;
use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;

pub use self::api::GameSummary;
use self::app::{App, Lane, Shared};
pub use self::export::export_replay;
pub use self::hosting::{Hosting, Network, PublicUrl};
pub use self::name::{BadName, Name};
pub use self::replay_page::{Showing, serve_changing_replay, serve_replay};
pub use self::room_page::serve_room;
pub use self::store::{BackupError, StoreError, back_up, restore};
use self::store::{CredentialKind, Role, Store};
pub use self::tables::LiveLimits;

/// How long running matches may take to finish once the last request has. Any others are played again at the next start.
const LAST_MATCHES: Duration = Duration::from_secs(20);

pub struct Arena {
    app: App,
    first_admin_link: Option<String>,
    _claim: File,
}

impl Arena {
    /// Opens or creates a data folder, and queues again the matches that were cut off when it was last served.
    pub async fn open(data: &Path, cells: Cells, hosting: Hosting, live: LiveLimits) -> Result<Self, StoreError> {
        let store = Store::open(data).await?;
        let claim = store.claim()?;
        let confinement = cells.inspect(&store.database_file()).map_err(std::io::Error::other)?;
        store.sweep_shelves()?;
        store.requeue_running().await?;
        let first_admin_link = store.invite_first_admin().await?.as_deref().map(api::invitation_link);
        let shared = Shared {
            store,
            cells,
            confinement,
            metrics: metrics::Metrics::new(),
            match_queued: Notify::new(),
            scheduler: scheduler::Scheduler::default(),
            live: live::Live::new(),
            tables: tables::Tables::new(live),
            exports: Lane::new(2),
            housekeeping_due: Notify::new(),
            rates: rate::Rates::new(hosting.people_per_address),
            turns: shares::Turns::new(),
            hosting,
            downloads: Lane::new(4),
            compilations: Lane::new(2),
            password_hashes: Lane::new(2),
        };
        Ok(Self { app: App::new(shared), first_admin_link, _claim: claim })
    }

    /// Queues a few matches between house bots for each game that has none yet, so that there is something to watch.
    pub async fn queue_house_matches(&self) -> Result<(), StoreError> {
        showcase::queue(&self.app.store).await
    }

    pub fn confinement(&self) -> Confinement {
        self.app.confinement
    }

    /// While the arena has no admin, the path of a link that makes one.
    pub fn first_admin_link(&self) -> Option<&str> {
        self.first_admin_link.as_deref()
    }

    /// Serves until `stop` resolves, playing up to `workers` matches at a time.
    pub async fn serve(self, listener: TcpListener, workers: usize, stop: impl Future<Output = ()>) {
        let mut chores = JoinSet::new();
        chores.spawn(scheduler::run(App::clone(&self.app), workers));
        chores.spawn(erasure::keep_house(App::clone(&self.app)));
        let (drain, stopping) = watch::channel(false);
        let workers: JoinSet<()> =
            (0..workers).map(|_| worker::work(App::clone(&self.app), stopping.clone())).collect();
        let stop = async {
            stop.await;
            drain.send_replace(true);
            self.app.live.close();
            self.app.tables.stop_games();
        };
        net::serve_until(listener, router::routes(App::clone(&self.app)), &self.app.hosting, stop).await;
        let last_matches = futures_util::future::join(workers.join_all(), self.app.tables.all_ended());
        drop(tokio::time::timeout(LAST_MATCHES, last_matches).await);
        chores.shutdown().await;
        self.app.store.close().await;
    }
}

/// Creates an account without a password and returns its API token, or `None` if the name is taken. A server may be
/// running on the folder meanwhile.
pub async fn add_user(data: &Path, name: &Name, admin: bool) -> Result<Option<String>, StoreError> {
    let store = Store::open(data).await?;
    let Some(user) = store.add_user(name, None, if admin { Role::Admin } else { Role::User }).await? else {
        return Ok(None);
    };
    let (_, token) = store.add_credential(&user, CredentialKind::Token, "first token").await?;
    store.close().await;
    Ok(Some(token))
}
