//! Plays many matches on all cores. Results arrive in order, so nothing depends on the number of cores.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError, mpsc};

use anyhow::{Context, Result, bail};
use fuelpit_catalog::Entry;
use fuelpit_core::replay::Replay;
use fuelpit_referee::{Match, MatchError, Usage};
use fuelpit_sandbox::{BotThread, HostFault};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often a match is started before the host's trouble ends the command.
const ATTEMPTS: usize = 3;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Workers {
    /// How many matches to play at once [default: one for each core]
    #[arg(long = "workers", alias = "threads", value_name = "N")]
    count: Option<NonZeroUsize>,
}

impl Workers {
    pub(crate) fn count(self) -> usize {
        self.count.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// Does `work` on several threads, and hands each result to `take` on this one, in the order of the jobs.
    ///
    /// It stops at the first error in that order, once the jobs that have begun are done.
    pub(crate) fn run<Job, Done: Send>(
        self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job, &BotThread) -> Result<Done> + Sync,
        mut take: impl FnMut(Done) -> Result<()>,
    ) -> Result<()> {
        let wanted = self.count();
        let threads = wanted.min(jobs.size_hint().1.unwrap_or(wanted));
        let jobs = Mutex::new(jobs.enumerate());
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let (next_job, work) = (&next_job, &work);
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            let start = move |sender: mpsc::Sender<_>| {
                let serve = move |thread: &BotThread| {
                    std::iter::from_fn(next_job).all(|(index, job)| sender.send((index, work(job, thread))).is_ok())
                };
                scope.spawn(|| BotThread::run(serve))
            };
            let workers: Vec<_> = std::iter::repeat_n(sender, threads).map(start).collect();

            let (mut early, mut next) = (BTreeMap::new(), 0);
            for (index, done) in finished {
                early.insert(index, done);
                while let Some(done) = early.remove(&next) {
                    take(done?)?;
                    next += 1;
                }
            }
            for worker in workers {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            Ok(())
        })
    }
}

/// Plays a match, and again if the host fails it.
pub(crate) fn play(game: &Entry, setup: Match, thread: &BotThread) -> Result<Replay> {
    Ok(play_while(game, setup, thread, &|_| true)?.0)
}

/// Like `play`, with the early end and the usage of [`Match::play_while`].
pub(crate) fn play_while(
    game: &Entry,
    setup: Match,
    thread: &BotThread,
    goes_on: &dyn Fn(u32) -> bool,
) -> Result<(Replay, Vec<Usage>)> {
    let mut attempts = 1;
    loop {
        match setup.play_while(game, thread, goes_on) {
            Err(MatchError::Host(fault @ HostFault::Command(..))) => bail!(fault),
            Err(MatchError::Host(_)) if attempts < ATTEMPTS => attempts += 1,
            played => return played.context("a match has no result, through no fault of the bots"),
        }
    }
}

/// It shows only on a terminal, and goes when it is dropped.
pub(crate) fn progress_bar(matches: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {human_pos} of {human_len} matches, {eta} left  {wide_msg}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::new(matches).with_style(style).with_finish(ProgressFinish::AndClear)
}
