//! Accounts that belong to one competition, and have a nickname and a personal code instead of a password.

use super::sql::query;
use super::users::COLUMNS;
use super::{CredentialKind, Role, Store, StoreError, User, now};
use crate::code::Code;
use crate::name::Name;

/// 60 bits.
const CODE_CHARACTERS: usize = 12;

/// No name has a line break in it, so this is unique within the competition and clashes with no other account.
fn key(competition_id: i64, nickname: &Name) -> String {
    format!("{competition_id}\n{}", nickname.key())
}

impl Store {
    /// Returns the personal code too, which cannot be had again. `None` if the nickname is taken in this competition.
    pub(crate) async fn add_student(
        &self,
        competition_id: i64,
        nickname: &Name,
    ) -> Result<Option<(User, Code)>, StoreError> {
        let insert = query(format!(
            "INSERT INTO users (name, name_key, role, classroom_id, created_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (name_key) DO NOTHING RETURNING {COLUMNS}"
        ));
        let insert = insert.bind(nickname.as_str()).bind(key(competition_id, nickname)).bind(Role::Student.as_str());
        let Some(student) = insert.bind(competition_id).bind(now()).optional(&self.database).await? else {
            return Ok(None);
        };
        let code = self.reset_student(&student).await?;
        Ok(Some((student, code)))
    }

    /// False if the nickname is taken in the student's competition, or the account is no student's.
    pub(crate) async fn rename_student(&self, student: &User, nickname: &Name) -> Result<bool, StoreError> {
        let Some(competition_id) = student.classroom_id else { return Ok(false) };
        let update = query("UPDATE users SET name = $2, name_key = $3 WHERE id = $1");
        match update
            .bind(student.id)
            .bind(nickname.as_str())
            .bind(key(competition_id, nickname))
            .execute(&self.database)
            .await
        {
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Ok(false),
            other => Ok(other? > 0),
        }
    }

    /// Logs the student out everywhere, and replaces the personal code.
    pub(crate) async fn reset_student(&self, student: &User) -> Result<Code, StoreError> {
        let code = Code::random(CODE_CHARACTERS)?;
        query("DELETE FROM credentials WHERE user_id = $1").bind(student.id).execute(&self.database).await?;
        self.keep_credential(student, CredentialKind::PersonalCode, "", code.as_str()).await?;
        Ok(code)
    }
}
