//! Carries commands from the browser's events to the viewer.

use std::cell::RefCell;
use std::rc::Rc;

use fuelpit_core::Seat;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget};

use super::dom::{Node, window};
use super::listeners::Listeners;
use super::viewer::Viewer;
use super::{clip, debugger};
use crate::canvas::Point;
use crate::painters::Programme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    /// The first command.
    Start,
    /// Checks more of the replay.
    Check,
    /// Reads the journals now, if the first `Check` has yet to come and do so.
    ReadJournals,
    Play,
    TogglePlay,
    Seek(u32),
    Step(i32),
    /// `Seek` while a drag lasts. It leaves the URL alone, as browsers limit how often a page may change it.
    Scrub(u32),
    /// `Step` while a key is held, for the same reason.
    Skim(i32),
    /// Goes to the nearest fault or key event.
    Marker {
        is_forwards: bool,
    },
    SetSpeed(usize),
    ChangeSpeed(isize),
    CopyLink,
    HideResult,
    ScrollEvents,
    ToggleFullscreen,
    /// The pointer is at this place on the stage, or has left it.
    Hover(Option<Point>),
    Drag(Point),
    Zoom,
    Debug(Seat),
    Debugger(debugger::Request),
    Clip(clip::Request),
    Redraw,
    /// The stage's size or pixel density may have changed.
    Resize,
    /// An animation frame, with its time in milliseconds.
    Frame(f64),
}

/// A handle to a viewer. Listeners are attached while the viewer is being built, so it starts out empty.
#[derive(Clone, Default)]
pub(super) struct Remote(Rc<Wiring>);

#[derive(Default)]
struct Wiring {
    viewer: RefCell<Option<Viewer>>,
    listeners: RefCell<Listeners>,
}

impl Remote {
    pub(super) fn connect(&self, viewer: Viewer) {
        self.0.viewer.replace(Some(viewer));
    }

    /// Frees the viewer and its listeners. A frame or a timer that is still due finds nobody to obey it.
    pub(super) fn disconnect(&self) {
        drop((self.0.listeners.take(), self.0.viewer.take()));
    }

    /// An event that the viewer itself sets off, as by moving the focus, is not obeyed.
    pub(super) fn send(&self, command: Command) {
        if let Ok(mut slot) = self.0.viewer.try_borrow_mut()
            && let Some(viewer) = slot.as_mut()
        {
            viewer.obey(command, self);
        }
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&Programme) -> T) -> Option<T> {
        Some(read(self.0.viewer.try_borrow().ok()?.as_ref()?.programme()))
    }

    /// `E` must be the type of the events called `name`.
    pub(super) fn on<E: JsCast>(
        &self,
        target: &EventTarget,
        name: &'static str,
        translate: impl Fn(&E) -> Option<Command> + 'static,
    ) {
        let remote = self.clone();
        self.0.listeners.borrow_mut().on(target, name, move |event| {
            if let Some(command) = translate(event) {
                remote.send(command);
            }
        });
    }

    pub(super) fn on_click(&self, button: &Node, command: Command) {
        self.on(button.element(), "click", move |_: &Event| Some(command));
    }

    /// For a button whose value is a turn, or for all such buttons within a node.
    pub(super) fn seek_on_click(&self, node: &Node) {
        self.on(node.element(), "click", |event: &Event| {
            turn_of(&event.target()?.dyn_into::<Element>().ok()?.closest("button").ok()??).map(Command::Seek)
        });
    }

    pub(super) fn redraw_on_resize(&self, node: &Node) {
        let remote = self.clone();
        self.0.listeners.borrow_mut().on_resize(node, move || remote.send(Command::Resize));
        // Zooming the page changes the pixel density, but not always the element's size.
        self.on(&window(), "resize", |_: &Event| Some(Command::Resize));
    }

    pub(super) fn request_frame(&self) {
        let remote = self.clone();
        before_paint(move |time| remote.send(Command::Frame(time)));
    }

    pub(super) fn send_after_paint(&self, command: Command) {
        let remote = self.clone();
        before_paint(move |_| remote.send_soon(command));
    }

    /// After the browser has had its turn.
    pub(super) fn send_soon(&self, command: Command) {
        let remote = self.clone();
        let callback = Closure::once_into_js(move || remote.send(command));
        window().set_timeout_with_callback(callback.unchecked_ref()).unwrap_throw();
    }
}

fn before_paint(act: impl FnOnce(f64) + 'static) {
    window().request_animation_frame(Closure::once_into_js(act).unchecked_ref()).unwrap_throw();
}

pub(super) fn turn_of(button: &Element) -> Option<u32> {
    button.get_attribute("value")?.parse().ok()
}
