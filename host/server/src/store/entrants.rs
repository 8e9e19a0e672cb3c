//! Reads entrants, with their members, bots and ratings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::queue::POSITION;
use super::sql::{FromRow, Query, Row, query};
use super::{BotVersion, Rating, Store, StoreError, Window};
use crate::code::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EntrantStatus {
    Active,
    /// It plays no more, but its results still count for its opponents.
    Withdrawn,
    /// It plays no more, and the ratings are as if it never had.
    Disqualified,
}

impl EntrantStatus {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Withdrawn => "withdrawn",
            Self::Disqualified => "disqualified",
        }
    }
}

/// A person or a team.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Entrant {
    pub(crate) id: i64,
    pub(crate) competition_id: i64,
    pub(crate) name: String,
    pub(crate) status: EntrantStatus,
    pub(crate) members: Vec<Member>,
    /// What it has entered now.
    pub(crate) bot: Option<BotVersion>,
    /// That of its present bot, once that has a result.
    pub(crate) rating: Option<Rating>,
    /// On the ladder. Ties share a rank.
    pub(crate) rank: Option<i64>,
    #[serde(skip)]
    pub(crate) team_code: Code,
    #[serde(skip)]
    pub(crate) player_id: Option<i64>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Member {
    /// The account's.
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) is_student: bool,
}

/// Where an entrant's next match stands in the queue.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub(crate) struct NextMatch {
    pub(crate) id: i64,
    /// 1 if it is the next to be played.
    pub(crate) queue_position: i64,
}

impl Entrant {
    pub(crate) fn has_member(&self, user_id: i64) -> bool {
        self.members.iter().any(|member| member.id == user_id)
    }
}

/// Without its members.
impl FromRow for Entrant {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let player_id: Option<i64> = row.get("player_id")?;
        Ok(Self {
            id: row.get("id")?,
            competition_id: row.get("competition_id")?,
            name: row.get("name")?,
            status: row.word("status")?,
            members: Vec::new(),
            bot: player_id.map(|_| BotVersion::from_row(row)).transpose()?,
            rating: Rating::read(row)?,
            rank: row.get("rank")?,
            team_code: Code::typed(row.get("team_code")?),
            player_id,
        })
    }
}

fn ranked(competition_id: i64) -> Query {
    let mut select = query(
        "SELECT * FROM (
             SELECT entrants.*, bot_id, bots.name AS bot_name, version, language, elo, low, high, bouts, wins, draws,
                 losses, CASE WHEN status = 'active' AND elo IS NOT NULL
                     THEN rank() OVER (ORDER BY status = 'active' DESC, elo DESC NULLS LAST) END AS rank
             FROM entrants LEFT JOIN players ON players.id = player_id LEFT JOIN bots ON bots.id = bot_id
             WHERE entrants.competition_id = ",
    );
    select.push_bind(competition_id).push(") AS ranked");
    select
}

impl Store {
    pub(crate) async fn entrant(&self, id: i64) -> Result<Option<Entrant>, StoreError> {
        let competition = query("SELECT competition_id FROM entrants WHERE id = $1").bind(id);
        let Some(competition_id) = competition.optional(&self.database).await? else { return Ok(None) };
        let mut select = ranked(competition_id);
        select.push(" WHERE id = ").push_bind(id);
        Ok(self.with_members(select).await?.pop())
    }

    /// Whatever their status, newest first.
    pub(crate) async fn entrants(&self, competition_id: i64, window: Window) -> Result<Vec<Entrant>, StoreError> {
        let mut select = ranked(competition_id);
        select.push(" WHERE id < ").push_bind(window.before).push(" ORDER BY id DESC LIMIT ").push_bind(window.limit);
        self.with_members(select).await
    }

    /// The active entrants: the best first, then those whose bots have no result yet, then those without a bot.
    pub(crate) async fn leaderboard(
        &self,
        competition_id: i64,
        skip: i64,
        limit: u32,
    ) -> Result<Vec<Entrant>, StoreError> {
        let mut select = ranked(competition_id);
        select.push(" WHERE status = 'active' ORDER BY rank NULLS LAST, player_id IS NULL, id LIMIT ").push_bind(limit);
        select.push(" OFFSET ").push_bind(skip);
        self.with_members(select).await
    }

    async fn with_members(&self, select: Query) -> Result<Vec<Entrant>, StoreError> {
        let mut entrants: Vec<Entrant> = select.all(&self.database).await?;
        let mut members = query(
            "SELECT entrant_id, users.id, name, role = 'student' FROM members JOIN users ON users.id = user_id
             WHERE entrant_id",
        );
        members.push_in(entrants.iter().map(|entrant| entrant.id));
        let members = members.push(" ORDER BY users.id");
        for (entrant_id, id, name, is_student) in members.all::<(i64, _, _, _)>(&self.database).await? {
            if let Some(entrant) = entrants.iter_mut().find(|entrant| entrant.id == entrant_id) {
                entrant.members.push(Member { id, name, is_student });
            }
        }
        Ok(entrants)
    }

    /// The first in the queue of the matches that an entrant plays in or has asked for.
    pub(crate) async fn next_match(&self, entrant_id: i64) -> Result<Option<NextMatch>, StoreError> {
        let mut select = query(format!(
            "SELECT id, {POSITION} FROM (SELECT id, turn FROM matches WHERE status = 'queued' AND (lane = "
        ));
        select.push_bind(super::new_match::lane_of(entrant_id));
        select.push(" OR id IN (SELECT match_id FROM seats WHERE entrant_id = ").push_bind(entrant_id);
        select.push(")) ORDER BY turn, id LIMIT 1) AS matches");
        let found = select.optional(&self.database).await?;
        Ok(found.map(|(id, queue_position)| NextMatch { id, queue_position }))
    }
}
