//! What an author's own machine knows of a bot's source. It changes only the text that the author reads.

use std::sync::Arc;

use crate::Bot;

pub trait SourceMap: Send + Sync {
    /// For each address, its frames in the source, innermost first. There are several where calls were inlined.
    fn locate(&self, _addresses: &[Address]) -> Vec<Vec<SourceFrame>> {
        Vec::new()
    }

    /// A log or a failure in the author's own terms, if those differ.
    fn reword(&self, _text: &str) -> Option<String> {
        None
    }
}

/// An instruction.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub function: u32,
    /// From the start of the function's body.
    pub offset: usize,
}

#[derive(Clone, Debug, Default)]
pub struct SourceFrame {
    /// The symbol of an inlined function, or `None` for the module's function itself.
    pub inlined: Option<String>,
    /// Such as `src/lib.rs:19`.
    pub place: Option<String>,
}

impl Bot {
    /// The same bot, with the same hash and fuel.
    #[must_use]
    pub fn with_source_map(self, map: impl SourceMap + 'static) -> Self {
        Self { source_map: Some(Arc::new(map)), ..self }
    }
}
