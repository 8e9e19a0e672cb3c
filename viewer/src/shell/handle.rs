//! What a page's script may do with a viewer. `www/types/viewer.d.ts` describes it from that side.

use std::rc::Rc;

use fuelpit_core::Seat;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Array, Object, Reflect};
use web_sys::{File, HtmlElement};

use super::Mode;
use super::remote::Command;
use super::socket::Socket;

#[wasm_bindgen(js_name = Viewer)]
pub struct Handle(Rc<Socket>);

/// Replaces the contents of `root` with a viewer for the `.fpr` file `replay`, or with the reason why there is none.
/// Without a replay it waits for a file.
#[wasm_bindgen]
pub fn mount(root: &HtmlElement, replay: Option<Vec<u8>>, mode: &str) -> Handle {
    let mode = match mode {
        "page" => Mode::Page,
        "compact" => Mode::Compact,
        _ => Mode::Pane,
    };
    let socket = Socket::new(root, mode);
    if let Some(replay) = replay {
        socket.show(crate::painters::open(&replay), mode);
    }
    Handle(socket)
}

#[wasm_bindgen(js_class = Viewer)]
impl Handle {
    pub fn seek(&self, turn: f64) {
        self.0.remote().send(Command::Seek(turn as u32));
    }

    pub fn play(&self) {
        self.0.remote().send(Command::Play);
    }

    pub fn pause(&self) {
        self.0.remote().send(Command::Step(0));
    }

    pub fn debug(&self, seat: f64) -> bool {
        let (remote, seat) = (self.0.remote(), to_seat(seat));
        remote.send(Command::ReadJournals);
        let is_open = remote.read(|programme| programme.journal(seat).is_some()) == Some(true);
        if is_open {
            remote.send(Command::Debug(seat));
        }
        is_open
    }

    pub fn faults(&self, seat: f64) -> Array {
        let (remote, faults, seat) = (self.0.remote(), Array::new(), to_seat(seat));
        remote.send(Command::ReadJournals);
        remote.read(|programme| {
            let record = programme.replay.header.seats.get(seat.index());
            for fault in record.iter().flat_map(|record| &record.result.faults) {
                let note = programme.journal(seat).and_then(|journal| journal.note(fault.turn));
                faults.push(&object(&[
                    ("turn", fault.turn.into()),
                    ("kind", fault.kind.to_string().into()),
                    ("message", fault.message.as_str().into()),
                    ("details", note.map_or("", |note| &note.fault).into()),
                ]));
            }
        });
        faults
    }

    pub fn open(&self, file: &File) {
        self.0.open(file);
    }

    pub fn dispose(&self) {
        self.0.dispose();
    }
}

/// No match has a seat 255, so a number that is no seat does not become one.
fn to_seat(number: f64) -> Seat {
    Seat(if number >= 0.0 { number as u8 } else { u8::MAX })
}

fn object(fields: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    for (key, value) in fields {
        Reflect::set(&object, &(*key).into(), value).unwrap_throw();
    }
    object
}
