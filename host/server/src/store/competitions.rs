use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_league::commitment;
use serde::Serialize;
use utoipa::ToSchema;

use super::sql::{FromRow, Row, Transaction, query, to_json};
use super::visibility::push_visible;
use super::{Deadlines, Language, Phase, SeatRecord, Store, StoreError, Terms, TournamentPlan, User, Window, now};
use crate::code::Code;

const SELECT: &str = "SELECT competitions.*, rules, seating, fuel, team_files, users.name AS organiser,
        (SELECT count(*) FROM entrants WHERE competition_id = competitions.id AND entrants.status = 'active') AS entrants,
        (SELECT id FROM tournaments WHERE competition_id = competitions.id AND is_final = 1) AS final_id
    FROM competitions JOIN terms ON terms.id = terms_id JOIN users ON users.id = organiser_id";

#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Competition {
    pub(crate) id: i64,
    pub(crate) organiser: String,
    pub(crate) organiser_id: i64,
    /// Whether it is entered by a join code, and hidden from everyone else.
    pub(crate) private: bool,
    #[serde(flatten)]
    pub(crate) charter: Charter,
    #[serde(flatten)]
    pub(crate) terms: Terms,
    /// How many are active.
    pub(crate) entrants: i64,
    /// The SHA-256 of the secret that the final's seeds come from.
    pub(crate) final_commitment: String,
    /// The final's tournament, once it has begun.
    pub(crate) final_id: Option<i64>,
    /// Why the final could not begin when it was due.
    pub(crate) final_problem: Option<String>,
    /// How each seat has done on the ladder. Empty where entrants play alone.
    pub(crate) seat_records: Vec<SeatRecord>,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
    #[serde(skip)]
    pub(crate) terms_id: i64,
    #[serde(skip)]
    pub(crate) final_secret: Seed,
}

/// What an organiser can change without starting the ladder again.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Charter {
    pub(crate) name: String,
    /// Plain text.
    pub(crate) description: String,
    pub(crate) languages: Vec<Language>,
    /// The most people in one team.
    pub(crate) max_members: u32,
    /// How many bouts the ladder gives each bot version; 0 if there is no ladder.
    pub(crate) ladder_bouts: u32,
    pub(crate) phase: Phase,
    pub(crate) deadlines: Deadlines,
    pub(crate) final_plan: TournamentPlan,
    #[serde(skip)]
    pub(crate) join_code: Option<Code>,
}

impl FromRow for Competition {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let deadlines = Deadlines {
            frozen: row.get("frozen_at")?,
            r#final: row.get("final_at")?,
            archived: row.get("archived_at")?,
        };
        let charter = Charter {
            name: row.get("name")?,
            description: row.get("description")?,
            languages: row.json("languages")?,
            max_members: row.get("max_members")?,
            ladder_bouts: row.get("ladder_bouts")?,
            phase: deadlines.reached().max(row.word("phase")?),
            deadlines,
            final_plan: row.json("final_plan")?,
            join_code: row.get::<Option<&str>>("join_code")?.map(Code::typed),
        };
        let final_secret = row.parsed("final_secret")?;
        Ok(Self {
            id: row.get("id")?,
            organiser: row.get("organiser")?,
            organiser_id: row.get("organiser_id")?,
            private: charter.join_code.is_some(),
            charter,
            terms: Terms::from_row(row)?,
            entrants: row.get("entrants")?,
            final_commitment: commitment(final_secret),
            final_id: row.get("final_id")?,
            final_problem: row.get("final_problem")?,
            seat_records: row.json("seat_records")?,
            created_at: row.get("created_at")?,
            terms_id: row.get("terms_id")?,
            final_secret,
        })
    }
}

