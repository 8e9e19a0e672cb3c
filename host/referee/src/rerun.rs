//! Plays one seat of a replay again with a live bot, while the other seats do as they did.
//!
//! The seat has the same `Player` as in a match, so its seed, fuel clock, briefings and restarts are all as they were.

use fuelpit_catalog::Visitor;
use fuelpit_core::replay::{Fault, Playback, Recorder, Replay, ReplayError};
use fuelpit_core::{Events, FaultKind, Game, Seat, settings};
use fuelpit_sandbox::{BotThread, HostFault};

use crate::Agent;
use crate::player::Player;

#[derive(Clone, Copy)]
pub struct Rerun<'a> {
    pub replay: &'a Replay,
    /// One of the replay's.
    pub seat: Seat,
    pub agent: &'a Agent,
    /// Whether the bot hears how the game ended. A match does not bill that message.
    pub sends_end: bool,
}

pub struct Retold {
    /// The match up to and including any difference, with the seat's new fuel, faults and journal.
    pub replay: Replay,
    pub difference: Option<Difference>,
}

/// The first turn in which the bot did something else. From then on, the recorded messages no longer follow.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub turn: u32,
    pub recorded: Deed,
    pub now: Deed,
}

#[derive(Debug, PartialEq)]
pub struct Deed {
    /// As a JSON bot would write it.
    pub action: serde_json::Value,
    pub fault: Option<FaultKind>,
}

#[derive(Debug, thiserror::Error)]
pub enum RerunError {
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Host(#[from] HostFault),
}

impl Rerun<'_> {
    pub fn play(self, thread: &BotThread) -> Result<Retold, RerunError> {
        struct Play<'a>(Rerun<'a>, &'a BotThread);

        impl Visitor for Play<'_> {
            type Output = Result<Retold, RerunError>;

            fn visit<G: Game>(self) -> Self::Output {
                self.0.play_as::<G>(self.1)
            }
        }

        fuelpit_catalog::rules_of(self.replay)?.visit(Play(self, thread))
    }

    fn play_as<G: Game>(self, thread: &BotThread) -> Result<Retold, RerunError> {
        let header = &self.replay.header;
        let mut playback = Playback::<G>::new(self.replay)?;
        let settings = settings::resolve::<G>(&header.settings).map_err(ReplayError::Settings)?;
        let bots = header.seats.iter().map(|seat| (seat.result.name.clone(), seat.bot.clone())).collect();
        let mut recorder =
            Recorder::<G>::new(&settings, header.seed, header.engine.clone(), bots).map_err(ReplayError::Settings)?;
        let mut player = Player::new(self.seat, self.agent, header.seed, settings.fuel, thread);

        let (mut events, mut difference) = (Events::refusals_only(), None);
        while difference.is_none()
            && let Some(mut actions) = playback.advance(self.replay, &mut events)?
        {
            let turn = recorder.next_turn();
            for (seat, action) in recorder.game().to_move().iter().zip(&mut actions) {
                let recorded_fault = fault_in(&header.seats[seat.index()].result.faults, turn);
                if seat != self.seat {
                    recorded_fault.into_iter().for_each(|it| recorder.fault(seat, it.kind, it.message.clone()));
                    continue;
                }
                let recorded =
                    (std::mem::replace(action, player.act(&mut recorder)?), recorded_fault.map(|it| it.kind));
                let fault = fault_in(recorder.faults(seat), turn).map(|it| it.kind);
                if recorded.0 != *action || recorded.1 != fault {
                    let deed = |action, fault| Deed { action: G::action_to_json(action), fault };
                    difference =
                        Some(Difference { turn, recorded: deed(&recorded.0, recorded.1), now: deed(action, fault) });
                }
            }
            events.clear();
            recorder.step(&actions, &mut events);
            for refusal in events.refusals().iter().filter(|refusal| refusal.seat == self.seat) {
                player.journal.remark(turn, format_args!("skipped: {}", refusal.reason));
            }
        }

        let mut journals = vec![None; header.seats.len()];
        journals[self.seat.index()] = Some(match recorder.game().outcome().filter(|_| self.sends_end) {
            Some(outcome) => player.dismiss::<G>(&outcome, recorder.next_turn() - 1),
            None => player.journal.finish(),
        });
        Ok(Retold { replay: recorder.finish(journals), difference })
    }
}

fn fault_in(faults: &[Fault], turn: u32) -> Option<&Fault> {
    faults.binary_search_by_key(&turn, |fault| fault.turn).ok().map(|index| &faults[index])
}
