use crate::canvas::Color;

/// A picture in memory. Positions are `[x, y]` from the top left, and what is drawn outside is lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitmap {
    size: [i32; 2],
    pixels: Vec<[u8; 4]>,
}

/// How a colour meets what lies beneath. Its alpha is its strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blend {
    Over,
    /// Adds, as light does.
    Light,
}

impl Bitmap {
    pub(crate) fn filled(size: [i32; 2], color: Color) -> Self {
        let size @ [width, height] = size.map(|side| side.max(0));
        Self { size, pixels: [color.rgba()].repeat((width * height) as usize) }
    }

    pub(crate) fn shaded(size: [i32; 2], mut shade: impl FnMut([i32; 2]) -> Color) -> Self {
        let [width, height] = size.map(|side| side.max(0));
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| shade([x, y]).rgba()));
        }
        Self { size: [width, height], pixels }
    }

    pub(crate) fn size(&self) -> [i32; 2] {
        self.size
    }

    /// RGBA, row by row.
    pub(crate) fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Clear outside.
    pub(crate) fn get(&self, at: [i32; 2]) -> Color {
        self.index(at).map_or(Color::CLEAR, |index| Color::from_rgba(self.pixels[index]))
    }

    pub(crate) fn plot(&mut self, at: [i32; 2], color: Color, blend: Blend) {
        if let Some(index) = self.index(at) {
            blend.apply(&mut self.pixels[index], color.rgba());
        }
    }

    /// Draws `source` with its top left corner at `[left, top]`.
    pub(crate) fn blit(&mut self, source: &Self, [left, top]: [i32; 2], blend: Blend) {
        let (start, end) = (left.max(0), (left + source.size[0]).min(self.size[0]));
        for y in top.max(0)..(top + source.size[1]).min(self.size[1]) {
            let (Some(to), Some(from)) = (self.index([start, y]), source.index([start - left, y - top])) else {
                return;
            };
            let length = (end - start) as usize;
            for (beneath, &color) in self.pixels[to..][..length].iter_mut().zip(&source.pixels[from..]) {
                match (blend, color[3]) {
                    // Nearly all pixels are clear or opaque, and a build for size would call `apply` for each.
                    (_, 0) => {}
                    (Blend::Over, 255) => *beneath = color,
                    _ => blend.apply(beneath, color),
                }
            }
        }
    }

    /// Left for right.
    pub(crate) fn flipped(&self) -> Self {
        Self::shaded(self.size, |[x, y]| self.get([self.size[0] - 1 - x, y]))
    }

    /// By quarter turns, clockwise.
    pub(crate) fn turned(&self, quarters: i32) -> Self {
        let [width, height] = self.size;
        match quarters.rem_euclid(4) {
            0 => self.clone(),
            1 => Self::shaded([height, width], |[x, y]| self.get([y, height - 1 - x])),
            2 => Self { size: self.size, pixels: self.pixels.iter().rev().copied().collect() },
            _ => Self::shaded([height, width], |[x, y]| self.get([width - 1 - y, x])),
        }
    }

    /// Clockwise by any angle, on a square of odd side that holds it at every angle.
    pub(crate) fn rotated(&self, angle: f64) -> Self {
        let [width, height] = self.size.map(f64::from);
        let reach = (width.hypot(height) / 2.0) as i32;
        let (sin, cos) = angle.sin_cos();
        Self::shaded([2 * reach + 1; 2], |at| {
            let [x, y] = at.map(|side| f64::from(side - reach));
            // The nudge keeps rounding errors from tearing a bitmap of even size at right angles.
            self.get(
                [x * cos + y * sin + width / 2.0, y * cos - x * sin + height / 2.0]
                    .map(|at| (at + 1e-6).floor() as i32),
            )
        })
    }

    /// By a whole factor.
    pub(crate) fn enlarged(&self, factor: i32) -> Self {
        Self::shaded(self.size.map(|side| side * factor), |at| self.get(at.map(|side| side / factor)))
    }

    /// At another size. The `border` outer pixels stay at the edges, and the middle repeats.
    pub(crate) fn stretched(&self, size: [i32; 2], border: i32) -> Self {
        let source = |at: i32, new: i32, old: i32| match at {
            _ if at < border || new == old => at,
            _ if at >= new - border => old - (new - at),
            _ => border + (at - border) % (old - 2 * border).max(1),
        };
        Self::shaded(size, |at| self.get([0, 1].map(|axis| source(at[axis], size[axis], self.size[axis]))))
    }

    /// One pixel larger on every side, with a line round what is opaque.
    pub(crate) fn outlined(&self, line: Color) -> Self {
        Self::shaded(self.size.map(|side| side + 2), |[x, y]| {
            let own = self.get([x - 1, y - 1]);
            let touches = || {
                [[x, y - 1], [x - 2, y - 1], [x - 1, y], [x - 1, y - 2]].iter().any(|&at| self.get(at).rgba()[3] == 255)
            };
            if own.is_clear() && touches() { line } else { own }
        })
    }

    /// With each pixel changed that is not clear.
    pub(crate) fn recolored(mut self, change: impl Fn(Color) -> Color) -> Self {
        for pixel in self.pixels.iter_mut().filter(|pixel| pixel[3] > 0) {
            *pixel = change(Color::from_rgba(*pixel)).rgba();
        }
        self
    }

    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let [width, height] = self.size;
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }
}

