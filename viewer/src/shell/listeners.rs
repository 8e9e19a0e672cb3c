use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, ResizeObserver};

use super::dom::Node;

/// The browser's hold on a part of the viewer, which ends when this is dropped.
#[derive(Default)]
pub(crate) struct Listeners {
    events: Vec<(EventTarget, &'static str, Callback)>,
    observers: Vec<(ResizeObserver, Callback)>,
}

type Callback = Closure<dyn Fn(Event)>;

impl Listeners {
    /// `E` must be the type of the events called `name`.
    pub(crate) fn on<E: JsCast>(&mut self, target: &EventTarget, name: &'static str, hear: impl Fn(&E) + 'static) {
        self.add(target, name, Box::new(move |event| hear(event.unchecked_ref())));
    }

    fn add(&mut self, target: &EventTarget, name: &'static str, hear: Box<dyn Fn(Event)>) {
        let callback = Closure::wrap(hear);
        let function = callback.as_ref().unchecked_ref();
        target.add_event_listener_with_callback_and_bool(name, function, is_captured(name)).unwrap_throw();
        self.events.push((target.clone(), name, callback));
    }

    pub(crate) fn on_resize(&mut self, node: &Node, hear: impl Fn() + 'static) {
        let callback = Callback::wrap(Box::new(move |_| hear()));
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(node.element());
        self.observers.push((observer, callback));
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        for (target, name, callback) in &self.events {
            let function = callback.as_ref().unchecked_ref();
            let _ = target.remove_event_listener_with_callback_and_bool(name, function, is_captured(name));
        }
        self.observers.iter().for_each(|(observer, _)| observer.disconnect());
    }
}

/// `toggle` does not bubble, so an ancestor can hear it only on its way down.
fn is_captured(name: &str) -> bool {
    name == "toggle"
}
