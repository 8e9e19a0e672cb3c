//! `--profile`: where a compiled bot's fuel goes.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use fuelpit_core::Seat;
use fuelpit_core::replay::Replay;
use fuelpit_core::text::{abbreviated, grouped};
use fuelpit_referee::{Agent, Rerun};
use fuelpit_sandbox::{BotThread, Stack};
use serde_json::{Value, json};

use crate::bots::Admitted;
use crate::{destination, output, wrong_call};

const FUNCTIONS_SHOWN: usize = 12;

#[derive(clap::Args)]
pub(crate) struct ProfileArgs {
    /// Show which functions use a compiled bot's fuel, and save its call stacks for speedscope
    #[arg(long = "profile", value_name = "FILE", num_args = 0..=1, default_missing_value = "profile.speedscope.json")]
    pub(crate) path: Option<PathBuf>,
}

/// A seat, and the compiled bot in it.
pub(crate) type Profiled<'a> = (Seat, &'a Admitted);

struct SeatProfile {
    title: String,
    stacks: Vec<Stack>,
}

impl ProfileArgs {
    /// Those of the bots that are to be profiled.
    pub(crate) fn choose<'a>(&self, bots: impl Iterator<Item = Profiled<'a>>) -> Result<Vec<Profiled<'a>>> {
        let Some(path) = &self.path else { return Ok(Vec::new()) };
        destination::check_is_no_bot(path, "--profile")?;
        let compiled: Vec<_> = bots.filter(|(_, bot)| bot.module.is_some()).collect();
        if compiled.is_empty() {
            return Err(wrong_call(
                "--profile needs a compiled bot; in Python, log fuel_left() around the costly parts",
            ));
        }
        Ok(compiled)
    }

    /// Each bot plays its seat of the replay again, so the match itself is never touched.
    pub(crate) fn report(&self, replay: &Replay, bots: &[Profiled]) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let profiles = bots.iter().map(|&bot| measure(replay, bot)).collect::<Result<Vec<_>>>()?;
        profiles.iter().for_each(SeatProfile::tell);
        save(path, &profiles)?;
        output::tell(format_args!(
            "\nsaved the call stacks in {}, which https://www.speedscope.app opens",
            path.display()
        ));
        Ok(())
    }
}

fn measure(replay: &Replay, (seat, admitted): Profiled) -> Result<SeatProfile> {
    let name = &admitted.entrant.name;
    let (Agent::Sandboxed(bot), Some(module)) = (&admitted.entrant.bot, &admitted.module) else {
        bail!("{name} is not a compiled bot");
    };
    let (bot, profile) = bot.profiled(module)?;
    let rerun = Rerun { replay, seat, agent: &Agent::from(bot), sends_end: false };
    let turns = BotThread::run(|thread| rerun.play(thread))??.replay.header.turns;
    Ok(SeatProfile { title: format!("{name} (seat {}) in turns 1 to {turns}", seat.0), stacks: profile.stacks() })
}

#[derive(Default)]
struct Sums {
    own: u64,
    with_callees: u64,
    calls: u64,
}

impl SeatProfile {
    fn fuel(&self) -> u64 {
        self.stacks.iter().map(|stack| stack.fuel).sum()
    }

    fn tell(&self) {
        let mut functions = BTreeMap::<&str, Sums>::new();
        for Stack { functions: names, fuel, calls } in &self.stacks {
            for (depth, name) in names.iter().enumerate() {
                let sums = functions.entry(name).or_default();
                // Instances of one generic function share a name.
                sums.with_callees += if names[..depth].contains(name) { 0 } else { *fuel };
                if depth + 1 == names.len() {
                    (sums.own, sums.calls) = (sums.own + fuel, sums.calls + calls);
                }
            }
        }
        let mut functions: Vec<_> = functions.into_iter().collect();
        functions.sort_by_key(|(_, sums)| std::cmp::Reverse(sums.own));

        let total = self.fuel();
        let share = |fuel: u64| format!("{:.1}%", 100.0 * fuel as f64 / total.max(1) as f64);
        let mut rows = vec![["own", "fuel", "with callees", "calls", "function"].map(String::from)];
        rows.extend(functions.into_iter().take(FUNCTIONS_SHOWN).map(|(name, Sums { own, with_callees, calls })| {
            [share(own), abbreviated(own), share(with_callees), grouped(calls), name.to_owned()]
        }));
        output::tell(format_args!("\n{} used {} fuel:\n{}", self.title, grouped(total), output::table(&rows)));
    }
}

/// In the format that https://www.speedscope.app/file-format-schema.json describes, with a sample for each stack.
fn save(path: &Path, profiles: &[SeatProfile]) -> Result<()> {
    let mut frames = BTreeMap::<&str, usize>::new();
    frames.extend(profiles.iter().flat_map(|it| &it.stacks).flat_map(|it| &it.functions).map(|name| (&**name, 0)));
    frames.values_mut().enumerate().for_each(|(index, frame)| *frame = index);

    let sampled = |profile: &SeatProfile| {
        let sample = |stack: &Stack| stack.functions.iter().map(|name| frames[&**name]).collect::<Value>();
        json!({
            "type": "sampled",
            "name": profile.title,
            "unit": "none",
            "startValue": 0,
            "endValue": profile.fuel(),
            "samples": profile.stacks.iter().map(sample).collect::<Value>(),
            "weights": profile.stacks.iter().map(|stack| stack.fuel).collect::<Value>(),
        })
    };
    let document = json!({
        "$schema": "https://www.speedscope.app/file-format-schema.json",
        "exporter": concat!("fuelpit ", env!("CARGO_PKG_VERSION")),
        "name": "Fuel",
        "shared": {"frames": frames.keys().map(|name| json!({"name": name})).collect::<Value>()},
        "profiles": profiles.iter().map(sampled).collect::<Value>(),
    });
    destination::save(path, |file| {
        let mut file = BufWriter::new(file);
        serde_json::to_writer(&mut file, &document)?;
        Ok(file.flush()?)
    })
}
