use super::Bitmap;
use crate::canvas::{Pen, Point, Rect, Surface, Viewport, point};

/// From this many device pixels to one of a bitmap, nobody sees that some are one wider than others.
const COARSE: f64 = 3.0;

/// Puts bitmaps on a canvas. Keep it from frame to frame, as it holds canvases of its own.
#[derive(Default)]
pub(crate) struct Screen {
    exact: Option<Surface>,
    enlarged: Option<Surface>,
}

impl Screen {
    /// Stretches `bitmap` over `area`, keeping its pixels sharp and even.
    pub(crate) fn show(&mut self, pen: &Pen, bitmap: &Bitmap, area: Rect) {
        let [width, height] = bitmap.size().map(f64::from);
        let whole = Rect { origin: Point::ZERO, size: point(width, height) };
        let Some(exact) = cleared(&mut self.exact, Viewport { area: whole, scale: 1.0 }) else { return };
        exact.put(bitmap.bytes());
        let scale = pen.viewport().scale * area.size.x / width;
        if scale >= COARSE {
            pen.unsmoothed(|| pen.stretch(exact, area));
        } else if let Some(enlarged) = cleared(&mut self.enlarged, Viewport { area: whole, scale: scale.ceil() }) {
            // Enlarging by a whole number and then shrinking smoothly blurs only the seams between pixels.
            let inner = enlarged.pen();
            inner.unsmoothed(|| inner.stretch(exact, whole));
            pen.stretch(enlarged, area);
        }
    }
}

fn cleared(slot: &mut Option<Surface>, viewport: Viewport) -> Option<&Surface> {
    match slot {
        Some(surface) => surface.look_at(viewport),
        None => *slot = Surface::new(viewport),
    }
    slot.as_ref()
}
