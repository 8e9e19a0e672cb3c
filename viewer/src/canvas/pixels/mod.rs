//! Pixel art: sprites kept as text, composed in memory, and shown without blur. Only [`Screen`] needs a browser.

mod bitmap;
mod screen;
mod sheet;

pub(crate) use bitmap::{Bitmap, Blend};
pub(crate) use screen::Screen;
pub(crate) use sheet::{Palette, Sheet};
