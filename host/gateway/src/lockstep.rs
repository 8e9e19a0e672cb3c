//! Plays matches with agents: a message to all, a reply from all, a tick. It knows nothing of sockets.

use std::convert::Infallible;
use std::time::Duration;

use fuelpit_archers::protocol::{self, Reply, Version};
use fuelpit_core::Seat;
use tokio::sync::{oneshot, watch};

use crate::agents::{Agent, Agents, Breach};
use crate::archive::Archive;
use crate::bout::Bout;
use crate::gallery::Gallery;
use crate::pace::Pace;
use crate::setup::Setup;

/// Some training loops reply to the update that shows a death, then reset, and take the next update as a new episode.
const RESET_GRACE: Duration = Duration::from_millis(20);

pub(crate) struct Lockstep<A> {
    pub(crate) agents: Agents<A>,
    /// As configured. Each change is a reset.
    pub(crate) setups: watch::Receiver<Setup>,
    pub(crate) pace: Pace,
    pub(crate) version: Version,
    pub(crate) archive: Option<Archive>,
    pub(crate) gallery: Option<Gallery>,
}

impl<A: Agent> Lockstep<A> {
    /// Waits for an agent for each remote seat, and plays match after match until one of them is at fault.
    pub(crate) async fn play(mut self, arrivals: Vec<(Seat, oneshot::Receiver<A>)>) -> Result<Infallible, Breach> {
        for (seat, arrival) in arrivals {
            let agent = self.agents.wait_for(arrival).await?.map_err(|_| Breach::Left(seat))?;
            self.agents.seat(seat, agent);
        }
        if self.setups.borrow().is_sandbox() {
            _ = self.agents.wait_for(self.setups.changed()).await?;
        }

        let mut bout = self.start();
        let mut update_id = 0;
        loop {
            self.brief(&bout).await?;
            let round = bout.view().round;
            while bout.view().round == round && !bout.is_over() {
                self.pace.wait().await;
                if self.setups.has_changed().unwrap_or(false) {
                    (bout, update_id) = (self.start(), 0);
                }
                update_id += u64::from(self.exchange(&mut bout, update_id).await?);
            }
            if bout.is_over() {
                bout = Bout::new(bout.rematch(), self.archive.as_ref(), self.gallery.as_mut());
            }
        }
    }

    fn start(&mut self) -> Bout {
        Bout::new(self.setups.borrow_and_update().clone(), self.archive.as_ref(), self.gallery.as_mut())
    }

    async fn brief(&mut self, bout: &Bout) -> Result<(), Breach> {
        let scenario = protocol::scenario(bout.grid());
        self.agents.ask(|seat| protocol::init(seat, self.version), protocol::check_result).await?;
        self.agents.ask(|_| &scenario, protocol::check_result).await?;
        Ok(())
    }

    /// Sends an update and plays its replies. Returns the number of frames that they agree on.
    async fn exchange(&mut self, bout: &mut Bout, id: u64) -> Result<u32, Breach> {
        let deaths = bout.take_deaths();
        let update = protocol::update(bout.view(), id, &deaths);
        let replies = self.agents.ask(|_| &update, |json| Reply::read(json, id)).await?;
        let frames = replies.iter().map(|(_, reply)| reply.frames).min().unwrap_or(1);
        bout.play(replies, frames, self.gallery.as_mut()).await;
        if !deaths.is_empty() && self.setups.borrow().is_sandbox() {
            // The clone leaves the change unseen by the receiver that acts on it.
            _ = tokio::time::timeout(RESET_GRACE, self.setups.clone().changed()).await;
        }
        Ok(frames)
    }
}
