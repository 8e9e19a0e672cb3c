use std::marker::PhantomData;
use std::thread::{Builder, JoinHandle};

use crate::{HostFault, limits};

/// A bot's stack, and room for the host's own frames above and below it.
pub(crate) const STACK_BYTES: usize = limits::STACK_BYTES + (8 << 20);

/// Proof that the current thread's stack is large enough to run bots. On a smaller one, a bot's endless recursion
/// would abort the process instead of trapping.
pub struct BotThread(PhantomData<*const ()>);

impl BotThread {
    /// Does the work on a new thread and waits for it.
    pub fn run<T: Send>(work: impl FnOnce(&Self) -> T + Send) -> Result<T, HostFault> {
        std::thread::scope(|scope| {
            let thread = builder("bots").spawn_scoped(scope, || work(&Self(PhantomData)))?;
            Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    pub fn spawn(name: &str, work: impl FnOnce(&Self) + Send + 'static) -> Result<JoinHandle<()>, HostFault> {
        Ok(builder(name).spawn(|| work(&Self(PhantomData)))?)
    }
}

fn builder(name: &str) -> Builder {
    Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}
