//! A cell's end of the pipes.

use std::io::{self, BufWriter, Stdout};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::Builder;
use std::time::Duration;

use cpu_time::ProcessTime;
use fuelpit_sandbox::{AdmissionError, Content, HostFault, Rejection, Supplier};

use crate::wire::{self, FromCell, Job, Request, Setback, ToCell};

const PULSE: Duration = Duration::from_millis(250);

/// What a job has made: a value, and the body that goes with it.
pub(super) type Product = Result<(serde_json::Value, Vec<u8>), Setback>;

#[derive(Debug)]
pub(super) struct Parent {
    pipe: Mutex<BufWriter<Stdout>>,
    answers: Mutex<Receiver<Result<Vec<u8>, Setback>>>,
    notes: Mutex<Receiver<Vec<u8>>>,
    /// The CPU time at which the current job began.
    job_start: Mutex<Option<Duration>>,
}

impl Parent {
    pub(super) fn connect() -> io::Result<(Arc<Self>, Receiver<Job>)> {
        let ((job, jobs), (answer, answers), (note, notes)) = (mpsc::channel(), mpsc::channel(), mpsc::channel());
        Builder::new().spawn(move || {
            while let Ok((head, body)) = wire::read(&mut io::stdin().lock()) {
                match head {
                    ToCell::Job(next) => drop(job.send(next)),
                    ToCell::Answer(result) => drop(answer.send(result.map(|()| body))),
                    ToCell::Note => drop(note.send(body)),
                }
            }
            std::process::exit(0)
        })?;

        let pipe = Mutex::new(BufWriter::new(io::stdout()));
        let parent = Arc::new(Self { pipe, answers: answers.into(), notes: notes.into(), job_start: None.into() });
        let pulse = Arc::clone(&parent);
        Builder::new().spawn(move || {
            loop {
                std::thread::sleep(PULSE);
                // Under the lock, so that no pulse comes after its job's end.
                if let Some(start) = *lock(&pulse.job_start) {
                    pulse.send(&FromCell::Pulse { cpu_millis: (cpu_time() - start).as_millis() as u64 }, &[]);
                }
            }
        })?;
        Ok((parent, jobs))
    }

    /// Does a job, with a pulse, and reports its end.
    pub(super) fn work(&self, job: impl FnOnce() -> Product) {
        *lock(&self.job_start) = Some(cpu_time());
        let (outcome, body) = match job() {
            Ok((value, body)) => (Ok(value), body),
            Err(setback) => (Err(setback), Vec::new()),
        };
        *lock(&self.job_start) = None;
        self.send(&FromCell::Done { outcome, lifetime_cpu_millis: cpu_time().as_millis() as u64 }, &body);
    }

    pub(super) fn send(&self, head: &FromCell, body: &[u8]) {
        if wire::write(&mut *lock(&self.pipe), head, body).is_err() {
            std::process::exit(0)
        }
    }

    pub(super) fn ask(&self, request: Request, body: &[u8]) -> Result<Vec<u8>, Setback> {
        let answers = lock(&self.answers);
        self.send(&FromCell::Request(request), body);
        answers.recv()?
    }

    /// Waits for the next note of a [`Conversation`](crate::Conversation).
    pub(super) fn listen(&self) -> Result<Vec<u8>, Setback> {
        Ok(lock(&self.notes).recv()?)
    }
}

#[expect(unsafe_code, reason = "wasmtime trusts compiled code")]
// SAFETY: the parent is this same build, and answers with what its own sandbox has returned.
unsafe impl Supplier for Parent {
    fn native_code(&self, module: &[u8]) -> Result<Vec<u8>, AdmissionError> {
        self.ask(Request::NativeCode, module).map_err(|setback| match setback {
            Setback::Rejected(reason) => Rejection::Other(reason).into(),
            Setback::Trouble(cause) => HostFault::Engine(cause).into(),
        })
    }

    fn load(&self, key: &str, content: Content) -> Option<Vec<u8>> {
        self.ask(Request::Cached { key: key.to_owned(), is_code: content == Content::Code }, &[]).ok()
    }

    fn store(&self, key: &str, data: &[u8]) {
        self.send(&FromCell::Keep { key: key.to_owned() }, data);
    }
}

fn cpu_time() -> Duration {
    ProcessTime::now().as_duration()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
