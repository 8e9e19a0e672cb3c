use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;

use crate::api::{Page, Paging};
use crate::app::App;
use crate::auth::Admin;
use crate::problem::{Problem, Result};
use crate::store::{Quarantine, Worker};

/// The servers and workers that are running now.
#[utoipa::path(get, path = "/admin/workers", security(("token" = [])), params(Paging), responses((status = OK, body = Page<Worker>)))]
pub(in crate::api) async fn list_workers(
    State(app): State<App>,
    _: Admin,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Worker>>> {
    Ok(Json(paging.page(app.store.workers(paging.window()?).await?, |worker| worker.id)))
}

/// The workers' accounts that have sent a false result.
#[utoipa::path(get, path = "/admin/quarantines", security(("token" = [])), params(Paging), responses((status = OK, body = Page<Quarantine>)))]
pub(in crate::api) async fn list_quarantines(
    State(app): State<App>,
    _: Admin,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Quarantine>>> {
    Ok(Json(paging.page(app.store.quarantines(paging.window()?).await?, |quarantine| quarantine.account_id)))
}

/// Lets the workers of the account with this id start again. Its old matches are still played again.
#[utoipa::path(delete, path = "/admin/quarantines/{id}", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(in crate::api) async fn lift_quarantine(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    if !app.store.lift_quarantine(id).await? {
        return Err(Problem::not_found(format!("account {id} is not in quarantine")));
    }
    app.store.audit(&admin, "quarantine.lift", &format!("user {id}")).await?;
    Ok(StatusCode::NO_CONTENT)
}