impl Blend {
    fn apply(self, beneath: &mut [u8; 4], color: [u8; 4]) {
        let strength = u32::from(color[3]);
        match (self, strength) {
            (_, 0) => {}
            (Self::Over, 255) => *beneath = color,
            // The usual case, without a slow division.
            (Self::Over, _) if beneath[3] == 255 => {
                for (old, new) in beneath.iter_mut().zip(color).take(3) {
                    *old = ((u32::from(*old) * (255 - strength) + u32::from(new) * strength) / 255) as u8;
                }
            }
            (Self::Over, _) => {
                let kept = u32::from(beneath[3]) * (255 - strength) / 255;
                for (old, new) in beneath.iter_mut().zip(color).take(3) {
                    *old = ((u32::from(*old) * kept + u32::from(new) * strength) / (kept + strength)) as u8;
                }
                beneath[3] = (kept + strength) as u8;
            }
            (Self::Light, _) => {
                for (old, new) in beneath.iter_mut().zip(color).take(3) {
                    *old = old.saturating_add((u32::from(new) * strength / 255) as u8);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three wide and two high, with reds from 1 to 6.
    fn numbered() -> Bitmap {
        Bitmap::shaded([3, 2], |[x, y]| Color::from_rgba([(1 + x + 3 * y) as u8, 0, 0, 255]))
    }

    fn reds(bitmap: &Bitmap) -> Vec<u8> {
        bitmap.bytes().iter().step_by(4).copied().collect()
    }

    #[test]
    fn a_blit_is_cut_off_at_every_edge() {
        for (at, expected) in [([-2, -1], [6, 0, 0, 0]), ([1, 1], [0, 0, 0, 1]), ([2, 0], [0; 4]), ([-3, 0], [0; 4])] {
            let mut bitmap = Bitmap::filled([2, 2], Color::CLEAR);
            bitmap.blit(&numbered(), at, Blend::Over);
            assert_eq!(reds(&bitmap), expected, "{at:?}");
        }
    }

    #[test]
    fn flips_swap_the_sides_and_turns_go_clockwise() {
        assert_eq!(reds(&numbered().flipped()), [3, 2, 1, 6, 5, 4]);
        assert_eq!(reds(&numbered().turned(1)), [4, 1, 5, 2, 6, 3]);
        assert_eq!(reds(&numbered().turned(2)), [6, 5, 4, 3, 2, 1]);
        assert_eq!(reds(&numbered().turned(-1)), [3, 6, 2, 5, 1, 4]);
    }

    #[test]
    fn a_rotation_by_a_right_angle_is_a_quarter_turn() {
        let mut rotated = reds(&numbered().stretched([3, 3], 0).rotated(std::f64::consts::FRAC_PI_2));
        rotated.retain(|&red| red > 0);
        assert_eq!(rotated, [1, 4, 1, 2, 5, 2, 3, 6, 3]);
    }

    #[test]
    fn stretching_keeps_the_border_and_repeats_the_middle() {
        assert_eq!(reds(&numbered().stretched([5, 2], 1)), [1, 2, 2, 2, 3, 4, 5, 5, 5, 6]);
    }

    #[test]
    fn an_outline_leaves_the_corners_open() {
        let dot = Bitmap::filled([1, 1], Color::hex(0x010000));
        assert_eq!(reds(&dot.outlined(Color::hex(0x090000))), [0, 9, 0, 9, 1, 9, 0, 9, 0]);
    }

    #[test]
    fn a_faint_colour_mixes_with_paint_adds_as_light_and_stays_itself_on_nothing() {
        let faint = Color::from_rgba([250, 0, 0, 51]);
        let on = |ground, blend| {
            let mut bitmap = Bitmap::filled([1, 1], ground);
            bitmap.plot([0, 0], faint, blend);
            bitmap.get([0, 0])
        };
        assert_eq!(on(Color::hex(0x646464), Blend::Over).rgba(), [130, 80, 80, 255]);
        assert_eq!(on(Color::hex(0x646464), Blend::Light).rgba(), [150, 100, 100, 255]);
        assert_eq!(on(Color::CLEAR, Blend::Over), faint);
    }
}
