use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::{Color, Pen, Point, Rect, point};

/// The part of a world that a canvas shows, and how finely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub(crate) area: Rect,
    /// Device pixels to one unit of the world.
    pub(crate) scale: f64,
}

impl Viewport {
    fn pixels(self) -> [u32; 2] {
        [self.area.size.x, self.area.size.y].map(|side| (side * self.scale).round().max(1.0) as u32)
    }
}

/// A canvas, on the page or off it.
pub(crate) struct Surface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    viewport: Viewport,
}

impl Surface {
    /// `None` if the browser refuses another canvas, as phones do when memory is short.
    pub(crate) fn new(viewport: Viewport) -> Option<Self> {
        let canvas: HtmlCanvasElement = web_sys::window()?.document()?.create_element("canvas").ok()?.unchecked_into();
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        let mut surface = Self { canvas, context, viewport };
        surface.look_at(viewport);
        Some(surface)
    }

    pub(crate) fn painted(viewport: Viewport, paint: impl FnOnce(&Pen)) -> Option<Self> {
        Self::new(viewport).inspect(|surface| paint(&surface.pen()))
    }

    /// Takes the colour of each pixel from its position in the world.
    pub(crate) fn shaded(viewport: Viewport, shade: impl Fn(Point) -> Color) -> Option<Self> {
        let [width, height] = viewport.pixels();
        let position = |x: u32, y: u32| viewport.area.origin + point(x.into(), y.into()) * viewport.scale.recip();
        let positions = (0..height).flat_map(|y| (0..width).map(move |x| position(x, y)));
        let bytes: Vec<u8> = positions.flat_map(|at| shade(at).rgba()).collect();
        Self::new(viewport).inspect(|surface| surface.put(&bytes))
    }

    /// Replaces the pixels with RGBA bytes, row by row.
    pub(super) fn put(&self, bytes: &[u8]) {
        if let Ok(image) = ImageData::new_with_u8_clamped_array(Clamped(bytes), self.canvas.width()) {
            let _ = self.context.put_image_data(&image, 0.0, 0.0);
        }
    }

    /// Clears the canvas and sets what it shows.
    pub(crate) fn look_at(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        let [width, height] = viewport.pixels();
        if [self.canvas.width(), self.canvas.height()] != [width, height] {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        let Viewport { area: Rect { origin, size }, scale } = viewport;
        let _ = self.context.set_transform(scale, 0.0, 0.0, scale, -origin.x * scale, -origin.y * scale);
        self.context.clear_rect(origin.x, origin.y, size.x, size.y);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
    }

    pub(crate) fn pen(&self) -> Pen<'_> {
        Pen::new(&self.context, self.viewport)
    }

    pub(crate) fn canvas(&self) -> &HtmlCanvasElement {
        &self.canvas
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }
}
