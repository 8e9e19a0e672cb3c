//! A finished tournament, as `league` and `verify` print it.

use std::io;

use fuelpit_core::Seed;
use fuelpit_league::bundle::Manifest;
use fuelpit_league::{Format, MatchId, Standing};
use serde::Serialize;

use crate::output::{self, counted};

#[derive(Serialize)]
pub(crate) struct Summary<'a> {
    rules: &'a str,
    format: Format,
    seed: Seed,
    commitment: &'a str,
    matches: usize,
    /// The matches that the host could not play.
    void: Vec<MatchId>,
    /// False if a bot ran outside the sandbox.
    metered: bool,
    standings: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    #[serde(flatten)]
    standing: &'a Standing,
}

impl<'a> Summary<'a> {
    pub(crate) fn of(Manifest { terms, commitment, tournament, standings, matches, .. }: &'a Manifest) -> Self {
        let row = |standing: &'a Standing| Row { name: &terms.entries[standing.player].name, standing };
        Self {
            rules: &terms.rules,
            format: tournament.plan().format,
            seed: tournament.secret(),
            commitment,
            matches: matches.len(),
            void: matches.iter().filter(|listed| listed.result.void).map(|listed| listed.id).collect(),
            metered: terms.entries.iter().all(|entry| !entry.bot.is_empty()),
            standings: standings.iter().map(row).collect(),
        }
    }

    pub(crate) fn say(&self) -> io::Result<()> {
        let Self { rules, format, seed, standings, .. } = self;
        output::say(format_args!("{rules}, {format}, seed {seed}, {}", counted(self.matches, "match", "matches")))?;
        if !self.metered {
            output::say("not fuel-metered: a bot ran outside the sandbox")?;
        }
        for id in &self.void {
            output::say(format_args!("match {id} has no replay: the host could not play it, and it counts as a tie"))?;
        }

        // A tie-break is shown only where there is a tie for it to break.
        let is_needed = |&column: &usize| {
            standings.array_windows().any(|[Row { standing: a, .. }, Row { standing: b, .. }]| {
                a.points == b.points && a.tie_breaks[column] != b.tie_breaks[column]
            })
        };
        let columns: Vec<usize> = (0..format.tie_breaks().len()).filter(is_needed).collect();
        let headings = ["rank", "bot", "points", "won", "tied", "lost"].into_iter();
        let headings = headings.chain(columns.iter().map(|&column| format.tie_breaks()[column]));
        let mut rows: Vec<Vec<String>> = vec![headings.map(String::from).collect()];
        for Row { name, standing } in standings {
            let name =
                format!("{}{}", name.replace(['\n', '\t'], " "), if standing.withdrawn { " (withdrew)" } else { "" });
            let mut row = vec![standing.rank.to_string(), name, standing.points.to_string()];
            row.extend([standing.wins, standing.draws, standing.losses].map(|count| count.to_string()));
            row.extend(columns.iter().map(|&column| standing.tie_breaks[column].to_string()));
            rows.push(row);
        }
        output::say_table(&rows)
    }
}
