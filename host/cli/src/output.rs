//! All printing goes through here, so that text from a bot or a replay cannot steer the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use fuelpit_core::text::{grouped, inert, is_steering};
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
