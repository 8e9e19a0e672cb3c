use std::io::Write;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use fuelpit_catalog::Entry;

use crate::Cli;
use crate::project::Language;

#[derive(clap::Args)]
pub(crate) struct Args {
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        // The generator would offer the hidden commands too.
        let cli = Cli::command();
        let commands = cli.get_subcommands().filter(|command| !command.is_hide_set());
        let mut offered = Command::new("fuelpit")
            .version(env!("CARGO_PKG_VERSION"))
            .subcommands(commands.map(|command| command.clone().mut_args(with_choices)));
        // It panics if it cannot write, as into a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut offered, "fuelpit", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}

/// The commands themselves take any text for these, so that a wrong one gets a sentence of ours.
fn with_choices(argument: Arg) -> Arg {
    match argument.get_id().as_str() {
        "game" => argument.value_parser(PossibleValuesParser::new(fuelpit_catalog::games().map(Entry::name))),
        "lang" => argument.value_parser(Language::ALL.map(Language::name)),
        _ => argument,
    }
}
