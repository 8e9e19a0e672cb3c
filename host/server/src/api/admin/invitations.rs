use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::body::JsonBody;
use crate::api::{Page, Paging};
use crate::app::App;
use crate::auth::Admin;
use crate::problem::{Problem, Result};
use crate::store::{Invitation, Role};

#[derive(Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::api) struct NewInvitation {
    role: Role,
    /// How many accounts it can make.
    uses: u32,
    /// How long it lasts.
    days: u32,
}

impl Default for NewInvitation {
    fn default() -> Self {
        Self { role: Role::User, uses: 1, days: 14 }
    }
}

#[derive(Serialize, ToSchema)]
pub(in crate::api) struct CreatedInvitation {
    #[serde(flatten)]
    record: Invitation,
    /// A path on this arena, shown only this once.
    link: String,
}

/// After a `#`, the secret reaches no proxy's log.
pub(crate) fn invitation_link(secret: &str) -> String {
    format!("/welcome#{secret}")
}

/// Makes a link with which people can sign up.
#[utoipa::path(post, path = "/admin/invitations", security(("token" = [])), request_body = NewInvitation, responses((status = CREATED, body = CreatedInvitation)))]
pub(in crate::api) async fn invite(
    State(app): State<App>,
    Admin(admin): Admin,
    JsonBody(NewInvitation { role, uses, days }): JsonBody<NewInvitation>,
) -> Result<(StatusCode, Json<CreatedInvitation>)> {
    if role == Role::Worker {
        return Err(Problem::invalid(
            "a worker needs no invitation; add it with `fuelpit admin add-user NAME --worker`",
        ));
    }
    if role == Role::Student {
        return Err(Problem::invalid("students need no invitation: they join with their competition's code"));
    } else if !(1..=100_000).contains(&uses) || !(1..=365).contains(&days) {
        return Err(Problem::invalid("an invitation has from 1 to 100,000 uses, and lasts from 1 to 365 days"));
    }
    let (record, secret) = app.store.invite(Some(&admin), role, uses, days).await?;
    let subject = format!("invitation {}, for {uses} as {}", record.id, role.as_str());
    app.store.audit(&admin, "invitation.create", &subject).await?;
    Ok((StatusCode::CREATED, Json(CreatedInvitation { record, link: invitation_link(&secret) })))
}

/// The invitations that can still be used, without their links.
#[utoipa::path(get, path = "/admin/invitations", security(("token" = [])), params(Paging), responses((status = OK, body = Page<Invitation>)))]
pub(in crate::api) async fn list_invitations(
    State(app): State<App>,
    _: Admin,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Invitation>>> {
    Ok(Json(paging.page(app.store.invitations(paging.window()?).await?, |invitation| invitation.id)))
}

/// Withdraws an invitation.
#[utoipa::path(delete, path = "/admin/invitations/{id}", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(in crate::api) async fn revoke_invitation(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    if !app.store.revoke_invitation(id).await? {
        return Err(Problem::not_found(format!("there is no invitation {id}")));
    }
    app.store.audit(&admin, "invitation.revoke", &format!("invitation {id}")).await?;
    Ok(StatusCode::NO_CONTENT)
}
