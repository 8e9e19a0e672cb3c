use crate::CompileLimits;

/// Why a file is not a bot. Each message follows the file's name to make one sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("is {0}, but a bot is a WebAssembly module (.wasm), Python source (.py) or a .zip; see docs/first-bot.md")]
    NotAModule(&'static str),
    #[error("is cut short or damaged ({0}); build or copy it again")]
    Invalid(String),
    #[error("uses {0}, a WebAssembly feature that the arena does not allow; build it without")]
    Feature(&'static str),
    #[error("is larger than the limit of {} MiB; build it with --release, or strip its debug information", crate::limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("has {found} {what}, but the limit is {limit}")]
    Limit { what: &'static str, found: usize, limit: usize },
    #[error("imports {0}, which the arena does not provide; see docs/abi.md")]
    UnknownImport(String),
    #[error("imports its memory, but a bot must define its own and export it as `memory`")]
    ImportedMemory,
    #[error("declares {item} as {found}, but it must be {expected}")]
    Signature { item: String, found: String, expected: String },
    #[error("does not export its memory as `memory`")]
    NoMemory,
    #[error(
        "exports none of `turn`, `turn_packed` and `_start` (in Rust, that is the job of `export_bot!`); see docs/abi.md"
    )]
    NoEntry,
    #[error("exports both `turn` and `turn_packed`, but a bot has only one of them")]
    TwoEntries,
    #[error("exports `turn_packed` without the `fuelpit` section that names its ABI and rules; see docs/abi.md")]
    NoSection,
    #[error("has a `fuelpit` section that is not of the form `abi=1 rules=GAME@VERSION`")]
    BadSection,
    #[error("was built for ABI version {0}, but this release of fuelpit has version 1")]
    OtherAbi(u32),
    #[error("was built for {built_for}, not for {wanted}")]
    OtherRules { built_for: String, wanted: String },
    #[error("cannot be loaded, because a data or element segment does not fit in its memory or table")]
    SegmentDoesNotFit,
    #[error("takes more than {} s or {} MiB to compile; split its largest functions", .0.cpu_seconds, .0.memory_mib)]
    TooCostlyToCompile(CompileLimits),
    #[error("is valid, but too complex for the compiler; split its largest functions")]
    DoesNotCompile,
    /// The rest of the sentence, from whatever unpacks or interprets a bot for the sandbox.
    #[error("{0}")]
    Other(String),
}

/// Makes text from a module fit for a one-line message.
pub(super) fn printable(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    words.chars().take(120).map(|character| if matches!(character, ' '..='~') { character } else { '?' }).collect()
}
