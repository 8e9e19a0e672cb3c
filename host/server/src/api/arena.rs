//! How people reach this arena.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{SignUp, User};

#[derive(Serialize, ToSchema)]
pub(super) struct ArenaFacts {
    sign_up: SignUp,
    /// Under `serve --lan` or `--public-url`, where other machines find it, such as `http://192.168.1.20:8080`.
    lan_address: Option<String>,
}

/// What a page needs to make a link that works for other people.
#[utoipa::path(get, path = "/arena", responses((status = OK, body = ArenaFacts)))]
pub(super) async fn show_arena(State(app): State<App>) -> Result<Json<ArenaFacts>> {
    Ok(Json(ArenaFacts { sign_up: app.store.policy().await?.sign_up, lan_address: app.hosting.address_for_links() }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Encoded {
    /// Up to 300 bytes.
    url: String,
}

/// A link as a QR code, to show on a projector.
#[utoipa::path(get, path = "/qr", security(("token" = [])), params(Encoded), responses((status = OK, content_type = "image/svg+xml")))]
pub(super) async fn show_qr_code(_: User, Query(Encoded { url }): Query<Encoded>) -> Result<impl IntoResponse> {
    let code = Some(url).filter(|url| url.len() <= 300).and_then(|url| QrCode::new(url).ok());
    let code = code.ok_or_else(|| Problem::invalid("the link is longer than the limit of 300 bytes"))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()))
}
