use std::fmt;

use super::mix;

/// Displays as a CSS colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Color([u8; 4]);

impl Color {
    pub(crate) const CLEAR: Self = Self([0; 4]);
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    /// The dark behind every board, for shadows and outlines.
    pub(crate) const NIGHT: Self = Self::hex(0x0a0e1a);

    pub(crate) const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub(crate) const fn from_rgba(rgba: [u8; 4]) -> Self {
        Self(rgba)
    }

    pub(crate) const fn alpha(self, alpha: f64) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (alpha * 255.0) as u8])
    }

    /// Keeps this share of its opacity.
    pub(crate) fn faded(self, share: f64) -> Self {
        self.alpha(f64::from(self.0[3]) / 255.0 * share)
    }

    /// Mixes the hue, and keeps its own opacity.
    pub(crate) fn tinted(self, other: Self, share: f64) -> Self {
        let [red, green, blue, _] = self.mix(other, share).0;
        Self([red, green, blue, self.0[3]])
    }

    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        // This shades whole pictures. `round` and `array::from_fn` would each be a call, in a build for size.
        let channel = |index: usize| (mix(self.0[index].into(), other.0[index].into(), share) + 0.5) as u8;
        Self([channel(0), channel(1), channel(2), channel(3)])
    }

    pub(crate) fn lighter(self, share: f64) -> Self {
        self.mix(Self::WHITE, share)
    }

    pub(crate) fn darker(self, share: f64) -> Self {
        self.mix(Self::NIGHT, share)
    }

    pub(crate) const fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    pub(crate) const fn rgba(self) -> [u8; 4] {
        self.0
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes(self.0))
    }
}
