use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser};
use fuelpit_bench::{Figure, MEASURES};
use fuelpit_core::text::grouped;
use serde::Serialize;

use crate::{output, python, setup};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to measure [default: all of these]
    #[arg(value_name = "MEASURE", value_parser = measure_names())]
    measures: Vec<String>,
    /// How many matches each measure plays [default: enough for a second or two]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn measure_names() -> PossibleValuesParser {
    PossibleValuesParser::new(MEASURES.iter().map(|measure| PossibleValue::new(measure.name).help(measure.description)))
}

#[derive(Serialize)]
struct Report {
    measures: Vec<Figure>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if cfg!(debug_assertions) {
            output::tell("this is a debug build, so its figures say little of a release");
        }
        let loader = setup::loader_for_many(python::with_progress(), 1)?;
        let is_wanted = |name: &str| self.measures.is_empty() || self.measures.iter().any(|wanted| wanted == name);
        let mut report = Report { measures: Vec::new() };
        for measure in MEASURES.iter().filter(|measure| is_wanted(measure.name)) {
            let figure = measure.take(self.matches.unwrap_or(measure.usual_matches), &loader).context(measure.name)?;
            if !self.json {
                let Figure { name, value, unit, .. } = figure;
                output::say(format_args!("{name:16} {:>9} {unit:17} {}", rounded(value), measure.description))?;
            }
            report.measures.push(figure);
        }
        if self.json {
            output::say_json(&report)?;
        }
        Ok(())
    }
}

fn rounded(value: f64) -> String {
    if value < 10.0 { format!("{value:.2}") } else { grouped(value.round() as u64) }
}
