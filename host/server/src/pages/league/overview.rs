//! A competition's own page: the leaderboard, and the visitor's entry.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use fuelpit_core::json::as_typed;
use fuelpit_core::settings::flatten;

use super::LISTED;
use super::chart::{self, Scale};
use crate::access::{self, Visit};
use crate::api::{EntrantView, LeaderboardRow, Page, Paging, attachment, leaderboard};
use crate::app::App;
use crate::pages::parts::{self, GameChoice};
use crate::pages::{Rendered, render};
use crate::problem::{Problem, Result};
use crate::store::{Bot, BotFilter, Entrant, Language, Match, MatchFilter, Submission, Tournament, User, Window};

const MATCHES_SHOWN: Window = Window::newest(6);
/// The name of a bot that was combined from members' files.
const COMBINED: &str = "team";

#[derive(Template)]
#[template(path = "league/overview.html")]
struct OverviewPage {
    user: Option<User>,
    visit: Visit,
    game: GameChoice,
    /// A file has no value to show.
    settings: Vec<(String, Option<String>)>,
    board: Page<LeaderboardRow>,
    scale: Scale,
    tournaments: Vec<Tournament>,
    matches: Vec<Match>,
    own: Option<OwnEntry>,
}

impl OverviewPage {
    fn is_own(&self, entrant: &Entrant) -> bool {
        self.visit.entrant_id == Some(entrant.id)
    }
}

struct OwnEntry {
    view: EntrantView,
    user_id: i64,
    /// What it could submit, newest first.
    bots: Vec<Bot>,
    submissions: Vec<Submission>,
}

impl OwnEntry {
    async fn find(app: &App, visit: &Visit) -> Result<Option<Self>> {
        let Some((user, id)) = visit.user.as_ref().zip(visit.entrant_id) else { return Ok(None) };
        let (viewer, game) = (Some(user), Some(visit.competition.terms.game));
        let filter = BotFilter { viewer, game, entrant_id: Some(id), ..BotFilter::default() };
        let mut bots = app.store.bots(filter, LISTED).await?;
        bots.retain(|bot| {
            bot.competition_id == Some(visit.competition.id) || (bot.owner_id == user.id && bot.private_to.is_none())
        });
        let view = EntrantView::find(app, viewer, id).await?;
        Ok(Some(Self { view, user_id: user.id, bots, submissions: app.store.submissions(id, LISTED).await? }))
    }

    fn has_entered(&self, bot: &Bot) -> bool {
        self.view.entrant.bot.as_ref().is_some_and(|entered| entered.id == bot.id)
    }

    fn submission_of(&self, bot: &Bot) -> Option<&Submission> {
        self.submissions.iter().find(|submission| submission.bot.id == bot.id)
    }

    /// The choices for each place in a combined bot. At first, each member's newest file has a place.
    fn places(&self, count: &usize) -> Vec<Vec<(&Bot, bool)>> {
        let files = || self.bots.iter().filter(|bot| bot.language == Language::Python && bot.name != COMBINED);
        let members = self.view.entrant.members.iter();
        let mut newest = members.filter_map(|member| files().find(|bot| bot.owner_id == member.id)).map(|bot| bot.id);
        let place = |_| {
            let suggested = newest.next();
            files().map(|bot| (bot, suggested == Some(bot.id))).collect()
        };
        (0..*count).map(place).collect()
    }
}

pub(crate) async fn overview(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
    Query(paging): Query<Paging>,
) -> Rendered {
    let visit = access::competition(&app, user.as_ref(), id).await?;
    let board = leaderboard(&app, &visit, paging).await?;
    let scale = Scale::over(board.items.iter().filter_map(|row| row.entrant.rating).flat_map(|of| [of.low, of.high]));
    let settings = flatten(&app.store.settings(visit.competition.terms_id).await?);
    let filter = MatchFilter { viewer: user.as_ref(), competition_id: Some(id), ..MatchFilter::default() };
    let matches = app.store.matches(filter, MATCHES_SHOWN).await?;
    let tournaments = app.store.tournaments(id, LISTED).await?;
    let own = OwnEntry::find(&app, &visit).await?;
    render(&OverviewPage {
        game: GameChoice::of(visit.competition.terms.entry),
        settings: settings.into_iter().map(|(key, value)| (key, parts::short_setting(&value))).collect(),
        user,
        visit,
        board,
        scale,
        tournaments,
        matches,
        own,
    })
}

/// A map, spell book or game that the organiser uploaded, for playing the competition's matches at home.
pub(crate) async fn setting_file(
    State(app): State<App>,
    user: Option<User>,
    Path((id, key)): Path<(i64, String)>,
) -> Result<impl IntoResponse> {
    let visit = access::competition(&app, user.as_ref(), id).await?;
    let settings = flatten(&app.store.settings(visit.competition.terms_id).await?);
    let value = settings.get(&key).ok_or_else(|| Problem::not_found("the competition has no such file"))?;
    Ok((attachment(&format!("{key}.txt")), as_typed(value)))
}
