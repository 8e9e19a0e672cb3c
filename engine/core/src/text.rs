//! Small helpers for the sentences that users read.

/// `; did you mean X?` when one of `known` is close to `unknown`, or else nothing.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let unknown: String = unknown.chars().take(80).flat_map(char::to_lowercase).collect();
    let distance = |name: &str| match name.rsplit_once('.') {
        Some((_, last_part)) if last_part == unknown => 1,
        _ => strsim::damerau_levenshtein(&unknown, &name.to_lowercase()),
    };
    known
        .into_iter()
        .map(|name| (distance(name), name))
        .filter(|&(distance, _)| distance <= 1 + unknown.len() / 5)
        .min_by_key(|&(distance, _)| distance)
        .map_or_else(String::new, |(_, name)| format!("; did you mean {name}?"))
}

/// Users' text in quotes, on one line and cut to a length that fits in a sentence.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{ellipsis}'", inert(&shown).replace('\n', "\\n"))
}

/// Spells out the characters that would steer a terminal or reorder a line. Tabs and line breaks stay.
pub fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for character in text.chars() {
        if is_steering(character) && !matches!(character, '\n' | '\t') {
            inert.extend(character.escape_unicode());
        } else {
            inert.push(character);
        }
    }
    inert
}

/// Control characters, and the marks that change the direction of the text that follows.
pub fn is_steering(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1234567` as `1.2M`.
pub fn abbreviated(number: u64) -> String {
    match [(1e12, 'T'), (1e9, 'G'), (1e6, 'M'), (1e3, 'k')].into_iter().find(|&(unit, _)| number as f64 >= unit) {
        Some((unit, suffix)) => format!("{}{suffix}", (number as f64 / unit * 10.0).round() / 10.0),
        None => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_close_names_are_suggested() {
        let known = ["miners", "miner.health"];
        assert_eq!(suggestion("Minres", known), "; did you mean miners?");
        assert_eq!(suggestion("health", known), "; did you mean miner.health?");
        assert_eq!(suggestion("fier", ["Fire"]), "; did you mean Fire?");
        assert_eq!(suggestion("chess", known), "");
    }

    #[test]
    fn terminal_escapes_are_spelled_out() {
        assert_eq!(inert("a\x1b[2J\r\n\té\u{202e}"), "a\\u{1b}[2J\\u{d}\n\té\\u{202e}");
        assert_eq!(quoted("two\nlines"), "'two\\nlines'");
    }

    #[test]
    fn numbers_are_readable() {
        assert_eq!([0, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([999, 1000, 1_250_000, 5_000_000_000].map(abbreviated), ["999", "1k", "1.3M", "5G"]);
    }
}
