//! Canvas calls fail only on arguments such as a negative radius. The shape is then left out, and the frame goes on.

use std::f64::consts::TAU;

use web_sys::{CanvasGradient, CanvasRenderingContext2d};

use super::{Color, Point, Rect, Surface, Viewport};

/// Browsers round or refuse tiny fonts, so text is set at this size and scaled.
const FONT_PIXELS: f64 = 32.0;

/// Draws on a [`Surface`].
pub(crate) struct Pen<'a> {
    context: &'a CanvasRenderingContext2d,
    viewport: Viewport,
}

#[derive(Clone, Copy)]
pub(crate) enum Ink<'a> {
    Flat(Color),
    /// A CSS colour, and the one to use if the browser cannot read it.
    Css(&'a str, Color),
    /// From one point to another, through colours at shares of the way.
    Linear(Point, Point, &'a [(f64, Color)]),
    /// From a centre out to a radius.
    Radial(Point, f64, &'a [(f64, Color)]),
}

impl From<Color> for Ink<'_> {
    fn from(color: Color) -> Self {
        Self::Flat(color)
    }
}

/// The outline that was traced last.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a>(&'a CanvasRenderingContext2d);

impl<'a> Pen<'a> {
    pub(super) fn new(context: &'a CanvasRenderingContext2d, viewport: Viewport) -> Self {
        Self { context, viewport }
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub(crate) fn circle(&self, centre: Point, radius: f64) -> Path<'a> {
        self.arc(centre, radius, 0.0, TAU)
    }

    pub(crate) fn arc(&self, centre: Point, radius: f64, start: f64, sweep: f64) -> Path<'a> {
        self.context.begin_path();
        let _ = self.context.arc(centre.x, centre.y, radius, start, start + sweep);
        Path(self.context)
    }

    pub(crate) fn rect(&self, Rect { origin, size }: Rect) -> Path<'a> {
        self.context.begin_path();
        self.context.rect(origin.x, origin.y, size.x, size.y);
        Path(self.context)
    }

    pub(crate) fn line(&self, from: Point, to: Point) -> Path<'a> {
        self.lines([[from, to]])
    }

    /// Several open lines as one path, each through any number of points.
    pub(crate) fn lines(&self, lines: impl IntoIterator<Item = impl IntoIterator<Item = Point>>) -> Path<'a> {
        self.context.begin_path();
        for line in lines {
            let mut points = line.into_iter();
            if let Some(first) = points.next() {
                self.context.move_to(first.x, first.y);
            }
            points.for_each(|next| self.context.line_to(next.x, next.y));
        }
        Path(self.context)
    }

    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = Point>) -> Path<'a> {
        let path = self.lines([corners]);
        self.context.close_path();
        path
    }

    /// Centred on `at`, with a dark rim so that it reads on any ground.
    pub(crate) fn text<'i>(&self, text: &str, at: Point, height: f64, ink: impl Into<Ink<'i>>) {
        self.typeset(at, height, ink.into(), |baseline| {
            self.context.set_line_width(FONT_PIXELS / 5.0);
            self.context.set_stroke_style_str(&Color::NIGHT.to_string());
            let _ = self.context.stroke_text(text, 0.0, baseline);
            let _ = self.context.fill_text(text, 0.0, baseline);
        });
    }

    /// Without the rim, for a ground that is known.
    pub(super) fn plain_text(&self, text: &str, at: Point, height: f64, color: Color) {
        self.typeset(at, height, color.into(), |baseline| {
            let _ = self.context.fill_text(text, 0.0, baseline);
        });
    }

    fn typeset(&self, at: Point, height: f64, ink: Ink, write_on_baseline: impl FnOnce(f64)) {
        // Setting a font is slow, and it lasts until a `restore` or a resize, which also resets the alignment.
        if self.context.text_align() != "center" {
            self.context.set_font(&format!("700 {FONT_PIXELS}px system-ui, sans-serif"));
            self.context.set_text_align("center");
        }
        self.placed(at, 0.0, height / FONT_PIXELS, || {
            Path(self.context).set_fill(ink);
            // The `middle` baseline differs between browsers; half the height of a capital does not.
            write_on_baseline(FONT_PIXELS * 0.36);
        });
    }

    /// Copies another surface to the area that it shows.
    pub(crate) fn copy(&self, surface: &Surface) {
        if surface.viewport() != self.viewport {
            return self.stretch(surface, surface.viewport().area);
        }
        // Pixel for pixel is much faster than through a transform, where there is no GPU.
        self.context.save();
        let _ = self.context.reset_transform();
        let _ = self.context.draw_image_with_html_canvas_element(surface.canvas(), 0.0, 0.0);
        self.context.restore();
    }

    pub(crate) fn stretch(&self, surface: &Surface, Rect { origin: Point { x, y }, size }: Rect) {
        let _ = self.context.draw_image_with_html_canvas_element_and_dw_and_dh(surface.canvas(), x, y, size.x, size.y);
    }

    /// Fills outlines with copies of `tile`, pixel for pixel. They are fixed to the world, and so move with a pan.
    pub(crate) fn pave(&self, outlines: impl IntoIterator<Item = impl IntoIterator<Item = Point>>, tile: &Surface) {
        let Ok(Some(pattern)) = self.context.create_pattern_with_html_canvas_element(tile.canvas(), "repeat") else {
            return;
        };
        let corner = self.viewport.area.origin * -self.viewport.scale;
        self.lines(outlines);
        self.context.save();
        let _ = self.context.set_transform(1.0, 0.0, 0.0, 1.0, corner.x.round(), corner.y.round());
        self.context.set_fill_style_canvas_pattern(&pattern);
        self.context.fill();
        self.context.restore();
    }

    /// Draws with the origin moved to `at`, turned and scaled.
    pub(crate) fn placed(&self, at: Point, angle: f64, scale: f64, draw: impl FnOnce()) {
        let Point { x, y } = Point::polar(angle, scale);
        self.context.save();
        let _ = self.context.transform(x, y, -y, x, at.x, at.y);
        draw();
        self.context.restore();
    }

    pub(crate) fn faded(&self, opacity: f64, draw: impl FnOnce()) {
        if opacity > 0.0 {
            let outer = self.context.global_alpha();
            self.context.set_global_alpha(outer * opacity.min(1.0));
            draw();
            self.context.set_global_alpha(outer);
        }
    }

    /// Draws with surfaces stretched into blocks of colour.
    pub(super) fn unsmoothed(&self, draw: impl FnOnce()) {
        self.context.set_image_smoothing_enabled(false);
        draw();
        self.context.set_image_smoothing_enabled(true);
    }

    /// Draws as light, which adds to what lies beneath.
    pub(crate) fn shining(&self, draw: impl FnOnce()) {
        self.composited("lighter", draw);
    }

    /// Draws only where something has been drawn. That is much faster than a clip to the same shapes.
    pub(crate) fn atop(&self, draw: impl FnOnce()) {
        self.composited("source-atop", draw);
    }

    /// Draws under what has been drawn.
    pub(crate) fn beneath(&self, draw: impl FnOnce()) {
        self.composited("destination-over", draw);
    }

    fn composited(&self, operation: &str, draw: impl FnOnce()) {
        self.context.save();
        let _ = self.context.set_global_composite_operation(operation);
        draw();
        self.context.restore();
    }
}

