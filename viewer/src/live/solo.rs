//! Plays VGDL in the page with no server, and records an ordinary replay.

use fuelpit_core::replay::Recorder;
use fuelpit_core::settings::resolve;
use fuelpit_core::{Events, Game, Seat, Seed, live};
use fuelpit_vgdl::{Action, Event, Vgdl};
use wasm_bindgen::prelude::*;

/// Everybody at one keyboard sees one screen.
const SHOWN: Option<Seat> = Some(Seat(0));

#[wasm_bindgen]
pub struct Solo {
    recorder: Recorder<Vgdl>,
    events: Events<Event>,
    names: Vec<String>,
}

#[wasm_bindgen]
impl Solo {
    /// `settings` is a JSON object, as for a match. It throws a sentence if the game cannot start.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str, seed: &str) -> Result<Self, String> {
        let seed: Seed = seed.parse().map_err(|error| format!("{error}"))?;
        let changes = serde_json::from_slice(settings.as_bytes()).map_err(|error| error.to_string())?;
        let settings = resolve::<Vgdl>(&changes).map_err(|error| error.to_string())?;
        let players = settings.game.world(seed).map_err(|error| error.to_string())?.rules().players();
        let names: Vec<_> = (1..=players).map(|number| format!("Player {number}")).collect();
        let seats = names.iter().map(|name| (name.clone(), String::new())).collect();
        let recorder = Recorder::new(&settings, seed, "browser".into(), seats).map_err(|error| error.to_string())?;
        Ok(Self { recorder, events: Events::recording(), names })
    }

    /// The `table` message that a server would send.
    pub fn table(&self) -> String {
        let live::Pace::RealTime { ticks_per_second } = Vgdl::PACE else { unreachable!("VGDL is played in real time") };
        let seat = |name| format!(r#"{{"name":"{name}","by_hand":true,"present":true}}"#);
        let (rules, seats) = (Vgdl::RULES, Vec::from_iter(self.names.iter().map(seat)).join(","));
        format!(
            r#"{{"type":"table","rules":"{rules}","you":0,"seats":[{seats}],"ticks_per_second":{ticks_per_second},"started":true}}"#
        )
    }

    pub fn briefing(&self) -> Vec<u8> {
        live::briefing(self.recorder.game(), SHOWN, &Vgdl::FUEL)
    }

    /// The frame of the latest turn.
    pub fn turn(&self) -> Vec<u8> {
        live::turn(self.recorder.game(), SHOWN, self.recorder.next_turn() - 1, &self.events)
    }

    /// Plays a tick, given each seat's action by name, and returns whether the game goes on.
    pub fn step(&mut self, actions: Vec<String>) -> bool {
        let mut actions: Vec<Action> = actions.into_iter().map(|name| name.parse().unwrap_or_default()).collect();
        actions.resize(self.names.len(), Action::Nil);
        self.events.clear();
        self.recorder.step(&actions, &mut self.events);
        self.recorder.game().outcome().is_none()
    }

    /// Ends the game where it stands.
    pub fn finish(self) -> SoloRecord {
        let replay = self.recorder.finish(vec![None; self.names.len()]);
        SoloRecord { result: serde_json::to_string(&replay.result()).unwrap_or_default(), replay: replay.to_bytes() }
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct SoloRecord {
    /// As `fuelpit run --json` prints it.
    pub result: String,
    /// The `.fpr` file.
    pub replay: Vec<u8>,
}
