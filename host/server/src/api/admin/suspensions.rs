use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;

use crate::api::{Page, Paging};
use crate::app::App;
use crate::auth::Admin;
use crate::problem::{Problem, Result};
use crate::store::Suspension;

/// The bots that may not play, because their matches kept crashing or stalling the server's processes.
#[utoipa::path(get, path = "/admin/suspensions", security(("token" = [])), params(Paging), responses((status = OK, body = Page<Suspension>)))]
pub(in crate::api) async fn list_suspensions(
    State(app): State<App>,
    _: Admin,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Suspension>>> {
    Ok(Json(paging.page(app.store.suspensions(paging.window()?).await?, |suspension| suspension.id)))
}

/// Lets a bot play again. What it has forfeited stays forfeited.
#[utoipa::path(delete, path = "/admin/suspensions/{id}", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(in crate::api) async fn lift_suspension(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    let hash = app.store.lift_suspension(id).await?;
    let hash = hash.ok_or_else(|| Problem::not_found(format!("there is no suspension {id}")))?;
    app.store.audit(&admin, "suspension.lift", &format!("suspension {id}")).await?;
    app.standing_changed(&hash).await?;
    Ok(StatusCode::NO_CONTENT)
}
