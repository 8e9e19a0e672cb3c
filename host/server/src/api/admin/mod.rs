//! What only an admin may do. Each change goes into the audit log.

pub(super) mod announcements;
pub(super) mod invitations;
pub(super) mod policy;
pub(super) mod suspensions;
pub(super) mod users;
pub(super) mod workers;

use axum::Json;
use axum::extract::{Query, State};

use super::{Page, Paging};
use crate::app::App;
use crate::auth::Admin;
use crate::problem::Result;
use crate::store::AuditEntry;

/// What admins and organisers have done.
#[utoipa::path(get, path = "/admin/audit", security(("token" = [])), params(Paging), responses((status = OK, body = Page<AuditEntry>)))]
pub(super) async fn list_audit(
    State(app): State<App>,
    _: Admin,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<AuditEntry>>> {
    Ok(Json(paging.page(app.store.audit_log(paging.window()?).await?, |entry| entry.id)))
}
