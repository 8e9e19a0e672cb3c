use std::fmt;
use std::str::FromStr;

use fuelpit_core::text::is_steering;

const LONGEST: usize = 40;

/// The name of a user, a bot or a token: one short line in any script, with single spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("a name cannot be empty")]
    Empty,
    #[error("a name can have at most {LONGEST} characters")]
    TooLong,
    #[error("a name cannot start with @, which marks the house bots")]
    Reserved,
    #[error("a name cannot contain control characters")]
    Control,
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        // These come along unseen with pasted text, and would make two names that look like one.
        let text = text.replace(['\u{feff}', '\u{200b}', '\u{2060}'], "");
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match name.chars().count() {
            0 => Err(BadName::Empty),
            length if length > LONGEST => Err(BadName::TooLong),
            _ if name.starts_with('@') => Err(BadName::Reserved),
            _ if name.contains(is_steering) => Err(BadName::Control),
            _ => Ok(Self(name)),
        }
    }
}

impl Name {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in case.
    pub(crate) fn key(&self) -> String {
        self.0.to_lowercase()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_tidied_or_refused() {
        let parse = |text: &str| text.parse::<Name>().map(|name| name.0);
        assert_eq!(parse("\u{feff} Zoë \t O'Neill\r\n"), Ok("Zoë O'Neill".into()));
        assert_eq!(parse(&"字".repeat(40)), Ok("字".repeat(40)));
        assert_eq!(parse(&"字".repeat(41)), Err(BadName::TooLong));
        assert_eq!(
            [" ", "\u{200b}@champion", "a\x1b[2J"].map(parse),
            [BadName::Empty, BadName::Reserved, BadName::Control].map(Err)
        );
    }
}
