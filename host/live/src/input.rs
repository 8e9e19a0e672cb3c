//! What a person has asked to do, until the game takes it.

use std::collections::VecDeque;

use fuelpit_core::{Encoding, Game};
use serde::{Deserialize, Serialize};

/// Enough for a burst of taps, and so few that the controls never lag far behind.
const MOST_WAITING: usize = 6;

/// An action that is known to be well formed, in postcard, so that it can pass through code that knows no game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move(Vec<u8>);

impl Move {
    pub(crate) fn from_json<G: Game>(json: &[u8]) -> serde_json::Result<Self> {
        let action = G::action_from_json(json)?;
        Ok(Self(postcard::to_allocvec(&action).expect("actions are plain data of known length")))
    }

    pub fn action<G: Game>(&self) -> G::Action {
        Encoding::Packed.decode::<G>(&self.0).unwrap_or_default()
    }

    /// What it adds to a replay.
    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}

/// Each input gets a turn of its own, so a key that goes down and up between two ticks is still seen.
#[derive(Default)]
pub(crate) struct Inputs {
    waiting: VecDeque<Input>,
    held: Option<Move>,
}

pub(crate) enum Input {
    Once(Move),
    /// It is played until another input comes.
    Hold(Move),
}

impl Inputs {
    pub(crate) fn push(&mut self, input: Input) {
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(input);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// `None` stands for the default action.
    pub(crate) fn take(&mut self) -> Option<Move> {
        match self.waiting.pop_front() {
            Some(Input::Once(tapped)) => {
                self.held = None;
                return Some(tapped);
            }
            Some(Input::Hold(held)) => self.held = Some(held),
            None => {}
        }
        self.held.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(inputs: impl IntoIterator<Item = Input>, count: usize) -> Vec<Option<u8>> {
        let mut queue = Inputs::default();
        inputs.into_iter().for_each(|input| queue.push(input));
        (0..count).map(|_| queue.take().map(|taken| taken.0[0])).collect()
    }

    fn hold(key: u8) -> Input {
        Input::Hold(Move(vec![key]))
    }

    #[test]
    fn a_press_and_release_between_two_ticks_is_played_and_the_last_input_is_held() {
        assert_eq!(ticks([hold(4), hold(0), hold(2)], 5), [4, 0, 2, 2, 2].map(Some));
    }

    #[test]
    fn a_tap_lasts_one_tick_and_lets_go_of_what_was_held() {
        assert_eq!(ticks([hold(1), Input::Once(Move(vec![2]))], 3), [Some(1), Some(2), None]);
    }

    #[test]
    fn a_flood_keeps_only_its_newest_inputs() {
        assert_eq!(ticks((0..100).map(hold), 7), [94, 95, 96, 97, 98, 99, 99].map(Some));
    }
}
