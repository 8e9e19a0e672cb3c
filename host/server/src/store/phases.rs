//! A competition's phases, and the deadlines that move it on.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::query;
use super::{Store, StoreError, now};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    /// People join and submit.
    Open,
    /// The entries are fixed. The ladder plays on, and so does practice.
    Frozen,
    /// The final is being played, or has been.
    Final,
    /// Nothing new is played.
    Archived,
}

impl Phase {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Frozen => "frozen",
            Self::Final => "final",
            Self::Archived => "archived",
        }
    }
}

/// When each phase begins by itself, in seconds since 1970.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deadlines {
    pub(crate) frozen: Option<i64>,
    pub(crate) r#final: Option<i64>,
    pub(crate) archived: Option<i64>,
}

impl Deadlines {
    /// Those that are set, in the order of the phases.
    pub(crate) fn each(self) -> impl Iterator<Item = (Phase, i64)> {
        let all = [(Phase::Frozen, self.frozen), (Phase::Final, self.r#final), (Phase::Archived, self.archived)];
        all.into_iter().filter_map(|(phase, time)| Some((phase, time?)))
    }

    /// The phase that they have brought a competition to, if it was not further on.
    pub(crate) fn reached(self) -> Phase {
        self.each().filter(|&(_, time)| time <= now()).map(|(phase, _)| phase).max().unwrap_or(Phase::Open)
    }

    /// Whether they put off a freeze that had already come.
    pub(crate) fn extend(self, old: Self) -> bool {
        old.frozen.zip(self.frozen).is_some_and(|(old, new)| (old..new).contains(&now()))
    }

    /// Without those that would at once undo a return to this phase.
    pub(crate) fn allowing(self, phase: Phase) -> Self {
        let keep = |of: Phase, time: Option<i64>| time.filter(|&time| of <= phase || time > now());
        Self {
            frozen: keep(Phase::Frozen, self.frozen),
            r#final: keep(Phase::Final, self.r#final),
            archived: keep(Phase::Archived, self.archived),
        }
    }
}

impl Store {
    /// The competitions with a deadline after `since` that has now passed.
    pub(crate) async fn deadlines_passed(&self, since: i64, now: i64) -> Result<Vec<i64>, StoreError> {
        let select = query(
            "SELECT id FROM competitions WHERE frozen_at > $1 AND frozen_at <= $2
                 OR final_at > $1 AND final_at <= $2 OR archived_at > $1 AND archived_at <= $2",
        );
        Ok(select.bind(since).bind(now).all(&self.database).await?)
    }
}
