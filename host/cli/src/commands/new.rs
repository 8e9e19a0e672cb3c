use std::path::PathBuf;

use anyhow::Result;

use crate::project::{self, Language};
use crate::{output, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// See `fuelpit games`
    game: String,
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// rust, python, c or assemblyscript
    #[arg(long, value_name = "LANGUAGE", default_value = "python")]
    lang: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let game = fuelpit_catalog::find(&self.game).map_err(wrong_call)?;
        let language = Language::named(&self.lang)?;
        let source = self.folder.join(project::create(&self.folder, game, language)?);
        let (title, source) = (game.title, source.display());
        output::say(format_args!("wrote a bot for {title} in {language}; its code is {source}. Watch it play with:"))?;
        let (folder, opponents) = (output::as_argument(&self.folder), project::opponents(game));
        Ok(output::say(format_args!("  fuelpit run {} {folder} {opponents}--watch", game.name()))?)
    }
}
