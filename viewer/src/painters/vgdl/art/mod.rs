//! The sprite set, and the table that says which names each sprite serves.

use std::sync::LazyLock;

use crate::canvas::Color;
use crate::canvas::pixels::{Bitmap, Sheet};

/// The side of every sprite, in pixels.
pub(super) const SIDE: i32 = 16;

static SHEET: LazyLock<Sheet> = LazyLock::new(|| {
    let text = concat!(
        include_str!("palette.txt"),
        include_str!("tiles.txt"),
        include_str!("people.txt"),
        include_str!("creatures.txt"),
        include_str!("things.txt"),
    );
    Sheet::parse(text).expect("a test reads the sheet")
});

pub(super) static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let rows = include_str!("names.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
    let mut entries: Vec<Entry> = Vec::new();
    for row in rows {
        let mut entry = Entry::read(row).expect("a test reads the table");
        if entries.iter().all(|earlier| earlier.sprite != entry.sprite) {
            entry.keywords.push(entry.sprite);
        }
        entries.push(entry);
    }
    entries
});

/// One row of `names.txt`.
pub(super) struct Entry {
    pub(super) sprite: &'static str,
    pub(super) form: Form,
    /// Never empty.
    pub(super) tints: Vec<Color>,
    /// A keyword.
    pub(super) floor: Option<&'static str>,
    pub(super) keywords: Vec<&'static str>,
}

/// How a sprite sits in its cell, and what it does about facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Ground,
    /// Ground that ripples and has banks.
    Liquid,
    /// Joins its neighbours, and has a front.
    Wall,
    /// Lies flat, and so casts no shadow.
    Mark,
    /// Looks the same whichever way it goes.
    Front,
    /// Is mirrored when it goes left.
    Side,
    /// Is drawn pointing right, and turns.
    Right,
    /// Is drawn pointing up, and turns.
    Up,
}

impl Form {
    pub(super) fn is_floor(self) -> bool {
        matches!(self, Self::Ground | Self::Liquid)
    }

    pub(super) fn is_tile(self) -> bool {
        self.is_floor() || self == Self::Wall
    }
}

impl Entry {
    fn read(row: &'static str) -> Option<Self> {
        let mut words = row.split_whitespace();
        let sprite = words.next()?;
        let form = match words.next()? {
            "ground" => Form::Ground,
            "liquid" => Form::Liquid,
            "wall" => Form::Wall,
            "mark" => Form::Mark,
            "front" => Form::Front,
            "side" => Form::Side,
            "right" => Form::Right,
            "up" => Form::Up,
            _ => return None,
        };
        let tints = words.next()?.split(',').map(|digits| u32::from_str_radix(digits, 16).ok().map(Color::hex));
        let tints = tints.collect::<Option<_>>()?;
        let floor = Some(words.next()?).filter(|&floor| floor != "-");
        Some(Self { sprite, form, tints, floor, keywords: words.collect() })
    }
}

pub(super) fn frames(sprite: &str) -> usize {
    SHEET.frames(sprite).len()
}

pub(super) fn paint(sprite: &str, frame: usize, tint: Color) -> Bitmap {
    let shades = [tint.darker(0.42), tint, tint.lighter(0.42), tint.darker(0.14), tint.lighter(0.09)];
    let common = SHEET.palette("common").cloned().unwrap_or_default();
    let palette = (b'1'..).zip(shades).fold(common, |palette, (glyph, shade)| palette.with(glyph, shade));
    SHEET.frame(sprite, frame).map(|frame| frame.paint(&palette)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_row_has_a_sprite_of_one_cell_and_tiles_have_no_holes() {
        for Entry { sprite, form, tints, .. } in ENTRIES.iter() {
            for frame in 0..frames(sprite).max(1) {
                let bitmap = paint(sprite, frame, tints[0]);
                assert_eq!(bitmap.size(), [SIDE; 2], "{sprite}");
                assert!(!form.is_tile() || bitmap.bytes().chunks(4).all(|pixel| pixel[3] == 255), "{sprite}");
            }
        }
    }

    #[test]
    fn a_keyword_has_one_row_and_every_floor_is_a_keyword_for_a_floor() {
        let mut seen = BTreeSet::new();
        for keyword in ENTRIES.iter().flat_map(|entry| &entry.keywords) {
            assert!(seen.insert(keyword), "{keyword}");
        }
        for floor in ENTRIES.iter().filter_map(|entry| entry.floor) {
            assert!(ENTRIES.iter().any(|entry| entry.form.is_floor() && entry.keywords.contains(&floor)), "{floor}");
        }
    }
}
