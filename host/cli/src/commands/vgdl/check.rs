use anyhow::{Result, bail};
use fuelpit_core::{Rng, Seed};
use fuelpit_vgdl::{Dice, Severity, State, World};

use super::findings::Findings;
use super::{GameArgs, read_level, why_stopped};
use crate::output::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    game: GameArgs,
    /// A level's file, or the number of a built-in one
    #[arg(value_name = "LEVEL")]
    levels: Vec<String>,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let mut findings = Findings::default();
        let (settings, rules) = self.game.read(&mut findings)?;
        for (rules, level) in rules.iter().flat_map(|rules| self.levels.iter().map(move |level| (rules, level))) {
            let world = read_level(&settings, rules.clone(), level, Seed(1), &mut findings)?;
            if let Some(message) = world.as_ref().map(play_at_random).as_ref().and_then(why_stopped) {
                findings.add_error(level, message);
            }
        }

        let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| findings.count(severity));
        let summary =
            format!("{} and {}", counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
        if self.json {
            output::say_json(&serde_json::json!({ "ok": errors == 0, "diagnostics": findings }))?;
        } else {
            findings.tell();
        }
        if errors > 0 {
            bail!("found {summary}");
        }
        if !self.json {
            let levels = counted(self.levels.len(), "level", "levels");
            output::say(format_args!("{} with {levels}: {summary}", self.game.game))?;
        }
        Ok(())
    }
}

fn play_at_random(world: &World) -> State {
    let (mut state, mut rng) = (world.start(Dice::java(1)), Rng::new(Seed(1), "check"));
    while !state.is_over() {
        state.advance(&[0, 1].map(|player| rng.pick(state.actions(player)).copied().unwrap_or_default()));
    }
    state
}
