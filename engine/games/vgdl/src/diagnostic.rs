use std::cell::Cell;
use std::fmt::Display;

use fuelpit_core::text::{grouped, suggestion};
use serde::Serialize;

/// After this many of one severity, more would be no help.
const LISTED: usize = 50;

/// A mistake in a description or a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// From 1.
    pub line: usize,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The text cannot be played.
    Error,
    /// The text plays, but some of it is ignored.
    Warning,
}

impl Diagnostic {
    pub(crate) fn error(line: usize, message: impl Display) -> Self {
        Self { severity: Severity::Error, line, message: message.to_string() }
    }

    pub(crate) fn too_many(line: usize, limit: usize, things: &str) -> Self {
        Self::error(line, format_args!("this passes the limit of {} {things}", grouped(limit as u64)))
    }
}

/// What came of reading a text.
#[derive(Clone, Debug)]
pub struct Checked<T> {
    /// The value, or the first error.
    pub result: Result<T, Diagnostic>,
    /// Every error and warning, by line.
    pub diagnostics: Vec<Diagnostic>,
}

/// Collects diagnostics, so that one reading finds many mistakes.
#[derive(Default)]
pub(crate) struct Report {
    found: Vec<Diagnostic>,
    hints: Cell<usize>,
}

impl Report {
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        // A parameter is read again for each type that inherits it.
        if !self.is_full(diagnostic.severity) && !self.found.contains(&diagnostic) {
            self.found.push(diagnostic);
        }
    }

    pub(crate) fn error(&mut self, line: usize, message: impl Display) {
        self.add(Diagnostic::error(line, message));
    }

    pub(crate) fn warn(&mut self, line: usize, message: impl Display) {
        self.add(Diagnostic { severity: Severity::Warning, ..Diagnostic::error(line, message) });
    }

    /// `; did you mean X?`, or nothing. The search is slow, so a text full of mistakes gets only so many.
    pub(crate) fn hint<'a>(&self, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        let given = self.hints.replace(self.hints.get() + 1);
        if given < 2 * LISTED { suggestion(name, known) } else { String::new() }
    }

    fn is_full(&self, severity: Severity) -> bool {
        self.found.iter().filter(|diagnostic| diagnostic.severity == severity).count() >= LISTED
    }

    /// `result` is that of the reading, which an error can cut short.
    pub(crate) fn finish<T>(mut self, result: Result<T, Diagnostic>) -> Checked<T> {
        self.found.extend(result.as_ref().err().cloned());
        self.found.sort_by_key(|diagnostic| diagnostic.line);
        let first_error = self.found.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        Checked { result: first_error.cloned().map_or(result, Err), diagnostics: self.found }
    }
}
