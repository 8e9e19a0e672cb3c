//! The `[GAME] [BOT]` of the commands that take one bot, which usually knows its own game.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fuelpit_catalog::Entry;
use wasmparser::{Parser, Payload};

use super::{BotArg, BotFile};
use crate::project::Project;
use crate::wrong_call;

#[derive(clap::Args)]
pub(crate) struct Subject {
    /// Needed only if the bot does not say; a project and a Rust module do
    #[arg(value_name = "GAME")]
    first: Option<OsString>,
    /// A project or other folder, or a .py, .wasm or .zip file [default: this folder]
    #[arg(value_name = "BOT")]
    second: Option<OsString>,
}

pub(crate) struct Found {
    pub(crate) path: PathBuf,
    pub(crate) file: BotFile,
    game: Option<&'static Entry>,
}

impl Subject {
    pub(crate) fn find(self) -> Result<Found> {
        let game_named = |name: &OsString| fuelpit_catalog::find(&name.to_string_lossy());
        let (game, bot) = match (self.first, self.second) {
            (Some(game), Some(bot)) => (Some(game_named(&game).map_err(wrong_call)?), Some(bot)),
            (Some(only), None) if !Path::new(&only).exists() && game_named(&only).is_ok() => {
                (game_named(&only).ok(), None)
            }
            (only, _) => (None, only),
        };
        let path = match bot.map(BotArg::from) {
            Some(BotArg::Path(path)) => path,
            Some(other) => return Err(wrong_call(format!("{other} cannot go to a server; name a file or a folder"))),
            // Any folder with a .py file would pass for a bot, and an upload cannot be taken back.
            None if Project::at(Path::new("."))?.is_some_and(|project| project.is_deliberate()) => ".".into(),
            None => return Err(wrong_call("this folder is not a bot's project; name the bot's file or folder")),
        };

        let project = Project::at(&path)?;
        project.iter().zip(game).try_for_each(|(project, game)| project.require_game(game))?;
        let file = BotFile::read(&path)?;
        let game = game.or_else(|| project?.game()).or_else(|| declared_game(&file.bytes));
        Ok(Found { path, file, game })
    }
}

impl Found {
    pub(crate) fn game(&self, command: &str) -> Result<&'static Entry> {
        let shown = self.path.display();
        self.game.ok_or_else(|| {
            wrong_call(format!("{shown} does not say which game it plays; write `fuelpit {command} GAME {shown}`"))
        })
    }
}

/// From the `fuelpit` section of its module.
fn declared_game(file: &[u8]) -> Option<&'static Entry> {
    let module = fuelpit_loader::module_in(file)?;
    Parser::new(0).parse_all(&module).map_while(Result::ok).find_map(|payload| match payload {
        Payload::CustomSection(section) if section.name() == "fuelpit" => {
            let mut fields = str::from_utf8(section.data()).ok()?.split_whitespace();
            fuelpit_catalog::find(fields.find_map(|field| field.strip_prefix("rules="))?).ok()
        }
        _ => None,
    })
}
