//! Edits to words, numbers and lines. Most edits to bytes leave a text that is refused at once, and these get further.

use std::ops::Range;
use std::sync::LazyLock;

use fuelpit_core::{Rng, Seed};

use crate::golden::game_folder;

const EDGES: [&str; 22] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "0.001",
    "-0.0",
    "20",
    "64",
    "100",
    "200",
    "255",
    "256",
    "1000",
    "10000",
    "65536",
    "1000000",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e308",
];

/// The words that the VGDL reader knows, of which the built-in games use few.
static VGDL_WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let files = std::fs::read_dir(game_folder("vgdl").join("src/text")).unwrap();
    let source: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    source.split('"').filter(|text| !text.is_empty() && text.bytes().all(is_of_word)).map(str::to_owned).collect()
});

/// As libFuzzer's `LLVMFuzzerCustomMutator`.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::new(Seed(seed.into()), "mutation");
    let Some(edited) = edit(&data[..size], &mut rng).filter(|edited| edited.len() <= most) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    };
    data[..edited.len()].copy_from_slice(&edited);
    edited.len()
}

fn edit(text: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (words, lines) = (runs(text, is_of_word), runs(text, |byte| byte != b'\n'));
    let numbers: Vec<_> = words.iter().filter(|word| text[word.end - 1].is_ascii_digit()).cloned().collect();
    let is_vgdl = text.windows(9).any(|word| word == b"SpriteSet");
    let word = |rng: &mut Rng| match rng.below(3) {
        0 if is_vgdl => Some(rng.pick(&VGDL_WORDS)?.as_bytes()),
        _ => Some(&text[rng.pick(&words)?.clone()]),
    };
    let (place, new) = match rng.below(8) {
        0 | 1 => (rng.pick(&numbers)?.clone(), rng.pick(&EDGES)?.as_bytes().to_vec()),
        2 | 3 => (rng.pick(&words)?.clone(), word(rng)?.to_vec()),
        4 => {
            let end = rng.pick(&lines)?.end;
            (end..end, [&b"\n"[..], &text[rng.pick(&lines)?.clone()]].concat())
        }
        5 if is_vgdl => {
            let (end, edge) = (rng.pick(&lines)?.end, rng.pick(&EDGES)?.as_bytes());
            let value = if rng.below(2) == 0 { edge } else { word(rng)? };
            (end..end, [&b" "[..], word(rng)?, b"=", value].concat())
        }
        _ => return None,
    };
    Some([&text[..place.start], &new[..], &text[place.end..]].concat())
}

fn is_of_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.-".contains(&byte)
}

fn runs(text: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let pieces = text.split(|&byte| !belongs(byte)).map(|piece| {
        let run = start..start + piece.len();
        start = run.end + 1;
        run
    });
    pieces.filter(|run| !run.is_empty()).collect()
}
