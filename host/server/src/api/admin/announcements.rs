use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use fuelpit_core::text::inert;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::body::JsonBody;
use crate::api::{Page, Paging};
use crate::app::App;
use crate::auth::Admin;
use crate::problem::{Problem, Result};
use crate::store::Announcement;

const LONGEST: usize = 1000;

/// The announcements, which anyone may read.
#[utoipa::path(get, path = "/announcements", params(Paging), responses((status = OK, body = Page<Announcement>)))]
pub(in crate::api) async fn list_announcements(
    State(app): State<App>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Announcement>>> {
    Ok(Json(paging.page(app.store.announcements(paging.window()?).await?, |announcement| announcement.id)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::api) struct NewAnnouncement {
    /// Up to 1,000 characters.
    text: String,
}

/// Shows a text on every page.
#[utoipa::path(post, path = "/announcements", security(("token" = [])), request_body = NewAnnouncement, responses((status = CREATED, body = Announcement)))]
pub(in crate::api) async fn announce(
    State(app): State<App>,
    Admin(admin): Admin,
    JsonBody(new): JsonBody<NewAnnouncement>,
) -> Result<(StatusCode, Json<Announcement>)> {
    let text = inert(new.text.replace("\r\n", "\n").trim());
    if !(1..=LONGEST).contains(&text.chars().count()) {
        return Err(Problem::invalid("an announcement has from 1 to 1,000 characters"));
    }
    let announcement = app.store.announce(text).await?;
    app.store.audit(&admin, "announcement.create", &format!("announcement {}", announcement.id)).await?;
    Ok((StatusCode::CREATED, Json(announcement)))
}

/// Takes an announcement down.
#[utoipa::path(delete, path = "/announcements/{id}", security(("token" = [])), responses((status = NO_CONTENT)))]
pub(in crate::api) async fn withdraw_announcement(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<StatusCode> {
    if !app.store.withdraw_announcement(id).await? {
        return Err(Problem::not_found(format!("there is no announcement {id}")));
    }
    app.store.audit(&admin, "announcement.delete", &format!("announcement {id}")).await?;
    Ok(StatusCode::NO_CONTENT)
}