impl Path<'_> {
    pub(crate) fn fill<'i>(self, ink: impl Into<Ink<'i>>) -> Self {
        self.set_fill(ink.into());
        self.0.fill();
        self
    }

    pub(crate) fn stroke<'i>(self, ink: impl Into<Ink<'i>>, width: f64) -> Self {
        self.apply(
            ink.into(),
            |css| self.0.set_stroke_style_str(css),
            |to| self.0.set_stroke_style_canvas_gradient(to),
        );
        self.0.set_line_width(width);
        self.0.stroke();
        self
    }

    /// Draws only inside the outline.
    pub(crate) fn clip(self, draw: impl FnOnce()) {
        self.0.save();
        self.0.clip();
        draw();
        self.0.restore();
    }

    fn set_fill(self, ink: Ink) {
        self.apply(ink, |css| self.0.set_fill_style_str(css), |to| self.0.set_fill_style_canvas_gradient(to));
    }

    fn apply(self, ink: Ink, set_color: impl Fn(&str), set_gradient: impl Fn(&CanvasGradient)) {
        let blend = |gradient: CanvasGradient, stops: &[(f64, Color)]| {
            for (share, color) in stops {
                let _ = gradient.add_color_stop(*share as f32, &color.to_string());
            }
            set_gradient(&gradient);
        };
        match ink {
            Ink::Flat(color) => set_color(&color.to_string()),
            Ink::Css(css, fallback) => {
                set_color(&fallback.to_string());
                set_color(css);
            }
            Ink::Linear(from, to, stops) => blend(self.0.create_linear_gradient(from.x, from.y, to.x, to.y), stops),
            Ink::Radial(Point { x, y }, radius, stops) => {
                if let Ok(gradient) = self.0.create_radial_gradient(x, y, 0.0, x, y, radius) {
                    blend(gradient, stops);
                }
            }
        }
    }
}
