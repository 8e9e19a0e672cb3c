//! The connections that have not joined a match. Each waits in a task of its own, so that none can delay another.

use std::collections::VecDeque;

use tokio::sync::oneshot;
use tokio::task::{AbortHandle, Id, JoinSet};

use crate::wire::Wire;

/// Not counting the owner. It leaves room under the 256 files that macOS lets a process open.
const MOST_CALLERS: usize = 200;

pub(crate) enum Call {
    Request { wire: Wire, body: Vec<u8>, is_owner: bool },
    OwnerLeft,
}

#[derive(Default)]
pub(crate) struct Callers {
    /// Each ends with its connection's next request, or with `None` when there will be no more.
    tasks: JoinSet<Option<(Wire, Vec<u8>)>>,
    /// All tasks but the owner's, with the one that has been silent for longest first.
    strangers: VecDeque<AbortHandle>,
    owner: Option<Id>,
}

impl Callers {
    pub(crate) fn has_owner(&self) -> bool {
        self.owner.is_some()
    }

    /// A request hands over its connection, and its ownership if it has it. Give them back with `answer`.
    pub(crate) async fn next(&mut self) -> Call {
        while let Some(ended) = self.tasks.join_next_with_id().await {
            let (id, request) = ended.unwrap_or_else(|aborted| (aborted.id(), None));
            self.strangers.retain(|task| task.id() != id);
            let is_owner = self.owner.take_if(|owner| *owner == id).is_some();
            match request {
                Some((wire, body)) => return Call::Request { wire, body, is_owner },
                None if is_owner => return Call::OwnerLeft,
                None => {}
            }
        }
        std::future::pending().await
    }

    pub(crate) fn admit(&mut self, wire: Wire) {
        self.spawn_stranger(next_request(wire));
    }

    /// Replies, and waits for the connection's next request.
    pub(crate) fn answer(&mut self, mut wire: Wire, reply: Vec<u8>, is_owner: bool) {
        let task = async move {
            wire.send(&reply).await.ok()?;
            next_request(wire).await
        };
        if is_owner {
            self.owner = Some(self.tasks.spawn(task).id());
        } else {
            self.spawn_stranger(task);
        }
    }

    /// Replies, and then gives the connection to `heir`, or closes it if there is none.
    pub(crate) fn dismiss(&mut self, mut wire: Wire, reply: Vec<u8>, heir: Option<oneshot::Sender<Wire>>) {
        self.spawn_stranger(async move {
            wire.send(&reply).await.ok()?;
            _ = heir?.send(wire);
            None
        });
    }

    /// Closes the connection that has been silent for longest. Refusing new ones would let silent ones lock others out.
    pub(crate) fn make_room(&mut self) {
        if let Some(task) = self.strangers.pop_front() {
            task.abort();
        }
    }

    fn spawn_stranger(&mut self, task: impl Future<Output = Option<(Wire, Vec<u8>)>> + Send + 'static) {
        if self.strangers.len() == MOST_CALLERS {
            self.make_room();
        }
        self.strangers.push_back(self.tasks.spawn(task));
    }
}

async fn next_request(mut wire: Wire) -> Option<(Wire, Vec<u8>)> {
    let body = wire.receive().await.ok()?;
    Some((wire, body))
}
