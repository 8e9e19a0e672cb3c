//! What the build script has embedded, unpacked.

use std::io::{self, Read};

use fuelpit_sandbox::Files;
use ruzstd::decoding::StreamingDecoder;

include!(concat!(env!("OUT_DIR"), "/ingredients.rs"));

const LICENCE: &str = "LICENSE.txt";
/// They need a screen, a terminal or a package index.
const LEFT_OUT: [&str; 6] = ["ensurepip/", "idlelib/", "tkinter/", "turtle.py", "turtledemo/", "venv/"];

fn decompress(compressed: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    StreamingDecoder::new(compressed).map_err(io::Error::other)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// In the order of linking: ours is first, so that its functions replace the C library's.
pub(crate) fn libraries() -> io::Result<Vec<Vec<u8>>> {
    let ours = [include_str!("system.wat"), include_str!("bridge.wat")];
    let ours = ours.into_iter().map(|text| wat::parse_str(text).map_err(io::Error::other));
    ours.chain(LIBRARIES.iter().copied().map(decompress)).collect()
}

/// The source of the standard library, and of our package.
pub(crate) fn modules() -> io::Result<Files> {
    let mut files = from_standard_library(|path| {
        path.ends_with(".py") && !LEFT_OUT.iter().any(|unwanted| path.starts_with(unwanted))
    })?;
    for (path, source) in PACKAGE {
        files.add(path, *source);
    }
    Ok(files)
}

/// The notice that every copy of CPython must carry.
pub fn licence() -> io::Result<String> {
    let files = from_standard_library(|path| path == LICENCE)?;
    Ok(files.walk().into_iter().map(|(_, text)| String::from_utf8_lossy(text)).collect())
}

fn from_standard_library(is_wanted: impl Fn(&str) -> bool) -> io::Result<Files> {
    let archive = decompress(STANDARD_LIBRARY)?;
    let mut files = Files::default();
    for entry in tar::Archive::new(&archive[..]).entries()? {
        let mut entry = entry?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
        if is_wanted(&path) {
            let mut content = Vec::new();
            entry.read_to_end(&mut content)?;
            files.add(&path, content);
        }
    }
    Ok(files)
}
