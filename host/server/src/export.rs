//! A replay and the viewer as one HTML file, which plays offline and may ask for nothing.

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

use crate::statics::gzip;

#[derive(Template)]
#[template(path = "export.html")]
struct ExportPage<'a> {
    title: &'a str,
    policy: String,
    style: String,
    script: String,
    /// The viewer's module, gzipped, in Base64.
    engine: String,
    /// In Base64.
    replay: String,
}

/// The page holds the replay file as it is, with any journals.
pub fn export_replay(title: &str, replay: &[u8]) -> String {
    let style = joined(&["tokens.css", "export.css", "viewer.css"]);
    let script = joined(&["viewer.js", "export.js"]);
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; style-src {}; base-uri 'none'; form-action 'none'",
        allowed_by_hash(&script),
        allowed_by_hash(&style),
    );
    let (engine, replay) = (BASE64_STANDARD.encode(gzip(asset("viewer_bg.wasm"))), BASE64_STANDARD.encode(replay));
    ExportPage { title, policy, style, script, engine, replay }.to_string()
}

/// Without imports, and with the line ends that a browser hashes, whichever the files were checked out with.
fn joined(names: &[&str]) -> String {
    let mut joined = String::new();
    for name in names {
        let text = String::from_utf8_lossy(asset(name));
        joined.extend(text.lines().filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]));
    }
    joined
}

fn asset(name: &str) -> &'static [u8] {
    fuelpit_assets::file(&format!("static/{name}")).expect("the build embeds the viewer's files")
}

fn allowed_by_hash(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}
