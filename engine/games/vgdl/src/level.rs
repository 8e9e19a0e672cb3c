//! A level's text: one row a line, and a character a cell.

use fuelpit_core::text::quoted;

use crate::diagnostic::Report;
use crate::{Diagnostic, Kind, Rules, Schedule, limits, text};

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub(crate) columns: usize,
    /// In reading order.
    pub(crate) cells: Vec<char>,
}

impl Level {
    pub(crate) fn read(rules: &Rules, text: &str, report: &mut Report) -> Result<Self, Diagnostic> {
        let text = text::tidy(text)?;
        // A full row of spaces is a row of empty cells, but any other blank line at either end is no row.
        let width = text.lines().find(|row| !row.trim().is_empty()).map_or(1, |row| row.chars().count());
        let is_padding = |row: &str| row.trim().is_empty() && row.chars().count() < width;
        let mut rows: Vec<(usize, &str)> = (1..).zip(text.lines()).skip_while(|(_, row)| is_padding(row)).collect();
        let &(first_line, first_row) = rows.first().ok_or(Diagnostic::error(1, "the level is empty"))?;
        let columns = first_row.chars().count();
        while rows.last().is_some_and(|(_, row)| row.trim().is_empty() && row.chars().count() != columns) {
            rows.pop();
        }
        if columns > limits::LEVEL_SIDE {
            return Err(Diagnostic::too_many(first_line, limits::LEVEL_SIDE, "columns"));
        }
        if let Some(&(line, _)) = rows.get(limits::LEVEL_SIDE) {
            return Err(Diagnostic::too_many(line, limits::LEVEL_SIDE, "rows"));
        }

        let (mut cells, mut sprites, mut strangers) = (Vec::new(), 0, Vec::new());
        for (line, row) in rows {
            if row.trim_end().chars().count() > columns {
                report.warn(line, format_args!("this row is cut to the {columns} columns of the first"));
            }
            for character in row.chars().chain(std::iter::repeat(' ')).take(columns) {
                match rules.mapping.get(&character) {
                    Some(Ok(kinds)) => sprites += kinds.len(),
                    _ if strangers.contains(&character) || strangers.len() > limits::LIST_LENGTH => {}
                    _ => {
                        strangers.push(character);
                        report_unmapped(rules, character, line, report);
                    }
                }
                cells.push(character);
            }
            if sprites > limits::SPRITES {
                return Err(Diagnostic::too_many(line, limits::SPRITES, "sprites"));
            }
        }
        Ok(Self { columns, cells })
    }

    pub(crate) fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }
}

fn report_unmapped(rules: &Rules, character: char, line: usize, report: &mut Report) {
    let shown = quoted(&character.to_string());
    match rules.mapping.get(&character) {
        Some(Err(mistake)) => report.error(line, format_args!("{shown} has a mistake in the rules, at {mistake}")),
        _ if matches!(character, ' ' | '.') => {}
        _ if rules.schedule() == Schedule::Simultaneous => {
            let known: Vec<String> = rules.mapping.keys().map(char::to_string).collect();
            report.error(line, format_args!("{shown} is not in the LevelMapping, which has {}", known.join(" ")));
        }
        _ => report.warn(line, format_args!("{shown} is not in the LevelMapping, so it creates nothing")),
    }
}

impl Rules {
    /// What a character of a level creates.
    pub(crate) fn mapped(&self, character: char) -> &[Kind] {
        self.mapping.get(&character).and_then(|kinds| kinds.as_deref().ok()).unwrap_or_default()
    }
}
