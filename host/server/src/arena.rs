//! A server's life, from opening its store to its last match.

use std::fs::File;
use std::time::{Duration, SystemTime};

use fuelpit_cell::{Cells, Confinement};
use tokio::net::TcpListener;
use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;

use crate::app::{App, Lane, Shared};
use crate::cluster::{Broker, BrokerError, QueueUrl};
use crate::hosting::Hosting;
use crate::store::{CredentialKind, Location, Role, Store, StoreError};
use crate::tables::LiveLimits;
use crate::{Name, api, live, net, news, playing, rate, router, scheduler, shares, showcase, tables};

/// How long running matches may take to finish once the last request has. Any others are played again.
const LAST_MATCHES: Duration = Duration::from_secs(20);
/// Far longer than another server takes to write a file.
const BEFORE_SWEEPING: Duration = Duration::from_secs(60);

pub struct ArenaOptions {
    pub location: Location,
    pub hosting: Hosting,
    pub live: LiveLimits,
    /// How many matches this server plays at a time.
    pub threads: u16,
    /// Through which workers elsewhere play too.
    pub queue: Option<QueueUrl>,
    /// The share of their results that servers play again, from 0 to 1.
    pub recheck_share: f64,
    /// How many threads of this server may check those results.
    pub checkers: u16,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Broker(#[from] BrokerError),
}

pub struct Arena {
    app: App,
    threads: u16,
    checkers: u16,
    first_admin_link: Option<String>,
    _claim: Option<File>,
}

impl Arena {
    /// Opens or creates an arena. The only server of one also queues again the matches that were cut off last time.
    pub async fn open(options: ArenaOptions, cells: Cells) -> Result<Self, OpenError> {
        let ArenaOptions { location, hosting, live, threads, queue, recheck_share, checkers } = options;
        let store = Store::open(&location).await?;
        let claim = location.claim()?;
        let arena_id = store.check_storage().await?;
        let broker = match &queue {
            Some(url) => Some(Broker::connect(url, &arena_id).await?),
            None => None,
        };
        if let Some(broker) = &broker {
            broker.tend().await?;
        }
        let confinement = cells.inspect(location.private_file().as_deref());
        let confinement = confinement.map_err(|failure| StoreError::from(std::io::Error::other(failure)))?;
        let first_admin_link = store.invite_first_admin().await?.as_deref().map(api::invitation_link);
        let engine = fuelpit_cell::engine();
        let shared = Shared {
            id: store.enlist_server(&engine, threads).await?,
            arena_id,
            engine,
            store,
            broker,
            cells,
            confinement,
            held: playing::Held::default(),
            recheck_share,
            outbox: news::Outbox::default(),
            match_queued: Notify::new(),
            recheck_due: Notify::new(),
            housekeeping_due: Notify::new(),
            scheduler: scheduler::Scheduler::default(),
            live: live::Live::new(),
            tables: tables::Tables::new(live),
            exports: Lane::new(2),
            rates: rate::Rates::new(hosting.people_per_address),
            turns: shares::Turns::new(),
            hosting,
            downloads: Lane::new(4),
            compilations: Lane::new(2),
            password_hashes: Lane::new(2),
            verifications: Lane::new(2 * usize::from(checkers)),
        };
        Ok(Self { app: App::new(shared), threads, checkers, first_admin_link, _claim: claim })
    }

    /// Queues a few matches between house bots for each game that has none yet, so that there is something to watch.
    pub async fn queue_house_matches(&self) -> Result<(), StoreError> {
        showcase::queue(&self.app.store).await.map(|()| self.app.queued(None))
    }

    pub fn confinement(&self) -> Confinement {
        self.app.confinement
    }

    /// While the arena has no admin, the path of a link that makes one.
    pub fn first_admin_link(&self) -> Option<&str> {
        self.first_admin_link.as_deref()
    }

    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let app = || App::clone(&self.app);
        let mut chores = JoinSet::new();
        chores.spawn(scheduler::run(app()));
        chores.spawn(playing::keep_pulse(app()));
        chores.spawn(sweep(app()));
        if let Some(channel) = self.app.store.channel() {
            chores.spawn(news::relay(app(), channel));
        }
        let (drain, stopping) = watch::channel(false);
        let mut players: JoinSet<()> = (0..self.threads).map(|_| playing::work(app(), stopping.clone())).collect();
        // An arena that has given up its workers may have rechecks left.
        let needs_checkers = self.app.broker.is_some() || self.app.store.count_rechecks().await.is_ok_and(|n| n > 0);
        for _ in (0..self.checkers).filter(|_| needs_checkers) {
            players.spawn(playing::keep_checking(app(), stopping.clone()));
        }

        let stop = async {
            stop.await;
            drain.send_replace(true);
            self.app.live.close();
            self.app.tables.stop_games();
        };
        net::serve_until(listener, router::routes(app()), &self.app.hosting, stop).await;
        let last_matches = futures_util::future::join(players.join_all(), self.app.tables.all_ended());
        drop(tokio::time::timeout(LAST_MATCHES, last_matches).await);
        chores.shutdown().await;
        if let Err(error) = self.app.store.take_leave(self.app.id).await {
            tracing::warn!("this server could not sign off: {error}");
        }
        self.app.store.close().await;
    }
}

/// Deletes the files that a server was writing when it was killed.
async fn sweep(app: App) {
    let started = SystemTime::now();
    if app.store.is_shared() {
        tokio::time::sleep(BEFORE_SWEEPING).await;
    }
    // A file's time may be a little behind the clock's.
    let before = started - Duration::from_millis(100);
    if let Ok(Err(error)) = tokio::task::spawn_blocking(move || app.store.files.sweep(before)).await {
        tracing::warn!("unfinished files could not be deleted: {error}");
    }
}

#[derive(Clone, Copy)]
pub enum AccountKind {
    User,
    Admin,
    Worker,
}

/// Creates an account without a password and returns its API token, or `None` if the name is taken. Servers may be
/// running meanwhile.
pub async fn add_user(location: &Location, name: &Name, kind: AccountKind) -> Result<Option<String>, StoreError> {
    let role = match kind {
        AccountKind::User => Role::User,
        AccountKind::Admin => Role::Admin,
        AccountKind::Worker => Role::Worker,
    };
    let store = Store::open(location).await?;
    let token = match store.add_user(name, None, role).await? {
        Some(user) => Some(store.add_credential(&user, CredentialKind::Token, "first token").await?.1),
        None => None,
    };
    store.close().await;
    Ok(token)
}
