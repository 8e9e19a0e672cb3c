//! Makes again what a bot was sent.

use fuelpit_core::replay::Replay;
use fuelpit_core::{FuelBudget, Game, Message, Seat};

use super::Timeline;

#[derive(Clone, Copy)]
pub(crate) enum Letter {
    /// The one that came before this turn.
    Briefing(u32),
    /// That of the timeline's turn.
    Turn,
    End,
}

impl Letter {
    /// The JSON documents that were sent. For a packed message it is the same value in JSON, which in a game with a
    /// protocol of its own is another thing.
    pub(crate) fn documents<G: Game>(
        self,
        timeline: &Timeline<G>,
        replay: &Replay,
        budget: &FuelBudget,
        seat: Seat,
        is_packed: bool,
    ) -> Option<Vec<String>> {
        let message = match self {
            Self::Briefing(turn) => {
                Message::Briefing(timeline.state(replay, turn.checked_sub(1)?).briefing(seat, budget))
            }
            Self::Turn => Message::Turn(timeline.recent().get(1)?.game.view(seat)),
            Self::End => Message::End(timeline.game().outcome()?),
        };
        let documents = if is_packed { vec![message.to_json()] } else { G::message_to_json(&message) };
        documents.into_iter().map(|document| String::from_utf8(document).ok()).collect()
    }
}
