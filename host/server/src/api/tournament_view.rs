//! A tournament laid out in full: standings, rounds, brackets and the cross-table. A `player` is an index of `entries`.

use fuelpit_league::{Fixture, Meeting, Player, Progress, Side, Slot, Source, Stage, Standing, Verdict};
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::{App, blocking};
use crate::problem::Result;
use crate::store::{Fixtures, Status, Tournament, TournamentEntry};

/// Nobody can read a larger one.
const LARGEST_CROSS_TABLE: usize = 64;

#[derive(Serialize, ToSchema)]
pub(crate) struct TournamentView {
    #[serde(flatten)]
    pub(crate) tournament: Tournament,
    /// By player, the top seed first.
    pub(crate) entries: Vec<TournamentEntry>,
    /// The headings of each standing's `tie_breaks`.
    pub(crate) tie_breaks: Vec<&'static str>,
    /// Best first, each `{player, rank, points, tie_breaks, wins, draws, losses, score, withdrawn}`.
    #[schema(value_type = Vec<Object>)]
    pub(crate) standings: Vec<Standing>,
    /// In the order of play, as far as they have been drawn.
    pub(crate) stages: Vec<StageView>,
    /// The points that each row has taken from each column, in the order of the standings. Empty above 64 players.
    pub(crate) cross_table: Vec<Vec<Option<f64>>>,
}

/// A round, which in a bracket is one column of one side.
#[derive(Serialize, ToSchema)]
pub(crate) struct StageView {
    pub(crate) title: String,
    /// `main`, or in double elimination `winners`, `losers` or `final`.
    pub(crate) side: &'static str,
    pub(crate) meetings: Vec<MeetingView>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct MeetingView {
    /// `ROUND-TABLE`.
    pub(crate) name: String,
    pub(crate) slots: Vec<SlotView>,
    /// Null until it is over, and then `played`, `bye`, `forfeit`, `score` or `lots`.
    pub(crate) verdict: Option<&'static str>,
    pub(crate) winner: Option<usize>,
    pub(crate) matches: Vec<FixtureView>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct SlotView {
    /// Null while it is undecided, and in the empty half of a bye.
    pub(crate) player: Option<usize>,
    /// The meeting that leads here in a bracket.
    pub(crate) winner_of: Option<String>,
    pub(crate) loser_of: Option<String>,
    pub(crate) points: f64,
    pub(crate) forfeited: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct FixtureView {
    /// `ROUND-TABLE-LEG`, as in the bundle.
    pub(crate) name: String,
    /// Null until it has been queued.
    pub(crate) match_id: Option<i64>,
    /// A match that failed counts as level.
    pub(crate) status: Status,
    pub(crate) sealed: bool,
    /// By seat, like the ranks and the scores, which are empty until there is a result.
    pub(crate) players: Vec<usize>,
    pub(crate) ranks: Vec<u32>,
    pub(crate) scores: Vec<i64>,
}

impl TournamentView {
    pub(crate) async fn of(app: &App, tournament: Tournament) -> Result<Self> {
        let (entries, fixtures) = (app.store.entries(tournament.id).await?, app.store.fixtures(tournament.id).await?);
        blocking(move || {
            let progress = tournament.draw.progress(&fixtures.results);
            Ok(Self {
                entries,
                tie_breaks: tournament.format.tie_breaks().into(),
                stages: progress.stages.iter().map(|stage| stage_view(stage, &fixtures)).collect(),
                cross_table: cross_table(&progress),
                standings: progress.standings,
                tournament,
            })
        })
        .await
    }

    pub(crate) fn entry(&self, player: Player) -> &TournamentEntry {
        &self.entries[player]
    }
}

fn cross_table(progress: &Progress) -> Vec<Vec<Option<f64>>> {
    if progress.standings.len() > LARGEST_CROSS_TABLE {
        return Vec::new();
    }
    progress.cross_table().iter().map(|row| row.iter().map(|cell| cell.map(|cell| cell.points)).collect()).collect()
}

fn stage_view(stage: &Stage, fixtures: &Fixtures) -> StageView {
    let side = match stage.side {
        Side::Main => "main",
        Side::Winners => "winners",
        Side::Losers => "losers",
        Side::Final => "final",
    };
    let meetings = stage.meetings.iter().map(|meeting| meeting_view(meeting, fixtures)).collect();
    StageView { title: stage.title.clone(), side, meetings }
}

fn meeting_view(meeting: &Meeting, fixtures: &Fixtures) -> MeetingView {
    MeetingView {
        name: meeting.id.to_string(),
        slots: meeting.slots.iter().map(slot_view).collect(),
        verdict: meeting.verdict.map(|verdict| match verdict {
            Verdict::Played => "played",
            Verdict::Bye => "bye",
            Verdict::Forfeit => "forfeit",
            Verdict::Score => "score",
            Verdict::Lots => "lots",
        }),
        winner: meeting.winner,
        matches: meeting.fixtures.iter().map(|fixture| fixture_view(fixture, fixtures)).collect(),
    }
}

fn slot_view(&Slot { player, source, points, forfeited }: &Slot) -> SlotView {
    let (winner_of, loser_of) = match source {
        Some(Source::Winner(meeting)) => (Some(meeting.to_string()), None),
        Some(Source::Loser(meeting)) => (None, Some(meeting.to_string())),
        None => (None, None),
    };
    SlotView { player, winner_of, loser_of, points, forfeited }
}

fn fixture_view(fixture: &Fixture, fixtures: &Fixtures) -> FixtureView {
    let stored = fixtures.matches.get(&fixture.id);
    let (ranks, scores) = fixture.outcome.clone().map(|played| (played.ranks, played.scores)).unwrap_or_default();
    FixtureView {
        name: fixture.id.to_string(),
        match_id: stored.map(|stored| stored.id),
        status: stored.map_or(Status::Queued, |stored| stored.status),
        sealed: stored.is_none_or(|stored| stored.sealed),
        players: fixture.lineup.clone(),
        ranks,
        scores,
    }
}
