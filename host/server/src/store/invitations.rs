//! Links that let someone make an account. As with credentials, only a secret's hash is stored.

use serde::Serialize;
use utoipa::ToSchema;

use super::credentials::{hash, new_secret};
use super::sql::query;
use super::users::insert_user;
use super::{Role, Store, StoreError, User, Window, now};
use crate::name::Name;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Invitation {
    pub(crate) id: i64,
    /// What the accounts that it makes will be.
    pub(crate) role: Role,
    pub(crate) uses_left: u32,
    /// Seconds since 1970.
    pub(crate) expires_at: i64,
}

pub(crate) enum Redeemed {
    Account(User),
    NameTaken,
    NotValid,
}

const DAY: i64 = 86_400;

impl Store {
    /// Returns the secret too, which cannot be had again. With no `inviter`, it works only while there is no admin.
    pub(crate) async fn invite(
        &self,
        inviter: Option<&User>,
        role: Role,
        uses: u32,
        days: u32,
    ) -> Result<(Invitation, String), StoreError> {
        let (secret, expires_at) = (new_secret()?, now() + DAY * i64::from(days));
        let insert = query(
            "INSERT INTO invitations (inviter_id, secret_hash, role, uses_left, expires_at) VALUES ($1, $2, $3, $4, $5)",
        );
        let insert = insert.bind(inviter.map(|user| user.id)).bind(hash(&secret)).bind(role.as_str()).bind(uses);
        let id = insert.bind(expires_at).insert(&self.database).await?;
        Ok((Invitation { id, role, uses_left: uses, expires_at }, secret))
    }

    /// The secret of a link that makes the first admin, if there is none. It replaces any earlier one, unless
    /// another server may have printed that.
    pub(crate) async fn invite_first_admin(&self) -> Result<Option<String>, StoreError> {
        if !self.is_shared() {
            query("DELETE FROM invitations WHERE inviter_id IS NULL").execute(&self.database).await?;
        }
        let admin = query("SELECT 1 FROM users WHERE role = 'admin' AND status = 'active'");
        if admin.optional::<i64>(&self.database).await?.is_some() {
            return Ok(None);
        }
        Ok(Some(self.invite(None, Role::Admin, 1, 7).await?.1))
    }

    /// Uses an invitation up only if the account is made. While sign-up `is_closed`, only the first admin's works.
    pub(crate) async fn redeem(
        &self,
        secret: &str,
        is_closed: bool,
        name: &Name,
        password_hash: &str,
    ) -> Result<Redeemed, StoreError> {
        let mut transaction = self.database.write().await?;
        let spend = query(
            "UPDATE invitations SET uses_left = uses_left - 1 WHERE secret_hash = $1 AND uses_left > 0 AND expires_at > $2
             AND CASE WHEN inviter_id IS NULL
                 THEN NOT EXISTS (SELECT 1 FROM users WHERE users.role = 'admin' AND status = 'active')
                 ELSE $3 = 0 AND inviter_id IN (SELECT id FROM users WHERE users.role = 'admin' AND status = 'active') END
             RETURNING role",
        );
        let role: Option<String> =
            spend.bind(hash(secret)).bind(now()).bind(is_closed).optional(&mut transaction).await?;
        let Some(role) = role else { return Ok(Redeemed::NotValid) };
        let Some(user) = insert_user(&mut transaction, name, Some(password_hash), Role::named(&role)).await? else {
            return Ok(Redeemed::NameTaken);
        };
        transaction.commit().await?;
        Ok(Redeemed::Account(user))
    }

    /// Those that can still be used.
    pub(crate) async fn invitations(&self, window: Window) -> Result<Vec<Invitation>, StoreError> {
        let select = query(
            "SELECT id, role, uses_left, expires_at FROM invitations
             WHERE inviter_id IS NOT NULL AND uses_left > 0 AND expires_at > $1 AND id < $2 ORDER BY id DESC LIMIT $3",
        );
        let rows: Vec<(_, String, _, _)> =
            select.bind(now()).bind(window.before).bind(window.limit).all(&self.database).await?;
        let invitation = |(id, role, uses_left, expires_at): (_, String, _, _)| Invitation {
            id,
            role: Role::named(&role),
            uses_left,
            expires_at,
        };
        Ok(rows.into_iter().map(invitation).collect())
    }

    /// Whether there was such an invitation.
    pub(crate) async fn revoke_invitation(&self, id: i64) -> Result<bool, StoreError> {
        Ok(query("DELETE FROM invitations WHERE id = $1").bind(id).execute(&self.database).await? > 0)
    }
}
