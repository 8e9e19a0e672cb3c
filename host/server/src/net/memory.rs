use axum::body::Bytes;
use tokio::sync::OwnedSemaphorePermit;

use crate::client::Address;
use crate::shares::Shares;

const TOTAL_BYTES: u32 = 512 << 20;
const BYTES_FOR_ONE_PERSON: u32 = 4 << 20;
/// The limit on connections is enough to bound bodies up to this size.
pub(super) const SMALL_BYTES: usize = 32 << 10;

/// Room for the large bodies that are on their way in one direction.
pub(super) struct Memory {
    by_address: Shares<Address>,
    total: Shares<()>,
}

pub(super) struct Room {
    _permits: [OwnedSemaphorePermit; 2],
}

impl Memory {
    pub(super) fn new(people_per_address: u16) -> Self {
        let share = BYTES_FOR_ONE_PERSON.saturating_mul(people_per_address.into()).min(TOTAL_BYTES / 2);
        Self { by_address: Shares::new(share), total: Shares::new(TOTAL_BYTES) }
    }

    pub(super) async fn reserve(&self, address: Address, bytes: usize) -> Room {
        let bytes = bytes.try_into().unwrap_or(u32::MAX);
        Room { _permits: [self.by_address.take(address, bytes).await, self.total.take((), bytes).await] }
    }

    pub(super) fn try_reserve(&self, address: Address, bytes: usize) -> Option<Room> {
        let bytes = bytes.try_into().unwrap_or(u32::MAX);
        Some(Room { _permits: [self.by_address.try_take(address, bytes)?, self.total.try_take((), bytes)?] })
    }
}

impl Room {
    /// The room is free again once the last clone of the result is dropped.
    pub(super) fn fill(self, bytes: Bytes) -> Bytes {
        Bytes::from_owner(Filled { bytes, _room: self })
    }
}

struct Filled {
    bytes: Bytes,
    _room: Room,
}

impl AsRef<[u8]> for Filled {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
