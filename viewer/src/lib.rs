//! Plays replays on a browser canvas.

use wasm_bindgen::prelude::*;

/// The rules versions that this viewer can play.
#[wasm_bindgen]
pub fn rules() -> String {
    <fuelpit_miners::Miners as fuelpit_core::Game>::RULES.to_string()
}
