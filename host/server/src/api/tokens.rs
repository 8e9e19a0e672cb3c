use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::body::JsonBody;
use super::{Page, Paging};
use crate::app::App;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{CredentialKind, Token, User};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewToken {
    /// A reminder of what it is for.
    label: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct CreatedToken {
    #[serde(flatten)]
    record: Token,
    /// Shown only this once.
    token: String,
}

/// Creates an API token for the caller.
#[utoipa::path(post, path = "/tokens", security(("token" = [])), request_body = NewToken, responses((status = CREATED, body = CreatedToken)))]
pub(super) async fn create_token(
    State(app): State<App>,
    user: User,
    JsonBody(new): JsonBody<NewToken>,
) -> Result<(StatusCode, Json<CreatedToken>)> {
    let label: Name = new.label.parse().map_err(Problem::invalid)?;
    crate::quota::check_token(&app, &user).await?;
    let (record, token) = app.store.add_credential(&user, CredentialKind::Token, label.as_str()).await?;
    Ok((StatusCode::CREATED, Json(CreatedToken { record, token })))
}

/// The caller's tokens, without their secrets.
#[utoipa::path(get, path = "/tokens", security(("token" = [])), params(Paging), responses((status = OK, body = Page<Token>)))]
pub(super) async fn list_tokens(
    State(app): State<App>,
    user: User,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Token>>> {
    Ok(Json(paging.page(app.store.tokens(&user, paging.window()?).await?, |token| token.id)))
}

/// Revokes one of the caller's tokens.
#[utoipa::path(delete, path = "/tokens/{id}", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(super) async fn revoke_token(State(app): State<App>, user: User, Path(id): Path<i64>) -> Result<StatusCode> {
    let was_there = app.store.revoke_token(&user, id).await?;
    was_there.then_some(StatusCode::NO_CONTENT).ok_or_else(|| Problem::not_found(format!("you have no token {id}")))
}
