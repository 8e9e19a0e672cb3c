use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The matches that this process is busy with, and whose leases its pulse renews.
#[derive(Clone, Default)]
pub(crate) struct Held(Arc<Mutex<Vec<i64>>>);

/// Once it is dropped, its matches go to someone else unless they have ended.
pub(crate) struct Hold {
    held: Held,
    ids: Vec<i64>,
}

impl Held {
    pub(crate) fn hold(&self, ids: Vec<i64>) -> Hold {
        self.lock().extend(&ids);
        Hold { held: self.clone(), ids }
    }

    pub(crate) fn ids(&self) -> Vec<i64> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<i64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut held = self.held.lock();
        for id in &self.ids {
            // Just one, since a match that was queued again may have a second hold.
            if let Some(index) = held.iter().position(|other| other == id) {
                held.swap_remove(index);
            }
        }
    }
}
