use std::fmt::{self, Debug};
use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::live::Pace;
use crate::{Events, FaultKind, FuelBudget, Message, Seat, Seats, Seed, SettingsError, Shape};

/// A game's name and rules version, such as `miners@1`. A released version never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules(&'static str);

impl Rules {
    pub const fn new(name_at_version: &'static str) -> Self {
        Self(name_at_version)
    }

    pub const fn as_str(self) -> &'static str {
        self.0
    }

    /// The name without the version.
    pub fn game(self) -> &'static str {
        self.0.split_once('@').map_or(self.0, |(game, _)| game)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// The state of one match, and the rules that advance it.
///
/// The serialised form is what the state hash covers, so it is frozen with the rules version, as are
/// the layouts of `Briefing`, `View` and `Action`.
///
/// Bots call this trait, and do not implement it. What only the arena needs is `#[doc(hidden)]`, and may change.
pub trait Game: Clone + Serialize + 'static {
    #[doc(hidden)]
    const RULES: Rules;
    #[doc(hidden)]
    const TITLE: &'static str;
    /// One sentence for lists of games.
    #[doc(hidden)]
    const SUMMARY: &'static str;
    const SEATS: RangeInclusive<usize>;
    /// How many seats the arena's own matches and forms have.
    #[doc(hidden)]
    const USUAL_SEATS: usize = 2;
    /// The default budget of each bot.
    const FUEL: FuelBudget;
    /// Whether seats can give each other something of worth, which [`Game::payment`] then reports.
    #[doc(hidden)]
    const HAS_GIFTS: bool = false;
    /// How time passes when people play.
    #[doc(hidden)]
    const PACE: Pace = Pace::Turns { bot_pause_ms: 0 };
    /// Whether an author is kept from a seat in a competition's game that their own bot plays in.
    #[doc(hidden)]
    const BARS_AUTHORS: bool = false;

    /// Must not have a field named `fuel`: that key holds the [`FuelBudget`].
    type Settings: Clone + Default + Serialize + DeserializeOwned + JsonSchema;
    /// The static facts that one seat may know. A bot never receives `Self` or the match seed.
    type Briefing: Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema;
    /// Everything that changes and that one seat may know, so that a bot needs no memory of earlier turns.
    type View: Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema;
    /// `Default` is what a silent or faulted bot plays.
    type Action: Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + JsonSchema;
    /// Something that happened in a step, for painters and `dump`. Live games pack it.
    #[doc(hidden)]
    type Event: Clone + Serialize + DeserializeOwned;

    /// It may panic unless `seats` is among [`SEATS`](Self::SEATS), which `start` checks.
    fn new(settings: &Self::Settings, seats: usize, seed: Seed) -> Result<Self, SettingsError>;

    /// The settings as a replay keeps them. A game can write out its built-in files here, so that later releases may
    /// change those. The result must start the very same game.
    #[doc(hidden)]
    fn settings_to_keep(settings: &Self::Settings, _seed: Seed) -> Self::Settings {
        settings.clone()
    }

    /// How long a game with these settings can last. A server bounds what its users ask for by this.
    #[doc(hidden)]
    fn extent(settings: &Self::Settings, seats: usize) -> Extent;

    /// The seats that act in the next step. Not empty until the game is over.
    fn to_move(&self) -> Seats;

    fn briefing(&self, seat: Seat, fuel: &FuelBudget) -> Self::Briefing;

    /// Bots are briefed again whenever this number changes, as at the start of a new round.
    #[doc(hidden)]
    fn scene(&self) -> u32 {
        0
    }

    fn view(&self, seat: Seat) -> Self::View;

    /// Whether one seat's view can show what another's withholds. Nobody may watch such a game while it is played.
    #[doc(hidden)]
    fn has_secrets(&self) -> bool {
        false
    }

    /// Whether a person in this seat may be shown an event of the last step.
    #[doc(hidden)]
    fn reveals(&self, _event: &Self::Event, _seat: Seat) -> bool {
        true
    }

    /// Called before `step`, in replays too: the rules decide what a fault costs.
    #[doc(hidden)]
    fn fault(&mut self, seat: Seat, kind: FaultKind);

    /// Plays one turn, given an action for each seat of `to_move`, in seat order.
    ///
    /// Never panics, whatever the actions hold: an illegal one is skipped and reported with [`Events::refuse`].
    #[doc(hidden)]
    fn step(&mut self, actions: &[Self::Action], events: &mut Events<Self::Event>);

    /// What an event of the last step paid to a seat, if anything. Competitions look for collusion in it.
    #[doc(hidden)]
    fn payment(&self, _event: &Self::Event) -> Option<Payment> {
        None
    }

    /// Whether all seats are on one side. A rated match then gives every seat to the same bot.
    #[doc(hidden)]
    fn is_cooperative(_settings: &Self::Settings) -> bool {
        false
    }

    /// If a bot can be a team with one Python file for each member, the most that it can have.
    #[doc(hidden)]
    fn team_files(_settings: &Self::Settings) -> Option<usize> {
        None
    }

    /// A few words for its map, or the kind of map, by which an author's results are grouped.
    #[doc(hidden)]
    fn map_name(&self) -> Option<String> {
        None
    }

    /// The running score.
    fn score(&self, seat: Seat) -> i64;

    fn outcome(&self) -> Option<Outcome>;

    /// Whether a seat has won, in a game where ranks cannot tell, as when it plays alone.
    fn won(&self, _seat: Seat) -> Option<bool> {
        None
    }

    /// A sentence for the result, if the game has ended in a way that needs explaining.
    #[doc(hidden)]
    fn remark(&self) -> Option<String> {
        None
    }

    /// The JSON documents that stand for a message. A game with a protocol of its own overrides this.
    #[doc(hidden)]
    fn message_to_json(message: &Message<Self::Briefing, Self::View>) -> Vec<Vec<u8>> {
        vec![message.to_json()]
    }

    /// Reads a JSON reply. A game that accepts other forms too overrides this.
    #[doc(hidden)]
    fn action_from_json(reply: &[u8]) -> serde_json::Result<Self::Action> {
        crate::json::read_action(reply)
    }

    /// The action and the debug drawings in a JSON reply. A game whose own protocol has drawings overrides this.
    #[doc(hidden)]
    fn reply_from_json(reply: &[u8]) -> (serde_json::Result<Self::Action>, Vec<Shape>) {
        (Self::action_from_json(reply), Vec::new())
    }

    /// The JSON reply that stands for an action. A game with a protocol of its own overrides this and both schemas.
    #[doc(hidden)]
    fn action_to_json(action: &Self::Action) -> serde_json::Value {
        serde_json::to_value(action).expect("actions are plain data with text keys")
    }

    /// Describes the documents of `message_to_json`.
    #[doc(hidden)]
    fn message_schema() -> Schema {
        Message::<Self::Briefing, Self::View>::json_schema()
    }

    /// Describes what `action_from_json` reads.
    #[doc(hidden)]
    fn action_schema() -> Schema {
        schemars::schema_for!(Self::Action)
    }
}

