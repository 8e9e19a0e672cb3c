use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::body::JsonBody;
use crate::api::{Page, Paging};
use crate::app::App;
use crate::auth::Admin;
use crate::erasure;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{Account, AccountFilter, CredentialKind, Role, Window};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Search {
    /// Part of a name, in any case.
    pub(crate) name: Option<String>,
}

impl Search {
    pub(crate) async fn page(&self, app: &App, paging: Paging) -> Result<Page<Account>> {
        let key = self.name.as_deref().and_then(|part| Some(part.parse::<Name>().ok()?.key()));
        let filter = AccountFilter { containing: key.as_deref(), ..AccountFilter::default() };
        Ok(paging.page(app.store.accounts(filter, paging.window()?).await?, |account| account.user.id))
    }
}

/// Accounts.
#[utoipa::path(get, path = "/admin/users", security(("token" = [])), params(Search, Paging), responses((status = OK, body = Page<Account>)))]
pub(in crate::api) async fn list_users(
    State(app): State<App>,
    _: Admin,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Account>>> {
    search.page(&app, paging).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct AccountChanges {
    role: Option<Role>,
    /// A banned account cannot log in, and its sessions and tokens do not work.
    banned: Option<bool>,
}

/// Changes an account's role, or bans it or lifts its ban.
#[utoipa::path(patch, path = "/admin/users/{id}", security(("token" = [])), request_body = AccountChanges, responses((status = OK, body = Account)))]
pub(in crate::api) async fn change_user(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
    JsonBody(changes): JsonBody<AccountChanges>,
) -> Result<Json<Account>> {
    let Account { user, banned: was_banned, .. } = find_account(&app, id).await?;
    let (role, banned) = (changes.role.unwrap_or(user.role), changes.banned.unwrap_or(was_banned));
    if (role == Role::Student) != (user.role == Role::Student) {
        return Err(Problem::invalid("an account is a student's if, and only if, it was made by joining with a code"));
    }
    if (role == Role::Worker) != (user.role == Role::Worker) {
        return Err(Problem::invalid(
            "an account is a worker's if, and only if, `admin add-user --worker` has made it",
        ));
    }
    if !app.store.set_standing(&user, role, banned).await? {
        return Err(erasure::last_admin());
    }
    if role != user.role {
        app.store.audit(&admin, "user.change_role", &format!("user {id} to {}", role.as_str())).await?;
    }
    if banned != was_banned {
        app.store.audit(&admin, if banned { "user.ban" } else { "user.unban" }, &format!("user {id}")).await?;
    }
    find_account(&app, id).await.map(Json)
}

/// Deletes an account. Its code and logs go, and its results stay without its name.
#[utoipa::path(delete, path = "/admin/users/{id}", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(in crate::api) async fn delete_user(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    erasure::erase_account(&app, &find_account(&app, id).await?.user).await?;
    app.store.audit(&admin, "user.delete", &format!("user {id}")).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
pub(in crate::api) struct Link {
    /// A path on this arena, shown only this once.
    link: String,
}

/// Makes a link with which the account's owner can set a new password, once and within two days.
#[utoipa::path(post, path = "/admin/users/{id}/reset", security(("token" = [])), responses((status = CREATED, body = Link)))]
pub(in crate::api) async fn reset_user(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<(StatusCode, Json<Link>)> {
    let user = find_account(&app, id).await?.user;
    if user.role == Role::Student {
        return Err(Problem::invalid(
            "a student has no password; give them a new personal code on their competition's page",
        ));
    }
    if user.role == Role::Worker {
        return Err(Problem::invalid("a worker has no password; delete its account, and add a new one"));
    }
    let (_, secret) = app.store.add_credential(&user, CredentialKind::Reset, "").await?;
    app.store.audit(&admin, "user.reset_password", &format!("user {id}")).await?;
    // After a `#`, the secret reaches no proxy's log.
    Ok((StatusCode::CREATED, Json(Link { link: format!("/reset#{secret}") })))
}

async fn find_account(app: &App, id: i64) -> Result<Account> {
    let found =
        app.store.accounts(AccountFilter { id: Some(id), ..AccountFilter::default() }, Window::newest(1)).await?;
    found.into_iter().next().ok_or_else(|| Problem::not_found(format!("there is no account {id}")))
}
