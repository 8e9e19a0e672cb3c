//! The page where a Python bot is written, run and submitted.

use askama::Template;
use axum::extract::{Query, State};
use fuelpit_catalog::Entry;
use serde::Deserialize;

use super::docs::Doc;
use super::parts::{self, BOTS_LISTED, GameChoice};
use super::{Rendered, render};
use crate::access::{self, Visit};
use crate::api::draft_for;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{Bot, Competition, Draft, Entrant, Language, Phase, SignUp, User};

/// The sections of a game's page that are about code and not about rules, in the order that a beginner needs them.
const API_SECTIONS: [&str; 2] = ["python", "messages"];

#[derive(Deserialize)]
pub(crate) struct Choice {
    game: Option<String>,
    competition: Option<i64>,
}

#[derive(Template)]
#[template(path = "workbench.html")]
struct WorkbenchPage {
    user: Option<User>,
    may_sign_up: bool,
    game: GameChoice,
    draft: Draft,
    manual: Manual,
    /// The competition that it was opened from.
    visit: Option<Visit>,
    rivals: Vec<Entrant>,
    own_bots: Vec<Bot>,
    /// Where Submit can send the bot.
    targets: Vec<Competition>,
}

impl WorkbenchPage {
    /// The competition whose settings the runs have.
    fn practice(&self) -> Option<&Competition> {
        self.visit.as_ref().filter(|visit| visit.participant().is_ok()).map(|visit| &visit.competition)
    }

    fn seats(&self) -> usize {
        self.practice().map_or(self.game.entry.usual_seats, |competition| competition.terms.seats)
    }

    fn plays_alone(&self) -> bool {
        self.practice().is_some_and(|competition| competition.terms.alone)
    }
}

pub(crate) async fn workbench(State(app): State<App>, user: Option<User>, Query(choice): Query<Choice>) -> Rendered {
    let (game, visit) = choose(&app, user.as_ref(), choice).await?;
    let rivals = match &visit {
        Some(visit) => app.store.leaderboard(visit.competition.id, 0, BOTS_LISTED).await?,
        None => Vec::new(),
    };
    let own_bots = match &user {
        Some(user) => parts::newest_bots(&app, Some(user), Some(game.name()), Some(user)).await?,
        None => Vec::new(),
    };
    let mut targets = match (&visit, &user) {
        (Some(visit), _) => vec![visit.competition.clone()],
        (None, Some(user)) => app.store.competitions_entered_by(user).await?,
        (None, None) => Vec::new(),
    };
    targets.retain(|Competition { terms, charter, .. }| {
        terms.game == game.name() && charter.phase == Phase::Open && charter.languages.contains(&Language::Python)
    });
    render(&WorkbenchPage {
        may_sign_up: app.store.policy().await?.sign_up == SignUp::Open,
        game: GameChoice::of(game),
        draft: draft_for(&app, user.as_ref(), game).await?,
        manual: Manual::of(game)?,
        user,
        visit,
        rivals,
        own_bots,
        targets,
    })
}

/// A student is in their own competition, unless they ask for another game.
async fn choose(app: &App, user: Option<&User>, choice: Choice) -> Result<(&'static Entry, Option<Visit>)> {
    let named = choice.game.as_deref().map(fuelpit_catalog::find).transpose().map_err(Problem::not_found)?;
    if let Some(id) = choice.competition.or(user.and_then(|user| user.classroom_id)) {
        let visit = access::competition(app, user, id).await?;
        if named.is_none_or(|game| game.name() == visit.competition.terms.game) {
            return Ok((visit.competition.terms.entry, Some(visit)));
        }
    }
    let game = named.or_else(|| fuelpit_catalog::games().next());
    Ok((game.ok_or_else(|| Problem::not_found("this arena has no games"))?, None))
}

/// Both are HTML.
struct Manual {
    rules: String,
    api: String,
}

impl Manual {
    fn of(game: &Entry) -> Result<Self> {
        let mut rules = Doc::open(&format!("games/{}.md", game.name()))?.html;
        let mut api = String::new();
        for section in API_SECTIONS {
            let Some(start) = rules.find(&format!("<h2 id=\"{section}\"")) else { continue };
            let end = rules[start + 1..].find("<h2").map_or(rules.len(), |length| start + 1 + length);
            api.extend(rules.drain(start..end));
        }
        let python = Doc::open("python.md")?;
        Ok(Self { rules, api: format!("{api}<h2>{}</h2>{}", python.title, python.html) })
    }
}
