//! Unpacks strangers' Deflate data in bounded time and memory.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags as flags};

/// A block may be ten bits long and still take microseconds, so size alone does not bound time. Archivers write
/// thousands of bytes to a block.
pub const MAX_BLOCKS: usize = 100_000;

#[derive(Clone, Copy)]
pub enum Framing {
    /// As in a zip.
    Raw,
    /// With a header and a checksum.
    Zlib,
}

#[derive(Debug, PartialEq, Eq)]
pub enum InflateError {
    TooLarge,
    TooManyBlocks,
    Damaged,
}

/// What is left for all the streams of one file.
pub struct Room {
    pub bytes: usize,
    blocks: usize,
}

impl Room {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, blocks: MAX_BLOCKS }
    }

    pub fn inflate(&mut self, mut packed: &[u8], framing: Framing) -> Result<Vec<u8>, InflateError> {
        let header = if let Framing::Zlib = framing { flags::TINFL_FLAG_PARSE_ZLIB_HEADER } else { 0 };
        let flags = header | flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF | flags::TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY;
        let mut inflater = Box::<DecompressorOxide>::default();
        // With a byte to spare, a full buffer always means that there is too much.
        let most = self.bytes + 1;
        let (mut bytes, mut length) = (vec![0; most.min(2 * packed.len() + 64)], 0);
        loop {
            let (status, read, written) = decompress(&mut inflater, packed, &mut bytes, length, flags);
            packed = packed.get(read..).unwrap_or_default();
            length += written;
            match status {
                _ if length == most => return Err(InflateError::TooLarge),
                TINFLStatus::Done => break,
                TINFLStatus::BlockBoundary => {
                    self.blocks = self.blocks.checked_sub(1).ok_or(InflateError::TooManyBlocks)?;
                }
                TINFLStatus::HasMoreOutput if bytes.len() == most => return Err(InflateError::TooLarge),
                TINFLStatus::HasMoreOutput => {
                    let longer = most.min(2 * bytes.len());
                    bytes.reserve_exact(longer - bytes.len());
                    bytes.resize(longer, 0);
                }
                _ => return Err(InflateError::Damaged),
            }
        }
        bytes.truncate(length);
        self.bytes -= length;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};

    use super::*;
    use crate::{Rng, Seed};

    #[test]
    fn what_was_packed_comes_back_if_it_just_fits() {
        let mut rng = Rng::new(Seed(1), "deflate");
        for (length, level) in [0, 1, 64, 5000, 300_000].into_iter().flat_map(|length| [(length, 0), (length, 6)]) {
            let bytes: Vec<u8> = (0..length).map(|_| rng.below(16) as u8).collect();
            let (raw, zlib) = (compress_to_vec(&bytes, level), compress_to_vec_zlib(&bytes, level));
            let mut room = Room::new(2 * length);
            assert_eq!(room.inflate(&raw, Framing::Raw).as_ref(), Ok(&bytes));
            assert_eq!(room.inflate(&zlib, Framing::Zlib).as_ref(), Ok(&bytes));
            assert_eq!(room.inflate(&compress_to_vec(b"x", level), Framing::Raw), Err(InflateError::TooLarge));
            assert_eq!(Room::new(length).inflate(&zlib[..zlib.len() - 1], Framing::Zlib), Err(InflateError::Damaged));
        }
    }

    #[test]
    fn blocks_count_even_if_they_are_empty() {
        // By RFC 1951, an empty stored block and then a last one.
        let stream = |blocks| [[0, 0, 0, 0xff, 0xff].repeat(blocks), vec![1, 0, 0, 0xff, 0xff]].concat();
        let mut room = Room::new(0);
        assert_eq!(room.inflate(&stream(60_000), Framing::Raw), Ok(Vec::new()));
        assert_eq!(room.inflate(&stream(60_000), Framing::Raw), Err(InflateError::TooManyBlocks));
    }
}
