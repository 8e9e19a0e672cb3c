use std::path::PathBuf;

use anyhow::{Context, Result};
use fuelpit_catalog::Visitor;
use fuelpit_core::json::with_type;
use fuelpit_core::replay::{Note, Playback, Replay};
use fuelpit_core::{Events, Game, Seat, StateHash};
use serde::Serialize;
use serde_json::to_value;

use crate::{input, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .fpr file
    file: PathBuf,
    /// Accepted for symmetry: the output is always JSON
    #[arg(long, hide = true)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (replay, _) = input::replay(&self.file)?;
        let dump = || fuelpit_catalog::rules_of(&replay)?.visit(Dump(&replay));
        dump().with_context(|| self.file.display().to_string())
    }
}

/// The state after a turn, and what led to it. Turn 0 is the start.
#[derive(Serialize)]
#[serde(bound = "")]
struct Line<'a, G: Game> {
    turn: u32,
    hash: StateHash,
    actions: Vec<BySeat<Played<G::Action>>>,
    events: Vec<serde_json::Value>,
    logs: Vec<BySeat<&'a Note>>,
    state: &'a G,
}

#[derive(Serialize)]
struct BySeat<T> {
    seat: Seat,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
struct Played<Action> {
    action: Action,
}

struct Dump<'a>(&'a Replay);

impl Visitor for Dump<'_> {
    type Output = Result<()>;

    fn visit<G: Game>(self) -> Result<()> {
        let Self(replay) = self;
        let mut playback = Playback::<G>::new(replay)?;
        let mut events = Events::recording();
        let mut actions = Vec::new();
        loop {
            let (turn, state) = (playback.turn(), playback.game());
            let journals = (0..).map(Seat).zip(&replay.journals);
            let logs = journals
                .filter_map(|(seat, journal)| Some(BySeat { seat, content: journal.as_ref()?.note(turn)? }))
                .collect();
            output::say_json(&Line {
                turn,
                hash: StateHash::of(state),
                actions,
                events: events
                    .happened()
                    .iter()
                    .map(|event| to_value(event).map(with_type))
                    .collect::<Result<_, _>>()?,
                logs,
                state,
            })?;

            let movers = state.to_move();
            let Some(played) = playback.advance(replay, &mut events)? else { return Ok(()) };
            actions =
                movers.iter().zip(played).map(|(seat, action)| BySeat { seat, content: Played { action } }).collect();
        }
    }
}
