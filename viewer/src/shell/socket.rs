//! A viewer's place on the page. It outlasts a replay, since a dropped file takes the place of the one on show.

use std::cell::RefCell;
use std::rc::Rc;

use fuelpit_core::replay::{MAX_FILE_BYTES, ReplayError};
use fuelpit_core::text::inert;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::js_sys::Uint8Array;
use web_sys::{CustomEvent, CustomEventInit, DragEvent, Event, EventTarget, File, FileReader, HtmlElement};

use super::dom::{Node, window};
use super::listeners::Listeners;
use super::remote::{Command, Remote};
use super::viewer::Viewer;
use super::{Mode, alert, link, sentence};
use crate::painters::{self, Show};

/// Tells the socket that a root already has to make way.
const REPLACED: &str = "viewerreplaced";
/// Tells the page that the viewer now shows the file that `detail` names.
const OPENED: &str = "replayopened";
const REPORTS: [&str; 6] = ["data-state", "data-turn", "data-turns", "data-playing", "data-hash", "data-dragging"];

pub(super) struct Socket {
    root: Node,
    mode: Mode,
    /// `None` once disposed.
    parts: RefCell<Option<Parts>>,
}

#[derive(Default)]
struct Parts {
    remote: Remote,
    /// These hold the socket, so it lives until it is disposed, whether or not the page keeps its handle.
    listeners: Listeners,
    /// Waits for the latest file that was opened.
    reading: Listeners,
    /// Why that file was not opened.
    complaint: Option<Node>,
}

impl Socket {
    pub(super) fn new(root: &HtmlElement, mode: Mode) -> Rc<Self> {
        let _ = root.dispatch_event(&Event::new(REPLACED).unwrap_throw());
        let socket = Rc::new(Self { root: Node::of(root), mode, parts: RefCell::default() });
        socket.root.clear();

        let mut parts = Parts::default();
        let own = socket.clone();
        parts.listeners.on(root, REPLACED, move |_: &Event| own.dispose());
        let target: EventTarget = if mode == Mode::Page { window().into() } else { root.clone().into() };
        for name in ["dragover", "dragleave", "drop"] {
            let own = socket.clone();
            parts.listeners.on(&target, name, move |event: &DragEvent| own.follow_drag(name, event));
        }
        socket.parts.replace(Some(parts));
        socket
    }

    pub(super) fn remote(&self) -> Remote {
        self.parts.borrow().as_ref().map(|parts| parts.remote.clone()).unwrap_or_default()
    }

    pub(super) fn show(&self, show: Result<Show, ReplayError>, mode: Mode) {
        let remote = Remote::default();
        let Some(earlier) = self.change(|parts| std::mem::replace(&mut parts.remote, remote.clone())) else { return };
        earlier.disconnect();
        self.root.clear();
        self.root.set("data-turn", 0).set("data-turns", 0).set("data-playing", false).toggle("data-hash", false);

        let app = self.root.add("div", "app");
        app.flag("viewer-compact", mode == Mode::Compact);
        let viewer = show.map_err(|error| sentence(&error)).and_then(|show| {
            let viewer = Viewer::new(&self.root, &app, show, mode, &remote);
            viewer.ok_or_else(|| "This browser did not provide a canvas to draw on.".into())
        });
        match viewer {
            Ok(viewer) => {
                remote.connect(viewer);
                remote.send(Command::Start);
            }
            Err(reason) => {
                app.clear();
                alert(&app, "The replay cannot be shown", &reason);
                self.root.set("data-state", "error");
            }
        }
    }

    pub(super) fn open(self: &Rc<Self>, file: &File) {
        let name = inert(&file.name());
        if file.size() > MAX_FILE_BYTES as f64 {
            return self.complain(&name, &sentence(&ReplayError::TooLarge));
        }
        let reader = FileReader::new().unwrap_throw();
        let (own, done, mut reading) = (self.clone(), reader.clone(), Listeners::default());
        reading.on(&reader, "loadend", move |_: &Event| match done.result() {
            Ok(buffer) if !buffer.is_null() => own.show_file(&name, &Uint8Array::new(&buffer).to_vec()),
            _ => own.complain(&name, "It is a folder, or it has changed since it was chosen."),
        });
        self.change(|parts| parts.reading = reading);
        reader.read_as_array_buffer(file).unwrap_throw();
    }

    pub(super) fn dispose(&self) {
        let Some(parts) = self.parts.take() else { return };
        parts.remote.disconnect();
        self.root.clear();
        REPORTS.into_iter().for_each(|attribute| self.root.toggle(attribute, false));
    }

    fn change<T>(&self, change: impl FnOnce(&mut Parts) -> T) -> Option<T> {
        self.parts.borrow_mut().as_mut().map(change)
    }

    fn follow_drag(self: &Rc<Self>, name: &str, event: &DragEvent) {
        let Some(load) = event.data_transfer().filter(|load| load.types().includes(&"Files".into(), 0)) else { return };
        event.prevent_default();
        self.root.toggle("data-dragging", name == "dragover");
        // A page that the viewer is only a part of may have its own use for other files, such as a bot.
        let is_ours = |file: &File| self.mode == Mode::Page || file.name().to_ascii_lowercase().ends_with(".fpr");
        if let Some(file) = load.files().and_then(|files| files.get(0)).filter(|file| name == "drop" && is_ours(file)) {
            event.stop_propagation();
            self.open(&file);
        }
    }

    fn show_file(&self, name: &str, file: &[u8]) {
        let show = match painters::open(file) {
            Ok(show) => show,
            Err(error) => return self.complain(name, &sentence(&error)),
        };
        if self.mode == Mode::Page {
            link::name_turn(None);
        }
        self.show(Ok(show), if self.mode == Mode::Page { Mode::File } else { self.mode });
        let news = CustomEventInit::new();
        news.set_detail(&name.into());
        let _ =
            self.root.element().dispatch_event(&CustomEvent::new_with_event_init_dict(OPENED, &news).unwrap_throw());
    }

    /// Whatever is on show stays.
    fn complain(&self, name: &str, reason: &str) {
        self.change(|parts| {
            let frame = self.root.add("div", "app");
            frame.flag("viewer-complaint", true);
            self.root.prepend(&frame);
            alert(&frame, &format!("{name} was not opened"), reason);
            if let Some(earlier) = parts.complaint.replace(frame) {
                earlier.element().remove();
            }
        });
    }
}
