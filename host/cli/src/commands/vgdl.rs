use std::path::Path;

use anyhow::{Result, anyhow, bail};
use fuelpit_core::settings::Source;
use fuelpit_core::{Rng, Seed, SettingsError};
use fuelpit_vgdl::{Action, Checked, Diagnostic, Dialect, Dice, Rules, Settings, Severity, State, World};
use serde::Serialize;

use crate::settings::{names_a_file, read_text};
use crate::{output, wrong_call};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the mistakes in a game and its levels, and try each level with random moves
    Check(Check),
    /// Play given actions, and print each state as a line of JSON
    Simulate(Simulate),
}

#[derive(clap::Args)]
struct GameArgs {
    /// A description's file, or the name of a built-in game
    game: String,
    /// How to read a description that does not say: gvgai, schaul or rubenvereecken
    #[arg(long, default_value = "gvgai")]
    dialect: Dialect,
}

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

#[derive(clap::Args)]
pub(crate) struct Simulate {
    #[command(flatten)]
    game: GameArgs,
    /// A level's file, or the number of a built-in one
    level: String,
    /// One for each player, with a character a tick: U L D R to move, X to use, . to wait
    #[arg(long, value_name = "TEXT", required = true, num_args = 1..)]
    actions: Vec<String>,
    /// The seed of GVGAI's generator
    #[arg(long, value_name = "N", default_value = "1")]
    seed: Seed,
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Check(check) => check.run(),
            Self::Simulate(simulate) => simulate.run(),
        }
    }
}

impl Check {
    fn run(self) -> Result<()> {
        let mut findings = Findings::default();
        let (settings, rules) = self.game.read(&mut findings)?;
        for (rules, level) in rules.iter().flat_map(|rules| self.levels.iter().map(move |level| (rules, level))) {
            let world = read_level(&settings, rules.clone(), level, Seed(1), &mut findings)?;
            if let Some(message) = world.as_ref().map(play_at_random).as_ref().and_then(why_stopped) {
                findings.0.push(Finding { file: level.clone(), line: None, severity: Severity::Error, message });
            }
        }

        let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| findings.count(severity));
        let summary = format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"));
        if self.json {
            output::say_json(&serde_json::json!({ "ok": errors == 0, "diagnostics": findings.0 }))?;
        } else {
            findings.tell();
        }
        if errors > 0 {
            bail!("found {summary}");
        }
        if !self.json {
            output::say(format_args!("{} with {}: {summary}", self.game.game, counted(self.levels.len(), "level")))?;
        }
        Ok(())
    }
}

impl Simulate {
    fn run(self) -> Result<()> {
        let letters = |text: &String| -> Result<Vec<Action>, _> {
            text.chars().filter(|letter| !letter.is_whitespace()).map(|letter| letter.to_string().parse()).collect()
        };
        let scripts: Vec<_> = self.actions.iter().map(letters).collect::<Result<_, _>>().map_err(wrong_call)?;
        let mut findings = Findings::default();
        let (settings, rules) = self.game.read(&mut findings)?;
        let world = rules.map(|rules| read_level(&settings, rules, &self.level, self.seed, &mut findings));
        findings.tell();
        let world = world.transpose()?.flatten().ok_or_else(|| anyhow!("the game cannot be played"))?;
        let players = world.rules().players();
        if scripts.len() != players {
            return Err(wrong_call(format!(
                "the game has {}; give one --actions for each",
                counted(players, "player")
            )));
        }

        // Java keeps only the low 48 bits of a seed.
        let mut state = world.start(Dice::java(self.seed.0 as u64));
        output::say_json(&Snapshot::of(&state))?;
        for tick in 0..scripts.iter().map(Vec::len).max().unwrap_or(0) {
            if state.is_over() {
                break;
            }
            let actions: Vec<_> = scripts.iter().map(|script| script.get(tick).copied().unwrap_or_default()).collect();
            state.advance(&actions);
            output::say_json(&Snapshot::of(&state))?;
        }
        why_stopped(&state).map_or(Ok(()), |reason| Err(anyhow!(reason)))
    }
}

impl GameArgs {
    /// The rules are `None` if they have errors.
    fn read(&self, findings: &mut Findings) -> Result<(Settings, Option<Rules>)> {
        let settings = Settings { game: source(&self.game)?, dialect: self.dialect, ..Settings::default() };
        let (text, dialect) = settings.game_text().map_err(wrong_argument)?;
        Ok((settings, findings.take(&self.game, Rules::check(&text, dialect))))
    }
}

fn read_level(
    game: &Settings,
    rules: Rules,
    level: &str,
    seed: Seed,
    findings: &mut Findings,
) -> Result<Option<World>> {
    let text = Settings { level: source(level)?, ..game.clone() }.level_text(seed).map_err(wrong_argument)?;
    Ok(findings.take(level, World::check(rules, &text)))
}

fn source(argument: &str) -> Result<Source> {
    Ok(Source(if names_a_file(argument) { read_text(Path::new(argument))? } else { argument.to_owned() }))
}

/// What is a setting in a match is an argument here.
fn wrong_argument(error: SettingsError) -> anyhow::Error {
    match error {
        SettingsError::Invalid { key, problem } => wrong_call(format!("{} {problem}", key.to_uppercase())),
        other => wrong_call(other),
    }
}

fn play_at_random(world: &World) -> State {
    let (mut state, mut rng) = (world.start(Dice::java(1)), Rng::new(Seed(1), "check"));
    while !state.is_over() {
        state.advance(&[0, 1].map(|player| rng.pick(state.actions(player)).copied().unwrap_or_default()));
    }
    state
}

fn why_stopped(state: &State) -> Option<String> {
    state.runaway().map(|runaway| format!("the game was stopped in tick {}: {runaway}", state.tick() - 1))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Default)]
struct Findings(Vec<Finding>);

#[derive(Serialize)]
struct Finding {
    file: String,
    line: Option<usize>,
    severity: Severity,
    message: String,
}

impl Findings {
    fn take<T>(&mut self, file: &str, checked: Checked<T>) -> Option<T> {
        for Diagnostic { line, severity, message, .. } in checked.diagnostics {
            self.0.push(Finding { file: file.to_owned(), line: Some(line), severity, message });
        }
        checked.result.ok()
    }

    fn count(&self, severity: Severity) -> usize {
        self.0.iter().filter(|finding| finding.severity == severity).count()
    }

    fn tell(&self) {
        for Finding { file, line, severity, message } in &self.0 {
            let label = if *severity == Severity::Error { "error" } else { "warning" };
            let line = line.map_or(String::new(), |line| format!(", line {line}"));
            output::tell(format_args!("{label}: {file}{line}: {message}"));
        }
    }
}

#[derive(Serialize)]
struct Snapshot<'a> {
    tick: u32,
    scores: Vec<i64>,
    /// -1 undecided, 0 lost, 1 won.
    winners: Vec<i8>,
    sprites: Vec<Placed<'a>>,
}

#[derive(Serialize)]
struct Placed<'a> {
    r#type: &'a str,
    x: i32,
    y: i32,
}

impl<'a> Snapshot<'a> {
    fn of(state: &'a State) -> Self {
        let placed = |sprite: &fuelpit_vgdl::Sprite| Placed {
            r#type: &state.rules()[sprite.kind].name,
            x: sprite.position.x,
            y: sprite.position.y,
        };
        Self {
            tick: state.tick(),
            scores: state.players().iter().map(|player| player.score).collect(),
            winners: state.players().iter().map(|player| player.won.map_or(-1, i8::from)).collect(),
            sprites: state.sprites().map(placed).collect(),
        }
    }
}
