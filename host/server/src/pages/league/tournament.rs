use std::cmp::Ordering;

use askama::Template;
use axum::extract::{Path, Query, State};
use fuelpit_league::{Format, Player};
use serde::Deserialize;

use super::words;
use crate::access::{self, Visit};
use crate::api::{MeetingView, SlotView, StageView, TournamentView};
use crate::app::App;
use crate::pages::{Rendered, parts, render};
use crate::store::{Tournament, TournamentEntry, User};

#[derive(Deserialize)]
pub(crate) struct Shown {
    /// From 1. The latest with a result, if absent.
    round: Option<usize>,
}

#[derive(Template)]
#[template(path = "league/tournament.html")]
struct TournamentPage {
    user: Option<User>,
    visit: Visit,
    view: TournamentView,
    /// From 1. Outside a bracket, only this round's meetings are listed.
    round: usize,
}

impl TournamentPage {
    fn entry(&self, player: &Player) -> &TournamentEntry {
        self.view.entry(*player)
    }

    fn is_own(&self, player: &Player) -> bool {
        self.visit.entrant_id == Some(self.entry(player).entrant_id)
    }

    fn is_bracket(&self) -> bool {
        matches!(self.view.tournament.format, Format::SingleElimination | Format::DoubleElimination)
    }

    fn has_cross_table(&self) -> bool {
        !self.is_bracket() && self.view.cross_table.iter().flatten().any(Option::is_some)
    }

    /// The columns of each part of the bracket, and whether their meetings lead in pairs into the next column. The
    /// grand final follows the winners' side.
    fn sides(&self) -> Vec<Vec<(&StageView, bool)>> {
        let (losers, winners): (Vec<_>, Vec<_>) = self.view.stages.iter().partition(|stage| stage.side == "losers");
        let merges = |side: &[&StageView], column: usize| {
            side.get(column + 1).is_some_and(|next| 2 * next.meetings.len() == side[column].meetings.len())
        };
        let sides = [winners, losers].into_iter().filter(|side| !side.is_empty());
        sides.map(|side| (0..side.len()).map(|column| (side[column], merges(&side, column))).collect()).collect()
    }

    fn stage(&self) -> Option<&StageView> {
        self.view.stages.get(self.round.checked_sub(1)?)
    }

    /// The cross-table, each cell with the class that says whether its row took more than it gave.
    fn cross_rows(&self) -> Vec<Vec<(&'static str, Option<f64>)>> {
        let table = &self.view.cross_table;
        let cell = |row: usize, column: usize| {
            let (taken, given) = (table[row][column], table[column][row]);
            let class = match taken.partial_cmp(&given) {
                _ if row == column => "itself",
                Some(Ordering::Greater) => "good",
                Some(Ordering::Less) => "bad",
                _ => "level",
            };
            (class, taken)
        };
        (0..table.len()).map(|row| (0..table.len()).map(|column| cell(row, column)).collect()).collect()
    }
}

impl MeetingView {
    fn is_won_by(&self, slot: &SlotView) -> bool {
        slot.player.is_some() && slot.player == self.winner
    }

    fn has_results(&self) -> bool {
        self.matches.iter().any(|fixture| !fixture.ranks.is_empty())
    }

    /// What to call a slot that has no player.
    fn vacancy(&self, slot: &SlotView) -> String {
        match (self.verdict, &slot.winner_of, &slot.loser_of) {
            (None, Some(meeting), _) => format!("Winner of #{meeting}"),
            (None, _, Some(meeting)) => format!("Loser of #{meeting}"),
            _ => "Nobody".to_owned(),
        }
    }

    fn remark(&self) -> &'static str {
        match self.verdict {
            Some("bye") => "a bye",
            Some("forfeit") => "forfeited",
            Some("score") => "on total score",
            Some("lots") => "by lot",
            _ => "",
        }
    }
}

pub(crate) async fn tournament(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(shown): Query<Shown>,
) -> Rendered {
    let (visit, tournament) = access::tournament(&app, user.as_ref(), id).await?;
    let view = TournamentView::of(&app, tournament).await?;
    let latest = view.stages.iter().rposition(|stage| stage.meetings.iter().any(MeetingView::has_results));
    render(&TournamentPage { user, visit, view, round: shown.round.unwrap_or(latest.unwrap_or(0) + 1) })
}

/// It holds no result, so that its script can reveal them one by one.
#[derive(Template)]
#[template(path = "league/projector.html")]
struct ProjectorPage {
    user: Option<User>,
    tournament: Tournament,
}

pub(crate) async fn projector(State(app): State<App>, user: Option<User>, Path(id): Path<i64>) -> Rendered {
    let (_, tournament) = access::tournament(&app, user.as_ref(), id).await?;
    render(&ProjectorPage { user, tournament })
}
