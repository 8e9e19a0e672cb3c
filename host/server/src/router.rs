//! Every route, and the layers round them.

use axum::Router;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::predicate::NotForContentType;
use tower_http::compression::{CompressionLayer, DefaultPredicate, Predicate};

use crate::app::App;
use crate::client::Client;
use crate::hosting::Hosting;
use crate::pages::league;
use crate::problem::{self, Problem};
use crate::{api, forgery, metrics, net, pages, statics};

/// Nothing inline and nothing from another host, so users' text cannot become code even if a page slips.
pub(crate) const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'none'; object-src 'none'";

pub(crate) fn routes(app: App) -> Router {
    let routes = Router::new()
        .route("/", get(pages::home))
        .route("/games/{game}", get(pages::game))
        .route("/games/{game}/house/{file}", get(pages::house_bot_file))
        .route("/workbench", get(pages::workbench))
        .route("/vgdl", get(pages::studio))
        .route("/upload", get(pages::upload))
        .route("/bots/{id}", get(pages::bot))
        .route("/matches", get(pages::match_list))
        .route("/matches/{id}", get(pages::watch))
        .route("/matches/{id}/embed", get(pages::embed))
        .route("/watch", get(pages::open_replay))
        .route("/play", get(pages::play))
        .route("/tables/{id}", get(pages::table))
        .route("/account", get(pages::account))
        .route("/welcome", get(pages::welcome))
        .route("/reset", get(pages::reset))
        .route("/admin", get(pages::admin::arena))
        .route("/admin/users", get(pages::admin::users))
        .route("/admin/health", get(pages::admin::health))
        .route("/admin/audit", get(pages::admin::audit))
        .route("/docs", get(Redirect::to("/docs/README.md")))
        .route("/docs/{*path}", get(pages::doc))
        .route("/healthz", get(metrics::check_health))
        .route("/metrics", get(metrics::show_metrics))
        .merge(competition_pages())
        .merge(api::router());
    routes.with_state(app)
}

fn competition_pages() -> Router<App> {
    Router::new()
        .route("/join", get(league::join))
        .route("/competitions", get(league::competitions))
        .route("/competitions/new", get(league::new))
        .route("/competitions/{id}", get(league::overview))
        .route("/competitions/{id}/edit", get(league::edit))
        .route("/competitions/{id}/invite", get(league::invite))
        .route("/competitions/{id}/manage", get(league::manage))
        .route("/competitions/{id}/matches", get(league::matches))
        .route("/competitions/{id}/settings/{key}", get(league::setting_file))
        .route("/entrants/{id}", get(league::entrant))
        .route("/tournaments/{id}", get(league::tournament))
        .route("/tournaments/{id}/projector", get(league::projector))
}

/// Adds the static files and the layers that every response goes through, innermost first.
pub(crate) fn finish(routes: Router, hosting: &Hosting) -> Router {
    // Replays are compressed already.
    let worth_compressing = DefaultPredicate::new().and(NotForContentType::const_new(api::BINARY));
    routes
        .route("/static/{*path}", get(statics::file))
        .layer(CatchPanicLayer::custom(|_| Problem::internal("a handler panicked").into_response()))
        .layer(forgery::check_changes(hosting.public_url.as_ref()))
        .layer(from_fn_with_state(hosting.public_url.clone(), forgery::check_upgrades))
        .layer(map_response(add_https_headers))
        .layer(from_fn(net::admit))
        .layer(map_response(problem::present))
        .layer(map_response(add_headers))
        .layer(CompressionLayer::new().compress_when(worth_compressing))
}

async fn add_headers(mut response: Response) -> Response {
    let defaults = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (HeaderName::from_static("permissions-policy"), "camera=(), geolocation=(), microphone=()"),
        // Most answers depend on who asks, and classroom computers are shared.
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in defaults {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Browsers ignore these over plain HTTP, or complain of them.
async fn add_https_headers(client: Client, mut response: Response) -> Response {
    if client.uses_https {
        let headers = response.headers_mut();
        headers.insert(header::STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
        headers.insert("cross-origin-opener-policy", HeaderValue::from_static("same-origin"));
    }
    response
}
