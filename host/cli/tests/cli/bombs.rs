//! Small files that are made to take gigabytes or minutes.

use std::io::{Cursor, Write};

use miniz_oxide::deflate::compress_to_vec_zlib;
use zip::write::SimpleFileOptions;

use super::*;

impl Desk {
    /// The command dies if it takes 600 MiB or 15 seconds of CPU time. wasmtime reserves far more address space than
    /// that, so the cap is on data.
    pub(crate) fn capped(&self, arguments: &str) -> Command {
        let plain = self.command(arguments);
        let mut command = Command::new("sh");
        command.args(["-c", r#"ulimit -S -d 614400 && ulimit -S -t 15 && exec "$@""#, "sh", FUELPIT]);
        command.args(plain.get_args()).current_dir(self.0.path()).env("TOKIO_WORKER_THREADS", "2");
        command.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, file: &[u8], cause: &str) {
        self.write("file", file);
        let error = self.capped(arguments).assert().code(1).get_output().stderr.clone();
        let error = String::from_utf8(error).unwrap();
        assert!(error.contains(cause) && error.lines().count() == 1, "{error}");
    }
}

/// Twelve million empty blocks with fixed codes, four to every five bytes, and then the last.
fn empty_blocks() -> Vec<u8> {
    [[0x02, 0x08, 0x20, 0x80, 0x00].repeat(3_000_000), vec![0x03, 0x00]].concat()
}

/// A zip of one file, whose directory gives this method and size for the data.
fn zip_of(method: u8, data: &[u8], size: u32) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("bot.py", SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
    zip.write_all(data).unwrap();
    let mut zip = zip.finish().unwrap().into_inner();
    let directory = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[directory + 10] = method;
    zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

/// Deflate data for so many MiB of zeros, made without compressing them.
fn zeros(megabytes: usize) -> Vec<u8> {
    // One last block with fixed codes: a zero, "258 bytes from 1 back" again and again, and its end.
    let mut bits = vec![true, true, false];
    let mut push = |code: u32, length: u32| bits.extend((0..length).rev().map(|bit| code >> bit & 1 == 1));
    push(0x30, 8);
    (0..megabytes * 4065).for_each(|_| push(0xc5 << 5, 13));
    push(0, 7);
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |sum, &bit| sum << 1 | u8::from(bit))).collect()
}

#[test]
fn a_crafted_zip_is_refused_within_little_memory_and_time() {
    let desk = Desk::new();
    for (file, cause) in [
        (zip_of(8, &empty_blocks(), 8 << 20), "is packed in more than the limit of 100,000 blocks"),
        (zip_of(9, &empty_blocks(), 8 << 20), "zip it again with the Deflate method"),
        (zip_of(8, &zeros(700), 8 << 20), "unpacks to more than the limit of 32 MiB"),
        (zip_of(8, &zeros(1), 1 << 20), "a checksum does not match its data"),
    ] {
        desk.assert_refused("run miners file @idle", &file, cause);
    }
}

/// The golden replay of Miners, with one part replaced by this zlib stream.
fn replay_with(index: usize, stream: &[u8]) -> Vec<u8> {
    let (start, mut rest) = include_bytes!("../../../../engine/games/miners/tests/golden.fpr").split_at(7);
    let mut file = start.to_vec();
    for place in 0..start[6].into() {
        let (length, after) = rest.split_first_chunk().unwrap();
        let (part, after) = after.split_at(u32::from_le_bytes(*length) as usize);
        let part = if place == index { stream } else { part };
        file.extend([&(part.len() as u32).to_le_bytes(), part].concat());
        rest = after;
    }
    file
}

#[test]
fn a_crafted_replay_is_refused_within_little_memory_and_time() {
    let (header, spans, actions, journal) = (0, 1, 2, 3);
    let zlib = |raw: Vec<u8>| [vec![0x78, 0x01], raw].concat();
    let packed = |bytes: &[u8]| compress_to_vec_zlib(bytes, 1);
    let settings = format!(r#"{{"settings": {{"a": [{}0]}}}}"#, r#"{"":0},"#.repeat(1_500_000));
    let notes = format!(r#"{{"fuel": {{"gaps": [], "used": []}}, "notes": [{}{{}}]}}"#, "{},".repeat(12_000_000));
    // A list of 2^26 orders.
    let orders = [vec![0x80, 0x80, 0x80, 0x20], vec![0; 2 << 20]].concat();
    let desk = Desk::new();
    for (part, stream, cause) in [
        (actions, zlib(zeros(700)), "larger than the limit of 256 MiB, unpacked"),
        (spans, zlib(zeros(2)), "larger than the limit"),
        (actions, zlib(empty_blocks()), "it is packed in more blocks than any replay needs"),
        (header, packed(settings.as_bytes()), "it has more settings than any game"),
        (journal, packed(notes.as_bytes()), "hold more than the limit of 12 million values"),
        (actions, packed(&orders), "an action cannot be read"),
    ] {
        desk.assert_refused("verify file", &replay_with(part, &stream), cause);
    }
}
