//! The embedded files. What is worked out from one is kept, and not done again for each of a class of students.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{LazyLock, OnceLock};

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::app::blocking;
use crate::problem::Result;

/// Pictures and fonts are compressed already.
const WORTH_COMPRESSING: [&str; 4] = [".css", ".js", ".svg", ".wasm"];

static FILES: LazyLock<BTreeMap<&str, File>> = LazyLock::new(|| {
    let file = |bytes| File { bytes, tag: OnceLock::new(), gzipped: OnceLock::new() };
    fuelpit_assets::files_under("").map(|(path, bytes)| (path, file(bytes))).collect()
});

struct File {
    bytes: &'static [u8],
    tag: OnceLock<String>,
    gzipped: OnceLock<Vec<u8>>,
}

impl File {
    fn tag(&self) -> &str {
        self.tag.get_or_init(|| format!("W/\"{}\"", hex::encode(&Sha256::digest(self.bytes)[..12])))
    }

    fn gzipped(&self) -> &[u8] {
        self.gzipped.get_or_init(|| gzip(self.bytes))
    }
}

pub(crate) async fn file(Path(path): Path<String>, request: HeaderMap) -> Result<Response> {
    let path = format!("static/{path}");
    let response = embedded(&path, &request);
    let is_wanted = response.status() == StatusCode::OK && accepts_gzip(&request);
    let is_worth_it = WORTH_COMPRESSING.iter().any(|ending| path.ends_with(ending));
    let Some(file) = FILES.get(path.as_str()).filter(|_| is_wanted && is_worth_it) else { return Ok(response) };
    let body = match file.gzipped.get() {
        Some(body) => body.as_slice(),
        None => blocking(move || Ok(file.gzipped())).await?,
    };
    let encoding = [(header::CONTENT_ENCODING, "gzip"), (header::VARY, "accept-encoding")];
    Ok((response.into_parts().0, encoding, body).into_response())
}

/// Prepares the viewer on a thread of its own, so that it is ready when a browser that is starting asks for it.
pub(crate) fn prepare_viewer() {
    std::thread::spawn(|| FILES.get("static/viewer_bg.wasm").map(|file| (file.tag(), file.gzipped())));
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
    let Some(file) = FILES.get(path) else { return StatusCode::NOT_FOUND.into_response() };
    let headers =
        [(header::CONTENT_TYPE, content_type(path)), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, file.tag())];
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| known == file.tag()) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, file.bytes).into_response()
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
