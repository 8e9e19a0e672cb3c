//! Counts connections, in all and by address, and finds out whose each request is.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Extension;
use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::memory::Memory;
use crate::client::{Address, Client};
use crate::hosting::Hosting;
use crate::problem::{Problem, Result};
use crate::shares::Shares;

/// A browser opens six, and a few more for WebSockets.
const CONNECTIONS_FOR_ONE_PERSON: u32 = 12;
/// While this many are being told that they are refused, any more are just closed.
const REFUSALS: usize = 64;

pub(super) struct Gate {
    hosting: Hosting,
    places: Arc<Semaphore>,
    by_address: Shares<Address>,
    refusals: Arc<Semaphore>,
    pub(super) incoming: Memory,
    pub(super) outgoing: Memory,
}

pub(crate) struct Connection {
    pub(super) gate: Arc<Gate>,
    peer: IpAddr,
    refusal: Option<Problem>,
    _place: OwnedSemaphorePermit,
    /// A proxy's connection counts against the client whose request it carried last.
    share: Mutex<Option<(Address, OwnedSemaphorePermit)>>,
}

impl Gate {
    pub(super) fn new(hosting: Hosting) -> Arc<Self> {
        Arc::new(Self {
            places: Arc::new(Semaphore::new(hosting.max_connections as usize)),
            by_address: Shares::new(CONNECTIONS_FOR_ONE_PERSON * u32::from(hosting.people_per_address)),
            refusals: Arc::new(Semaphore::new(REFUSALS)),
            incoming: Memory::new(hosting.people_per_address),
            outgoing: Memory::new(hosting.people_per_address),
            hosting,
        })
    }

    pub(super) fn open(self: &Arc<Self>, peer: IpAddr) -> Option<Arc<Connection>> {
        let admitted = || {
            let share = if self.hosting.trusts(peer) { None } else { Some(self.share_of(peer.into())?) };
            let full = |_| busy(StatusCode::SERVICE_UNAVAILABLE, "the server has as many connections as it allows");
            Ok((Arc::clone(&self.places).try_acquire_owned().map_err(full)?, share))
        };
        let (place, share, refusal) = match admitted() {
            Ok((place, share)) => (place, share, None),
            Err(refusal) => (Arc::clone(&self.refusals).try_acquire_owned().ok()?, None, Some(refusal)),
        };
        Some(Arc::new(Connection { gate: Arc::clone(self), peer, refusal, _place: place, share: Mutex::new(share) }))
    }

    fn share_of(&self, address: Address) -> Result<(Address, OwnedSemaphorePermit)> {
        let refusal = || busy(StatusCode::TOO_MANY_REQUESTS, "your network's address has too many connections open");
        Ok((address, self.by_address.try_take(address, 1).ok_or_else(refusal)?))
    }
}

impl Connection {
    pub(super) fn hosting(&self) -> &Hosting {
        &self.gate.hosting
    }

    pub(super) fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    fn count_against(&self, address: Address) -> Result<()> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        let mut share = self.share.lock().unwrap_or_else(PoisonError::into_inner);
        if share.as_ref().is_none_or(|(counted, _)| *counted != address) {
            *share = Some(self.gate.share_of(address)?);
        }
        Ok(())
    }
}

pub(super) fn busy(status: StatusCode, cause: &str) -> Problem {
    Problem::new(status, format_args!("{cause}; try again in a moment")).retry_after(Duration::from_secs(5))
}

/// The middleware that gives each request its [`Client`].
pub(crate) async fn admit(
    Extension(connection): Extension<Arc<Connection>>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let client = Client::of(connection.peer, request.headers(), connection.hosting());
    connection.count_against(client.address)?;
    request.extensions_mut().insert(client);
    // Static files take no memory of their own, and the answer to a change must not be lost.
    let is_download = request.method() == Method::GET && !request.uri().path().starts_with("/static/");
    let response = next.run(request).await;
    if is_download { super::bodies::send(&connection, &client, response).await } else { Ok(response) }
}
