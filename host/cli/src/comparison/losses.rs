//! The challenger's worst losses, which are the replays most worth watching.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fuelpit_catalog::Entry;
use fuelpit_core::replay::Replay;

use crate::destination;

pub(crate) struct Loss {
    pub(super) points: u32,
    /// The challenger's, and its best rival's.
    pub(super) scores: [i64; 2],
    pub(super) opponent: usize,
    pub(super) seat: usize,
    pub(super) replay: Replay,
}

pub(crate) struct Losses {
    /// The worst first, and among equals the earliest.
    worst: Vec<Loss>,
    most: usize,
}

impl Loss {
    fn merit(&self) -> (u32, i64) {
        (self.points, self.scores[0].saturating_sub(self.scores[1]))
    }
}

impl Losses {
    pub(super) fn new(most: usize) -> Self {
        Self { worst: Vec::new(), most }
    }

    pub(super) fn offer(&mut self, loss: Loss) {
        let place = self.worst.partition_point(|other| other.merit() <= loss.merit());
        self.worst.insert(place, loss);
        self.worst.truncate(self.most);
    }

    /// Returns those that it saved, and what stopped it. A file is named for its game, so it replaces no other.
    pub(crate) fn save(&self, folder: &Path, game: &Entry) -> (Vec<(PathBuf, &Loss)>, Result<()>) {
        let mut saved = Vec::new();
        let trouble = self.worst.iter().try_for_each(|loss| {
            fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
            let path = folder.join(format!("{}-{}-seat-{}.fpr", game.name(), loss.replay.header.hash, loss.seat));
            destination::save(&path, |file| Ok(file.write_all(&loss.replay.to_bytes())?))?;
            saved.push((path, loss));
            Ok(())
        });
        (saved, trouble)
    }
}
