//! Serves Archers on loopback to agents written for the towerfall-ai mod. `docs/gateway.md` describes the protocol.
//!
//! The `desk` answers management requests and holds at most one match, which `lockstep` plays with its `agents`.
//! The `gallery` shows it to browsers, and takes the buttons of the `human` slots from them.
//!
//! This crate is internal, and may change in any release.

mod agents;
mod archive;
mod bout;
mod callers;
mod desk;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod gallery;
mod lockstep;
mod pace;
mod pool;
mod request;
mod setup;
mod wire;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fs, io};

pub use fuelpit_archers::protocol::Version;
use fuelpit_live::Room;
use tokio::net::TcpListener;

use self::archive::Archive;
use self::desk::Desk;
use self::pool::PoolFile;

/// Takes a sentence about something that went wrong, and that the gateway has got over.
pub type Report = Arc<dyn Fn(&str) + Send + Sync>;

pub struct Options {
    /// What clients take for TowerFall's folder. They look for the gateway's port under it.
    pub game_folder: PathBuf,
    /// Where to save each match.
    pub replays: Option<PathBuf>,
    pub version: Version,
    /// Stop after this long with no owner and no agents.
    pub idle_limit: Option<Duration>,
    pub report: Report,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot listen on 127.0.0.1: {0}")]
    Listen(io::Error),
    #[error("cannot keep replays in {}: {error}", folder.display())]
    Replays { folder: PathBuf, error: io::Error },
}

pub struct Gateway {
    listener: TcpListener,
    address: SocketAddr,
    desk: Desk,
    replay_writer: Option<JoinHandle<()>>,
}

impl Gateway {
    /// Listens on a port that the system chooses, and offers it in the game folder's pool.
    pub async fn open(options: Options) -> Result<Self, OpenError> {
        let Options { game_folder, replays, version, idle_limit, report } = options;
        let open = |folder: PathBuf| {
            Archive::open(folder.clone(), Arc::clone(&report)).map_err(|error| OpenError::Replays { folder, error })
        };
        let (archive, replay_writer) = replays.map(open).transpose()?.unzip();
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(OpenError::Listen)?;
        let address = listener.local_addr().map_err(OpenError::Listen)?;
        let pool_file = PoolFile::new(&game_folder, address.port(), Arc::clone(&report));
        pool_file.offer();
        Ok(Self { listener, address, desk: Desk::new(pool_file, archive, version, idle_limit, report), replay_writer })
    }

    /// From now on, matches are shown in the returned room, and its guests play the `human` slots.
    pub fn open_room(&mut self) -> Room {
        self.desk.room.get_or_insert_with(Room::new::<fuelpit_archers::Archers>).clone()
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` resolves or the idle limit passes. It returns once the last replay is saved.
    pub async fn serve(self, stop: impl Future<Output = ()>) {
        self.desk.serve(self.listener, stop).await;
        if let Some(writer) = self.replay_writer {
            _ = tokio::task::spawn_blocking(|| writer.join()).await;
        }
    }
}

/// Writes by way of a draft, so that no reader sees half a file.
fn write_whole(file: &Path, draft: &Path, content: &[u8]) -> io::Result<()> {
    fs::write(draft, content).and_then(|()| fs::rename(draft, file)).inspect_err(|_| _ = fs::remove_file(draft))
}
