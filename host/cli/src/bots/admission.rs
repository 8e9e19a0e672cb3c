use std::path::Path;

use anyhow::{Result, anyhow, bail};
use fuelpit_catalog::Entry;
use fuelpit_loader::{Kind, Loader, Terms, module_in};
use fuelpit_referee::{Agent, Entrant, LocalCommand};
use fuelpit_sandbox::{AdmissionError, Bot};

use super::debug_info::DebugInfo;
use super::{BotArg, BotFile, Timeout, name_of, words};
use crate::project::Project;
use crate::{output, wrong_call};

/// Why a bot cannot play.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refused(pub(crate) String);

/// What the bots of one match have in common.
pub(crate) struct Admission<'a> {
    pub(crate) loader: &'a Loader,
    pub(crate) game: &'a Entry,
    pub(crate) start_fuel: u64,
    pub(crate) timeout: Timeout,
}

pub(crate) struct Admitted {
    pub(crate) entrant: Entrant,
    /// If it is a compiled bot.
    pub(crate) module: Option<Vec<u8>>,
}

impl Admission<'_> {
    pub(crate) fn entrant(&self, argument: &BotArg) -> Result<Entrant> {
        Ok(self.admit(argument)?.entrant)
    }

    /// The error is a [`Refused`] if the bot is to blame.
    pub(crate) fn admit(&self, argument: &BotArg) -> Result<Admitted> {
        match argument {
            BotArg::Command(line) => Ok(Admitted { entrant: self.local(line)?, module: None }),
            BotArg::House(name) => {
                let house = fuelpit_assets::house_bot(self.game.name(), name).map_err(wrong_call)?;
                let bot = self.admit_as(Kind::Module, house.wasm, |error| error.sentence(name))?.into();
                Ok(Admitted {
                    entrant: Entrant { name: house.name.to_owned(), bot },
                    module: Some(house.wasm.to_vec()),
                })
            }
            BotArg::Path(path) => {
                let shown = path.display();
                if !path.exists() && fuelpit_assets::house_bot(self.game.name(), &format!("@{shown}")).is_ok() {
                    bail!("there is no file {shown}; for the house bot, write @{shown}");
                }
                Project::at(path)?.map(|project| project.require_game(self.game)).transpose()?;
                self.admit_file(path, &BotFile::read(path)?)
            }
        }
    }

    pub(crate) fn admit_file(&self, path: &Path, file: &BotFile) -> Result<Admitted> {
        let admitted = self.loader.admit_named(path, &file.bytes, self.terms());
        let mut bot = admitted.map_err(|error| blame(&error, error.sentence(&path.display().to_string())))?;
        let module = module_in(&file.bytes);
        if let Some(debug_info) = file.unstripped.as_deref().or(module.as_deref()).and_then(DebugInfo::of) {
            bot = bot.with_source_map(debug_info);
        }
        Ok(Admitted { entrant: Entrant { name: name_of(path), bot: bot.into() }, module: module.map(Vec::from) })
    }

    pub(super) fn admit_as(
        &self,
        kind: Kind,
        file: &[u8],
        sentence: impl Fn(&AdmissionError) -> String,
    ) -> Result<Bot> {
        self.loader.admit_as(kind, file, self.terms()).map_err(|error| blame(&error, sentence(&error)))
    }

    fn terms(&self) -> Terms {
        // A smaller budget is for the match to enforce.
        Terms { rules: self.game.rules, start_fuel: self.start_fuel.max(self.game.fuel.start) }
    }

    fn local(&self, line: &str) -> Result<Entrant> {
        let words = words(line).ok_or_else(|| wrong_call(format!("cmd:{line} has a quote that is not closed")))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| wrong_call("cmd: needs a program, as in \"cmd:python bot.py\""))?;
        let command = LocalCommand {
            program: program.clone(),
            arguments: arguments.to_vec(),
            timeout: self.timeout.duration(),
            on_silence: |command| {
                let advice = "it must answer every message with one line, and flush it; --timeout limits the wait";
                output::tell(format_args!("waiting for {}: {advice}", command.program));
            },
        };
        // The rest of the line stays out of the replay, as it may hold paths or secrets.
        let script = arguments.iter().rev().find(|argument| Path::new(argument).exists()).unwrap_or(program);
        Ok(Entrant { name: format!("cmd:{}", name_of(Path::new(script))), bot: Agent::Local(command) })
    }
}

fn blame(error: &AdmissionError, sentence: String) -> anyhow::Error {
    match error {
        AdmissionError::Rejected(_) => Refused(sentence).into(),
        AdmissionError::Host(_) => anyhow!(sentence),
    }
}
