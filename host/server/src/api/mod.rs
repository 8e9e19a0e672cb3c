//! `/api/v1`, a file for each resource. The pages make their changes through it too.

mod accounts;
mod body;
mod bots;
mod games;
mod matches;
mod openapi;
mod paging;
mod tokens;

use axum::Router;
use axum::http::{HeaderName, header};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use self::bots::find_bot;
pub use self::games::GameSummary;
pub(crate) use self::matches::match_for;
pub(crate) use self::openapi::result_schema;
pub(crate) use self::paging::{Page, Paging};
use crate::app::App;

pub(crate) const BINARY: &str = "application/octet-stream";

pub(crate) fn router() -> Router<App> {
    let resources = OpenApiRouter::new()
        .routes(routes!(accounts::sign_up))
        .routes(routes!(accounts::log_in, accounts::log_out))
        .routes(routes!(accounts::resume))
        .routes(routes!(accounts::show_me))
        .routes(routes!(tokens::create_token, tokens::list_tokens))
        .routes(routes!(tokens::revoke_token))
        .routes(routes!(games::list_games))
        .routes(routes!(bots::upload_bot, bots::list_bots))
        .routes(routes!(bots::show_bot))
        .routes(routes!(bots::download_bot))
        .routes(routes!(matches::create_match, matches::list_matches))
        .routes(routes!(matches::show_match))
        .routes(routes!(matches::download_replay));
    let (router, paths) = OpenApiRouter::new().nest("/api/v1", resources).split_for_parts();
    router.route("/api/v1/openapi.json", axum::routing::get(axum::Json(openapi::document(&paths))))
}

/// The headers of a download. The name must be ours, not a user's.
pub(crate) fn attachment(file_name: &str) -> [(HeaderName, String); 2] {
    [
        (header::CONTENT_TYPE, BINARY.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file_name}\"")),
    ]
}
