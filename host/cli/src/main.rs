//! The `fuelpit` command. Results go to stdout, and everything else to stderr.

mod bots;
mod commands;
mod comparison;
mod destination;
mod hosting;
mod input;
mod interrupt;
mod lan;
mod location;
mod match_report;
mod output;
mod parallel;
mod profile;
mod project;
mod python;
mod remote;
mod service;
mod settings;
mod setup;
mod standings;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::commands::{
    admin, bench, build, check, compare, completions, download, dump, export, games, gateway, league, licenses, login,
    new, rerun, run, serve, upload, verify, vgdl, view, worker,
};

/// An arena for WebAssembly bots.
#[derive(Parser)]
#[command(version, after_help = "Try: fuelpit new miners my-bot && fuelpit run miners my-bot @random --watch")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a bot's project
    New(new::Args),
    /// Compile a bot's project
    Build(build::Args),
    /// Play a match
    Run(run::Args),
    /// See whether a server would accept a bot, and how near it comes to its limits
    Check(check::Args),
    /// Find out whether one bot is stronger than another
    Compare(compare::Args),
    /// Give a bot the messages that a seat got in a replay, and find where it acts differently
    Rerun(rerun::Args),
    /// Store an API token for an arena's server
    Login(login::Args),
    /// Forget a server's token
    Logout(remote::ServerArgs),
    /// Send a bot to a server
    Upload(upload::Args),
    /// Save the replays of your bots' matches on a server, with your logs
    Download(download::Args),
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
    /// Play an arena's matches on this machine
    Worker(worker::Args),
    /// Manage an arena's accounts and data
    #[command(subcommand)]
    Admin(admin::Command),
    /// Measure how fast this machine plays
    Bench(bench::Args),
    /// Print a script with which a shell completes these commands
    Completions(completions::Args),
    /// Print the licences of fuelpit and of what is inside it
    Licenses,
    /// Started by `serve` and `worker`
    #[command(name = python::PREPARE_COMMAND, hide = true)]
    PreparePython,
    /// Started by fuelpit itself, to compile a bot within limits
    #[command(name = setup::COMPILE_COMMAND, hide = true)]
    Compile,
    /// Started by `serve` and `worker`, to run bots in confinement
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
        Command::New(args) => args.run(),
        Command::Build(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Rerun(args) => args.run(),
        Command::Login(args) => args.run(),
        Command::Logout(server) => login::log_out(&server),
        Command::Upload(args) => args.run(),
        Command::Download(args) => args.run(),
        Command::League(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::View(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Dump(args) => args.run(),
        Command::Games(args) => args.run(),
        Command::Gateway(args) => args.run(),
        Command::Vgdl(command) => command.run(),
        Command::Serve(args) => args.run(),
        Command::Worker(args) => args.run(),
        Command::Admin(command) => command.run(),
        Command::Bench(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Licenses => licenses::run(),
        Command::PreparePython => python::prepare_for_parent(),
        Command::Compile => fuelpit_sandbox::serve_compile_request(|| _ = fuelpit_cell::confine()),
        Command::Cell => fuelpit_cell::serve_parent(),
    }
}

fn main() -> ExitCode {
    let Err(error) = dispatch() else { return ExitCode::SUCCESS };
    if output::is_closed(&error) {
        return ExitCode::SUCCESS;
    }
    output::tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}
