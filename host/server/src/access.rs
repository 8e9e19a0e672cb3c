//! Who may see and do what. Handlers and pages reach competitions, bots and matches only through here.
//!
//! To outsiders, a private competition and all that is in it do not exist. Lists apply the same rule in
//! `store::visibility`.

use std::sync::Arc;

use axum::http::StatusCode;
use fuelpit_core::text::quoted;

use crate::app::App;
use crate::auth::unauthorized;
use crate::problem::{Problem, Result};
use crate::store::{Bot, Competition, Entrant, EntrantStatus, Match, Phase, Role, Tournament, User};
use crate::tables::{Occupant, Table};

/// A competition, and what the caller is to it.
pub(crate) struct Visit {
    pub(crate) competition: Competition,
    pub(crate) user: Option<User>,
    /// The caller's own.
    pub(crate) entrant_id: Option<i64>,
    /// True for admins too.
    pub(crate) is_organiser: bool,
}

pub(crate) fn forbidden(detail: impl std::fmt::Display) -> Problem {
    Problem::new(StatusCode::FORBIDDEN, detail)
}

fn missing(what: &str, id: i64) -> Problem {
    Problem::not_found(format!("there is no {what} {id}"))
}

impl Visit {
    /// `None` if there is no such competition, as far as this user may know.
    async fn find(app: &App, user: Option<&User>, id: i64) -> Result<Option<Self>> {
        let Some(competition) = app.store.competition(id).await? else { return Ok(None) };
        let entrant_id = match user {
            Some(user) => app.store.entrant_of(user.id, id).await?,
            None => None,
        };
        let is_organiser = user.is_some_and(|user| user.admin || user.id == competition.organiser_id);
        let may_see = !competition.private || is_organiser || entrant_id.is_some();
        Ok(may_see.then(|| Self { competition, user: user.cloned(), entrant_id, is_organiser }))
    }

    pub(crate) fn caller(&self) -> Result<&User> {
        self.user.as_ref().ok_or_else(|| unauthorized("log in first"))
    }

    /// The caller, who must run the competition.
    pub(crate) fn organiser(&self) -> Result<&User> {
        let user = self.caller()?;
        self.is_organiser.then_some(user).ok_or_else(|| forbidden("only the competition's organiser can do that"))
    }

    pub(crate) fn speaks_for(&self, entrant: &Entrant) -> bool {
        self.is_organiser || self.entrant_id == Some(entrant.id)
    }

    /// The caller, who must be the organiser, or else in this entrant while it is not disqualified.
    pub(crate) fn agent_of(&self, entrant: &Entrant) -> Result<&User> {
        let user = self.caller()?;
        if !self.speaks_for(entrant) {
            return Err(forbidden("only the entrant's own members and the organiser can do that"));
        } else if entrant.status == EntrantStatus::Disqualified && !self.is_organiser {
            return Err(forbidden("you have been disqualified from this competition; its organiser can undo that"));
        }
        Ok(user)
    }

    /// The caller, who must be an entrant or the organiser.
    pub(crate) fn participant(&self) -> Result<&User> {
        let takes_part = self.is_organiser || self.entrant_id.is_some();
        takes_part.then_some(self.caller()?).ok_or_else(|| forbidden("enter the competition first"))
    }
}

/// `action` finishes the sentence "it is too late to ...".
pub(crate) fn require_open(competition: &Competition, action: &str) -> Result<()> {
    let state = match competition.charter.phase {
        Phase::Open => return Ok(()),
        Phase::Frozen => "is frozen",
        Phase::Final => "has reached its final",
        Phase::Archived => "is archived",
    };
    Err(Problem::conflict(format!("this competition {state}, so it is too late to {action}")))
}

pub(crate) fn may_create_competitions(user: &User) -> bool {
    matches!(user.role, Role::Organiser | Role::Admin)
}

pub(crate) fn require_may_create(user: &User) -> Result<()> {
    let refusal = || forbidden("only organisers can create competitions; an admin can make you one");
    may_create_competitions(user).then_some(()).ok_or_else(refusal)
}

pub(crate) fn require_may_enter(user: &User, competition: &Competition) -> Result<()> {
    if user.classroom_id.is_some() {
        return Err(forbidden("a student's account is for one competition; log out, and join with a nickname"));
    }
    require_open(competition, "enter")
}

pub(crate) async fn competition(app: &App, user: Option<&User>, id: i64) -> Result<Visit> {
    Visit::find(app, user, id).await?.ok_or_else(|| missing("competition", id))
}

pub(crate) async fn entrant(app: &App, user: Option<&User>, id: i64) -> Result<(Visit, Entrant)> {
    let entrant = app.store.entrant(id).await?.ok_or_else(|| missing("entrant", id))?;
    let visit = Visit::find(app, user, entrant.competition_id).await?.ok_or_else(|| missing("entrant", id))?;
    Ok((visit, entrant))
}

pub(crate) async fn tournament(app: &App, user: Option<&User>, id: i64) -> Result<(Visit, Tournament)> {
    let tournament = app.store.tournament(id).await?.ok_or_else(|| missing("tournament", id))?;
    let visit = Visit::find(app, user, tournament.competition_id).await?.ok_or_else(|| missing("tournament", id))?;
    Ok((visit, tournament))
}

