//! Answers management requests, and holds the match.
//!
//! The match is a future that the desk polls between requests. So a request never waits for an agent, and dropping the
//! match closes its agents' sockets there and then.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::pending;
use std::pin::{Pin, pin};
use std::time::Duration;

use fuelpit_archers::protocol::loose::Fields;
use fuelpit_archers::protocol::{Unusable, Version};
use fuelpit_live::Room;
use tokio::net::TcpListener;
use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, sleep, sleep_until};

use crate::Report;
use crate::agents::{Agents, Breach};
use crate::archive::Archive;
use crate::callers::{Call, Callers};
use crate::gallery::Gallery;
use crate::lockstep::Lockstep;
use crate::pace::Pace;
use crate::pool::PoolFile;
use crate::request::{self, Config, Failure, Request};
use crate::setup::{Setup, Slot};
use crate::wire::Wire;

/// After a failure to accept a connection, which is likely to repeat until a file is closed.
const ACCEPT_PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Desk {
    callers: Callers,
    running: Option<Running>,
    pool_file: PoolFile,
    archive: Option<Archive>,
    pub(crate) room: Option<Room>,
    version: Version,
    idle_limit: Option<Duration>,
    report: Report,
}

/// What an accepted `config` has set going.
struct Running {
    play: Pin<Box<dyn Future<Output = Result<Infallible, Breach>>>>,
    open_slots: VecDeque<oneshot::Sender<Wire>>,
    has_agents: bool,
    /// As configured, and then as last reset.
    setup: watch::Sender<Setup>,
}

impl Desk {
    pub(crate) fn new(
        pool_file: PoolFile,
        archive: Option<Archive>,
        version: Version,
        idle_limit: Option<Duration>,
        report: Report,
    ) -> Self {
        Self { callers: Callers::default(), running: None, pool_file, archive, room: None, version, idle_limit, report }
    }

    pub(crate) async fn serve(mut self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let mut stop = pin!(stop);
        let mut idle_since = None;
        loop {
            let is_in_use = self.callers.has_owner() || self.running.as_ref().is_some_and(|it| it.has_agents);
            idle_since = (!is_in_use).then(|| idle_since.unwrap_or_else(Instant::now));
            let closing_time = idle_since.zip(self.idle_limit).map(|(since, limit)| since + limit);
            tokio::select! {
                // In this order, so that a match at full speed keeps nothing else waiting.
                biased;
                () = &mut stop => return,
                () = or_never(closing_time.map(sleep_until)) => return,
                call = self.callers.next() => match call {
                    Call::Request { wire, body, is_owner } => self.answer(wire, &body, is_owner),
                    Call::OwnerLeft => self.pool_file.offer(),
                },
                accepted = listener.accept() => match accepted {
                    Ok((stream, _)) => self.callers.admit(Wire::new(stream)),
                    Err(_) => {
                        self.callers.make_room();
                        sleep(ACCEPT_PAUSE).await;
                    }
                },
                Err(breach) = or_never(self.running.as_mut().map(|running| &mut running.play)) => {
                    (self.report)(&format!("the match has ended: {breach}"));
                    self.running = None;
                }
            }
        }
    }

    fn answer(&mut self, wire: Wire, body: &[u8], is_owner: bool) {
        let message = match request::parse(body) {
            Ok(message) => message,
            Err(failure) => return self.dismiss(wire, failure.reply(), None, is_owner),
        };
        let (outcome, is_owner) = match Request::read(&message) {
            Ok((Request::Config, fields)) => match self.configure(fields, is_owner) {
                Ok(()) => (Ok(()), true),
                Err(failure) => {
                    (self.report)(&format!("refused a config: {failure}"));
                    (Err(failure), is_owner)
                }
            },
            Ok((Request::Join, _)) => match self.take_slot() {
                Some(slot) => return self.dismiss(wire, request::JOINED.into(), Some(slot), is_owner),
                None => (Err(Failure::NoOpenSlot), is_owner),
            },
            Ok((Request::Reset, fields)) => (self.reset(fields).map_err(Failure::Reset), is_owner),
            Err(failure) => (Err(failure), is_owner),
        };
        self.callers.answer(wire, outcome.map_or_else(|failure| failure.reply(), |()| request::DONE.into()), is_owner);
    }

    /// The connection makes no more requests, so it owns nothing either.
    fn dismiss(&mut self, wire: Wire, reply: Vec<u8>, heir: Option<oneshot::Sender<Wire>>, was_owner: bool) {
        if was_owner {
            self.pool_file.offer();
        }
        self.callers.dismiss(wire, reply, heir);
    }

    fn configure(&mut self, message: Fields, is_owner: bool) -> Result<(), Failure> {
        // A request takes its ownership along, so an owner among the callers is another client.
        if self.callers.has_owner() {
            return Err(Failure::Owned);
        }
        let Config { setup, interval, timeout } = Config::read(message)?;
        if !is_owner {
            self.pool_file.withdraw();
        }
        let open_slot = |seat| {
            let (slot, arrival) = oneshot::channel();
            (slot, (seat, arrival))
        };
        let (open_slots, arrivals) = setup.seats_of(Slot::Remote).map(open_slot).unzip();
        let (setup, setups) = watch::channel(setup);
        let lockstep = Lockstep {
            agents: Agents::new(timeout),
            setups,
            pace: Pace::new(interval),
            version: self.version,
            archive: self.archive.clone(),
            gallery: self.room.clone().map(Gallery::new),
        };
        self.running = Some(Running { play: Box::pin(lockstep.play(arrivals)), open_slots, has_agents: false, setup });
        Ok(())
    }

    fn take_slot(&mut self) -> Option<oneshot::Sender<Wire>> {
        let running = self.running.as_mut()?;
        let slot = running.open_slots.pop_front()?;
        running.has_agents = true;
        Some(slot)
    }

    fn reset(&mut self, message: Fields) -> Result<(), Unusable> {
        let Some(Running { setup, .. }) = &self.running else {
            return Err(Unusable::because("no match is running; send a config first"));
        };
        if setup.borrow().is_sandbox() {
            let next = request::reset(message, &setup.borrow())?;
            setup.send_replace(next);
        }
        Ok(())
    }
}

async fn or_never<T>(event: Option<impl Future<Output = T>>) -> T {
    match event {
        Some(event) => event.await,
        None => pending().await,
    }
}
