//! All printing goes through here, so that text from a bot or a replay cannot steer the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use fuelpit_core::Seat;
use fuelpit_core::replay::{MatchResult, Replay};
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

/// As in `fuelpit dump match.fpr | head`: the reader has all that it wants.
pub(crate) fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Such as `12 KiB` or `1.5 MiB`.
pub(crate) fn size(bytes: usize) -> String {
    match bytes.div_ceil(1 << 10) {
        kib @ ..1024 => format!("{kib} KiB"),
        kib => format!("{} MiB", (kib as f64 / 102.4).round() / 10.0),
    }
}

/// A path as it would be typed in a shell.
pub(crate) fn as_argument(path: &Path) -> String {
    let text = path.display().to_string();
    if cfg!(windows) {
        return if text.contains(' ') { format!("\"{text}\"") } else { text };
    }
    shlex::try_quote(&text).map_or_else(|_| text.clone(), String::from)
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

/// Rows in columns that are as wide as their widest cell.
pub(crate) fn table(rows: &[impl AsRef<[String]>]) -> String {
    let rows: Vec<&[String]> = rows.iter().map(AsRef::as_ref).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: Vec<usize> = (0..rows.first().map_or(0, |row| row.len())).map(width).collect();
    let line = |row: &&[String]| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub(crate) fn say_table(rows: &[impl AsRef<[String]>]) -> io::Result<()> {
    if rows.is_empty() { Ok(()) } else { say(table(rows)) }
}

/// Prints the logs that a replay holds, turn by turn.
pub(crate) fn tell_logs(replay: &Replay, is_wanted: impl Fn(Seat) -> bool) {
    let journals = (0..).map(Seat).zip(&replay.journals).filter(|&(seat, _)| is_wanted(seat));
    let mut notes: Vec<_> = journals
        .flat_map(|(seat, journal)| journal.iter().flat_map(|kept| &kept.notes).map(move |note| (seat, note)))
        .collect();
    notes.sort_by_key(|(_, note)| note.turn);
    for (Seat(seat), note) in notes {
        for line in note.log.lines() {
            tell(format_args!("seat {seat}, turn {}: {line}", note.turn));
        }
    }
}

pub(crate) fn say_result(result: &MatchResult) -> io::Result<()> {
    const FAULTS_SHOWN: usize = 5;

    let MatchResult { rules, seed, turns, hash, metered, seats, remark } = result;
    say(format_args!("{rules}, seed {seed}, {turns} turn{}, hash {hash}", if *turns == 1 { "" } else { "s" }))?;
    if !metered {
        say("not fuel-metered: a seat was played by hand or outside the sandbox")?;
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
