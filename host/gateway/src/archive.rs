//! Saves matches as replays. A match only notes its actions; a thread of its own plays them again and writes the file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;
use std::{fs, io, mem, process};

use fuelpit_archers::{Action, Archers};
use fuelpit_core::replay::{Journal, Note, Recorder};
use fuelpit_core::settings::MatchSettings;
use fuelpit_core::{Events, Game, Seat, Shape};

use crate::Report;
use crate::setup::Setup;

/// An hour of play. Only the sandbox lasts so long; its replay stops here, and its match goes on.
const MOST_TICKS: u32 = 60 * 60 * 60;
/// For each seat of a replay; about the 2 MiB that a bot in the arena may draw.
const MOST_SHAPES: usize = 30_000;
/// When this many replays wait to be written, play waits too.
const BACKLOG: usize = 16;
/// No fuel is counted here, so no sandbox's figures compare with these replays'.
const ENGINE_ID: &str = "gateway";

#[derive(Clone)]
pub(crate) struct Archive(SyncSender<(Setup, Recording)>);

impl Archive {
    /// The thread ends when the archive and all its tapes are dropped, and their replays are written.
    pub(crate) fn open(folder: PathBuf, report: Report) -> io::Result<(Self, JoinHandle<()>)> {
        fs::create_dir_all(&folder)?;
        // Names sort by age, and gateways that share a folder do not clash.
        let stem = format!("{}-{}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(), process::id());
        let (queue, recordings) = mpsc::sync_channel::<(Setup, Recording)>(BACKLOG);
        let writer = thread::Builder::new().spawn(move || {
            for (number, (setup, recording)) in (1_u64..).zip(recordings) {
                let file = folder.join(format!("{stem}-{number:06}.fpr"));
                if let Err(error) = recording.save(&setup, &file) {
                    report(&format!("cannot save {}: {error}", file.display()));
                }
            }
        })?;
        Ok((Self(queue), writer))
    }

    pub(crate) fn tape(&self, setup: Setup) -> Tape {
        let seats = setup.slots.len();
        let recording = Recording { actions: Vec::new(), journals: vec![Journal::default(); seats] };
        Tape { archive: self.clone(), setup, recording, ticks: 0, shapes: vec![0; seats] }
    }
}

/// Records one match, which is saved when this is dropped, however the match ended.
pub(crate) struct Tape {
    archive: Archive,
    setup: Setup,
    recording: Recording,
    ticks: u32,
    /// How many each seat has drawn.
    shapes: Vec<usize>,
}

impl Tape {
    pub(crate) fn is_full(&self) -> bool {
        self.ticks == MOST_TICKS
    }

    /// Keeps a seat's drawings for the coming tick.
    pub(crate) fn draw(&mut self, seat: Seat, shapes: Vec<Shape>) {
        let drawn = &mut self.shapes[seat.index()];
        if shapes.is_empty() || *drawn > MOST_SHAPES {
            return;
        }
        *drawn += shapes.len();
        let mut note = Note { turn: self.ticks + 1, ..Note::default() };
        if *drawn > MOST_SHAPES {
            note.log =
                format!("[arena] drawings cut off for the rest of the match: the limit is {MOST_SHAPES} lines\n");
        } else {
            note.shapes = shapes;
        }
        self.recording.journals[seat.index()].notes.push(note);
    }

    pub(crate) fn step(&mut self, actions: &[Action]) {
        self.recording.actions.extend_from_slice(actions);
        self.ticks += 1;
    }
}

impl Drop for Tape {
    fn drop(&mut self) {
        if self.ticks > 0 {
            _ = self.archive.0.send((self.setup.clone(), mem::take(&mut self.recording)));
        }
    }
}

#[derive(Default)]
struct Recording {
    /// For each tick, one a seat.
    actions: Vec<Action>,
    journals: Vec<Journal>,
}

impl Recording {
    fn save(self, setup: &Setup, file: &Path) -> io::Result<()> {
        let settings = MatchSettings { fuel: Archers::FUEL, game: setup.settings.clone() };
        let seats = setup.names().map(|name| (name, String::new()));
        let mut recorder = Recorder::<Archers>::new(&settings, setup.seed, ENGINE_ID.to_owned(), seats.collect())
            .map_err(io::Error::other)?;
        recorder.mark_unmetered();
        for actions in self.actions.chunks(setup.slots.len()) {
            recorder.step(actions, &mut Events::refusals_only());
        }
        let replay = recorder.finish(self.journals.into_iter().map(Some).collect());
        crate::write_whole(file, &file.with_extension("part"), &replay.to_bytes())
    }
}
