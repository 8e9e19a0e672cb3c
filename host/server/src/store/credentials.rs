//! Cookie sessions, API tokens, personal codes and reset links. Only a secret's hash is stored, so a copy of the database logs nobody in.

use std::io;

use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::sql::query;
use super::{Store, StoreError, User, Window, now};

#[derive(Clone, Copy)]
pub(crate) enum CredentialKind {
    Session,
    Token,
    PersonalCode,
    /// Sets a new password.
    Reset,
}

impl CredentialKind {
    pub(crate) const SESSION_SECONDS: i64 = 30 * 24 * 60 * 60;

    fn as_str(self) -> &'static str {
        match self {
            Self::Session => "session",
            Self::Token => "token",
            Self::PersonalCode => "code",
            Self::Reset => "reset",
        }
    }

    fn lifetime_seconds(self) -> Option<i64> {
        match self {
            Self::Session => Some(Self::SESSION_SECONDS),
            Self::Reset => Some(2 * 24 * 60 * 60),
            Self::Token | Self::PersonalCode => None,
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Token {
    pub(crate) id: i64,
    pub(crate) label: String,
    /// Seconds since 1970.
    pub(crate) created_at: i64,
}

impl Store {
    /// Returns the record and its secret, which cannot be had again.
    pub(crate) async fn add_credential(
        &self,
        user: &User,
        kind: CredentialKind,
        label: &str,
    ) -> Result<(Token, String), StoreError> {
        let secret = new_secret()?;
        Ok((self.keep_credential(user, kind, label, &secret).await?, secret))
    }

    pub(super) async fn keep_credential(
        &self,
        user: &User,
        kind: CredentialKind,
        label: &str,
        secret: &str,
    ) -> Result<Token, StoreError> {
        let created_at = now();
        let expires_at = kind.lifetime_seconds().map(|seconds| created_at + seconds);

        let forget_expired = query("DELETE FROM credentials WHERE user_id = $1 AND expires_at <= $2");
        forget_expired.bind(user.id).bind(created_at).execute(&self.database).await?;
        let insert = query(
            "INSERT INTO credentials (user_id, kind, secret_hash, label, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6)",
        );
        let insert =
            insert.bind(user.id).bind(kind.as_str()).bind(hash(secret)).bind(label).bind(created_at).bind(expires_at);
        let id = insert.insert(&self.database).await?;
        Ok(Token { id, label: label.to_owned(), created_at })
    }

    pub(crate) async fn holder_of(&self, kind: CredentialKind, secret: &str) -> Result<Option<User>, StoreError> {
        let select = query(
            "SELECT users.id, name, role, classroom_id FROM credentials JOIN users ON users.id = user_id
             WHERE secret_hash = $1 AND kind = $2 AND status = 'active' AND (expires_at IS NULL OR expires_at > $3)",
        );
        Ok(select.bind(hash(secret)).bind(kind.as_str()).bind(now()).optional(&self.database).await?)
    }

    /// Like `holder_of`, but only the first to ask gets an answer.
    pub(crate) async fn use_up(&self, kind: CredentialKind, secret: &str) -> Result<Option<User>, StoreError> {
        let Some(holder) = self.holder_of(kind, secret).await? else { return Ok(None) };
        let deleted =
            query("DELETE FROM credentials WHERE secret_hash = $1").bind(hash(secret)).execute(&self.database).await?;
        Ok((deleted > 0).then_some(holder))
    }

    pub(crate) async fn end_session(&self, secret: &str) -> Result<(), StoreError> {
        let delete = query("DELETE FROM credentials WHERE secret_hash = $1 AND kind = 'session'");
        delete.bind(hash(secret)).execute(&self.database).await?;
        Ok(())
    }

    pub(crate) async fn tokens(&self, user: &User, window: Window) -> Result<Vec<Token>, StoreError> {
        let select = query(
            "SELECT id, label, created_at FROM credentials WHERE user_id = $1 AND kind = 'token' AND id < $2
             ORDER BY id DESC LIMIT $3",
        );
        let rows = select.bind(user.id).bind(window.before).bind(window.limit).all(&self.database).await?;
        Ok(rows.into_iter().map(|(id, label, created_at)| Token { id, label, created_at }).collect())
    }

    /// Whether the user had such a token.
    pub(crate) async fn revoke_token(&self, user: &User, id: i64) -> Result<bool, StoreError> {
        let delete = query("DELETE FROM credentials WHERE id = $1 AND user_id = $2 AND kind = 'token'");
        Ok(delete.bind(id).bind(user.id).execute(&self.database).await? > 0)
    }
}

pub(super) fn new_secret() -> io::Result<String> {
    let mut random = [0; 32];
    getrandom::fill(&mut random).map_err(io::Error::other)?;
    Ok(format!("fp_{}", hex::encode(random)))
}

/// A secret is random, and has at least 60 bits, so it needs neither salt nor a slow hash.
pub(super) fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
