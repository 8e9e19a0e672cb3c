//! How the pages put a competition's facts.

use crate::access::Visit;
use crate::store::{Competition, Language, Phase, Record, Tournament, TournamentStatus};

/// A phase on a competition's timeline.
pub(super) struct Step {
    pub(super) phase: Phase,
    pub(super) is_current: bool,
    /// Only while the phase is still to come.
    pub(super) begins_at: Option<i64>,
}

impl Phase {
    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Open => "Join and submit",
            Self::Frozen => "Entries are fixed",
            Self::Final => "The deciding tournament",
            Self::Archived => "Only the results remain",
        }
    }
}

impl Language {
    pub(in crate::pages) fn title(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Wasm => "WebAssembly",
        }
    }
}

impl Competition {
    pub(super) fn is_open(&self) -> bool {
        self.charter.phase == Phase::Open
    }

    pub(super) fn is_archived(&self) -> bool {
        self.charter.phase == Phase::Archived
    }

    pub(super) fn has_teams(&self) -> bool {
        self.charter.max_members > 1
    }

    pub(super) fn takes_python(&self) -> bool {
        self.charter.languages.contains(&Language::Python)
    }

    pub(super) fn languages(&self) -> String {
        self.charter.languages.iter().map(|language| language.title()).collect::<Vec<_>>().join(" or ")
    }

    pub(super) fn steps(&self) -> Vec<Step> {
        let (present, deadlines) = (self.charter.phase, self.charter.deadlines);
        let step = |phase: Phase| Step {
            phase,
            is_current: phase == present,
            begins_at: deadlines.each().find(|&(of, _)| of == phase && phase > present).map(|(_, time)| time),
        };
        [Phase::Open, Phase::Frozen, Phase::Final, Phase::Archived].map(step).into()
    }
}

impl Visit {
    /// All that decides which forms a page has. When it changes, an open page loads afresh.
    pub(super) fn shape(&self) -> String {
        let Competition { charter, terms_id, .. } = &self.competition;
        let entrant_id = self.entrant_id.unwrap_or_default();
        format!("{} {terms_id} {} {entrant_id}", charter.phase.as_str(), charter.max_members)
    }
}

impl Tournament {
    /// Without the format, if that is its name too.
    pub(super) fn outline(&self) -> String {
        match self.format.title() {
            title if title == self.name => format!("{} players", self.players),
            title => format!("{title} · {} players", self.players),
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.status == TournamentStatus::Running
    }

    pub(super) fn is_finished(&self) -> bool {
        self.status == TournamentStatus::Finished
    }
}

impl Record {
    pub(super) fn tally(&self) -> String {
        format!("{}–{}–{}", self.wins, self.draws, self.losses)
    }

    /// A draw is half a win.
    pub(super) fn percent(&self) -> u32 {
        (100.0 * (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games().max(1))).round() as u32
    }
}

/// To two decimals at most, and never `-0`.
pub(super) fn figure(number: &f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
