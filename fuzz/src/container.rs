//! The outside of a replay file, as `docs/replays.md` describes it.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

const PREAMBLE: &[u8] = b"\x89FPR\x01\0";
/// An empty part after these is a journal that is withheld.
const PUBLIC_PARTS: usize = 3;

pub fn pack(parts: &[&[u8]]) -> Vec<u8> {
    let mut file = [PREAMBLE, &[parts.len() as u8]].concat();
    for (index, part) in parts.iter().enumerate() {
        let packed = if part.is_empty() && index >= PUBLIC_PARTS { Vec::new() } else { compress_to_vec_zlib(part, 0) };
        file.extend((packed.len() as u32).to_le_bytes());
        file.extend(packed);
    }
    file
}

/// The file must be sound.
pub fn unpack(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut parts, mut rest) = (Vec::new(), &file[PREAMBLE.len() + 1..]);
    while let Some((length, after)) = rest.split_first_chunk() {
        let (part, after) = after.split_at(u32::from_le_bytes(*length) as usize);
        parts.push(decompress_to_vec_zlib(part).unwrap_or_default());
        rest = after;
    }
    parts
}
