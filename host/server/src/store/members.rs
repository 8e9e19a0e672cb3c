//! Changes entrants, and who is in them.

use super::sql::{Transaction, query};
use super::{EntrantStatus, Store, StoreError, User, now};
use crate::code::Code;
use crate::name::Name;

const TEAM_CODE_CHARACTERS: usize = 8;
/// What is left of the name of an entrant whose people have deleted their accounts.
const ANONYMOUS: &str = "(deleted)";

impl Store {
    /// Makes a user an entrant of their own, out of any team that they were in, and returns its id.
    pub(crate) async fn enter_alone(&self, competition_id: i64, user: &User) -> Result<i64, StoreError> {
        let key = user.name.parse().map_or_else(|_| user.name.clone(), |name: Name| name.key());
        let mut transaction = self.database.write().await?;
        leave(&mut transaction, competition_id, user.id).await?;
        let insert = query(
            "INSERT INTO entrants (competition_id, name, name_key, namesake_id, team_code, created_at, status)
             VALUES ($1, $2, $3, $4, $5, $6, 'active')",
        );
        let team_code = Code::random(TEAM_CODE_CHARACTERS)?;
        let insert = insert.bind(competition_id).bind(&user.name).bind(key).bind(user.id).bind(team_code.as_str());
        let id = insert.bind(now()).insert(&mut transaction).await?;
        join(&mut transaction, competition_id, user.id, id).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Moves a user to a team that they are not in. False if it is full.
    pub(crate) async fn join_team(
        &self,
        competition_id: i64,
        user_id: i64,
        entrant_id: i64,
    ) -> Result<bool, StoreError> {
        let mut transaction = self.database.write().await?;
        let has_room = query(
            "SELECT (SELECT count(*) FROM members WHERE entrant_id = $2) < max_members FROM competitions WHERE id = $1",
        );
        let has_room: bool = has_room.bind(competition_id).bind(entrant_id).one(&mut transaction).await?;
        if has_room {
            leave(&mut transaction, competition_id, user_id).await?;
            join(&mut transaction, competition_id, user_id, entrant_id).await?;
        }
        transaction.commit().await?;
        Ok(has_room)
    }

    pub(crate) async fn remove_member(&self, competition_id: i64, user_id: i64) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        leave(&mut transaction, competition_id, user_id).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn team_with_code(&self, competition_id: i64, code: &Code) -> Result<Option<i64>, StoreError> {
        let select = query("SELECT id FROM entrants WHERE competition_id = $1 AND team_code = $2");
        Ok(select.bind(competition_id).bind(code.as_str()).optional(&self.database).await?)
    }

    /// The entrant, if any, that has this name and still has members.
    pub(crate) async fn entrant_named(&self, competition_id: i64, name: &Name) -> Result<Option<i64>, StoreError> {
        let select = query(
            "SELECT id FROM entrants WHERE competition_id = $1 AND name_key = $2
                 AND EXISTS (SELECT 1 FROM members WHERE entrant_id = entrants.id)",
        );
        Ok(select.bind(competition_id).bind(name.key()).optional(&self.database).await?)
    }

    pub(crate) async fn rename_entrant(&self, id: i64, name: &Name) -> Result<(), StoreError> {
        let update = query("UPDATE entrants SET name = $2, name_key = $3, namesake_id = NULL WHERE id = $1");
        update.bind(id).bind(name.as_str()).bind(name.key()).execute(&self.database).await?;
        Ok(())
    }

    /// Renames the entrants that bear a user's name.
    pub(crate) async fn rename_namesakes(&self, user_id: i64, name: &Name) -> Result<(), StoreError> {
        let update = query("UPDATE entrants SET name = $2, name_key = $3 WHERE namesake_id = $1");
        update.bind(user_id).bind(name.as_str()).bind(name.key()).execute(&self.database).await?;
        Ok(())
    }

    pub(crate) async fn set_entrant_status(&self, id: i64, status: EntrantStatus) -> Result<(), StoreError> {
        let mut transaction = self.database.write().await?;
        let update = query("UPDATE entrants SET status = $2 WHERE id = $1");
        update.bind(id).bind(status.as_str()).execute(&mut transaction).await?;
        super::bouts::recount_opponents(&mut transaction, id).await?;
        Ok(transaction.commit().await?)
    }
}

async fn join(transaction: &mut Transaction, competition_id: i64, user_id: i64, entrant_id: i64) -> sqlx::Result<()> {
    let insert = query("INSERT INTO members (user_id, competition_id, entrant_id) VALUES ($1, $2, $3)");
    insert.bind(user_id).bind(competition_id).bind(entrant_id).execute(transaction).await.map(drop)
}

/// An entrant that is left empty withdraws, or vanishes if it never submitted. One that is not gets a new team code.
async fn leave(transaction: &mut Transaction, competition_id: i64, user_id: i64) -> sqlx::Result<()> {
    let delete = query("DELETE FROM members WHERE user_id = $1 AND competition_id = $2 RETURNING entrant_id");
    let left: Vec<i64> = delete.bind(user_id).bind(competition_id).all(&mut *transaction).await?;
    for entrant_id in left {
        let team_code = Code::random(TEAM_CODE_CHARACTERS)?;
        let update = query(
            "UPDATE entrants SET team_code = $2, status = CASE
                 WHEN status = 'active' AND NOT EXISTS (SELECT 1 FROM members WHERE entrant_id = $1) THEN 'withdrawn'
                 ELSE status END
             WHERE id = $1",
        );
        update.bind(entrant_id).bind(team_code.as_str()).execute(&mut *transaction).await?;
        // Or a rated match could seat two bots of one person.
        let take_along = query(
            "UPDATE entrants SET player_id = NULL WHERE id = $1 AND EXISTS (SELECT 1 FROM members WHERE entrant_id = $1)
                 AND player_id IN (SELECT players.id FROM players JOIN bots ON bots.id = bot_id WHERE owner_id = $2)",
        );
        take_along.bind(entrant_id).bind(user_id).execute(&mut *transaction).await?;
        let delete = query(
            "DELETE FROM entrants WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM members WHERE entrant_id = $1)
                 AND NOT EXISTS (SELECT 1 FROM players WHERE entrant_id = $1)",
        );
        delete.bind(entrant_id).execute(&mut *transaction).await?;
    }
    Ok(())
}

/// For an account that is being deleted: it leaves every competition, its name leaves their entrants, and no entrant
/// plays its code any more. Returns the competitions that this may have changed.
pub(super) async fn leave_competitions(transaction: &mut Transaction, user_id: i64) -> sqlx::Result<Vec<i64>> {
    let competitions = query(
        "SELECT competition_id FROM members WHERE user_id = $1
         UNION SELECT entrants.competition_id FROM bots JOIN players ON bot_id = bots.id
             JOIN entrants ON entrants.id = entrant_id WHERE owner_id = $1",
    );
    let competitions: Vec<i64> = competitions.bind(user_id).all(&mut *transaction).await?;
    let anonymise = query(
        "UPDATE entrants SET name = $2, name_key = $2, namesake_id = NULL WHERE namesake_id = $1
             OR id IN (SELECT entrant_id FROM members GROUP BY entrant_id HAVING count(*) = 1 AND min(user_id) = $1)
             OR (id NOT IN (SELECT entrant_id FROM members)
                 AND id IN (SELECT entrant_id FROM players JOIN bots ON bots.id = bot_id WHERE owner_id = $1))",
    );
    anonymise.bind(user_id).bind(ANONYMOUS).execute(&mut *transaction).await?;
    let unseat = query(
        "UPDATE entrants SET player_id = NULL WHERE player_id IN (SELECT id FROM players WHERE bot_id IN (
             SELECT id FROM bots WHERE owner_id = $1
             UNION SELECT bot_id FROM bot_parts JOIN bots ON bots.id = part_id WHERE owner_id = $1))",
    );
    unseat.bind(user_id).execute(&mut *transaction).await?;
    for &competition_id in &competitions {
        leave(transaction, competition_id, user_id).await?;
    }
    Ok(competitions)
}