/// Sets up a game, once the seat count is known to suit it.
pub fn start<G: Game>(settings: &G::Settings, seats: usize, seed: Seed) -> Result<G, SettingsError> {
    if !G::SEATS.contains(&seats) {
        return Err(SettingsError::Seats { title: G::TITLE.to_owned(), allowed: G::SEATS, given: seats });
    }
    G::new(settings, seats, seed)
}

/// Upper bounds on a game's length, which need not be tight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The turns in which any one seat moves.
    pub turns: u64,
    /// The values that [`Game::scene`] takes.
    pub scenes: u64,
}

/// A gift from one seat to another, or income from the game itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payment {
    /// `None` for income.
    pub from: Option<Seat>,
    pub to: Seat,
    /// In one unit for the whole game.
    pub worth: u64,
}

/// How a game ended, by seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    /// Rank 1 is best, and ties share a rank.
    pub ranks: Vec<u32>,
    pub scores: Vec<i64>,
}

impl Outcome {
    /// Ranks the seats by their merits, highest first.
    #[doc(hidden)]
    pub fn ranked_by<Merit: Ord>(merits: &[Merit], scores: Vec<i64>) -> Self {
        let rank = |merit| 1 + merits.iter().filter(|&other| other > merit).count() as u32;
        Self { ranks: merits.iter().map(rank).collect(), scores }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank_and_the_next_one_is_skipped() {
        assert_eq!(Outcome::ranked_by(&[5, 9, 9, 1], vec![]).ranks, [3, 1, 1, 4]);
    }
}
