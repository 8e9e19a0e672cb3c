//! Unpacks a zip into memory. Nothing in it ever touches a disk.

use std::io::{Cursor, Read};

use fuelpit_core::deflate::{Framing, InflateError, MAX_BLOCKS, Room};
use fuelpit_core::text::{grouped, quoted};
use fuelpit_sandbox::{Files, Node, Rejection, limits};
use icu_normalizer::ComposingNormalizerBorrowed;
use zip::read::ZipFile;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use crate::clutter::{self, is_clutter};

pub(crate) const UNPACKED_BYTES: usize = 32 << 20;
pub(crate) const FILES: usize = 2000;
pub(crate) const PATH_BYTES: usize = 255;
/// Packed. This rare method's decoder cannot count blocks, so only size bounds its time.
const DEFLATE64_BYTES: u64 = 256 << 10;

pub(crate) fn unzip(file: &[u8]) -> Result<Files, Rejection> {
    if file.len() > limits::FILE_BYTES {
        return Err(Rejection::Other(format!("is larger than the limit of {} MiB, zipped", limits::FILE_BYTES >> 20)));
    }
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let wanted = list(&mut archive)?;
    if wanted.len() > FILES {
        return Err(Rejection::Limit { what: "files", found: wanted.len(), limit: FILES });
    }

    let (mut files, mut room) = (Files::default(), Room::new(UNPACKED_BYTES));
    let (mut packed_bytes, mut deflate64_bytes) = (0_u64, 0);
    for (index, path) in wanted {
        let entry = archive.by_index(index).map_err(unreadable)?;
        packed_bytes = packed_bytes.saturating_add(entry.compressed_size());
        // Data that unpacks to nothing, or that many entries share, would take any amount of time to read.
        if packed_bytes > file.len() as u64
            || entry.compressed_size() > entry.size().saturating_mul(2).saturating_add(1024)
        {
            return Err(unreadable(ZipError::InvalidArchive("its sizes do not add up".into())));
        } else if path.len() > PATH_BYTES {
            return Err(holds(&path, format_args!("a path longer than the limit of {PATH_BYTES} bytes")));
        } else if entry.is_symlink() {
            return Err(holds(&path, "which is a link; put the file itself there"));
        } else if entry.size() > room.bytes as u64 {
            return Err(too_large());
        } else if entry.compression() == CompressionMethod::Deflate64 {
            deflate64_bytes += entry.compressed_size();
            if deflate64_bytes > DEFLATE64_BYTES {
                return Err(unreadable(ZipError::UnsupportedArchive("Deflate64")));
            }
        }
        if !files.add(&path, unpack(entry, file, &mut room)?) {
            return Err(holds(&path, "and something else of the same name"));
        }
    }
    Ok(without_wrapping(files))
}

/// Its stated size may be a lie.
fn unpack(entry: ZipFile<Cursor<&[u8]>>, archive: &[u8], room: &mut Room) -> Result<Vec<u8>, Rejection> {
    let damaged = |flaw: &'static str| unreadable(ZipError::InvalidArchive(flaw.into()));
    if entry.compression() != CompressionMethod::Deflated {
        let mut content = Vec::new();
        entry.take(room.bytes as u64 + 1).read_to_end(&mut content).map_err(|error| unreadable(error.into()))?;
        room.bytes = room.bytes.checked_sub(content.len()).ok_or_else(too_large)?;
        return Ok(content);
    }
    let packed =
        entry.data_start().and_then(|start| archive.get(start as usize..)?.get(..entry.compressed_size() as usize));
    match room.inflate(packed.unwrap_or_default(), Framing::Raw) {
        Ok(content) if crc32fast::hash(&content) == entry.crc32() => Ok(content),
        // Some archivers write no data at all for an empty file.
        _ if entry.compressed_size() == 0 && entry.size() == 0 => Ok(Vec::new()),
        Ok(_) | Err(InflateError::Damaged) => Err(damaged("a checksum does not match its data")),
        Err(InflateError::TooLarge) => Err(too_large()),
        Err(InflateError::TooManyBlocks) => Err(Rejection::Other(format!(
            "is packed in more than the limit of {} blocks; zip it again",
            grouped(MAX_BLOCKS as u64)
        ))),
    }
}

fn too_large() -> Rejection {
    Rejection::Other(format!("unpacks to more than the limit of {} MiB", UNPACKED_BYTES >> 20))
}

/// The index and the path of each file that belongs to the bot.
fn list(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<(usize, String)>, Rejection> {
    let mut paths = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        // macOS writes UTF-8 without saying so, and its accents as separate characters. PowerShell writes `\`.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name().map_err(unreadable)?,
        };
        let name = ComposingNormalizerBorrowed::new_nfc().normalize(&name).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.starts_with('/') || name.get(1..3) == Some(":/") || parts.contains(&"..") {
            return Err(holds(&name, "which lies outside its folder"));
        }
        if name.ends_with('/') || parts.is_empty() || parts.iter().any(|part| is_clutter(part)) {
            continue;
        }
        if name.contains(char::is_control) {
            return Err(holds(&name, "which has a control character in its name"));
        }
        paths.push((index, parts.join("/")));
    }
    clutter::remove_marked_folders(&mut paths);
    Ok(paths)
}

/// People zip the bot's folder as often as its content, and sometimes the folder around that. A package stays.
fn without_wrapping(mut files: Files) -> Files {
    for depth in 0.. {
        let inner = match files.entries().collect::<Vec<_>>()[..] {
            [(_, Node::Folder(inner))] if depth == 0 || inner.get("__init__.py").is_none() => inner.clone(),
            _ => break,
        };
        files = inner;
    }
    files
}

fn holds(path: &str, flaw: impl std::fmt::Display) -> Rejection {
    Rejection::Other(format!("holds {}, {flaw}", quoted(path)))
}

fn unreadable(error: ZipError) -> Rejection {
    Rejection::Other(match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            "is a zip with a password; zip it without".to_owned()
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            "is a zip of an unusual kind; zip it again with the Deflate method".to_owned()
        }
        damage => format!("is a zip that is cut short or damaged ({damage}); zip or copy it again"),
    })
}
