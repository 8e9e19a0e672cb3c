//! Text in capitals five pixels high.

use super::art::{self, INK};
use crate::canvas::Color;
use crate::canvas::pixels::{Bitmap, Blend, Palette};

const HEIGHT: i32 = 5;
/// The frames of the sprite `signs`. The last stands for whatever the font lacks.
const SIGNS: &str = " !'+,-./:?";

pub(super) fn label(text: &str, color: Color) -> Bitmap {
    line(text, color).outlined(INK)
}

/// Twice the size, and lit from above.
pub(super) fn title(text: &str, color: Color) -> Bitmap {
    let plain = line(text, color).enlarged(2);
    let lit = Bitmap::shaded(plain.size(), |at @ [_, y]| {
        plain.get(at).tinted(Color::WHITE, if y < HEIGHT { 0.6 } else { 0.0 })
    });
    lit.outlined(INK).outlined(INK)
}

fn line(text: &str, color: Color) -> Bitmap {
    let palette = Palette::default().with(b'w', color);
    let glyphs: Vec<_> = text.chars().map(|letter| glyph(letter, &palette)).collect();
    let width: i32 = glyphs.iter().map(|glyph| glyph.size()[0] + 1).sum();
    let (mut line, mut left) = (Bitmap::filled([width - 1, HEIGHT], Color::CLEAR), 0);
    for glyph in glyphs {
        line.blit(&glyph, [left, 0], Blend::Over);
        left += glyph.size()[0] + 1;
    }
    line
}

fn glyph(letter: char, palette: &Palette) -> Bitmap {
    let (name, frame) = match letter.to_digit(36) {
        Some(digit @ ..10) => ("digits", digit as usize),
        Some(digit) => ("letters", digit as usize - 10),
        None => ("signs", SIGNS.find(letter).unwrap_or(SIGNS.len() - 1)),
    };
    art::sprite(name, frame, palette)
}
