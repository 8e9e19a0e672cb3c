//! The bots' files that a worker has fetched. They are other people's code, so they stay in memory.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use fuelpit_sandbox::hash_of;
use lru::LruCache;

use super::client::{Client, Setback};

const KEPT_BYTES: usize = 256 << 20;
const ATTEMPTS: u32 = 5;

pub(super) struct Bots(Mutex<Kept>);

struct Kept {
    files: LruCache<String, Bytes>,
    bytes: usize,
}

impl Bots {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Kept { files: LruCache::unbounded(), bytes: 0 }))
    }

    pub(super) async fn get(&self, client: &Client, hash: &str) -> io::Result<Vec<u8>> {
        if let Some(file) = self.lock().files.get(hash) {
            return Ok(file.to_vec());
        }
        let file = fetch(client, hash).await.map_err(io::Error::other)?;
        if hash_of(&file) != hash {
            return Err(io::Error::new(io::ErrorKind::InvalidData, format!("the file {hash} came damaged")));
        }
        let mut kept = self.lock();
        if kept.files.put(hash.to_owned(), file.clone()).is_none() {
            kept.bytes += file.len();
        }
        while kept.bytes > KEPT_BYTES
            && let Some((_, oldest)) = kept.files.pop_lru()
        {
            kept.bytes -= oldest.len();
        }
        Ok(file.into())
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Not for ever, since the server may have lost the file.
async fn fetch(client: &Client, hash: &str) -> Result<Bytes, Setback> {
    for _ in 1..ATTEMPTS {
        match client.bot(hash).await {
            Err(Setback::Outage(_)) => tokio::time::sleep(Duration::from_secs(1)).await,
            answer => return answer,
        }
    }
    client.bot(hash).await
}
