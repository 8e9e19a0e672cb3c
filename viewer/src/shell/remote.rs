//! Carries commands from the browser's events to the viewer.

use std::cell::RefCell;
use std::rc::Rc;

use fuelpit_core::Seat;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, ResizeObserver};

use super::dom::{Node, window};
use super::viewer::Viewer;
use crate::canvas::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    TogglePlay,
    Seek(u32),
    Step(i32),
    /// `Seek` while a drag lasts. It leaves the URL alone, as browsers limit how often a page may change it.
    Scrub(u32),
    /// `Step` while a key is held, for the same reason.
    Skim(i32),
    SetSpeed(usize),
    ChangeSpeed(isize),
    CopyLink,
    ToggleFullscreen,
    /// The pointer is at this place on the stage, or has left it.
    Hover(Option<Point>),
    Drag(Point),
    Zoom,
    ShowLog(Seat),
    PreviousLog,
    NextLog,
    Redraw,
    /// An animation frame, with its time in milliseconds.
    Frame(f64),
}

/// A handle to a viewer. Listeners are attached while the viewer is being built, so it starts out empty.
#[derive(Clone, Default)]
pub(super) struct Remote(Rc<RefCell<Option<Viewer>>>);

impl Remote {
    pub(super) fn connect(&self, viewer: Viewer) {
        self.0.replace(Some(viewer));
    }

    pub(super) fn send(&self, command: Command) {
        let Ok(mut slot) = self.0.try_borrow_mut() else { return };
        // Listeners on the window outlive a viewer whose place another has taken.
        slot.take_if(|viewer| viewer.is_replaced());
        if let Some(viewer) = slot.as_mut() {
            viewer.obey(command, self);
        }
    }

    /// `E` must be the type of the events called `name`.
    pub(super) fn on<E: JsCast>(
        &self,
        target: &EventTarget,
        name: &'static str,
        translate: impl Fn(&E) -> Option<Command> + 'static,
    ) {
        let remote = self.clone();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            if let Some(command) = translate(event.unchecked_ref()) {
                remote.send(command);
            }
        });
        target.add_event_listener_with_callback(name, listener.into_js_value().unchecked_ref()).unwrap_throw();
    }

    pub(super) fn on_click(&self, button: &Node, command: Command) {
        self.on(button.element(), "click", move |_: &Event| Some(command));
    }

    pub(super) fn redraw_on_resize(&self, node: &Node) {
        let remote = self.clone();
        let listener = Closure::<dyn Fn()>::new(move || remote.send(Command::Redraw));
        ResizeObserver::new(listener.into_js_value().unchecked_ref()).unwrap_throw().observe(node.element());
        // Zooming the page changes the pixel density, but not always the element's size.
        self.on(&window(), "resize", |_: &Event| Some(Command::Redraw));
    }

    pub(super) fn request_frame(&self) {
        let remote = self.clone();
        let callback = Closure::once_into_js(move |time: f64| remote.send(Command::Frame(time)));
        window().request_animation_frame(callback.unchecked_ref()).unwrap_throw();
    }
}
