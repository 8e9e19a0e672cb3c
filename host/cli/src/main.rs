//! The `fuelpit` command. Results go to stdout, and everything else to stderr.

mod commands;
mod destination;
mod entrants;
mod field;
mod hosting;
mod input;
mod lan;
mod output;
mod parallel;
mod python;
mod settings;
mod setup;
mod standings;
mod teams_file;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::commands::{admin, dump, export, games, gateway, league, licenses, run, serve, verify, vgdl, view};

/// An arena for WebAssembly bots.
#[derive(Parser)]
#[command(version, after_help = "Try: fuelpit run miners @champion @starter --out match.fpr && fuelpit view match.fpr")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match
    Run(run::Args),
    /// Play a tournament
    League(league::Args),
    /// Check a replay, or a tournament's bundle, by playing it again
    Verify(verify::Args),
    /// Watch a replay in the browser
    View(view::Args),
    /// Write a replay as one HTML file that plays offline
    Export(export::Args),
    /// Print each state of a replay as a line of JSON
    Dump(dump::Args),
    /// List the games, or one game's house bots and settings
    Games(games::Args),
    /// Serve Archers to agents written for the towerfall-ai mod
    Gateway(gateway::Args),
    /// Check or play through a game that is written in VGDL
    #[command(subcommand)]
    Vgdl(vgdl::Command),
    /// Serve the arena's pages and API
    Serve(serve::Args),
    /// Manage an arena's data folder
    #[command(subcommand)]
    Admin(admin::Command),
    /// Print the licences of fuelpit and of what is inside it
    Licenses,
    /// Started by `serve`
    #[command(name = python::PREPARE_COMMAND, hide = true)]
    PreparePython,
    /// Started by fuelpit itself, to compile a bot within limits
    #[command(name = setup::COMPILE_COMMAND, hide = true)]
    Compile,
    /// Started by `serve`, to run bots in confinement
    #[command(name = setup::CELL_COMMAND, hide = true)]
    Cell,
}

/// A mistake in the arguments, as opposed to a job that failed. It ends with exit code 2, as clap's own errors do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

fn wrong_call(error: impl std::fmt::Display) -> anyhow::Error {
    WrongCall(error.to_string()).into()
}

fn dispatch() -> anyhow::Result<()> {
    if gateway::is_started_as_game() {
        return gateway::run_as_game();
    }
    match Cli::parse().command {
        Command::Run(args) => args.run(),
        Command::League(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::View(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Dump(args) => args.run(),
        Command::Games(args) => args.run(),
        Command::Gateway(args) => args.run(),
        Command::Vgdl(command) => command.run(),
        Command::Serve(args) => args.run(),
        Command::Admin(command) => command.run(),
        Command::Licenses => licenses::run(),
        Command::PreparePython => python::prepare_for_parent(),
        Command::Compile => fuelpit_sandbox::serve_compile_request(|| _ = fuelpit_cell::confine()),
        Command::Cell => fuelpit_cell::serve_parent(),
    }
}

fn main() -> ExitCode {
    let Err(error) = dispatch() else { return ExitCode::SUCCESS };
    // As in `fuelpit dump match.fpr | head`: the reader has all that it wants.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}
