//! Decides whether a file is a bot, without compiling it.

mod interface;
mod rejection;
mod validity;

use wasmtime::wasmparser::{BinaryReaderError, Parser, Payload};

use self::interface::Interface;
pub use self::rejection::Rejection;
use self::rejection::printable;
use crate::imports::Imports;
use crate::limits;

const PAGE_BYTES: usize = 64 << 10;

/// How a bot is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Json,
    Packed,
    /// A WASI program, with a line of JSON for each message on stdin and for each reply on stdout.
    Program,
}

impl Style {
    pub(crate) fn export(self) -> &'static str {
        match self {
            Self::Json => "turn",
            Self::Packed => "turn_packed",
            Self::Program => "_start",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Manifest {
    pub(crate) style: Style,
    /// The index of its `start` function.
    pub(crate) start: Option<u32>,
    /// From the `fuelpit` section. A JSON bot without one may try any game.
    rules: Option<String>,
}

impl Manifest {
    /// That of a module which we have built ourselves.
    pub(crate) const OWN: Self = Self { style: Style::Json, start: None, rules: None };

    pub(crate) fn check_rules(&self, wanted: &str) -> Result<(), Rejection> {
        match &self.rules {
            Some(rules) if rules != wanted => {
                Err(Rejection::OtherRules { built_for: printable(rules), wanted: wanted.to_owned() })
            }
            _ => Ok(()),
        }
    }
}

impl From<BinaryReaderError> for Rejection {
    fn from(error: BinaryReaderError) -> Self {
        Self::Invalid(format!("{} at byte {}", printable(error.message()), error.offset()))
    }
}

pub(crate) fn inspect(file: &[u8], imports: &Imports) -> Result<Manifest, Rejection> {
    validity::check(file)?;
    let mut interface = Interface::default();
    for payload in Parser::new(0).parse_all(file) {
        let payload = payload?;
        check_limits(&payload)?;
        interface.read(payload, imports)?;
    }
    interface.into_manifest()
}

fn check_limits(payload: &Payload) -> Result<(), Rejection> {
    let at_most =
        |limit, found: usize, what| if found <= limit { Ok(()) } else { Err(Rejection::Limit { what, found, limit }) };
    match payload {
        Payload::TypeSection(types) => {
            for signature in types.clone().into_iter_err_on_gc_types() {
                let signature = signature?;
                at_most(limits::PARAMETERS, signature.params().len(), "parameters in one function")?;
                at_most(limits::RESULTS, signature.results().len(), "results in one function")?;
            }
        }
        Payload::TableSection(tables) => {
            at_most(1, tables.count() as usize, "tables")?;
            for table in tables.clone() {
                at_most(limits::TABLE_ELEMENTS, table?.ty.initial as usize, "table elements")?;
            }
        }
        Payload::MemorySection(memories) => {
            for memory in memories.clone() {
                at_most(
                    limits::MEMORY_BYTES / PAGE_BYTES,
                    memory?.initial as usize,
                    "pages (64 KiB each) of initial memory",
                )?;
            }
        }
        Payload::GlobalSection(globals) => at_most(limits::GLOBALS, globals.count() as usize, "globals")?,
        Payload::CodeSectionStart { count, range, .. } => {
            at_most(limits::FUNCTIONS, *count as usize, "functions")?;
            at_most(limits::CODE_BYTES, range.len(), "bytes of code")?;
        }
        Payload::CodeSectionEntry(body) => {
            at_most(limits::FUNCTION_BYTES, body.as_bytes().len(), "bytes in one function")?;
            let locals = body.get_locals_reader()?.into_iter().map(|group| group.map(|(count, _)| count as usize));
            at_most(limits::LOCALS, locals.sum::<Result<_, _>>()?, "locals in one function")?;
        }
        _ => {}
    }
    Ok(())
}
