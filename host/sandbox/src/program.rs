//! Runs a WASI program. Its `_start` is one long call, which is suspended between turns inside a read of stdin.
//!
//! Nothing else ever waits, so the future needs no runtime: it is polled once for each message.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use wasmtime::{AsContextMut, Caller, Result, Store, TypedFunc};

use crate::fault::Exit;
use crate::imports::{Host, close_call, open_call};
use crate::{Allowance, HostFault, Report};

/// The way in and out while the future owns the store.
#[derive(Clone, Default)]
pub(crate) struct Mailbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    message: Option<(Vec<u8>, Allowance)>,
    report: Option<Report>,
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn receive(&self, store: impl AsContextMut<Data = Host>) -> Result<()> {
        let (message, allowance) = poll_fn(|_| self.open().message.take().map_or(Poll::Pending, Poll::Ready)).await;
        open_call(store, &message, allowance)
    }
}

/// Ends with the report of the program's last turn.
type Life = Pin<Box<dyn Future<Output = Result<Report, HostFault>>>>;

pub(crate) struct Program {
    mailbox: Mailbox,
    life: Option<Life>,
}

impl Program {
    /// `functions` are to run in order, and `_start` is the last of them.
    pub(crate) fn new(mut store: Store<Host>, functions: Vec<TypedFunc<(), ()>>) -> Self {
        let mailbox = store.data_mut().mailbox.insert(Mailbox::default()).clone();
        let inbox = mailbox.clone();
        let life = async move {
            inbox.receive(&mut store).await?;
            let ending = async {
                for function in functions {
                    function.call_async(&mut store, ()).await?;
                }
                Err(Exit(0).into())
            };
            let ending = ending.await;
            close_call(&mut store, ending)
        };
        Self { mailbox, life: Some(Box::pin(life)) }
    }

    pub(crate) fn call(&mut self, message: &[u8], allowance: Allowance) -> Result<Report, HostFault> {
        let ended = || HostFault::Engine("a program was called after it had ended".to_owned());
        self.mailbox.open().message = Some((message.to_vec(), allowance));
        match poll_once(self.life.as_mut().ok_or_else(ended)?.as_mut()) {
            Poll::Pending => self.mailbox.open().report.take().ok_or_else(ended),
            Poll::Ready(last) => {
                self.life = None;
                last
            }
        }
    }
}

/// Ends the turn, and returns once the next one has begun.
pub(crate) async fn wait_for_message(caller: &mut Caller<'_, Host>) -> Result<()> {
    let mailbox = caller.data().mailbox.clone().unwrap_or_default();
    let report = close_call(&mut *caller, Ok(()))?;
    mailbox.open().report = Some(report);
    mailbox.receive(caller).await
}

pub(crate) fn poll_once<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}
