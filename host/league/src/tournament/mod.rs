//! A tournament is its plan, its secret and its withdrawals. All else follows from those and the results so far.

mod desk;
mod elimination;
mod id;
mod meeting;
mod plan;
mod progress;
mod ring;
mod round_robin;
mod standings;
mod swiss;

use std::collections::BTreeMap;

use fuelpit_core::Seed;
use serde::{Deserialize, Serialize};

use self::desk::Desk;
pub use self::id::{MatchId, MeetingId};
pub use self::meeting::{Fixture, Meeting, Slot, Source, Verdict};
pub use self::plan::{Format, Plan, PlanError};
pub use self::progress::{Cell, Progress, Side, Stage};
pub use self::standings::Standing;
use crate::{Played, Player};

pub type Results = BTreeMap<MatchId, Played>;

/// Reading one checks it as [`Tournament::new`] does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Tournament {
    plan: Plan,
    secret: Seed,
    withdrawals: Vec<Withdrawal>,
}

/// Says when a player left in the tournament's own terms, so that what came before stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withdrawal {
    pub player: Player,
    /// The player forfeits this round and all later ones.
    pub round: u32,
    /// Whether that round had been drawn with the player in it.
    pub drawn: bool,
    /// Its meetings of those rounds that were already over, and stand.
    pub kept: Vec<MeetingId>,
}

#[derive(Deserialize)]
struct Unchecked {
    plan: Plan,
    secret: Seed,
    withdrawals: Vec<Withdrawal>,
}

impl TryFrom<Unchecked> for Tournament {
    type Error = PlanError;

    fn try_from(Unchecked { plan, secret, withdrawals }: Unchecked) -> Result<Self, PlanError> {
        match withdrawals.iter().find(|withdrawal| withdrawal.player >= plan.players) {
            Some(stranger) => Err(PlanError::NoSuchPlayer(stranger.player)),
            None => Ok(Self { withdrawals, ..Self::new(plan, secret)? }),
        }
    }
}

impl Tournament {
    pub fn new(plan: Plan, secret: Seed) -> Result<Self, PlanError> {
        Ok(Self { plan: plan.settled()?, secret, withdrawals: Vec::new() })
    }

    /// With its defaults filled in.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn secret(&self) -> Seed {
        self.secret
    }

    pub fn withdrawals(&self) -> &[Withdrawal] {
        &self.withdrawals
    }

    /// Where the results leave the tournament. Those that it has no use for are ignored.
    pub fn progress(&self, results: &Results) -> Progress {
        let desk = Desk::new(self, results);
        let (stages, merits) = match self.plan.format {
            Format::RoundRobin => round_robin::play(&desk),
            Format::Swiss => swiss::play(&desk),
            Format::SingleElimination => elimination::play(&desk, 1),
            Format::DoubleElimination => elimination::play(&desk, 2),
            Format::Ring => ring::play(&desk),
            Format::CommonSeeds => round_robin::play_common_seeds(&desk),
        };
        let finished = stages.iter().all(Stage::is_over);
        Progress { standings: standings::rank(&desk, &stages, &merits), stages, finished }
    }

    /// The player forfeits its undecided meetings, and is ranked last. Returns false, and changes
    /// nothing, if the tournament is over or the player is not in it.
    pub fn withdraw(&mut self, player: Player, results: &Results) -> bool {
        let progress = self.progress(results);
        let is_in = |standing: &Standing| standing.player == player && !standing.withdrawn;
        if progress.finished || !progress.standings.iter().any(is_in) {
            return false;
        }
        let own = || progress.meetings().filter(|meeting| meeting.players().any(|other| other == player));
        let undecided = own().find(|meeting| meeting.verdict.is_none()).map(|meeting| meeting.id.round);
        let round = undecided.unwrap_or_else(|| own().last().map_or(0, |meeting| meeting.id.round) + 1);
        let kept = own().filter(|meeting| meeting.verdict.is_some() && meeting.id.round >= round);
        let kept = kept.map(|meeting| meeting.id).collect();
        self.withdrawals.push(Withdrawal { player, round, drawn: undecided.is_some(), kept });
        true
    }
}
