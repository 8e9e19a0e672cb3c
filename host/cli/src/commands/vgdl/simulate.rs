use anyhow::{Result, anyhow};
use fuelpit_core::Seed;
use fuelpit_vgdl::{Action, Dice, State};
use serde::Serialize;

use super::findings::Findings;
use super::{GameArgs, read_level, why_stopped};
use crate::output::{self, counted};
use crate::wrong_call;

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

impl Simulate {
    pub(super) fn run(self) -> Result<()> {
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
                counted(players, "player", "players")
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
