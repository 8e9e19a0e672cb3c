//! The mistakes in a game and its levels, by file.

use fuelpit_vgdl::{Checked, Diagnostic, Severity};
use serde::Serialize;

use crate::output;

#[derive(Default, Serialize)]
pub(super) struct Findings(Vec<Finding>);

#[derive(Serialize)]
struct Finding {
    file: String,
    line: Option<usize>,
    severity: Severity,
    message: String,
}

impl Findings {
    pub(super) fn take<T>(&mut self, file: &str, checked: Checked<T>) -> Option<T> {
        for Diagnostic { line, severity, message, .. } in checked.diagnostics {
            self.0.push(Finding { file: file.to_owned(), line: Some(line), severity, message });
        }
        checked.result.ok()
    }

    /// One that belongs to no line.
    pub(super) fn add_error(&mut self, file: &str, message: String) {
        self.0.push(Finding { file: file.to_owned(), line: None, severity: Severity::Error, message });
    }

    pub(super) fn count(&self, severity: Severity) -> usize {
        self.0.iter().filter(|finding| finding.severity == severity).count()
    }

    pub(super) fn tell(&self) {
        for Finding { file, line, severity, message } in &self.0 {
            let label = if *severity == Severity::Error { "error" } else { "warning" };
            let line = line.map_or(String::new(), |line| format!(", line {line}"));
            output::tell(format_args!("{label}: {file}{line}: {message}"));
        }
    }
}
