use anyhow::Result;
use fuelpit_catalog::{Description, Entry};
use fuelpit_core::settings::seat_counts;
use fuelpit_server::GameSummary;
use serde::Serialize;

use crate::output::{say, say_json, say_table};
use crate::wrong_call;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to describe
    game: Option<String>,
    /// Print JSON; for one game, it includes the schemas of the settings, messages and actions
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Details {
    #[serde(flatten)]
    summary: GameSummary,
    #[serde(flatten)]
    description: Description,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let game = self.game.map(|name| fuelpit_catalog::find(&name)).transpose().map_err(wrong_call)?;
        Ok(match (game, self.json) {
            (None, true) => say_json(&fuelpit_catalog::games().map(GameSummary::from).collect::<Vec<_>>()),
            (None, false) => list(),
            (Some(game), true) => say_json(&Details { summary: game.into(), description: game.describe() }),
            (Some(game), false) => describe(game),
        }?)
    }
}

fn list() -> std::io::Result<()> {
    let row =
        |game: &Entry| [game.name().to_owned(), format!("{} seats", seat_counts(&game.seats)), game.summary.to_owned()];
    say_table(&fuelpit_catalog::games().map(row).collect::<Vec<_>>())
}

fn describe(game: &Entry) -> std::io::Result<()> {
    say(format_args!("{} ({}, {} seats)\n{}", game.title, game.rules, seat_counts(&game.seats), game.summary))?;
    say("\nHouse bots")?;
    let bots = fuelpit_assets::house_bots(game.name()).into_iter();
    say_table(&bots.map(|bot| [format!("  {}", bot.name), bot.description.to_owned()]).collect::<Vec<_>>())?;
    say("\nSettings, for --set KEY=VALUE")?;
    let settings = game.describe().settings.into_iter();
    say_table(
        &settings.map(|it| [format!("  {}", it.key), it.default.to_string(), it.description]).collect::<Vec<_>>(),
    )?;
    say("\nAdd --json for the schemas of its messages and actions.")
}
