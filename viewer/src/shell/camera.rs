use crate::canvas::{Point, Rect, Viewport, point};

const MAX_ZOOM: f64 = 4.0;

/// Fits a world into a screen, and zooms and pans within it. Screen positions are in CSS pixels.
pub(super) struct Camera {
    world: Rect,
    screen: Point,
    zoom: f64,
    centre: Point,
}

impl Camera {
    pub(super) fn new(world: Rect) -> Self {
        Self { world, screen: point(1.0, 1.0), zoom: 1.0, centre: world.centre() }
    }

    pub(super) fn resize(&mut self, screen: Point) {
        self.screen = point(screen.x.max(1.0), screen.y.max(1.0));
        self.pan(Point::ZERO);
    }

    /// Doubles the zoom, or from the closest goes back to the whole world. What is at `anchor` stays there.
    pub(super) fn zoom(&mut self, anchor: Option<Point>) {
        let anchor = anchor.unwrap_or(self.screen * 0.5);
        let held = self.to_world(anchor);
        self.zoom = if self.zoom < MAX_ZOOM { self.zoom * 2.0 } else { 1.0 };
        self.pan((self.to_world(anchor) - held) * self.scale());
    }

    /// Drags the world by an offset on the screen, as far as its edges allow.
    pub(super) fn pan(&mut self, by: Point) {
        let slack = (self.world.size - self.visible().size) * 0.5;
        let wanted = self.centre - by * self.scale().recip() - self.world.centre();
        let limit = |offset: f64, slack: f64| offset.clamp(-slack.max(0.0), slack.max(0.0));
        self.centre = self.world.centre() + point(limit(wanted.x, slack.x), limit(wanted.y, slack.y));
    }

    /// Brings a point of the world as near to the middle as the edges allow.
    pub(super) fn centre_on(&mut self, at: Point) {
        self.pan((self.centre - at) * self.scale());
    }

    pub(super) fn is_zoomed(&self) -> bool {
        self.zoom > 1.0
    }

    pub(super) fn to_world(&self, on_screen: Point) -> Point {
        self.visible().origin + on_screen * self.scale().recip()
    }

    /// `density` is device pixels to a CSS pixel.
    pub(super) fn viewport(&self, density: f64) -> Viewport {
        let scale = self.scale() * density;
        // On whole pixels, a cached layer is copied without being resampled.
        let size = point((self.screen.x * density).round(), (self.screen.y * density).round()) * scale.recip();
        Viewport { area: Rect::around(self.centre, size), scale }
    }

    /// CSS pixels to one unit of the world.
    pub(super) fn scale(&self) -> f64 {
        (self.screen.x / self.world.size.x).min(self.screen.y / self.world.size.y) * self.zoom
    }

    fn visible(&self) -> Rect {
        Rect::around(self.centre, self.screen * self.scale().recip())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        let mut camera = Camera::new(Rect { origin: Point::ZERO, size: point(64.0, 32.0) });
        camera.resize(point(1200.0, 512.0));
        camera
    }

    #[test]
    fn the_whole_world_is_centred_on_a_wider_screen() {
        assert_eq!(camera().to_world(point(88.0, 0.0)), Point::ZERO);
        assert_eq!(camera().viewport(2.0).scale, 32.0);
    }

    #[test]
    fn zooming_keeps_what_is_under_the_pointer() {
        let (mut camera, pointer) = (camera(), point(408.0, 160.0));
        camera.zoom(Some(pointer));
        assert_eq!((camera.scale(), camera.to_world(pointer)), (32.0, point(20.0, 10.0)));
    }

    #[test]
    fn panning_stops_at_the_edge_and_zooming_out_recentres() {
        let mut camera = camera();
        camera.zoom(None);
        camera.pan(point(1e6, 1e6));
        assert_eq!(camera.to_world(Point::ZERO), Point::ZERO);
        camera.zoom(None);
        camera.zoom(None);
        assert_eq!(camera.to_world(point(88.0, 0.0)), Point::ZERO);
    }
}
