//! Codes that people copy from a projector or a slip of paper.

use std::{fmt, io};

/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// In capitals, without dashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code(String);

impl Code {
    /// Each character holds five bits.
    pub(crate) fn random(characters: usize) -> io::Result<Self> {
        let mut bytes = vec![0; characters];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self(bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()))
    }

    /// Forgives case, dashes, spaces, and the letters that are mistaken for 0 and 1.
    pub(crate) fn typed(text: &str) -> Self {
        let characters = text.chars().filter(|character| character.is_alphanumeric());
        let meant = characters.map(|character| match character.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        });
        Self(meant.collect())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// In groups of four.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().enumerate().try_for_each(|(index, character)| {
            write!(f, "{}{character}", if index > 0 && index % 4 == 0 { "-" } else { "" })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_however_it_is_typed() {
        assert_eq!(Code::typed(" 7koI \u{2013} l2ab\r\n").to_string(), "7K01-12AB");
        let code = Code::random(12).unwrap();
        assert_eq!(Code::typed(&code.to_string().to_lowercase()), code);
    }
}
