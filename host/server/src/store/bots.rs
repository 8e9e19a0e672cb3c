use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::sql::{FromRow, Row, query};
use super::visibility::push_visible;
use super::{Shelved, Store, StoreError, User, Window, now};
use crate::name::Name;

const SELECT: &str = "SELECT bots.*, users.name AS owner, join_code IS NOT NULL AS is_private,
        file_hash IN (SELECT file_hash FROM suspensions) AS suspended
    FROM bots JOIN users ON users.id = owner_id LEFT JOIN competitions ON competitions.id = bots.competition_id";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Language {
    Python,
    /// Anything that was compiled to WebAssembly.
    Wasm,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::Python, Self::Wasm];

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Wasm => "wasm",
        }
    }
}

/// An upload. Its file never changes.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Bot {
    pub(crate) id: i64,
    pub(crate) game: String,
    pub(crate) name: String,
    /// Counts the uploads of one owner, game and name, from 1.
    pub(crate) version: i64,
    pub(crate) language: Language,
    pub(crate) owner: String,
    pub(crate) owner_id: i64,
    /// Whether its code, logs and drawings are open to all who can see it.
    pub(crate) published: bool,
    /// Whether it may not play, because its matches kept crashing or stalling the server's processes.
    pub(crate) suspended: bool,
    /// The competition that it was uploaded for, or else first submitted to.
    pub(crate) competition_id: Option<i64>,
    /// The SHA-256 of its file.
    pub(crate) hash: String,
    /// In bytes.
    pub(crate) size: i64,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
    /// Its competition, if that is private.
    #[serde(skip)]
    pub(crate) private_to: Option<i64>,
}

impl FromRow for Bot {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let competition_id = row.get("competition_id")?;
        Ok(Self {
            id: row.get("id")?,
            game: row.get("game")?,
            name: row.get("name")?,
            version: row.get("version")?,
            language: row.word("language")?,
            owner: row.get("owner")?,
            owner_id: row.get("owner_id")?,
            published: row.get("published")?,
            suspended: row.get("suspended")?,
            competition_id,
            hash: row.get("file_hash")?,
            size: row.get("file_size")?,
            created_at: row.get("created_at")?,
            private_to: if row.get("is_private")? { competition_id } else { None },
        })
    }
}

/// A file that has been admitted and shelved.
pub(crate) struct BotFile {
    pub(crate) shelved: Shelved,
    pub(crate) likeness: String,
    pub(crate) language: Language,
}

pub(crate) struct NewBot<'a> {
    pub(crate) owner: &'a User,
    pub(crate) game: &'a str,
    pub(crate) name: &'a Name,
    pub(crate) competition_id: Option<i64>,
    pub(crate) file: BotFile,
    /// The bots that it was combined from.
    pub(crate) parts: &'a [i64],
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BotFilter<'a> {
    /// Only the bots that this user, or else a stranger, may see.
    pub(crate) viewer: Option<&'a User>,
    pub(crate) game: Option<&'a str>,
    pub(crate) name: Option<&'a str>,
    pub(crate) owner_id: Option<i64>,
    pub(crate) competition_id: Option<i64>,
    /// Only the bots of this entrant's members.
    pub(crate) entrant_id: Option<i64>,
}

impl Store {
    pub(crate) async fn add_bot(&self, new: NewBot<'_>) -> Result<Bot, StoreError> {
        let NewBot { owner, game, name, competition_id, file, parts } = new;
        let mut transaction = self.database.write().await?;
        self.keep_files(&mut transaction, [&file.shelved]).await?;
        let insert = query(
            "INSERT INTO bots
                 (owner_id, game, name, competition_id, file_hash, likeness, file_size, language, created_at, version)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, coalesce(max(version), 0) + 1
             FROM bots WHERE owner_id = $1 AND game = $2 AND name = $3",
        );
        let insert = insert.bind(owner.id).bind(game).bind(name.as_str()).bind(competition_id);
        let insert =
            insert.bind(&file.shelved.hash).bind(file.likeness).bind(file.shelved.size()).bind(file.language.as_str());
        let id = insert.bind(now()).insert(&mut transaction).await?;
        for part in parts {
            let insert = query("INSERT INTO bot_parts (part_id, bot_id) VALUES ($1, $2) ON CONFLICT DO NOTHING");
            insert.bind(part).bind(id).execute(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(self.bot(id).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(crate) async fn publish_bot(&self, id: i64, published: bool) -> Result<(), StoreError> {
        let update = query("UPDATE bots SET published = $2 WHERE id = $1");
        update.bind(id).bind(published).execute(&self.database).await?;
        Ok(())
    }

    /// Whether a combined bot holds code that another person has not published.
    pub(crate) async fn has_private_parts(&self, bot: &Bot) -> Result<bool, StoreError> {
        let select = query(
            "SELECT EXISTS (SELECT 1 FROM bot_parts JOIN bots ON id = part_id
                 WHERE bot_id = $1 AND owner_id <> $2 AND published = 0)",
        );
        Ok(select.bind(bot.id).bind(bot.owner_id).one(&self.database).await?)
    }

    pub(crate) async fn bot(&self, id: i64) -> Result<Option<Bot>, StoreError> {
        let mut select = query(SELECT);
        Ok(select.push(" WHERE bots.id = ").push_bind(id).optional(&self.database).await?)
    }

    pub(crate) async fn bots(&self, filter: BotFilter<'_>, window: Window) -> Result<Vec<Bot>, StoreError> {
        let mut select = query(SELECT);
        select.push(" WHERE bots.id < ").push_bind(window.before);
        select.push(" AND (owner_id = ").push_bind(filter.viewer.map(|user| user.id)).push(" OR ");
        push_visible(&mut select, "bots.competition_id", filter.viewer);
        select.push(")");
        if let Some(game) = filter.game {
            select.push(" AND game = ").push_bind(game);
        }
        if let Some(name) = filter.name {
            select.push(" AND bots.name = ").push_bind(name);
        }
        if let Some(owner_id) = filter.owner_id {
            select.push(" AND owner_id = ").push_bind(owner_id);
        }
        if let Some(competition_id) = filter.competition_id {
            select.push(" AND bots.competition_id = ").push_bind(competition_id);
        }
        if let Some(entrant_id) = filter.entrant_id {
            select.push(" AND owner_id IN (SELECT user_id FROM members WHERE entrant_id = ").push_bind(entrant_id);
            select.push(" AND ");
            push_visible(&mut select, "members.competition_id", filter.viewer);
            select.push(")");
        }
        select.push(" ORDER BY bots.id DESC LIMIT ").push_bind(window.limit);
        Ok(select.all(&self.database).await?)
    }
}
