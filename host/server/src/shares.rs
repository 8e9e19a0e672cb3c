//! Keeps one caller from taking all of something that everyone needs.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::client::{Address, Client};
use crate::store::User;

/// A semaphore for each key, which exists only while it is in use.
pub(crate) struct Shares<K> {
    each: u32,
    in_use: Mutex<HashMap<K, Weak<Semaphore>>>,
}

impl<K: Eq + Hash> Shares<K> {
    pub(crate) fn new(each: u32) -> Self {
        Self { each, in_use: Mutex::default() }
    }

    /// Whoever asks for more than a share gets a whole one.
    pub(crate) async fn take(&self, key: K, amount: u32) -> OwnedSemaphorePermit {
        self.of(key).acquire_many_owned(amount.min(self.each)).await.expect("nothing closes a share")
    }

    pub(crate) fn try_take(&self, key: K, amount: u32) -> Option<OwnedSemaphorePermit> {
        self.of(key).try_acquire_many_owned(amount.min(self.each)).ok()
    }

    fn of(&self, key: K) -> Arc<Semaphore> {
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(share) = in_use.get(&key).and_then(Weak::upgrade) {
            return share;
        }
        if in_use.len() == in_use.capacity() {
            in_use.retain(|_, share| share.strong_count() > 0);
            // So that the next sweep is as far off as this one was long.
            let live = in_use.len();
            in_use.reserve(live);
        }
        let share = Arc::new(Semaphore::new(self.each as usize));
        in_use.insert(key, Arc::downgrade(&share));
        share
    }
}

/// Places in the queues for slow work. Each caller holds only a few, so a burst from one delays the others little.
pub(crate) struct Turns {
    hashing: Shares<Address>,
    compiling: Shares<Address>,
    uploading: Shares<i64>,
}

impl Turns {
    pub(crate) fn new() -> Self {
        Self { hashing: Shares::new(2), compiling: Shares::new(4), uploading: Shares::new(1) }
    }

    pub(crate) async fn to_hash(&self, client: &Client) -> OwnedSemaphorePermit {
        self.hashing.take(client.address, 1).await
    }

    /// An account has one at a time, so its uploads cannot race each other past its quota.
    pub(crate) async fn to_compile(&self, user: &User, client: &Client) -> [OwnedSemaphorePermit; 2] {
        [self.uploading.take(user.id, 1).await, self.compiling.take(client.address, 1).await]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_its_keys_alone_and_is_forgotten_once_unused() {
        let shares = Shares::new(2);
        let held = shares.try_take(0, 2);
        assert!((1..10_000).all(|key| shares.try_take(key, 5).is_some()));
        assert!(shares.in_use.lock().unwrap().capacity() < 100);
        assert!(shares.try_take(0, 1).is_none());
        drop(held);
        assert!(shares.try_take(0, 1).is_some());
    }
}
