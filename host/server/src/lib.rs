//! The arena's web server: the API, the pages, the store, the match queue and its workers. It names no game.

mod access;
mod api;
mod app;
mod arena;
mod auth;
mod client;
mod cluster;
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
mod news;
mod pages;
mod password;
mod playing;
mod problem;
mod quota;
mod rate;
mod remote;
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
mod tls;

pub use self::api::GameSummary;
pub use self::arena::{AccountKind, Arena, ArenaOptions, OpenError, add_user};
pub use self::cluster::{BrokerError, QueueUrl};
pub use self::export::export_replay;
pub use self::hosting::{Hosting, Network, PublicUrl};
pub use self::name::{BadName, Name};
pub use self::remote::{Worker, WorkerError, WorkerOptions};
pub use self::replay_page::{Showing, serve_changing_replay, serve_replay};
pub use self::room_page::serve_room;
pub use self::store::{
    BackupError, Location, Moved, PostgresUrl, StorageUrl, StoreError, back_up, move_arena, restore,
};
pub use self::tables::LiveLimits;
pub use self::tls::install as install_tls;
