use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::ToSchema;

use super::body::JsonBody;
use crate::app::App;
use crate::auth;
use crate::code::Code;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{CredentialKind, User};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Login {
    name: String,
    password: String,
}

/// Creates an account and logs in to it with a cookie.
#[utoipa::path(post, path = "/users", request_body = Login, responses((status = CREATED, body = User)))]
pub(super) async fn sign_up(State(app): State<App>, JsonBody(login): JsonBody<Login>) -> Result<impl IntoResponse> {
    let name: Name = login.name.parse().map_err(Problem::invalid)?;
    if !(8..=256).contains(&login.password.chars().count()) {
        return Err(Problem::invalid("a password must have from 8 to 256 characters"));
    }
    let hash = move || Argon2::default().hash_password(login.password.as_bytes()).map_err(Problem::internal);
    let hash = app.password_hashes.run(hash).await?.to_string();
    let user = app.store.add_user(&name, Some(&hash), false).await?;
    let user = user.ok_or_else(|| Problem::new(StatusCode::CONFLICT, format!("the name {name} is taken")))?;
    start_session(&app, user).await
}

/// Logs in with a cookie, for 30 days. One of the account's API tokens will do as its password.
#[utoipa::path(post, path = "/session", request_body = Login, responses((status = CREATED, body = User)))]
pub(super) async fn log_in(State(app): State<App>, JsonBody(login): JsonBody<Login>) -> Result<impl IntoResponse> {
    let refusal = || auth::unauthorized("that name and password do not match an account");
    let name: Name = login.name.parse().map_err(|_| refusal())?;
    // An account from `admin add-user` has nothing else.
    let holder = app.store.holder_of(CredentialKind::Token, login.password.trim()).await?;
    if let Some(user) = holder.filter(|user| user.name.parse().is_ok_and(|known: Name| known.key() == name.key())) {
        return start_session(&app, user).await;
    }
    let (user, hash) = app.store.user_with_password(&name).await?.ok_or_else(refusal)?;
    let verify = move || {
        let hash = PasswordHash::new(&hash).map_err(Problem::internal)?;
        Argon2::default().verify_password(login.password.as_bytes(), &hash).map_err(|_| refusal())
    };
    app.password_hashes.run(verify).await?;
    start_session(&app, user).await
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
    JsonBody(body): JsonBody<PersonalCode>,
) -> Result<impl IntoResponse> {
    let student = app.store.holder_of(CredentialKind::PersonalCode, Code::typed(&body.code).as_str()).await?;
    let refusal = || auth::unauthorized("that is nobody's personal code; your teacher can give you a new one");
    start_session(&app, student.ok_or_else(refusal)?).await
}

/// Ends the cookie's session.
#[utoipa::path(delete, path = "/session", responses((status = NO_CONTENT)))]
pub(super) async fn log_out(State(app): State<App>, headers: HeaderMap) -> Result<impl IntoResponse> {
    if let Some(secret) = auth::session(&headers) {
        app.store.end_session(&secret).await?;
    }
    Ok((StatusCode::NO_CONTENT, auth::set_session(None)))
}

/// The caller's account.
#[utoipa::path(get, path = "/me", security(("token" = [])), responses((status = OK, body = User)))]
pub(super) async fn show_me(user: User) -> Json<User> {
    Json(user)
}

async fn start_session(app: &App, user: User) -> Result<impl IntoResponse + use<>> {
    Ok((StatusCode::CREATED, auth::start_session(app, &user).await?, Json(user)))
}
