use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::ToSchema;

use super::body::JsonBody;
use crate::access::forbidden;
use crate::app::App;
use crate::client::Client;
use crate::code::Code;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{CredentialKind, Redeemed, Role, SignUp, User};
use crate::{auth, erasure, password};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewAccount {
    name: String,
    password: String,
    /// What follows the `#` in an invitation's link.
    invitation: Option<String>,
}

/// Creates an account and logs in to it with a cookie.
#[utoipa::path(post, path = "/users", request_body = NewAccount, responses((status = CREATED, body = User)))]
pub(super) async fn sign_up(
    State(app): State<App>,
    client: Client,
    JsonBody(new): JsonBody<NewAccount>,
) -> Result<impl IntoResponse> {
    let name: Name = new.name.parse().map_err(Problem::invalid)?;
    let refuse = |detail| Err(forbidden(detail));
    let mode = app.store.policy().await?.sign_up;
    let hash = password::hash(&app, &client, Action::SignUp, new.password);
    let user = match (new.invitation, mode) {
        (None, SignUp::Invitation) => return refuse("a new account here needs an invitation from an admin"),
        (None, SignUp::Closed) => return refuse("this arena takes no new accounts"),
        (None, SignUp::Open) => app.store.add_user(&name, Some(&hash.await?), Role::User).await?,
        (Some(secret), _) => {
            match app.store.redeem(secret.trim(), mode == SignUp::Closed, &name, &hash.await?).await? {
                Redeemed::Account(user) => Some(user),
                Redeemed::NameTaken => None,
                Redeemed::NotValid => {
                    return refuse("this link has been used, has expired or was withdrawn; ask for a new one");
                }
            }
        }
    };
    let user = user.ok_or_else(|| Problem::conflict(format!("the name {name} is taken")))?;
    if user.role != Role::User {
        app.store.audit(&user, "user.accept_invitation", &format!("as {}", user.role.as_str())).await?;
    }
    start_session(&app, &client, user).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Login {
    name: String,
    password: String,
}

/// Logs in with a cookie, for 30 days. One of the account's API tokens will do as its password.
#[utoipa::path(post, path = "/session", request_body = Login, responses((status = CREATED, body = User)))]
pub(super) async fn log_in(
    State(app): State<App>,
    client: Client,
    JsonBody(login): JsonBody<Login>,
) -> Result<impl IntoResponse> {
    let user = password::holder(&app, &client, &login.name, login.password).await?;
    start_session(
        &app,
        &client,
        user.ok_or_else(|| auth::unauthorized("that name and password do not match an account"))?,
    )
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PersonalCode {
    code: String,
}

/// Logs a student in with a cookie, by personal code.
#[utoipa::path(post, path = "/session/code", request_body = PersonalCode, responses((status = CREATED, body = User)))]
pub(super) async fn resume(
    State(app): State<App>,
    client: Client,
    JsonBody(body): JsonBody<PersonalCode>,
) -> Result<impl IntoResponse> {
    app.rates.charge_address(Action::Code, &client)?;
    let student = app.store.holder_of(CredentialKind::PersonalCode, Code::typed(&body.code).as_str()).await?;
    let refusal = || auth::unauthorized("that is nobody's personal code; your teacher can give you a new one");
    start_session(&app, &client, student.ok_or_else(refusal)?).await
}

/// Ends the cookie's session.
#[utoipa::path(delete, path = "/session", responses((status = NO_CONTENT)))]
pub(super) async fn log_out(State(app): State<App>, client: Client, headers: HeaderMap) -> Result<impl IntoResponse> {
    if let Some(secret) = auth::session(&headers, &client) {
        app.store.end_session(&secret).await?;
    }
    Ok((StatusCode::NO_CONTENT, auth::set_session(None, &client)))
}

/// The caller's account.
#[utoipa::path(get, path = "/me", security(("token" = [])), responses((status = OK, body = User)))]
pub(super) async fn show_me(user: User) -> Json<User> {
    Json(user)
}

/// Deletes the caller's account. Its code and logs go, and its results stay without its name.
#[utoipa::path(delete, path = "/me", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(super) async fn delete_me(State(app): State<App>, client: Client, user: User) -> Result<impl IntoResponse> {
    erasure::erase_account(&app, &user).await?;
    app.store.audit(&user, "user.delete", &format!("user {}", user.id)).await?;
    Ok((StatusCode::NO_CONTENT, auth::set_session(None, &client)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewPassword {
    password: String,
    /// The caller's present password.
    current: Option<String>,
    /// Or else what follows the `#` in a reset link.
    reset: Option<String>,
}

/// Sets a password, ends the account's sessions and tokens, and logs in with a cookie.
#[utoipa::path(post, path = "/password", request_body = NewPassword, responses((status = CREATED, body = User)))]
pub(super) async fn set_password(
    State(app): State<App>,
    client: Client,
    caller: Option<User>,
    JsonBody(new): JsonBody<NewPassword>,
) -> Result<impl IntoResponse> {
    let hash = password::hash(&app, &client, Action::NewPassword, new.password).await?;
    let user = match (new.reset, caller) {
        (Some(secret), _) => {
            let holder = app.store.use_up(CredentialKind::Reset, secret.trim()).await?;
            holder.ok_or_else(|| forbidden("this link has been used or has expired; ask an admin for a new one"))?
        }
        (None, Some(caller)) => {
            let holder = password::holder(&app, &client, &caller.name, new.current.unwrap_or_default()).await?;
            let holder = holder.filter(|holder| holder.id == caller.id && holder.role != Role::Student);
            holder.ok_or_else(|| forbidden("that is not your present password"))?
        }
        (None, None) => return Err(auth::unauthorized("log in first, or ask an admin for a reset link")),
    };
    app.store.set_password(&user, &hash).await?;
    start_session(&app, &client, user).await
}

async fn start_session(app: &App, client: &Client, user: User) -> Result<impl IntoResponse + use<>> {
    Ok((StatusCode::CREATED, auth::start_session(app, &user, client).await?, Json(user)))
}
