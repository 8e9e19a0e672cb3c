use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::app::blocking;
use crate::problem::Result;

/// A file this large is compressed once and kept, not again for each of a class of students.
const LARGE_BYTES: usize = 64 << 10;

static GZIPPED: Mutex<BTreeMap<String, Arc<OnceLock<Bytes>>>> = Mutex::new(BTreeMap::new());

pub(crate) async fn file(Path(path): Path<String>, request: HeaderMap) -> Result<Response> {
    let path = format!("static/{path}");
    let response = embedded(&path, &request);
    let is_wanted = response.status() == StatusCode::OK && accepts_gzip(&request);
    let is_code = [".wasm", ".js"].iter().any(|ending| path.ends_with(ending));
    let Some(bytes) = fuelpit_assets::file(&path).filter(|bytes| is_wanted && is_code && bytes.len() > LARGE_BYTES)
    else {
        return Ok(response);
    };
    let body = blocking(move || Ok(gzipped(path, bytes))).await?;
    let encoding = [(header::CONTENT_ENCODING, "gzip"), (header::VARY, "accept-encoding")];
    Ok((response.into_parts().0, encoding, body).into_response())
}

/// Compresses the viewer on a thread of its own, so that it is ready when a browser that is starting asks for it.
pub(crate) fn prepare_viewer() {
    const PATH: &str = "static/viewer_bg.wasm";
    std::thread::spawn(|| fuelpit_assets::file(PATH).map(|bytes| gzipped(PATH.into(), bytes)));
}

fn gzipped(path: String, bytes: &[u8]) -> Bytes {
    let slot = GZIPPED.lock().unwrap_or_else(PoisonError::into_inner).entry(path).or_default().clone();
    slot.get_or_init(|| gzip(bytes).into()).clone()
}

/// As browsers ask. The compression layer understands any other way of asking.
fn accepts_gzip(request: &HeaderMap) -> bool {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|names| names.split(',').any(|name| name.trim() == "gzip"))
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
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
