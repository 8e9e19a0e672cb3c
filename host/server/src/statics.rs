use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

pub(crate) async fn file(Path(path): Path<String>, request: HeaderMap) -> Response {
    embedded(&format!("static/{path}"), &request)
}

/// Browsers may keep the file, but ask each time whether it still holds, so an upgrade never mixes old and new ones.
pub(crate) fn embedded(path: &str, request: &HeaderMap) -> Response {
    let Some(bytes) = fuelpit_assets::file(path) else { return StatusCode::NOT_FOUND.into_response() };
    let tag = format!("W/\"{}\"", hex::encode(&Sha256::digest(bytes)[..12]));
    let headers =
        [(header::CONTENT_TYPE, content_type(path)), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, bytes).into_response()
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        Some("jpg") => "image/jpeg",
        _ => crate::api::BINARY,
    }
}
