//! Saves a range of turns as a video, by playing it once while the browser records.

mod camcorder;
mod frame;

use web_sys::{Event, HtmlInputElement};

use self::camcorder::Camcorder;
use self::frame::Frame;
use super::dom::Node;
use super::remote::{Command, Remote};
use crate::canvas::Surface;
use crate::painters::{Board, Programme};
use crate::playback::Playhead;

/// The first and the last picture are held, for the eye and so that the encoder has surely seen them.
const HOLD_MS: f64 = 600.0;
/// The browser keeps a clip in memory until it ends.
const LONGEST_MS: f64 = 10.0 * 60_000.0;
const SUGGESTED_SECONDS: f64 = 15.0;
const ADVICE: &str = "It plays once, at the chosen speed, while it is recorded. Debug drawings are left out.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    ToggleForm,
    StartOrStop,
}

pub(super) fn is_possible() -> bool {
    camcorder::format().is_some()
}

pub(super) struct Clipper {
    opener: Node,
    form: Node,
    /// The first turn and the last.
    fields: [Node; 2],
    button: Node,
    status: Node,
    take: Option<Take>,
    /// That of the last clip, which it saves when the encoder is done.
    camcorder: Option<Camcorder>,
}

/// A clip that is being made.
struct Take {
    frame: Frame,
    last_turn: u32,
    phase: Phase,
    /// The time of the phase's first frame.
    since: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Opening,
    Playing,
    Closing,
}

impl Clipper {
    pub(super) fn new(parent: &Node, opener: &Node, remote: &Remote) -> Self {
        let form = parent.add("form", "clip").set("aria-label", "Clip").set("hidden", "");
        let fields = ["From turn", "To turn"].map(|text| {
            let label = form.add("label", "switch");
            label.add("span", "label").text(text);
            label.add("input", "number").set("type", "number").set("required", "").set("min", 0)
        });
        let button = form.add("button", "tool").text("Record");
        let status = form.add("p", "caption").set("role", "status").text(ADVICE);
        remote.on(form.element(), "submit", |event: &Event| {
            event.prevent_default();
            Some(Command::Clip(Request::StartOrStop))
        });
        Self { opener: opener.set("aria-expanded", false), form, fields, button, status, take: None, camcorder: None }
    }

    pub(super) fn is_filming(&self) -> bool {
        self.take.is_some()
    }

    pub(super) fn obey(&mut self, command: Command, playhead: &mut Playhead, programme: &Programme) {
        match command {
            Command::Clip(_) if self.is_filming() => {
                playhead.step(0);
                self.finish();
            }
            Command::Clip(Request::ToggleForm) => self.toggle_form(playhead, programme),
            Command::Clip(Request::StartOrStop) => {
                if let Err(reason) = self.start(playhead, programme) {
                    self.status.text(reason);
                }
            }
            Command::Frame(time) if self.take.as_mut().is_some_and(|take| take.run(time, playhead)) => self.finish(),
            _ => {}
        }
    }

    pub(super) fn film(
        &mut self,
        programme: &Programme,
        board: &mut dyn Board,
        turn: u32,
        progress: f64,
    ) -> Option<&Surface> {
        Some(self.take.as_mut()?.frame.paint(programme, board, turn, progress))
    }

    fn toggle_form(&self, playhead: &Playhead, programme: &Programme) {
        let is_opening = self.form.element().has_attribute("hidden");
        self.form.toggle("hidden", !is_opening);
        self.opener.set("aria-expanded", is_opening);
        if is_opening {
            let (length, end) = (programme.pace.turns_in(SUGGESTED_SECONDS), programme.last_turn());
            let first = playhead.turn().min(end.saturating_sub(length));
            for (field, turn) in self.fields.iter().zip([first, end.min(first + length)]) {
                field.set("max", end).cast::<HtmlInputElement>().set_value_as_number(turn.into());
            }
            self.fields[0].focus();
        }
    }

    fn start(&mut self, playhead: &mut Playhead, programme: &Programme) -> Result<(), &'static str> {
        let [first, last] =
            self.fields.each_ref().map(|field| field.cast::<HtmlInputElement>().value_as_number() as u32);
        if first >= last {
            return Err("The clip must end at a later turn than it starts.");
        } else if last > programme.checked {
            return Err("Those turns have not been checked yet. Try again in a moment.");
        }
        let frame = Frame::new(programme.world).ok_or("This browser did not provide a canvas to draw on.")?;
        let name = format!("{}-{first}-{last}", programme.title.to_ascii_lowercase());
        let camcorder = Camcorder::start(frame.canvas(), &name, &self.status);
        self.camcorder = Some(camcorder.ok_or("This browser could not start to record.")?);
        self.take = Some(Take { frame, last_turn: last, phase: Phase::Opening, since: None });
        playhead.seek(first);
        self.button.text("Stop and save");
        self.status.text("Recording…");
        Ok(())
    }

    fn finish(&mut self) {
        self.take = None;
        self.button.text("Record");
        self.camcorder.iter().for_each(Camcorder::stop);
    }
}

impl Take {
    /// Returns whether the clip is complete. A pause ends it early.
    fn run(&mut self, time: f64, playhead: &mut Playhead) -> bool {
        let elapsed = time - *self.since.get_or_insert(time);
        match self.phase {
            Phase::Opening if elapsed >= HOLD_MS => {
                playhead.play();
                (self.phase, self.since) = (Phase::Playing, None);
            }
            Phase::Playing if playhead.turn() > self.last_turn || !playhead.is_playing() || elapsed >= LONGEST_MS => {
                playhead.seek(playhead.turn().min(self.last_turn));
                (self.phase, self.since) = (Phase::Closing, None);
            }
            Phase::Closing => return elapsed >= HOLD_MS,
            _ => {}
        }
        false
    }
}
