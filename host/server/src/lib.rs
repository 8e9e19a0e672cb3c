//! The arena's web server: the API, the pages, the store and the match queue. It names no game.

mod access;
mod api;
mod app;
mod auth;
mod code;
mod erasure;
mod likeness;
mod live;
mod metrics;
mod name;
mod pages;
mod password;
mod problem;
mod quota;
mod replay_page;
mod router;
mod scheduler;
mod showcase;
mod spreadsheet;
mod statics;
mod store;
mod worker;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use fuelpit_loader::Loader;
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::task::JoinSet;

pub use self::api::GameSummary;
use self::app::{App, Lane, Shared};
pub use self::name::{BadName, Name};
pub use self::replay_page::serve_replay;
pub use self::store::{BackupError, StoreError, back_up, restore};
use self::store::{CredentialKind, Role, Store};

/// How long requests in flight may take to finish once the server is told to stop.
const LAST_REQUESTS: Duration = Duration::from_secs(5);

pub struct Arena {
    app: App,
    first_admin_link: Option<String>,
    _claim: File,
}

impl Arena {
    /// Opens or creates a data folder, and queues again the matches that were cut off when it was last served.
    pub async fn open(data: &Path, loader: Loader, lan_address: Option<String>) -> Result<Self, StoreError> {
        let store = Store::open(data).await?;
        let claim = store.claim()?;
        store.requeue_running().await?;
        showcase::queue(&store).await?;
        let first_admin_link = store.invite_first_admin().await?.as_deref().map(api::invitation_link);
        let shared = Shared {
            store,
            loader,
            metrics: metrics::Metrics::new(),
            match_queued: Notify::new(),
            scheduler: scheduler::Scheduler::default(),
            live: live::Live::new(),
            exports: Lane::new(2),
            housekeeping_due: Notify::new(),
            lan_address,
            compilations: Lane::new(2),
            password_hashes: Lane::new(2),
        };
        Ok(Self { app: App::new(shared), first_admin_link, _claim: claim })
    }

    /// While the arena has no admin, the path of a link that makes one.
    pub fn first_admin_link(&self) -> Option<&str> {
        self.first_admin_link.as_deref()
    }

    /// Serves until `stop` resolves, playing up to `workers` matches at a time. Those that are running then are played
    /// again at the next start.
    pub async fn serve(self, listener: TcpListener, workers: usize, stop: impl Future<Output = ()>) {
        let scheduler = scheduler::run(App::clone(&self.app), workers);
        let mut workers: JoinSet<()> = (0..workers).map(|_| worker::work(App::clone(&self.app))).collect();
        workers.spawn(scheduler);
        let stop = async {
            stop.await;
            self.app.live.close();
        };
        workers.spawn(erasure::keep_house(App::clone(&self.app)));
        serve_until(listener, router::router(App::clone(&self.app)), stop).await;
        workers.shutdown().await;
        self.app.store.close().await;
    }
}

async fn serve_until(listener: TcpListener, router: axum::Router, stop: impl Future<Output = ()>) {
    use axum::serve::ListenerExt;

    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let (stopping, stopped) = tokio::sync::oneshot::channel::<()>();
    let server = axum::serve(listener, router).with_graceful_shutdown(async { drop(stopped.await) });
    let server = tokio::spawn(server.into_future());
    stop.await;
    drop(stopping);
    drop(tokio::time::timeout(LAST_REQUESTS, server).await);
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
