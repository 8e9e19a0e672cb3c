//! What a name such as `oryx/dirtWall_12` or `fastRedCar` says about a picture.

use super::art::{ENTRIES, Entry};
use super::pictures::Facing;
use crate::canvas::Color;

/// Shorter keywords turn up inside unrelated words, as `rat` does in `crate`.
const SHORTEST_INFIX: usize = 4;

const COLORS: &[(&str, u32)] = &[
    ("red", 0xe5485c),
    ("orange", 0xf58a3c),
    ("yellow", 0xffd95a),
    ("green", 0x5ac54f),
    ("blue", 0x3f8fe8),
    ("lblue", 0x8fd4ff),
    ("purple", 0x9a5fe0),
    ("pink", 0xff9cc8),
    ("brown", 0x7a4e2e),
    ("lbrown", 0xb98a58),
    ("obrown", 0xc9702e),
    ("beige", 0xe0c898),
    ("biege", 0xe0c898),
    ("white", 0xe8ecf4),
    ("grey", 0x9aa3b8),
    ("gray", 0x9aa3b8),
    ("black", 0x2a2d3f),
];

const DIRECTIONS: [(&str, Facing); 4] =
    [("up", Facing::Up), ("left", Facing::Left), ("down", Facing::Down), ("right", Facing::Right)];

#[derive(Default)]
pub(super) struct Name {
    /// In lower case.
    words: Vec<String>,
    /// The first one in the name.
    pub(super) number: Option<usize>,
}

impl Name {
    /// Folders and a file's extension say nothing.
    pub(super) fn new(path: &str) -> Self {
        let file = path.rsplit('/').next().and_then(|file| file.split('.').next()).unwrap_or_default();
        let (mut spaced, mut previous) = (String::new(), ' ');
        for letter in file.chars() {
            if letter.is_uppercase() && previous.is_lowercase() {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
            previous = letter;
        }
        let number = file.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok());
        Self { words: spaced.split_whitespace().map(str::to_owned).collect(), number }
    }

    /// The row with the longest keyword in the name. Of two as long, the later is the noun, as in `fireBall`.
    pub(super) fn entry(&self) -> Option<&'static Entry> {
        let whole = self.words.concat();
        let is_word =
            |keyword| self.words.iter().any(|word| word == keyword || word.strip_suffix('s') == Some(keyword));
        let fit = |&keyword: &&'static str| {
            let place = whole.rfind(keyword).filter(|_| keyword.len() >= SHORTEST_INFIX || is_word(keyword))?;
            Some((keyword.len(), place))
        };
        let fits = ENTRIES.iter().filter_map(|entry| Some((entry.keywords.iter().filter_map(fit).max()?, entry)));
        fits.max_by_key(|&(fit, _)| fit).map(|(_, entry)| entry)
    }

    /// As in `redthug` or `tank_blue`.
    pub(super) fn color(&self) -> Option<Color> {
        self.words.iter().find_map(|word| color_where(|name| word.starts_with(name)))
    }

    /// As in `blockR`.
    pub(super) fn color_by_initial(&self) -> Option<Color> {
        let initial = self.words.last().filter(|word| matches!(word.as_str(), "r" | "g" | "b" | "y"))?;
        color_where(|name| name.starts_with(initial.as_str()))
    }

    /// As in `bookUp`, `lineleft` or `mirror_d`.
    pub(super) fn facing(&self) -> Option<Facing> {
        let word = self.words.last()?;
        DIRECTIONS.into_iter().find(|(name, _)| word.ends_with(name) || *word == name[..1]).map(|(_, facing)| facing)
    }
}

fn color_where(is_meant: impl Fn(&str) -> bool) -> Option<Color> {
    COLORS.iter().find(|(name, _)| is_meant(name)).map(|&(_, rgb)| Color::hex(rgb))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gets_the_sprite_of_its_most_telling_word() {
        let expected = [
            ("oryx/dirtWall_12", Some("bedrock")),
            ("newset/lasercannon_3", Some("cannon")),
            ("art/spaceship2.png", Some("spaceship")),
            ("eviltree1", Some("tree")),
            ("fireBall", Some("orb")),
            ("giantRats", Some("mole")),
            ("crate", Some("crate")),
            ("wall/scared", None),
            ("ÜBER", None),
            ("", None),
        ];
        for (name, sprite) in expected {
            assert_eq!(Name::new(name).entry().map(|entry| entry.sprite), sprite, "{name}");
        }
    }

    #[test]
    fn colours_and_directions_are_read_from_words_and_not_from_their_insides() {
        let red = Name::new("red").color();
        assert!(red.is_some());
        assert_eq!([Name::new("redthug").color(), Name::new("blockR2").color_by_initial()], [red; 2]);
        assert_eq!(Name::new("powered").color(), None);
        let facings = ["bookUp", "tank_blueL", "linedown", "upset"].map(|name| Name::new(name).facing());
        assert_eq!(facings, [Some(Facing::Up), Some(Facing::Left), Some(Facing::Down), None]);
    }
}
