//! Tells when two uploads are copies of each other.

use std::io::Cursor;

use fuelpit_loader::{Kind, is_clutter};
use fuelpit_sandbox::hash_of;
use zip::ZipArchive;

/// A hash that ignores the white space in Python source, and the names, dates and order of a zip's files.
pub(crate) fn likeness(file: &[u8]) -> String {
    let essence = match Kind::of(file) {
        Kind::Module => None,
        Kind::Python => {
            let source = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
            Some(source.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect())
        }
        Kind::Zip => checksums(file),
    };
    hash_of(essence.as_deref().unwrap_or(file))
}

fn checksums(file: &[u8]) -> Option<Vec<u8>> {
    let mut zip = ZipArchive::new(Cursor::new(file)).ok()?;
    let mut checksums = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).ok()?;
        let path = String::from_utf8_lossy(entry.name_raw());
        if entry.size() > 0 && !path.split(['/', '\\']).any(|part| part != "." && is_clutter(part)) {
            checksums.push(entry.crc32().to_le_bytes());
        }
    }
    checksums.sort_unstable();
    Some(checksums.concat())
}
