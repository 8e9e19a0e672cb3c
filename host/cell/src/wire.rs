//! A frame is two lengths, a head in JSON, and a body of plain bytes. Both ends are always the same build.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use fuelpit_core::Seat;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Order;

/// Above the result of a match in which every turn is a fault, and the largest replay.
const HEAD_BYTES: usize = 64 << 20;
const BODY_BYTES: usize = fuelpit_core::replay::MAX_FILE_BYTES;

#[derive(Serialize, Deserialize)]
pub(crate) enum ToCell {
    Job(Job),
    /// To the last [`Request`]. What was asked for is the body.
    Answer(Result<(), Setback>),
    /// For a job that holds a conversation.
    Note,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// Tries to do what a cell must not, such as reading this file.
    Inspect {
        secret: PathBuf,
    },
    Admit {
        rules: String,
        hash: String,
    },
    Play {
        order: Order,
        is_watched: bool,
        seeks_gifts: bool,
    },
    /// The replay comes as a note.
    Verify {
        order: Order,
        seeks_gifts: bool,
    },
    /// It answers each note with one, and the last with a replay.
    Live {
        order: Order,
        /// How many turns stand of the replay that is the first note. That is empty if there is no past.
        past_turns: Option<u32>,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum FromCell {
    /// Sent regularly during a job, with the CPU time that the job has used.
    Pulse {
        cpu_millis: u64,
    },
    Request(Request),
    /// Bytecode for the cache, in the body. It has no answer.
    Keep {
        key: String,
    },
    /// Whose bot runs from now on, in a watched match.
    Running(Option<Seat>),
    Note,
    Done {
        outcome: Result<serde_json::Value, Setback>,
        lifetime_cpu_millis: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    File {
        hash: String,
    },
    /// For the module in the body.
    NativeCode,
    Cached {
        key: String,
        is_code: bool,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Setback {
    /// The rest of a sentence that starts with the file's name.
    Rejected(String),
    Trouble(String),
}

impl<E: std::error::Error> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Trouble(error.to_string())
    }
}

impl Setback {
    pub(crate) fn of_admission(error: fuelpit_sandbox::AdmissionError) -> Self {
        match error {
            fuelpit_sandbox::AdmissionError::Rejected(reason) => Self::Rejected(reason.to_string()),
            fuelpit_sandbox::AdmissionError::Host(fault) => fault.into(),
        }
    }
}

pub(crate) fn write(pipe: &mut impl Write, head: &impl Serialize, body: &[u8]) -> io::Result<()> {
    let head = serde_json::to_vec(head)?;
    let length = |part: &[u8]| u32::try_from(part.len()).map(u32::to_le_bytes).map_err(io::Error::other);
    pipe.write_all(&[&length(&head)?[..], &length(body)?, &head].concat())?;
    pipe.write_all(body)?;
    pipe.flush()
}

pub(crate) fn read<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<(T, Vec<u8>)> {
    let mut length = |limit| {
        let mut bytes = [0; 4];
        pipe.read_exact(&mut bytes)?;
        let length = u32::from_le_bytes(bytes) as usize;
        if length <= limit { Ok(length) } else { Err(io::Error::other(format!("a frame of {length} bytes"))) }
    };
    let (mut head, mut body) = (vec![0; length(HEAD_BYTES)?], vec![0; length(BODY_BYTES)?]);
    pipe.read_exact(&mut head)?;
    pipe.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&head)?, body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_that_is_cut_short_or_claims_too_much_is_an_error() {
        let mut frame = Vec::new();
        write(&mut frame, &"head", b"body").unwrap();
        assert_eq!(read::<String>(&mut &frame[..]).unwrap(), ("head".to_owned(), b"body".to_vec()));
        assert!((0..frame.len()).all(|length| read::<String>(&mut &frame[..length]).is_err()));
        frame[4..8].fill(0xff);
        assert_eq!(read::<String>(&mut &frame[..]).unwrap_err().to_string(), "a frame of 4294967295 bytes");
    }
}
