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
    HideResult,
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
        if self.is_connected()
            && let Some(viewer) = self.0.borrow_mut().as_mut()
        {
            viewer.obey(command, self);
        }
    }

    /// Whether there is a viewer that is free to obey. One whose place another has taken is dropped here, because its
    /// listeners on the window outlive it.
    fn is_connected(&self) -> bool {
        self.0.try_borrow_mut().is_ok_and(|mut slot| {
            slot.take_if(|viewer| viewer.is_replaced());
            slot.is_some()
        })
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
            if remote.is_connected()
                && let Some(command) = translate(event.unchecked_ref())
            {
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