impl Charter {
    async fn save(&self, transaction: &mut Transaction, id: i64) -> sqlx::Result<()> {
        let update = query(
            "UPDATE competitions SET name = $2, description = $3, languages = $4, max_members = $5, ladder_bouts = $6,
                 phase = $7, frozen_at = $8, final_at = $9, archived_at = $10, final_plan = $11, join_code = $12,
                 final_problem = NULL
             WHERE id = $1",
        );
        let update = update.bind(id).bind(&self.name).bind(&self.description).bind(to_json(&self.languages));
        let update = update.bind(self.max_members).bind(self.ladder_bouts).bind(self.phase.as_str());
        let update = update.bind(self.deadlines.frozen).bind(self.deadlines.r#final).bind(self.deadlines.archived);
        let update = update.bind(to_json(&self.final_plan)).bind(self.join_code.as_ref().map(Code::as_str));
        update.execute(transaction).await.map(drop)
    }
}

impl Store {
    pub(crate) async fn add_competition(
        &self,
        organiser: &User,
        charter: &Charter,
        (terms, settings): &(Terms, Changes),
        final_secret: Seed,
    ) -> Result<i64, StoreError> {
        let mut transaction = self.database.write().await?;
        let terms_id = terms.insert(&mut transaction, settings).await?;
        let insert = query(
            "INSERT INTO competitions (organiser_id, terms_id, final_secret, created_at,
                 name, description, languages, max_members, ladder_bouts, phase, final_plan)
             VALUES ($1, $2, $3, $4, '', '', '', 0, 0, '', '')",
        );
        let insert = insert.bind(organiser.id).bind(terms_id).bind(final_secret.to_string()).bind(now());
        let id = insert.insert(&mut transaction).await?;
        charter.save(&mut transaction, id).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// New terms start the ladder again, since results under other settings say little.
    pub(crate) async fn change_competition(
        &self,
        id: i64,
        charter: &Charter,
        new_terms: Option<&(Terms, Changes)>,
    ) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        charter.save(&mut transaction, id).await?;
        if let Some((terms, settings)) = new_terms {
            let terms_id = terms.insert(&mut transaction, settings).await?;
            let update = query("UPDATE competitions SET terms_id = $2 WHERE id = $1");
            update.bind(id).bind(terms_id).execute(&mut transaction).await?;
            super::ratings::forget(&mut transaction, id).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn note_final_problem(&self, id: i64, problem: &str) -> Result<(), StoreError> {
        let update = query("UPDATE competitions SET final_problem = $2 WHERE id = $1");
        update.bind(id).bind(problem).execute(&self.database).await?;
        Ok(())
    }

    pub(crate) async fn competition(&self, id: i64) -> Result<Option<Competition>, StoreError> {
        let mut select = query(SELECT);
        Ok(select.push(" WHERE competitions.id = ").push_bind(id).optional(&self.database).await?)
    }

    pub(crate) async fn competition_with_code(&self, code: &Code) -> Result<Option<Competition>, StoreError> {
        let mut select = query(SELECT);
        select.push(" WHERE join_code = ").push_bind(code.as_str());
        Ok(select.optional(&self.database).await?)
    }

    /// Those that this user, or else a stranger, may see.
    pub(crate) async fn competitions(
        &self,
        viewer: Option<&User>,
        window: Window,
    ) -> Result<Vec<Competition>, StoreError> {
        let mut select = query(SELECT);
        select.push(" WHERE competitions.id < ").push_bind(window.before).push(" AND ");
        push_visible(&mut select, "competitions.id", viewer);
        select.push(" ORDER BY competitions.id DESC LIMIT ").push_bind(window.limit);
        Ok(select.all(&self.database).await?)
    }

    /// Newest first.
    pub(crate) async fn competitions_entered_by(&self, user: &User) -> Result<Vec<Competition>, StoreError> {
        let mut select = query(SELECT);
        select
            .push(" WHERE competitions.id IN (SELECT competition_id FROM members WHERE user_id = ")
            .push_bind(user.id);
        Ok(select.push(") ORDER BY competitions.id DESC").all(&self.database).await?)
    }

    pub(crate) async fn competition_ids(&self) -> Result<Vec<i64>, StoreError> {
        Ok(query("SELECT id FROM competitions").all(&self.database).await?)
    }
}
