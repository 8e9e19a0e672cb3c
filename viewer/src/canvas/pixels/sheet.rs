//! A sheet is a text of palettes and sprites. Lines that start with `//` are comments.
//!
//! ```text
//! palette ember
//! r=e0445e y=f5e663 s=00000080
//!
//! sprite flame
//! .r. ..r
//! ryr ryr
//! ```
//!
//! A palette gives glyphs their colours, as RGB or RGBA. A sprite's frames stand side by side, and a glyph that has no
//! colour is clear. One sprite may be painted with many palettes.

use std::collections::BTreeMap;

use super::Bitmap;
use crate::canvas::Color;

#[derive(Default)]
pub(crate) struct Sheet {
    palettes: BTreeMap<String, Palette>,
    sprites: BTreeMap<String, Vec<Sprite>>,
}

/// A colour for each ASCII glyph.
#[derive(Clone)]
pub(crate) struct Palette([Color; 128]);

/// One frame, as glyphs.
#[derive(Clone, Default)]
pub(crate) struct Sprite {
    width: usize,
    glyphs: Vec<u8>,
}

enum Section<'a> {
    None,
    Palette(&'a mut Palette),
    Sprite(&'a mut Vec<Sprite>),
}

impl Sheet {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut sheet = Self::default();
        let mut section = Section::None;
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.starts_with("//")) {
            let words: Vec<_> = line.split_whitespace().collect();
            let fail = |problem| format!("line {number}: {problem}: {line}");
            match (&words[..], &mut section) {
                ([], _) => {}
                _ if !line.is_ascii() => return Err(fail("glyphs must be ASCII")),
                (&["palette", name], _) => section = Section::Palette(add(&mut sheet.palettes, name).map_err(fail)?),
                (&["sprite", name], _) => section = Section::Sprite(add(&mut sheet.sprites, name).map_err(fail)?),
                (entries, Section::Palette(palette)) => {
                    palette.read(entries).ok_or("expected g=rrggbb").map_err(fail)?
                }
                (rows, Section::Sprite(frames)) => add_rows(frames, rows).map_err(fail)?,
                (_, Section::None) => return Err(fail("expected `palette NAME` or `sprite NAME`")),
            }
        }
        Ok(sheet)
    }

    pub(crate) fn palette(&self, name: &str) -> Option<&Palette> {
        self.palettes.get(name)
    }

    /// None, if there is no such sprite.
    pub(crate) fn frames(&self, name: &str) -> &[Sprite] {
        self.sprites.get(name).map_or(&[], Vec::as_slice)
    }

    /// Counts round and round the sprite's frames.
    pub(crate) fn frame(&self, name: &str, index: usize) -> Option<&Sprite> {
        let frames = self.frames(name);
        frames.get(index.checked_rem(frames.len())?)
    }
}

fn add<'a, T: Default>(items: &'a mut BTreeMap<String, T>, name: &str) -> Result<&'a mut T, &'static str> {
    if items.contains_key(name) { Err("the name is taken") } else { Ok(items.entry(name.into()).or_default()) }
}

fn add_rows(frames: &mut Vec<Sprite>, rows: &[&str]) -> Result<(), &'static str> {
    if frames.is_empty() {
        frames.extend(rows.iter().map(|row| Sprite { width: row.len(), glyphs: Vec::new() }));
    }
    if !frames.iter().map(|frame| frame.width).eq(rows.iter().map(|row| row.len())) {
        return Err("the row is not as wide as the first");
    }
    frames.iter_mut().zip(rows).for_each(|(frame, row)| frame.glyphs.extend(row.bytes()));
    Ok(())
}

impl Default for Palette {
    fn default() -> Self {
        Self([Color::CLEAR; 128])
    }
}

impl Palette {
    pub(crate) fn color(&self, glyph: u8) -> Color {
        self.0[usize::from(glyph)]
    }

    pub(crate) fn with(mut self, glyph: u8, color: Color) -> Self {
        self.0[usize::from(glyph)] = color;
        self
    }

    /// With the colours that `other` has in place of its own.
    pub(crate) fn under(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|glyph| if other.0[glyph].is_clear() { self.0[glyph] } else { other.0[glyph] }))
    }

    fn read(&mut self, entries: &[&str]) -> Option<()> {
        for entry in entries {
            let (glyph, digits) = (entry.as_bytes()[0], entry[1..].strip_prefix('=')?);
            let value = u32::from_str_radix(digits, 16).ok()?;
            self.0[usize::from(glyph)] = match digits.len() {
                6 => Color::hex(value),
                8 => Color::from_rgba(value.to_be_bytes()),
                _ => return None,
            };
        }
        Some(())
    }
}

impl Sprite {
    pub(crate) fn paint(&self, palette: &Palette) -> Bitmap {
        let size = [self.width, self.glyphs.len() / self.width].map(|side| side as i32);
        Bitmap::shaded(size, |[x, y]| palette.color(self.glyphs[y as usize * self.width + x as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str =
        "palette warm\nr=ff0000 s=00000080\npalette cold\nr=0000ff\n// Two frames.\nsprite dot\nr. .r\ns. .s";

    #[test]
    fn frames_stand_side_by_side_and_take_the_colours_of_any_palette() {
        let sheet = Sheet::parse(TEXT).unwrap();
        let palette = sheet.palette("warm").unwrap().under(sheet.palette("cold").unwrap());
        let second = sheet.frame("dot", 3).unwrap().paint(&palette);
        assert_eq!(second.bytes(), [0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 128]);
        assert!(sheet.frame("dash", 0).is_none());
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        for mistake in ["rr", "r. .rr", "é .r", "sprite dot"] {
            let error = Sheet::parse(&format!("{TEXT}\n{mistake}")).err().unwrap();
            assert!(error.starts_with("line 9: ") && error.ends_with(mistake), "{error}");
        }
        assert!(Sheet::parse("palette short\nr=f00").is_err());
    }
}
