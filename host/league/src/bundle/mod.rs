//! A finished tournament as one zip, from which anyone can check every match and the ranking.

mod archive;
mod check;

use std::io::{self, Read, Seek, Write};

use fuelpit_core::Seed;
use fuelpit_core::replay::{Replay, ReplayError};
use fuelpit_core::settings::Changes;
use serde::{Deserialize, Serialize};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

pub use self::check::{Report, check};
use crate::{MatchId, Played, Player, Results, Standing, Tournament, commitment};

const MANIFEST: &str = "tournament.json";
const VERSION: u32 = 1;

/// What a tournament was played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub title: String,
    /// Such as `miners@1`.
    pub rules: String,
    pub settings: Changes,
    /// By player.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// The SHA-256 of the bot's file, as in a replay. It is empty for a bot that ran outside the sandbox.
    pub bot: String,
}

/// The bundle's `tournament.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    #[serde(flatten)]
    pub terms: Terms,
    pub commitment: String,
    pub tournament: Tournament,
    pub standings: Vec<Standing>,
    pub matches: Vec<Match>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub id: MatchId,
    pub seed: Seed,
    /// By seat.
    pub players: Vec<Player>,
    #[serde(flatten)]
    pub result: Played,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this zip is not a tournament bundle: it has no {MANIFEST}")]
    NotABundle,
    #[error("this bundle has format version {0}, which needs a newer release of fuelpit")]
    NewerFormat(u32),
    #[error("this bundle's {MANIFEST} cannot be read: {0}")]
    Manifest(String),
    #[error("this bundle cannot be checked: {0}")]
    UnknownGame(#[from] fuelpit_catalog::UnknownGame),
    #[error("match {0}: {1}")]
    Replay(MatchId, ReplayError),
    #[error("this zip is damaged or cut short ({0}); copy or download it again")]
    Zip(ZipError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Manifest {
    /// It lists the matches that count, and reveals the secret.
    pub fn new(terms: Terms, tournament: &Tournament, results: &Results) -> Self {
        let progress = tournament.progress(results);
        let matches = progress.fixtures().filter_map(|fixture| {
            let result = fixture.outcome.clone()?;
            Some(Match { id: fixture.id, seed: fixture.seed, players: fixture.lineup.clone(), result })
        });
        Self {
            version: VERSION,
            terms,
            commitment: commitment(tournament.secret()),
            tournament: tournament.clone(),
            matches: matches.collect(),
            standings: progress.standings,
        }
    }
}

/// Whether a file is a zip with a manifest in it, sound or not.
pub fn is_bundle(file: impl Read + Seek) -> bool {
    archive::Archive::open(file).is_ok()
}

fn replay_path(id: MatchId) -> String {
    format!("replays/{id}.fpr")
}

/// Writes the zip, asking for one replay file at a time. The same input gives the same bytes.
///
/// Replays lose their bots' logs, and their seats take the entries' names.
pub fn write(
    out: impl Write + Seek,
    manifest: &Manifest,
    mut replay_file: impl FnMut(MatchId) -> io::Result<Vec<u8>>,
) -> Result<(), Error> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT).system(System::Unix);
    let mut zip = ZipWriter::new(out);
    let mut add = |path: &str, method, bytes: &[u8]| {
        zip.start_file(path, options.compression_method(method))?;
        zip.write_all(bytes)
    };
    add(MANIFEST, CompressionMethod::Deflated, &serde_json::to_vec_pretty(manifest).map_err(io::Error::from)?)?;
    for Match { id, players, .. } in manifest.matches.iter().filter(|listed| !listed.result.void) {
        let mut replay = Replay::from_bytes(&replay_file(*id)?).map_err(|error| Error::Replay(*id, error))?;
        replay.journals.fill(None);
        for (seat, &player) in replay.header.seats.iter_mut().zip(players) {
            seat.result.name.clone_from(&manifest.terms.entries[player].name);
        }
        add(&replay_path(*id), CompressionMethod::Stored, &replay.to_bytes())?;
    }
    Ok(zip.finish().map_err(io::Error::from)?.flush()?)
}
