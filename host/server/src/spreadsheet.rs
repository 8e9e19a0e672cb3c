//! CSV that a spreadsheet opens as it was meant.

use std::fmt::Display;

/// A spreadsheet takes a number beside one of these, or its first letters, for a date.
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub(crate) struct Sheet(String);

/// As it is written.
#[derive(Default)]
pub(crate) struct Cell(String);

impl Cell {
    /// Text that would be run as a formula, or read as a number or a date, gets an apostrophe in front.
    pub(crate) fn text(text: &str) -> Self {
        let guard = if would_be_converted(text) { "'" } else { "" };
        Self(format!("\"{guard}{}\"", text.replace('"', "\"\"")))
    }

    pub(crate) fn number(number: impl Display) -> Self {
        Self(number.to_string())
    }
}

fn would_be_converted(text: &str) -> bool {
    let letters = text.chars().filter(|character| character.is_alphabetic()).collect::<String>().to_lowercase();
    let goes_with_numbers = ["", "e", "a", "p", "am", "pm"].contains(&&letters[..])
        || letters.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(&letters));
    text.trim_start().starts_with(['=', '+', '-', '@', '#', '＝', '＋', '－', '＠'])
        || ["true", "false"].contains(&&text.to_lowercase()[..])
        || goes_with_numbers && text.contains(char::is_numeric)
}

impl Sheet {
    /// Without the byte-order mark, Excel would not read it as UTF-8.
    pub(crate) fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        let mut sheet = Self("\u{feff}".to_owned());
        sheet.push(headings.into_iter().map(Cell::text));
        sheet
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.0 += &row.into_iter().map(|cell| cell.0).collect::<Vec<_>>().join(",");
        self.0 += "\r\n";
    }

    pub(crate) fn into_text(self) -> String {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_that_a_spreadsheet_would_change_is_guarded() {
        for text in
            ["=1+1", "+cmd", "-2", "@SUM(A1)", "＝1", "#N/A", "007", "1/2", "1e5", "50%", "SEPT2", "3 pm", "True"]
        {
            assert_eq!(Cell::text(text).0, format!("\"'{text}\""));
        }
        for text in ["Zoë", "3 Musketeers", "R2-D2", "May", "a=b", "李雷"] {
            assert_eq!(Cell::text(text).0, format!("\"{text}\""));
        }
        assert_eq!(Cell::text("a \"b\", c").0, "\"a \"\"b\"\", c\"");
    }
}
