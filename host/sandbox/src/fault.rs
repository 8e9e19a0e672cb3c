use crate::SourceMap;
use crate::backtrace::describe;

/// The bot's doing: the same on every machine, recorded in the replay and scored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BotFault {
    OutOfFuel {
        backtrace: String,
    },
    Trap(Trap),
    /// A program ended, with this code if it has one.
    Exit(Option<i32>),
    /// A local process, which has no fuel, did not answer in time.
    TimedOut,
    /// What it passed to `arena.fail`.
    Error(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    /// In our words; it holds nothing of the bot's.
    pub cause: String,
    /// What the bot passed to `arena.fail` first, such as a panic message.
    pub last_words: Option<String>,
    /// A line a frame, innermost first. The names are the bot's own text.
    pub backtrace: String,
}

/// Our doing, or the machine's: the match is played again and nobody loses.
#[derive(Debug, thiserror::Error)]
pub enum HostFault {
    #[error("a bot's turn took far longer than its fuel allows, so this machine may be overloaded")]
    Watchdog,
    #[error("this machine could not give a bot the memory that it is entitled to")]
    OutOfMemory,
    #[error("the sandbox could not start a thread or process: {0}")]
    System(std::io::Error),
    #[error("cannot start {0}: {1}")]
    Command(String, std::io::Error),
    #[error("the sandbox failed: {0}")]
    Engine(String),
}

impl From<std::io::Error> for HostFault {
    fn from(error: std::io::Error) -> Self {
        Self::System(error)
    }
}

impl From<wasmtime::Error> for HostFault {
    fn from(error: wasmtime::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Engine(format!("{error:#}")))
    }
}

/// Raised by an import that is given a range outside the bot's memory.
#[derive(Debug, thiserror::Error)]
#[error("it gave {0} a range outside its memory")]
pub(crate) struct BadPointer(pub(crate) &'static str);

/// Raised when a bot ends itself.
#[derive(Debug, thiserror::Error)]
#[error("it exited with code {0}")]
pub(crate) struct Exit(pub(crate) i32);

/// Decides who is to blame for a call that did not return.
pub(crate) fn blame(
    error: wasmtime::Error,
    last_words: Option<String>,
    source_map: Option<&dyn SourceMap>,
) -> Result<BotFault, HostFault> {
    use wasmtime::Trap as Code;

    if let Some(&Exit(code)) = error.downcast_ref() {
        return Ok(BotFault::Exit(Some(code)));
    }
    let backtrace = error.downcast_ref().map(|backtrace| describe(backtrace, source_map)).unwrap_or_default();
    let cause = match (error.downcast_ref::<Code>(), error.downcast_ref::<BadPointer>()) {
        (Some(Code::Interrupt), _) => return Err(HostFault::Watchdog),
        (Some(Code::OutOfFuel), _) => return Ok(BotFault::OutOfFuel { backtrace }),
        (Some(Code::UnreachableCodeReached), _) => "it panicked, aborted or ran `unreachable`".to_owned(),
        (Some(Code::StackOverflow), _) => "its stack overflowed, as in endless recursion".to_owned(),
        (Some(Code::MemoryOutOfBounds), _) => "it read or wrote outside its memory".to_owned(),
        (Some(Code::IntegerDivisionByZero), _) => "it divided by zero".to_owned(),
        (Some(Code::TableOutOfBounds | Code::IndirectCallToNull | Code::BadSignature), _) => {
            "it used a function pointer or table index that is not valid".to_owned()
        }
        (Some(other), _) => other.to_string().trim_start_matches("wasm trap: ").to_owned(),
        (None, Some(bad_pointer)) => bad_pointer.to_string(),
        (None, None) => return Err(error.into()),
    };
    Ok(BotFault::Trap(Trap { cause, last_words, backtrace }))
}
