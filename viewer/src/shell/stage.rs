use fuelpit_core::Seat;
use web_sys::{Event, PointerEvent};

use super::camera::Camera;
use super::dom::{Node, window};
use super::drawings::Drawings;
use super::remote::{Command, Remote};
use super::tooltip::Tooltip;
use crate::canvas::{Pen, Point, Rect, Surface};
use crate::painters::{Board, Inspection, Programme};

/// The canvas that shows the board, and the pointer on it.
pub(crate) struct Stage {
    node: Node,
    surface: Surface,
    camera: Camera,
    painted_for: Option<(Point, f64)>,
    /// In CSS pixels from the top left corner.
    pointer: Option<Point>,
    /// Only an interactive stage has one.
    tooltip: Option<Tooltip>,
}

impl Stage {
    pub(super) fn new(parent: &Node, programme: &Programme, interactive: bool, remote: &Remote) -> Option<Self> {
        let node = parent.add("div", "stage");
        remote.redraw_on_resize(&node);
        let tooltip_parent = interactive.then(|| {
            listen_to_pointer(&node, remote);
            parent
        });
        Self::within(node, programme.world, programme.title, tooltip_parent)
    }

    /// A stage that listens to nothing itself.
    pub(crate) fn within(node: Node, world: Rect, title: &str, tooltip_parent: Option<&Node>) -> Option<Self> {
        node.var("aspect", world.size.x / world.size.y);
        let camera = Camera::new(world);
        let surface = Surface::new(camera.viewport(1.0))?;
        node.adopt(surface.canvas(), "board").set("role", "img").set("aria-label", format_args!("The {title} board"));
        Some(Self {
            node,
            surface,
            camera,
            painted_for: None,
            pointer: None,
            tooltip: tooltip_parent.map(Tooltip::new),
        })
    }

    /// Where the pointer is, in the world.
    pub(crate) fn pointed_at(&self) -> Option<Point> {
        self.pointer.map(|at| self.camera.to_world(at))
    }

    pub(crate) fn hover(&mut self, at: Option<Point>) {
        self.pointer = at;
    }

    pub(crate) fn drag(&mut self, to: Point) {
        if let Some(from) = self.pointer.replace(to) {
            self.camera.pan(to - from);
        }
    }

    pub(crate) fn centre_on(&mut self, at: Point) {
        self.camera.centre_on(at);
    }

    pub(crate) fn zoom(&mut self) {
        self.camera.zoom(self.pointer);
        self.node.flag("viewer-zoomed", self.camera.is_zoomed());
    }

    pub(super) fn draw(&mut self, programme: &Programme, board: &mut dyn Board, progress: f64, over: Option<Drawings>) {
        let paint = |pen: &Pen, pointer, pixel| {
            board.paint(pen, progress, pointer);
            if let Some(drawings) = over {
                drawings.paint(pen, board, pixel);
            }
            board.inspect(progress, pointer)
        };
        self.show(paint, |seat| programme.name(seat));
    }

    /// `paint` is given the pointer and the size of a CSS pixel, both in the world, and says what is pointed at.
    pub(crate) fn show<'a>(
        &mut self,
        paint: impl FnOnce(&Pen, Option<Point>, f64) -> Option<Inspection>,
        name: impl Fn(Seat) -> &'a str,
    ) {
        let size = self.clear();
        let inspection = paint(&self.surface.pen(), self.pointed_at(), self.camera.scale().recip());
        if let Some(tooltip) = &mut self.tooltip {
            tooltip.show(inspection, name);
            if let Some(at) = self.pointer {
                tooltip.place(at, size);
            }
        }
    }

    /// Shows a picture of the world that was painted elsewhere.
    pub(super) fn mirror(&mut self, picture: &Surface) {
        self.clear();
        self.surface.pen().copy(picture);
    }

    /// Whether it was last painted for the size and the pixel density that it has now.
    pub(super) fn fits(&self) -> bool {
        self.painted_for == Some(self.measure())
    }

    fn measure(&self) -> (Point, f64) {
        (self.node.size(), window().device_pixel_ratio())
    }

    /// Returns its size.
    fn clear(&mut self) -> Point {
        let (size, density) = *self.painted_for.insert(self.measure());
        self.camera.resize(size);
        self.surface.look_at(self.camera.viewport(density));
        size
    }
}

fn listen_to_pointer(stage: &Node, remote: &Remote) {
    for name in ["pointerdown", "pointermove"] {
        let node = stage.clone();
        remote.on(stage.element(), name, move |event: &PointerEvent| {
            let at = node.offset_of(event);
            let is_drag = name == "pointermove" && event.buttons() == 1;
            event.is_primary().then_some(if is_drag { Command::Drag(at) } else { Command::Hover(Some(at)) })
        });
    }
    // A finger leaves as soon as it lifts, but what it tapped should stay on show.
    remote.on(stage.element(), "pointerleave", |event: &PointerEvent| {
        (event.pointer_type() != "touch").then_some(Command::Hover(None))
    });
    remote.on(stage.element(), "pointercancel", |_: &Event| Some(Command::Hover(None)));
    remote.on(stage.element(), "dblclick", |_: &Event| Some(Command::Zoom));
}
