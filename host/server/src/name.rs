use std::fmt;
use std::str::FromStr;

use fuelpit_core::text::is_steering;
use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

const LONGEST: usize = 40;
const JOINERS: [char; 3] = ['\u{200c}', '\u{200d}', '\u{fe0f}'];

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
        // These come along unseen with pasted text. The joiners stay, since some scripts and emoji need them.
        let text = text.replace(|character| is_invisible(character) && !JOINERS.contains(&character), "");
        let name = Self(text.split_whitespace().collect::<Vec<_>>().join(" "));
        match name.key() {
            key if key.trim().is_empty() => Err(BadName::Empty),
            key if key.trim().starts_with('@') => Err(BadName::Reserved),
            _ if name.0.chars().count() > LONGEST => Err(BadName::TooLong),
            _ if name.0.contains(is_steering) => Err(BadName::Control),
            _ => Ok(name),
        }
    }
}

impl Name {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in case, in invisible characters or in how Unicode spells a letter.
    pub(crate) fn key(&self) -> String {
        ComposingNormalizerBorrowed::new_nfkc().normalize(&self.0.replace(is_invisible, "")).to_lowercase()
    }
}

fn is_invisible(character: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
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

    #[test]
    fn names_that_look_the_same_are_the_same() {
        let key = |text: &str| text.parse::<Name>().map(|name| name.key());
        assert_eq!(["Zoë", "ZOE\u{308}", "Zo\u{200d}ë\u{200e}", "Ｚoë"].map(key), [(); 4].map(|()| Ok("zoë".into())));
        assert_eq!(["\u{3164}", "\u{200d}＠champion"].map(key), [Err(BadName::Empty), Err(BadName::Reserved)]);
    }
}
