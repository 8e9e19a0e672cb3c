//! Shows a game while it is played, and turns a person's clicks into its actions. It names no game but in `solo`.
//!
//! A page gets only what a bot in its seat would, so it cannot re-simulate. It rebuilds a state from each view instead.
//! `www/static/live.js` owns the connection, the browser's events and the text around the board.

mod controls;
mod form;
mod reel;
mod solo;
mod table;

use fuelpit_core::Seat;
use fuelpit_core::text::inert;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

pub(crate) use self::controls::{Controls, Seated};
use self::form::Input;
pub(crate) use self::form::{Form, button};
use self::table::Company;
pub(crate) use self::table::{Table, lay};
use crate::canvas::point;
use crate::painters;
use crate::shell::{Node, Scoreboard, Stage};

/// The scoreboard and the board of a live game.
#[wasm_bindgen]
pub struct LiveBoard {
    table: Box<dyn Table>,
    company: Company,
    theatre: Node,
    frame: Node,
    scoreboard: Scoreboard,
    /// Its shape is known once the first turn has come.
    stage: Option<Stage>,
    is_stale: bool,
}

#[wasm_bindgen]
impl LiveBoard {
    /// Adds a scoreboard to `theatre` and a canvas to `frame`. A spectator has no `seat`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        theatre: &HtmlElement,
        frame: &HtmlElement,
        rules: &str,
        names: Vec<String>,
        seat: Option<u8>,
    ) -> Result<Self, JsError> {
        let table = painters::table(rules).ok_or_else(|| JsError::new(OUT_OF_DATE))?;
        let names: Vec<_> = names.into_iter().map(|name| inert(&name)).collect();
        let theatre = Node::of(theatre);
        let scoreboard = Scoreboard::of(&theatre, &Vec::from_iter(names.iter().map(String::as_str)));
        let company = Company { names, seat: seat.map(Seat), is_open: false };
        Ok(Self { table, company, theatre, frame: Node::of(frame), scoreboard, stage: None, is_stale: true })
    }

    /// Takes a briefing or a turn.
    pub fn receive(&mut self, frame: &[u8]) -> Result<(), JsError> {
        if !self.table.receive(&self.company, frame) {
            return Err(JsError::new(OUT_OF_DATE));
        }
        if let (None, Some((title, world))) = (&self.stage, self.table.world()) {
            let stage = Stage::within(self.frame.clone(), world, title, Some(&self.theatre));
            self.stage = Some(stage.ok_or_else(|| JsError::new("This browser did not provide a canvas to draw on."))?);
            self.is_stale = true;
        }
        Ok(())
    }

    /// Says whether an action would reach the game.
    pub fn open(&mut self, is_open: bool) {
        self.company.is_open = is_open;
        self.is_stale = true;
    }

    /// The pointer is at this place in the frame, in CSS pixels.
    pub fn point(&mut self, x: f64, y: f64, is_drag: bool) {
        self.on_stage(|stage| if is_drag { stage.drag(point(x, y)) } else { stage.hover(Some(point(x, y))) });
    }

    pub fn leave(&mut self) {
        self.on_stage(|stage| stage.hover(None));
    }

    /// Zooms in on what the person has chosen, or from the closest goes back to the whole board.
    pub fn zoom(&mut self) {
        let focus = self.table.focus(&self.company);
        self.on_stage(|stage| {
            stage.zoom();
            if let Some(focus) = focus {
                stage.centre_on(focus);
            }
        });
    }

    /// Clicks where the pointer is.
    pub fn click(&mut self) {
        if let Some(at) = self.stage.as_ref().and_then(Stage::pointed_at) {
            self.table.click(&self.company, at);
            self.is_stale = true;
        }
    }

    /// Uses a widget of the last report's form.
    pub fn input(&mut self, group: &str, label: &str, value: u32) {
        self.table.input(&self.company, Input { group, label, value });
        self.is_stale = true;
    }

    /// The message to send, if the person's action is due and decided.
    pub fn act(&mut self) -> Option<String> {
        self.table.act(&self.company).inspect(|_| self.is_stale = true)
    }

    /// Lets time pass, and paints if the picture or the frame's size has changed.
    pub fn draw(&mut self, seconds: f64, was_resized: bool) {
        let Self { table, company, stage: Some(stage), is_stale, .. } = self else { return };
        if table.advance(company, seconds) | std::mem::take(is_stale) | was_resized {
            stage.show(
                |pen, pointer, pixel| table.paint(company, pen, pointer, pixel),
                |seat| &company.names[seat.index()],
            );
        }
    }

    /// Brings the scoreboard up to date, and returns the rest of the text as JSON.
    pub fn report(&mut self) -> Option<String> {
        self.scoreboard.show_standings(&self.table.standings(&self.company));
        serde_json::to_string(&self.table.report(&self.company)?).ok()
    }

    fn on_stage(&mut self, change: impl FnOnce(&mut Stage)) {
        if let Some(stage) = &mut self.stage {
            change(stage);
            self.is_stale = true;
        }
    }
}

const OUT_OF_DATE: &str = "This page is older than the server. Reload it to rejoin.";
