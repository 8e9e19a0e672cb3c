//! Drives a game that has people in it. It has no clock: it plays a turn whenever it is cued to.

use fuelpit_catalog::Visitor;
use fuelpit_core::replay::{Playback, Replay};
use fuelpit_core::{Events, Game, Seat, Seats, settings};
use fuelpit_live::{Move, Position, Reporter};
use fuelpit_referee::{Agent, Match, Table};
use fuelpit_sandbox::BotThread;

use super::parent::Parent;
use crate::order::Cue;
use crate::wire::{FromCell, Setback};

/// Between these, the server can call off a take-over that is still catching up.
const TURNS_AT_A_TIME: u32 = 32;

pub(super) struct Driver<'a> {
    pub(super) parent: &'a Parent,
    pub(super) thread: &'a BotThread,
    pub(super) order: Match<'a>,
    pub(super) past_turns: Option<u32>,
}

impl Visitor for Driver<'_> {
    type Output = Result<Replay, Setback>;

    fn visit<G: Game>(self) -> Self::Output {
        let file = self.parent.listen()?;
        let past = self.past_turns.map(|turns| Replay::from_bytes(&file).map(|replay| (replay, turns))).transpose()?;
        // A replay has its files written out, so it starts the same game even if the built-in ones have changed since.
        let order =
            Match { settings: past.as_ref().map_or(self.order.settings, |it| &it.0.header.settings), ..self.order };
        let mut table = Table::<G>::new(order, self.thread)?;
        if let Some((replay, turn)) = &past {
            self.catch_up(&mut table, replay, *turn)?;
        }

        let seats = Seats::all(order.entrants.len()).iter();
        let people = seats.filter(|seat| matches!(order.entrants[seat.index()].bot, Agent::Hand)).collect();
        let mut reporter = Reporter::new(people, settings::resolve::<G>(order.settings)?.fuel);
        let mut events = Events::recording();
        loop {
            match self.answer(Some(&reporter.report(table.game(), table.recorder().next_turn() - 1, &events)))? {
                Cue::Step(mut moves) => {
                    moves.retain(|(seat, played)| played.bytes() <= table.recorder().room_for_actions(*seat));
                    table.step(&mut events, |seat| action_of::<G>(seat, &moves))?;
                }
                Cue::Finish { names } => {
                    let mut replay = table.finish();
                    replay.header.seats.iter_mut().zip(names).for_each(|(seat, name)| seat.result.name = name);
                    return Ok(replay);
                }
            }
        }
    }
}

impl Driver<'_> {
    fn catch_up<G: Game>(&self, table: &mut Table<G>, replay: &Replay, turns: u32) -> Result<(), Setback> {
        let (mut playback, mut events) = (Playback::<G>::new(replay)?, Events::refusals_only());
        while playback.turn() < turns {
            let Some(actions) = playback.advance(replay, &mut events)? else { break };
            table.retrace(&replay.header, actions, &mut events)?;
            if playback.turn().is_multiple_of(TURNS_AT_A_TIME) {
                self.answer(None)?;
            }
        }
        Ok(())
    }

    /// Answers the last cue, and waits for the next.
    fn answer(&self, position: Option<&Position>) -> Result<Cue, Setback> {
        self.parent.send(&FromCell::Note, &postcard::to_allocvec(&position)?);
        Ok(postcard::from_bytes(&self.parent.listen()?)?)
    }
}

fn action_of<G: Game>(seat: Seat, moves: &[(Seat, Move)]) -> G::Action {
    moves.iter().find(|(mover, _)| *mover == seat).map(|(_, played)| played.action::<G>()).unwrap_or_default()
}
