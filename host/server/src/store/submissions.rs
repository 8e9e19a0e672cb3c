//! The bot versions that entrants have entered.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::sql::{FromRow, Row, query};
use super::{Entrant, Language, Rating, Store, StoreError, User, Window, now};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct BotVersion {
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) version: i64,
    pub(crate) language: Language,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Submission {
    pub(crate) id: i64,
    pub(crate) bot: BotVersion,
    /// This bot's, for this entrant, as it is now.
    pub(crate) rating: Option<Rating>,
    pub(crate) submitter: String,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

/// One that an entrant has submitted at any time.
pub(crate) struct SubmittedFile {
    pub(crate) entrant_id: i64,
    pub(crate) entrant: String,
    pub(crate) bot: BotVersion,
    pub(crate) hash: String,
    pub(crate) is_current: bool,
}

impl FromRow for BotVersion {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.get("bot_id")?,
            name: row.get("bot_name")?,
            version: row.get("version")?,
            language: row.word("language")?,
        })
    }
}

impl FromRow for Submission {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            bot: BotVersion::from_row(row)?,
            rating: Rating::read(row)?,
            submitter: row.get("submitter")?,
            created_at: row.get("created_at")?,
        })
    }
}

impl FromRow for SubmittedFile {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            entrant_id: row.get("entrant_id")?,
            entrant: row.get("entrant")?,
            bot: BotVersion::from_row(row)?,
            hash: row.get("file_hash")?,
            is_current: row.get("is_current")?,
        })
    }
}

impl Store {
    /// A bot that the entrant has entered before takes up its old rating.
    pub(crate) async fn submit(&self, entrant: &Entrant, bot_id: i64, submitter: &User) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let player = query(
            "INSERT INTO players (entrant_id, bot_id) VALUES ($1, $2)
             ON CONFLICT (entrant_id, bot_id) DO UPDATE SET bot_id = $2 RETURNING id",
        );
        let player_id: i64 = player.bind(entrant.id).bind(bot_id).one(&mut transaction).await?;
        let insert = query("INSERT INTO submissions (player_id, submitter_id, created_at) VALUES ($1, $2, $3)");
        insert.bind(player_id).bind(submitter.id).bind(now()).execute(&mut transaction).await?;
        let enter = query("UPDATE entrants SET player_id = $2 WHERE id = $1");
        enter.bind(entrant.id).bind(player_id).execute(&mut transaction).await?;
        let claim = query("UPDATE bots SET competition_id = $2 WHERE id = $1 AND competition_id IS NULL");
        claim.bind(bot_id).bind(entrant.competition_id).execute(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn has_submitted(&self, entrant_id: i64, bot_id: i64) -> Result<bool, StoreError> {
        let select = query("SELECT EXISTS (SELECT 1 FROM players WHERE entrant_id = $1 AND bot_id = $2)");
        Ok(select.bind(entrant_id).bind(bot_id).one(&self.database).await?)
    }

    pub(crate) async fn submissions(&self, entrant_id: i64, window: Window) -> Result<Vec<Submission>, StoreError> {
        let select = query(
            "SELECT submissions.id, submissions.created_at, users.name AS submitter, bot_id, bots.name AS bot_name,
                 version, language, elo, low, high, bouts, wins, draws, losses
             FROM submissions JOIN players ON players.id = player_id JOIN bots ON bots.id = bot_id
             JOIN users ON users.id = submitter_id
             WHERE entrant_id = $1 AND submissions.id < $2 ORDER BY submissions.id DESC LIMIT $3",
        );
        Ok(select.bind(entrant_id).bind(window.before).bind(window.limit).all(&self.database).await?)
    }

    /// Without those that have been erased.
    pub(crate) async fn submitted_files(&self, competition_id: i64) -> Result<Vec<SubmittedFile>, StoreError> {
        let select = query(
            "SELECT entrant_id, entrants.name AS entrant, bot_id, bots.name AS bot_name, version, language, file_hash,
                 players.id = coalesce(player_id, 0) AS is_current
             FROM entrants JOIN players ON entrant_id = entrants.id JOIN bots ON bots.id = bot_id
             WHERE entrants.competition_id = $1 AND file_hash <> '' ORDER BY entrant_id, players.id",
        );
        Ok(select.bind(competition_id).all(&self.database).await?)
    }

    /// Each group of entrants, with their names, whose present bots are copies of each other.
    pub(crate) async fn identical_submissions(
        &self,
        competition_id: i64,
    ) -> Result<Vec<Vec<(i64, String)>>, StoreError> {
        let select = query(
            "SELECT coalesce(likeness, file_hash), entrants.id, entrants.name
             FROM entrants JOIN players ON players.id = player_id JOIN bots ON bots.id = bot_id
             WHERE entrants.competition_id = $1 AND status <> 'withdrawn' ORDER BY entrants.id",
        );
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (likeness, id, name) in select.bind(competition_id).all::<(String, _, _)>(&self.database).await? {
            groups.entry(likeness).or_default().push((id, name));
        }
        Ok(groups.into_values().filter(|group| group.len() > 1).collect())
    }
}