pub(crate) async fn bot(app: &App, user: Option<&User>, id: i64) -> Result<Bot> {
    let bot = app.store.bot(id).await?.ok_or_else(|| missing("bot", id))?;
    if let Some(competition_id) = bot.private_to.filter(|_| user.is_none_or(|user| user.id != bot.owner_id)) {
        Visit::find(app, user, competition_id).await?.ok_or_else(|| missing("bot", id))?;
    }
    Ok(bot)
}

/// Whether the code, logs and drawings of a bot that this user can see are open to them too.
pub(crate) async fn may_read(app: &App, user: Option<&User>, bot: &Bot) -> Result<bool> {
    let Some(user) = user.filter(|_| !bot.published) else { return Ok(bot.published) };
    Ok(may_publish(user, bot) || user.admin || app.store.is_bot_shared_with(bot.id, user.id).await?)
}

pub(crate) fn may_publish(user: &User, bot: &Bot) -> bool {
    user.id == bot.owner_id
}

/// An entrant can use its members' bots, those that it has entered before, and one that the organiser hands it: their
/// own, or any of this competition.
pub(crate) async fn bot_for(app: &App, visit: &Visit, entrant: &Entrant, id: i64) -> Result<Bot> {
    let user = visit.agent_of(entrant)?;
    let bot = bot(app, Some(user), id).await?;
    let is_theirs = entrant.has_member(bot.owner_id) || app.store.has_submitted(entrant.id, id).await?;
    let is_handed = visit.is_organiser && (bot.owner_id == user.id || bot.competition_id == Some(visit.competition.id));
    if !((is_theirs || is_handed) && may_read(app, Some(user), &bot).await?) {
        return Err(forbidden(format!(
            "bot {id} is neither yours nor one that a teammate uploaded for this competition"
        )));
    }
    Ok(bot)
}

/// Not even an admin or an organiser can read another's drafts.
pub(crate) fn require_own_drafts(user: &User, owner_id: i64) -> Result<()> {
    (user.id == owner_id).then_some(()).ok_or_else(|| forbidden("that draft is another account's"))
}

/// A match, and whether the caller may see its replay, which only the organiser can while it is sealed. A run exists
/// only for the account that made it.
pub(crate) async fn find_match(app: &App, user: Option<&User>, id: i64) -> Result<(Match, bool)> {
    let is_seen = |found: &Match| found.run_by.is_none() || found.run_by == user.map(|user| user.id);
    let found = app.store.find_match(id).await?.filter(is_seen).ok_or_else(|| missing("match", id))?;
    let mut may_watch = !found.sealed;
    if let Some(competition_id) = found.competition_id {
        may_watch |= Visit::find(app, user, competition_id).await?.ok_or_else(|| missing("match", id))?.is_organiser;
    }
    Ok((found, may_watch))
}

/// By seat, whether the log, drawings and fault details are open to a user who may watch the match.
pub(crate) async fn open_journals(app: &App, user: Option<&User>, found: &Match) -> Result<Vec<bool>> {
    let mut open = Vec::new();
    for seat in &found.bots {
        let bot = match seat.id {
            Some(id) => app.store.bot(id).await?,
            None => None,
        };
        open.push(match bot {
            Some(bot) => may_read(app, user, &bot).await?,
            None => seat.is_draft() || user.is_some_and(|user| user.admin || seat.user_id == Some(user.id)),
        });
    }
    Ok(open)
}

async fn may_see_table(app: &App, user: Option<&User>, table: &Table) -> Result<bool> {
    let Some(id) = table.competition_id else { return Ok(true) };
    Ok(Visit::find(app, user, id).await?.is_some())
}

pub(crate) async fn table(app: &App, user: Option<&User>, id: &str) -> Result<Arc<Table>> {
    match app.tables.find(id) {
        Some(table) if may_see_table(app, user, &table).await? => Ok(table),
        _ => Err(Problem::not_found(format!("there is no live game {}; it may have ended", quoted(id)))),
    }
}

pub(crate) async fn tables(app: &App, user: Option<&User>) -> Result<Vec<Arc<Table>>> {
    let mut seen = Vec::new();
    for table in app.tables.all() {
        if may_see_table(app, user, &table).await? {
            seen.push(table);
        }
    }
    Ok(seen)
}

/// Where the game bars authors from competition games, a team's bots count as each member's own.
pub(crate) async fn require_may_sit(app: &App, user: &User, table: &Table) -> Result<()> {
    let Some(id) = table.competition_id.filter(|_| table.is_competition_game && table.game.bars_authors) else {
        return Ok(());
    };
    let team = match app.store.entrant_of(user.id, id).await? {
        Some(entrant_id) => app.store.entrant(entrant_id).await?,
        None => None,
    };
    for occupant in table.seats() {
        let Occupant::Bot(bot) = occupant else { continue };
        let is_the_teams = match &team {
            Some(team) => team.has_member(bot.owner_id) || app.store.has_submitted(team.id, bot.id).await?,
            None => false,
        };
        if is_the_teams || bot.owner_id == user.id {
            let game = table.game.title;
            return Err(forbidden(format!(
                "in {game}, you cannot take a seat in a competition game that your own bot plays in"
            )));
        }
    }
    Ok(())
}
