//! All printing goes through here, so that text from a bot or a replay cannot steer the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use fuelpit_core::replay::MatchResult;
use fuelpit_core::text::{abbreviated, grouped, inert, is_steering};
use serde::Serialize;

/// Prints a line of the result.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    io::stdout().write_all((inert(&line.to_string()) + "\n").as_bytes())
}

/// Prints a line of progress or diagnostics. Nothing depends on its arrival.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", inert(&line.to_string()));
}

/// Such as `1 match` or `2,500 matches`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { one } else { many })
}

/// Prints one line of JSON.
pub(crate) fn say_json(value: &impl Serialize) -> io::Result<()> {
    let mut json = serde_json::to_string(value)?;
    // serde_json escapes only the ASCII ones.
    if json.contains(is_steering) {
        let escape = |c: char| if is_steering(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
        json = json.chars().map(escape).collect();
    }
    writeln!(io::stdout(), "{json}")
}

/// Prints rows in columns that are as wide as their widest cell.
pub(crate) fn say_table(rows: &[impl AsRef<[String]>]) -> io::Result<()> {
    let rows: Vec<&[String]> = rows.iter().map(AsRef::as_ref).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: Vec<usize> = (0..rows.first().map_or(0, |row| row.len())).map(width).collect();
    rows.iter().try_for_each(|row| {
        say(row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  ")).collect::<String>().trim_end())
    })
}

pub(crate) fn say_result(result: &MatchResult) -> io::Result<()> {
    const FAULTS_SHOWN: usize = 5;

    let MatchResult { rules, seed, turns, hash, metered, seats, remark } = result;
    say(format_args!("{rules}, seed {seed}, {turns} turn{}, hash {hash}", if *turns == 1 { "" } else { "s" }))?;
    if !metered {
        say("not fuel-metered: a bot ran outside the sandbox")?;
    }
    let mut rows = vec![["seat", "bot", "rank", "score", "fuel"].map(String::from)];
    for (index, seat) in seats.iter().enumerate() {
        rows.push([
            index.to_string(),
            seat.name.clone(),
            match seat.won {
                Some(won) => format!("{} ({})", seat.rank, if won { "won" } else { "lost" }),
                None => seat.rank.to_string(),
            },
            seat.score.to_string(),
            abbreviated(seat.fuel),
        ]);
    }
    say_table(&rows)?;
    remark.iter().try_for_each(|remark| say(format_args!("\n{remark}")))?;

    for (index, seat) in seats.iter().enumerate() {
        for fault in seat.faults.iter().take(FAULTS_SHOWN) {
            say(format_args!("\nturn {}: {} (seat {index}) {}", fault.turn, seat.name, fault.message))?;
        }
        if seat.faults.len() > FAULTS_SHOWN {
            say(format_args!(
                "\n{} has {} more faults; --json lists them",
                seat.name,
                seat.faults.len() - FAULTS_SHOWN
            ))?;
        }
    }
    Ok(())
}
