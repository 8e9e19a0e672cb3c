//! A small drawing kit over Canvas 2D, in the units of a game's world.

mod color;
#[cfg(test)]
pub(crate) mod eyes;
mod geometry;
pub(crate) mod noise;
mod pen;
pub(crate) mod pixels;
mod seats;
mod surface;

pub(crate) use color::Color;
pub(crate) use geometry::{Point, Rect, mix, point, ramp};
pub(crate) use pen::{Ink, Path, Pen};
pub(crate) use surface::{Surface, Viewport};
