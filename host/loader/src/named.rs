//! A file on its author's own machine, where it has a name.

use std::path::Path;

use fuelpit_sandbox::{AdmissionError, Bot, Rejection, SourceMap};

use crate::{Kind, Loader, ONLY_SOURCE, Terms};

impl Loader {
    /// The bot plays as it would after `admit`, but a lone Python file has its own name in every traceback.
    pub fn admit_named(&self, path: &Path, file: &[u8], terms: Terms) -> Result<Bot, AdmissionError> {
        let kind = Kind::of_named(file, path);
        let admitted = self.admit_as(kind, file, terms);
        if kind != Kind::Python {
            return admitted;
        }
        let name = FileName(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        match admitted {
            Ok(bot) => Ok(bot.with_source_map(name)),
            Err(AdmissionError::Rejected(reason)) => {
                Err(name.reword(&reason.to_string()).map_or(reason, Rejection::Other).into())
            }
            Err(host @ AdmissionError::Host(_)) => Err(host),
        }
    }
}

struct FileName(String);

impl SourceMap for FileName {
    fn reword(&self, text: &str) -> Option<String> {
        let in_traceback = |name: &str| format!("File \"{name}\"");
        let inner = in_traceback(ONLY_SOURCE);
        text.contains(&inner).then(|| text.replace(&inner, &in_traceback(&self.0)))
    }
}
