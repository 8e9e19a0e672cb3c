//! The `.fpr` container: a magic number, a format version, and parts that are each compressed on their own.

use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Header, Replay, ReplayError, SeatResult, Span};
use crate::deflate::{Framing, InflateError, Room};
use crate::pack::pack;
use crate::{Census, Seat};

/// The most that a replay may take, in the file and unpacked.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// In the header and the journals together. Four bots' fuel for the longest match is eight million.
pub(super) const MAX_VALUES: usize = 12_000_000;
const MAX_SETTINGS: usize = 10_000;
const MAX_SPAN_BYTES: usize = 1 << 20;

const MAGIC: &[u8] = b"\x89FPR";
const FORMAT_VERSION: u16 = 1;
/// The header, the spans and the actions. Each seat's journal follows them, and is empty when withheld.
const PUBLIC_PARTS: usize = 3;
const COMPRESSION_LEVEL: u8 = 6;

impl Replay {
    pub fn to_bytes(&self) -> Vec<u8> {
        let compress = |bytes: &[u8]| compress_to_vec_zlib(bytes, COMPRESSION_LEVEL);
        let mut spans = Vec::new();
        pack(&self.spans, &mut spans);
        let mut parts = vec![compress(&json(&self.header)), compress(&spans), compress(&self.actions)];
        parts.extend(
            self.journals.iter().map(|journal| journal.as_ref().map_or_else(Vec::new, |kept| compress(&json(kept)))),
        );
        join(&parts)
    }

    /// Reads a file. Whether it is true to its rules is for [`Playback`](super::Playback) to find out.
    pub fn from_bytes(file: &[u8]) -> Result<Self, ReplayError> {
        let parts = split(file)?;
        let mut room = Room::new(MAX_FILE_BYTES);
        let mut values = MAX_VALUES;
        let header = read_header(&inflate(parts[0], &mut room)?, &mut values)?;
        let spans: Vec<Span> = postcard::from_bytes(&inflate(parts[1], &mut Room::new(MAX_SPAN_BYTES))?)
            .map_err(|_| ReplayError::Corrupt("its state hashes cannot be read"))?;
        let actions = inflate(parts[2], &mut room)?;
        let read_journal = |part: &&[u8]| match part {
            [] => Ok(None),
            _ => read_json(&inflate(part, &mut room)?, &mut values, "a bot's log cannot be read"),
        };
        let journals: Vec<_> = parts[PUBLIC_PARTS..].iter().map(read_journal).collect::<Result<_, _>>()?;

        let seats = header.seats.len();
        let consistent = header.span > 0
            && spans.len() == header.turns.div_ceil(header.span) as usize
            && spans.iter().all(|span| span.fuel.len() == seats)
            && journals.len() == seats
            && header
                .seats
                .iter()
                .enumerate()
                .all(|(seat, record)| adds_up(&record.result, seat, header.turns, &spans));
        if !consistent {
            return Err(ReplayError::Corrupt("its parts do not belong together"));
        }
        Ok(Self { header, spans, journals, actions })
    }
}

/// Whether a seat's faults lie in order within the match, and its fuel is that of the spans.
fn adds_up(result: &SeatResult, seat: usize, turns: u32, spans: &[Span]) -> bool {
    result.faults.iter().all(|fault| (1..=turns).contains(&fault.turn))
        && result.faults.is_sorted_by(|a, b| a.turn < b.turn)
        && spans.iter().try_fold(0_u64, |sum, span| sum.checked_add(span.fuel[seat])) == Some(result.fuel)
}

/// A copy of a replay file with only the journals that `may_read` allows. Nothing is unpacked.
pub fn withhold_journals(file: &[u8], may_read: impl Fn(Seat) -> bool) -> Result<Vec<u8>, ReplayError> {
    let mut parts = split(file)?;
    for (seat, journal) in parts[PUBLIC_PARTS..].iter_mut().enumerate() {
        if !may_read(Seat(seat as u8)) {
            *journal = &[];
        }
    }
    Ok(join(&parts))
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("headers and journals are structs with text keys")
}

fn join(parts: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut file = [MAGIC, &FORMAT_VERSION.to_le_bytes(), &[parts.len() as u8]].concat();
    for part in parts.iter().map(AsRef::as_ref) {
        file.extend((part.len() as u32).to_le_bytes());
        file.extend(part);
    }
    file
}

fn split(file: &[u8]) -> Result<Vec<&[u8]>, ReplayError> {
    fn take<'a, const N: usize>(rest: &mut &'a [u8]) -> Result<[u8; N], ReplayError> {
        let (taken, after): (_, &'a [u8]) = rest.split_first_chunk().ok_or(ReplayError::CutShort)?;
        *rest = after;
        Ok(*taken)
    }

    let Some(mut rest) = file.strip_prefix(MAGIC) else {
        let is_cut = !file.is_empty() && MAGIC.starts_with(file);
        return Err(if is_cut { ReplayError::CutShort } else { ReplayError::NotAReplay });
    };
    if file.len() > MAX_FILE_BYTES {
        return Err(ReplayError::TooLarge);
    }
    match u16::from_le_bytes(take(&mut rest)?) {
        FORMAT_VERSION => {}
        0 => return Err(ReplayError::NotAReplay),
        newer => return Err(ReplayError::NewerFormat(newer)),
    }
    let [count] = take(&mut rest)?;
    let mut parts = Vec::new();
    for _ in 0..count {
        let length = u32::from_le_bytes(take(&mut rest)?) as usize;
        parts.push(rest.split_off(..length).ok_or(ReplayError::CutShort)?);
    }
    if parts.len() < PUBLIC_PARTS || !rest.is_empty() {
        return Err(ReplayError::Corrupt("its length is not the sum of its parts"));
    }
    Ok(parts)
}

fn inflate(part: &[u8], room: &mut Room) -> Result<Vec<u8>, ReplayError> {
    room.inflate(part, Framing::Zlib).map_err(|error| match error {
        InflateError::TooLarge => ReplayError::TooLarge,
        InflateError::TooManyBlocks => ReplayError::Corrupt("it is packed in more blocks than any replay needs"),
        InflateError::Damaged => ReplayError::Corrupt("a checksum does not match its data"),
    })
}

fn read_header(json: &[u8], values: &mut usize) -> Result<Header, ReplayError> {
    const FLAW: &str = "its header cannot be read";

    #[derive(Deserialize)]
    struct Outline {
        settings: Census,
    }

    match serde_json::from_slice(json) {
        Ok(Outline { settings }) if settings.values <= MAX_SETTINGS => read_json(json, values, FLAW),
        Ok(_) => Err(ReplayError::Corrupt("it has more settings than any game")),
        Err(_) => Err(ReplayError::Corrupt(FLAW)),
    }
}

/// Takes from the `values` that the replay may still hold.
fn read_json<T: DeserializeOwned>(json: &[u8], values: &mut usize, flaw: &'static str) -> Result<T, ReplayError> {
    let census: Census = serde_json::from_slice(json).map_err(|_| ReplayError::Corrupt(flaw))?;
    *values = values.checked_sub(census.values).ok_or(ReplayError::TooManyValues)?;
    serde_json::from_slice(json).map_err(|_| ReplayError::Corrupt(flaw))
}
