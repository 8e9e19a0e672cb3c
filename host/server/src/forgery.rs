//! Refuses what another site's page asks a visitor's browser to do here.

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::csrf::CsrfLayer;

use crate::hosting::PublicUrl;
use crate::problem::{Problem, Result};

pub(crate) fn refusal() -> Problem {
    Problem::new(StatusCode::FORBIDDEN, "this request came from another site's page, so it was refused")
}

/// Goes by `Sec-Fetch-Site`. Browsers leave that out over plain HTTP, and then `Origin` must be the `Host`, or the
/// public URL, since a proxy may have changed `Host`. A request with neither header is not a browser's.
pub(crate) fn check_changes(public_url: Option<&PublicUrl>) -> CsrfLayer {
    let trusting = public_url.and_then(|url| CsrfLayer::new().add_trusted_origin(url.to_string()).ok());
    trusting.unwrap_or_default()
}

/// The same for a WebSocket, which opens with a GET, so that [`CsrfLayer`] lets it through.
pub(crate) async fn check_upgrades(
    State(public_url): State<Option<PublicUrl>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let headers = request.headers();
    if let Some(origin) = headers.get(header::ORIGIN).filter(|_| headers.contains_key(header::UPGRADE)) {
        let origin = origin.to_str().unwrap_or_default();
        let is_host = |(_, host): (&str, &str)| headers.get(header::HOST).is_some_and(|asked| asked == host);
        if !origin.split_once("://").is_some_and(is_host) && public_url.is_none_or(|url| url.to_string() != origin) {
            return Err(refusal());
        }
    }
    Ok(next.run(request).await)
}
