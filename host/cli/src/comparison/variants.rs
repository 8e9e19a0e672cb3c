//! `--vary KEY=A,B`: several maps or other settings in one comparison.

use anyhow::Result;
use fuelpit_catalog::Entry;
use fuelpit_core::Seed;
use fuelpit_core::settings::Changes;
use fuelpit_league::Seating;

use crate::settings::{SettingArgs, key_and_value};
use crate::wrong_call;

const MOST_VARIANTS: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct VaryArgs {
    /// Take turns among several values of a setting, such as maps
    #[arg(long = "vary", value_name = "KEY=A,B,...", value_parser = key_and_value)]
    lists: Vec<(String, String)>,
}

pub(crate) struct Variant {
    /// Its values of the keys that vary, if any do.
    pub(super) label: Option<String>,
    pub(super) settings: Changes,
    pub(crate) start_fuel: u64,
}

impl VaryArgs {
    /// Every combination of the values, and the seating that they share.
    pub(crate) fn read(
        &self,
        fixed: &SettingArgs,
        game: &Entry,
        seats: Option<usize>,
        seed: Seed,
    ) -> Result<(Vec<Variant>, Seating)> {
        let (mut variants, mut seatings) = (Vec::new(), Vec::new());
        for pairs in self.combinations()? {
            let words: Vec<String> = pairs.iter().map(|(key, value)| format!("{key}={value}")).collect();
            let (settings, seating) = fixed.clone().with(pairs).read_with_seating(game, seats, seed)?;
            let (Seating::Rivals(seats) | Seating::Alone(seats)) = seating;
            let start_fuel = game.check(&settings, seats, seed)?.start;
            variants.push(Variant { label: (!words.is_empty()).then(|| words.join(" ")), settings, start_fuel });
            seatings.push(seating);
        }
        seatings.dedup();
        match seatings[..] {
            [seating] => Ok((variants, seating)),
            _ => {
                Err(wrong_call("the values of --vary differ in who plays against whom; compare on each kind by itself"))
            }
        }
    }

    fn combinations(&self) -> Result<Vec<Vec<(String, String)>>> {
        let mut combinations = vec![Vec::new()];
        for (key, list) in &self.lists {
            let values: Vec<&str> = list.split(',').map(str::trim).filter(|value| !value.is_empty()).collect();
            if values.is_empty() {
                return Err(wrong_call(format!("--vary needs values for {key}; write it as {key}=A,B")));
            } else if combinations.len() * values.len() > MOST_VARIANTS {
                return Err(wrong_call(format!(
                    "--vary may give at most {MOST_VARIANTS} combinations; list fewer values"
                )));
            }
            let extend = |pairs: &Vec<_>| {
                values
                    .iter()
                    .map(|&value| [pairs.clone(), vec![(key.clone(), value.to_owned())]].concat())
                    .collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        Ok(combinations)
    }
}
